//! The form's model: one value of a definition, with what the file says of it and what it inherits.

mod children;
pub(super) mod defaults;
mod edits;
#[cfg(test)]
mod every_field;

use std::{rc::Rc, sync::LazyLock};

use mortar_engine::{
    PackFile,
    defs::{DefType, Namespace, ValueType},
    schema::{Field, Form, Record, Variant},
    text::{Node, Span, Value},
};

use crate::project::{FilePath, MANIFEST, Place, Project, Step};

/// Good until the file's next edit.
#[derive(Clone)]
pub struct Slot {
    pub form: &'static Form,
    pub role: Role,
    pub(super) file: Rc<str>,
    /// Where it is written, or will be.
    pub(super) place: Place,
    /// What the file says, or will say once the value that this is a part of has been copied into it.
    pub(super) own: Option<Node>,
    pub(super) inherited: Option<Node>,
    /// Where `own` comes from, if that is not the file.
    lender: Option<Origin>,
    pub(super) parent: Option<Rc<Slot>>,
}

/// What a value is to the one that holds it.
#[derive(Clone)]
pub enum Role {
    Whole,
    /// The name after `like`.
    Like,
    Field(&'static Field),
    /// One of a fixed number of values in brackets, or the key of a map.
    Part,
    /// With its place among the items that the file has for the list, if it has this one.
    Item(Option<usize>),
    /// With its key.
    Entry(Node),
    /// An inherited item or key that the file takes out.
    LeftOut,
}

/// Where the value in force was written.
#[derive(Clone, Debug)]
pub enum Origin {
    Own,
    /// In the file, over what is written at this place.
    Overrides(Span),
    Inherited(Span),
    Default,
}

/// A list, map or record as the merge will see it.
struct Layers<'a> {
    /// Where the file's own members go, and what holds them now.
    pub place: Place,
    pub own: Option<&'a Node>,
    pub beneath: Option<&'a Node>,
}

impl Slot {
    /// A whole file, unless it is none that has a form.
    pub fn of_file(project: &mut Project, file: &FilePath) -> Option<Self> {
        let form = if file == MANIFEST { Form::of_manifest() } else { Form::of(project.subject(file)?.def_type) };
        let own = project.outline(file);
        let (inherited, place) = (project.beneath(file, &own), Place::default());
        matches!(own.value, Value::Record(..)).then(|| Self {
            form,
            role: Role::Whole,
            file: file.into(),
            place,
            own: Some(own),
            inherited,
            lender: None,
            parent: None,
        })
    }

    /// A field at the top of a file.
    pub fn of_field(project: &mut Project, file: &FilePath, name: &str) -> Option<Self> {
        Self::of_file(project, file)?.at(&Place::field(name))
    }

    /// What a whole file inherits from, if it is one that can.
    pub fn like(&self) -> Option<Self> {
        static FORMS: LazyLock<Vec<Form>> = LazyLock::new(|| {
            DefType::ALL
                .iter()
                .map(|&def_type| Form::Optional(Box::new(Form::Name(Namespace::Def(def_type)))))
                .collect()
        });
        let def_type = PackFile::defined_at(&self.file)?.0;
        let like = self.child(&FORMS[def_type as usize], Role::Like, self.place.then("like"));
        Some(Self { own: self.own.as_ref()?.field("like").cloned(), ..like })
    }

    /// The value in force, unless that is `None`. For what merges, it is only the topmost layer.
    pub fn value(&self) -> Option<Node> {
        let written = if self.factor().is_some() { None } else { self.operand() };
        let value = written.or(self.inherited.as_ref()).cloned().or_else(|| defaults::shown(self.field()?));
        value.filter(|node| node.word() != Some("None"))
    }

    /// What the file multiplies the inherited value by, if it does.
    pub fn factor(&self) -> Option<f64> {
        self.own.as_ref().filter(|own| own.word() == Some("Scale"))?.items().first()?.number()
    }

    pub fn origin(&self) -> Origin {
        match (&self.lender, &self.own, &self.inherited) {
            (Some(lender), Some(_), _) => lender.clone(),
            (_, Some(_), Some(inherited)) => Origin::Overrides(inherited.span.clone()),
            (_, Some(_), None) => Origin::Own,
            (_, None, Some(inherited)) => Origin::Inherited(inherited.span.clone()),
            (_, None, None) => Origin::Default,
        }
    }

    /// Whether this file or one beneath it gives it a value.
    pub fn is_set(&self) -> bool {
        self.own.is_some() || self.inherited.is_some()
    }

