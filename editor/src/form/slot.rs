//! The form's model: one value of a definition, with what the file says of it and what it inherits.

use std::{rc::Rc, sync::LazyLock};

use mortar_engine::{
    PackFile,
    defs::{DefType, Namespace},
    schema::{Field, Form, Record, Variant},
    text::{Node, Span, Value},
};

use super::defaults;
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
    pub(super) lender: Option<Origin>,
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
pub(super) struct Layers<'a> {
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

    /// The record that it is, or that is in the brackets of its word.
    pub fn record(&self) -> Option<&'static Record> {
        let form = self.variant().and_then(|variant| variant.payload.as_ref()).unwrap_or(self.form);
        if let Form::Record(record) = form.present() { Some(record) } else { None }
    }

    pub fn fields(&self) -> Vec<Self> {
        let (layers, whole) = (self.layers(), self.value());
        let is_word = matches!(self.form.present(), Form::Choice(_));
        let own = if is_word { whole.as_ref() } else { layers.own };
        let beneath = layers
            .beneath
            .filter(|beneath| !is_word || self.own.is_some() && beneath.word() == own.and_then(Node::word));
        let field = |field: &'static Field| Self {
            own: own.and_then(|own| own.field(&field.name)).cloned(),
            inherited: beneath.and_then(|beneath| beneath.field(&field.name)).cloned(),
            ..self.child(&field.form, Role::Field(field), layers.place.then(&field.name))
        };
        self.record().map_or(Vec::new(), |record| record.fields.iter().map(field).collect())
    }

    /// What is in the brackets of a tuple, or of a word that takes no named fields.
    pub fn parts(&self) -> Vec<Self> {
        let payload = self.variant().and_then(|variant| variant.payload.as_ref());
        let forms = match (payload.map(Form::unnamed), self.form.present()) {
            (Some(Form::Tuple(forms)), _) | (None, Form::Tuple(forms)) => &forms[..],
            (Some(Form::Record(_)) | None, _) => &[],
            (Some(single), _) => std::slice::from_ref(single),
        };
        let (place, whole) = (self.layers().place, self.value());
        let part = |(index, form)| Self {
            own: whole.as_ref().and_then(|whole| whole.items().get(index)).cloned(),
            ..self.child(form, Role::Part, place.index(index))
        };
        forms.iter().enumerate().map(part).collect()
    }

    /// The items of a list, inherited ones first, as the merge orders them.
    pub fn items(&self) -> Vec<Self> {
        let Form::List { item: form, .. } = self.form.present() else { return Vec::new() };
        let (Layers { place, own, beneath }, merges) = (self.layers(), self.merges());
        let written = if merges { own } else { own.or(beneath) }.map_or(&[][..], Node::items);
        let item = |at: Option<usize>, inherited: Option<&Node>| Self {
            own: at.map(|at| written[at].clone()),
            inherited: inherited.cloned(),
            ..self.child(form, Role::Item(at), place.index(at.unwrap_or(written.len())))
        };
        let kept = beneath.filter(|_| merges).map_or(&[][..], Node::items).iter().filter(|old| !self.leaves_out(old));
        let twin = |old: &Node| written.iter().position(|new| name_of(old).is_some() && name_of(new) == name_of(old));
        let mut items: Vec<_> = kept.map(|old| item(twin(old), Some(old))).collect();
        let is_new =
            |at: &usize| items.iter().all(|item| !matches!(item.role, Role::Item(Some(other)) if other == *at));
        let new: Vec<_> = (0..written.len()).filter(is_new).map(|at| item(Some(at), None)).collect();
        items.extend(new);
        items
    }

    /// The values of a map, inherited ones first.
    pub fn entries(&self) -> Vec<Self> {
        let Form::Table { value: form, .. } = self.form.present() else { return Vec::new() };
        let Layers { place, own, beneath } = self.layers();
        let (written, below) = (own.map_or(&[][..], Node::entries), beneath.map_or(&[][..], Node::entries));
        let below: Vec<_> = below.iter().filter(|old| !self.leaves_out(&old.key)).collect();
        let entry = |key: &Node, inherited: Option<&Node>| {
            let at = written.iter().position(|new| is_same(&new.key, key));
            let step = at.map_or_else(|| Step::Key(key.to_string()), Step::Entry);
            let child = self.child(form, Role::Entry(key.clone()), place.with(step));
            Self { own: at.map(|at| written[at].value.clone()), inherited: inherited.cloned(), ..child }
        };
        let new = written.iter().filter(|new| below.iter().all(|old| !is_same(&old.key, &new.key)));
        below.iter().map(|old| entry(&old.key, Some(&old.value))).chain(new.map(|new| entry(&new.key, None))).collect()
    }

    /// The key of an entry, unless it is inherited.
    pub fn key(&self) -> Option<Self> {
        let (map, Role::Entry(key), None) = (self.parent.as_ref()?, &self.role, &self.inherited) else { return None };
        let (Form::Table { key: form, .. }, Some(&Step::Entry(at))) = (map.form.present(), self.place.steps().last())
        else {
            return None;
        };
        Some(Self { own: Some(key.clone()), ..map.child(form, Role::Part, map.layers().place.with(Step::KeyOf(at))) })
    }

    /// What the file takes out of an inherited list or map.
    pub fn left_out(&self) -> Vec<Self> {
        let slot = |(index, node): (usize, &Node)| Self {
            own: Some(node.clone()),
            ..self.child(self.form, Role::LeftOut, self.place.then("remove").index(index))
        };
        self.change().map_or(Vec::new(), |change| change.items_of("remove").iter().enumerate().map(slot).collect())
    }

    /// Everything directly within it.
    pub fn children(&self) -> Vec<Self> {
        [self.fields(), self.parts(), self.items(), self.entries()].concat()
    }

    /// The value at a place in the file. An index counts the items that the file has, or would copy.
    pub fn at(&self, place: &Place) -> Option<Self> {
        place.steps().iter().try_fold(self.clone(), |slot, step| {
            slot.children().into_iter().find(|child| match (step, &child.role) {
                (Step::Field(name), Role::Field(field)) => field.name == *name,
                (Step::Index(index), Role::Item(at)) => *at == Some(*index),
                (Step::Key(wanted), Role::Entry(key)) => key.to_string().to_lowercase() == wanted.to_lowercase(),
                _ => false,
            })
        })
    }

    pub(super) fn layers(&self) -> Layers<'_> {
        match (self.own.as_ref().and_then(Node::word), self.change()) {
            (Some("Only"), _) => Layers { place: self.place.with(Step::Operand), own: self.operand(), beneath: None },
            (_, Some(change)) => {
                Layers { place: self.place.then("add"), own: change.field("add"), beneath: self.inherited.as_ref() }
            }
            _ => Layers { place: self.place.clone(), own: self.own.as_ref(), beneath: self.inherited.as_ref() },
        }
    }

    /// Whether the file's members join the inherited ones. Any other value is copied whole to be edited.
    pub(super) fn merges(&self) -> bool {
        let is_open = matches!(self.form.present(), Form::Record(_) | Form::Table { .. });
        is_open || self.change().is_some() || self.field().is_some_and(|field| field.joins)
    }

    fn operand(&self) -> Option<&Node> {
        self.own.as_ref().and_then(|own| if own.word() == Some("Only") { own.items().first() } else { Some(own) })
    }

    fn change(&self) -> Option<&Node> {
        self.own.as_ref().filter(|own| own.word() == Some("Change"))
    }

    fn leaves_out(&self, member: &Node) -> bool {
        let matches = |unwanted: &Node| match unwanted.value {
            Value::Word(_) => member.word() == unwanted.word(),
            _ => name_of(member).is_some_and(|name| unwanted.text() == Some(name)) || is_same(member, unwanted),
        };
        self.change().is_some_and(|change| change.items_of("remove").iter().any(matches))
    }

    fn child(&self, form: &'static Form, role: Role, place: Place) -> Self {
        let lender = self.lender.clone().or_else(|| (self.own.is_none() && !self.merges()).then(|| self.origin()));
        let parent = Some(Rc::new(self.clone()));
        Self { form, role, file: self.file.clone(), place, own: None, inherited: None, lender, parent }
    }
}

pub(super) fn name_of(item: &Node) -> Option<&str> {
    item.field("name")?.text().filter(|name| !name.is_empty())
}

/// Whether two members are the same. A name may be written with or without its pack.
pub(super) fn is_same(a: &Node, b: &Node) -> bool {
    match (a.text().map(str::to_lowercase), b.text().map(str::to_lowercase)) {
        (Some(a), Some(b)) => a == b || a.ends_with(&format!(":{b}")) || b.ends_with(&format!(":{a}")),
        _ => a.to_string() == b.to_string(),
    }
}