    /// An inherited item without a name has to be [overridden](Self::take_over) before it can be edited, and the name
    /// of one with a name is what ties the two together.
    pub fn is_locked(&self) -> bool {
        let is_tie = |parent: &Rc<Self>| matches!(parent.role, Role::Item(_)) && parent.inherited.is_some();
        match self.role {
            Role::Item(None) => self.inherited.as_ref().and_then(name_of).is_none(),
            Role::Field(field) => field.name == "name" && self.parent.as_ref().is_some_and(is_tie),
            _ => false,
        }
    }

    pub fn field(&self) -> Option<&'static Field> {
        if let Role::Field(field) = self.role { Some(field) } else { None }
    }

    /// Whether it is a field that cannot be left out.
    pub fn is_required(&self) -> bool {
        self.field().is_some_and(|field| field.required)
    }

    /// Whether it can be `None`.
    pub fn is_optional(&self) -> bool {
        matches!(self.form.unnamed(), Form::Optional(_))
    }

    /// The field that it is, or is within.
    pub fn field_name(&self) -> &str {
        match (&self.role, &self.parent) {
            (Role::Field(field), _) => &field.name,
            (Role::Like, _) | (_, None) => self.place.last_field(),
            (_, Some(parent)) => parent.field_name(),
        }
    }

    pub fn variant(&self) -> Option<&'static Variant> {
        let Form::Choice(choice) = self.form.present() else { return None };
        choice.variant(self.value()?.word()?)
    }

    /// Whether it is an expression now.
    pub fn is_expression(&self) -> bool {
        match (self.form.present(), self.value()) {
            (Form::Expression(_), Some(_)) => true,
            (_, value) => value.is_some_and(|node| node.text().is_some()) && self.expression_type().is_some(),
        }
    }

    /// The type of an expression that stood for it, where that is known.
    pub fn expression_type(&self) -> Option<ValueType> {
        match self.form.present() {
            Form::Expression(gives) => *gives,
            Form::Choice(choice) => choice.implied().map(|(_, gives)| gives),
            form => form.computed_type(),
        }
    }

    /// Whether it is a number or a place that an expression may stand for.
    pub fn can_be_computed(&self) -> bool {
        let holders = std::iter::successors(self.parent.as_deref(), |slot| slot.parent.as_deref());
        let verdict = holders.into_iter().find_map(|holder| match holder.form.present() {
            Form::Record(record) => Some(record.computes),
            Form::Choice(choice) => choice.computes.then_some(true),
            Form::List { .. } | Form::Table { .. } => Some(false),
            _ => None,
        });
        self.form.computed_type().is_some() && verdict == Some(true)
    }

    /// Whether it is a tag that a list may stand for.
    pub fn takes_several_tags(&self) -> bool {
        let word = self.parent.as_ref().filter(|_| matches!(self.role, Role::Part)).and_then(|holder| holder.variant());
        self.field().is_some_and(Field::takes_several_tags) || word.is_some_and(Variant::takes_several_tags)
    }

    /// The record that it is, or that is in the brackets of its word.
    pub fn record(&self) -> Option<&'static Record> {
        let form = self.variant().and_then(|variant| variant.payload.as_ref()).unwrap_or(self.form);
        if let Form::Record(record) = form.present() { Some(record) } else { None }
    }

    fn layers(&self) -> Layers<'_> {
        match (self.own.as_ref().and_then(Node::word), self.change()) {
            (Some("Only"), _) => Layers { place: self.place.with(Step::Operand), own: self.operand(), beneath: None },
            (_, Some(change)) => {
                Layers { place: self.place.then("add"), own: change.field("add"), beneath: self.inherited.as_ref() }
            }
            _ => Layers { place: self.place.clone(), own: self.own.as_ref(), beneath: self.inherited.as_ref() },
        }
    }

    /// Whether the file's members join the inherited ones. Any other value is copied whole to be edited.
    fn merges(&self) -> bool {
        let is_open = matches!(self.form.present(), Form::Record(_) | Form::Table { .. });
        is_open || self.change().is_some() || self.field().is_some_and(|field| field.joins)
    }

    fn operand(&self) -> Option<&Node> {
        self.own.as_ref().and_then(|own| if own.word() == Some("Only") { own.items().first() } else { Some(own) })
    }

    fn change(&self) -> Option<&Node> {
        self.own.as_ref().filter(|own| own.word() == Some("Change"))
    }

    fn child(&self, form: &'static Form, role: Role, place: Place) -> Self {
        let lender = self.lender.clone().or_else(|| (self.own.is_none() && !self.merges()).then(|| self.origin()));
        let parent = Some(Rc::new(self.clone()));
        Self { form, role, file: self.file.clone(), place, own: None, inherited: None, lender, parent }
    }
}

fn name_of(item: &Node) -> Option<&str> {
    item.field("name")?.text().filter(|name| !name.is_empty())
}
