//! Custom properties as the fields of a definition.

use std::collections::BTreeMap;

use super::Converter;
use crate::{
    Diagnostic,
    defs::{DefType, Namespace, WordType},
    import::model::{Properties, Property},
    import::writing::pair,
    schema::{Checker, Form, Record, Resolver},
    text::{Source, Span, fold, parse, quote},
};

/// The record of a type of definition, or of the members of one of its fields.
pub(super) fn record_of(def_type: DefType, members_of: Option<&str>) -> &'static Record {
    let record = |form: &'static Form| match form.present() {
        Form::Record(record) => record,
        _ => unreachable!("definitions and their members are records"),
    };
    let whole = record(Form::of(def_type));
    match members_of.and_then(|field| whole.field(field)).map(|field| field.form.present()) {
        Some(Form::List { item: member, .. } | Form::Table { value: member, .. }) => record(member),
        _ => whole,
    }
}

/// What a property such as `look.tint` sets in a record.
pub(super) fn form_at<'r>(record: &'r Record, name: &str) -> Option<&'r Form> {
    match (name.split_once('.'), name) {
        (Some((field, rest)), _) => match record.field(field)?.form.present() {
            Form::Record(inner) => form_at(inner, rest),
            _ => None,
        },
        (None, field) => Some(&record.field(field)?.form),
    }
}

/// Fields as RON, by their names with dots.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub(super) struct Fields(pub BTreeMap<String, String>);

impl Fields {
    pub fn set(&mut self, name: &str, value: String) {
        self.0.insert(name.to_owned(), value);
    }

    /// Sets a field unless a property has.
    pub fn suggest(&mut self, name: &str, value: String) {
        self.0.entry(name.to_owned()).or_insert(value);
    }

    /// Each as `name: value`, in the order in which the record declares them.
    pub fn written(&self, record: &Record) -> Vec<String> {
        let value = |field: &crate::schema::Field| {
            let within = self.0.iter().filter_map(|(name, value)| {
                Some((name.strip_prefix(&field.name)?.strip_prefix('.')?.to_owned(), value.clone()))
            });
            match (self.0.get(&field.name), Self(within.collect()), field.form.present()) {
                (None, inner, Form::Record(record)) if !inner.0.is_empty() => Some(inner.inline(record)),
                (whole, ..) => whole.cloned(),
            }
        };
        record.fields.iter().filter_map(|field| Some(format!("{}: {}", field.name, value(field)?))).collect()
    }

    pub fn inline(&self, record: &Record) -> String {
        format!("({})", self.written(record).join(", "))
    }
}

impl Converter<'_> {
    /// Takes the properties that are fields of a record, other than those `reserved`. One with a value that its field
    /// cannot take is reported.
    pub(super) fn take_fields(
        &mut self,
        properties: &mut Properties,
        record: &Record,
        reserved: &[&str],
        place: &Span,
    ) -> Fields {
        let mut fields = Fields::default();
        for (name, value) in std::mem::take(properties) {
            let form =
                form_at(record, &name).filter(|_| !reserved.iter().any(|field| name.split('.').next() == Some(field)));
            match form.map(|form| self.checked(&value, form)) {
                None => drop(properties.insert(name, value)),
                Some(Ok(text)) => fields.set(&name, text),
                // It may yet be a variable.
                Some(Err(_)) if self.is_typed => drop(properties.insert(name, value)),
                Some(Err(cause)) => self.leave_out(place, format!("the property `{name}`"), &cause),
            }
        }
        fields
    }

    /// Reports the properties that nothing took.
    pub(super) fn leave_out_rest(&mut self, properties: &Properties, owner: &str, records: &[&Record], place: &Span) {
        for name in properties.keys() {
            let known = records.iter().flat_map(|record| &record.fields).map(|field| field.name.as_str());
            let near = crate::text::diagnostic::nearest(name, known).filter(|near| near != name);
            let cause = match near {
                _ if self.is_typed => "a variable is a number, a truth, a point or an enum's value".to_owned(),
                Some(near) => format!("did you mean `{near}`?"),
                None => "it names no field, and no variable of the kind".to_owned(),
            };
            self.leave_out(place, format!("the property `{name}` of {owner}"), &cause);
        }
    }

    fn as_ron(&self, value: &Property, form: &Form) -> Result<String, String> {
        Ok(match (value, form.present()) {
            (Property::Truth(truth), _) => truth.to_string(),
            (Property::Number(number), _) => number.to_string(),
            (Property::Color(color), _) => quote(&String::from(*color)),
            (Property::Point(point), _) => pair(self.level.frame.place(*point)),
            (Property::Object(id), _) => {
                let place = self.level.path_places.get(id).ok_or("it refers to no polyline or polygon")?;
                quote(&self.level.path_names[place])
            }
            (Property::Text(text), Form::Text | Form::Name(_) | Form::Color) => quote(text),
            (Property::Text(text), Form::List { item, .. })
                if matches!(item.present(), Form::Name(_)) && !text.starts_with('[') =>
            {
                format!("[{}]", text.split(',').map(|name| quote(name.trim())).collect::<Vec<_>>().join(", "))
            }
            (Property::Text(text), _) => text.clone(),
            (Property::List(items), Form::List { item: form, .. }) => {
                let items = items.iter().map(|item| self.as_ron(item, form)).collect::<Result<Vec<_>, _>>()?;
                format!("[{}]", items.join(", "))
            }
            _ => return Err("write it as a string, in RON".to_owned()),
        })
    }

    fn checked(&mut self, value: &Property, form: &Form) -> Result<String, String> {
        let text = self.as_ron(value, form)?;
        let parsed = parse(&Source::new("", "", text));
        let mut problems = parsed.problems;
        Checker::new(self, &mut problems).check(&parsed.root, form);
        match problems.into_iter().next() {
            Some(Diagnostic { message, help: Some(help), .. }) => Err(format!("{message}; {help}")),
            Some(problem) => Err(problem.message),
            None => Ok(parsed.root.to_string()),
        }
    }
}

impl Resolver for Converter<'_> {
    fn resolve(&mut self, namespace: Namespace, name: &str, span: &Span) -> Result<usize, Box<Diagnostic>> {
        let is_known = match namespace {
            Namespace::Def(def_type) => {
                self.game.find(def_type, name).map(|found| self.draft.require(found.pack(), self.original)).is_some()
            }
            Namespace::Word(WordType::PathName) => self.level.path_names.values().any(|path| *path == fold(name)),
            Namespace::Word(WordType::Tag | WordType::Signal | WordType::Group) => {
                !name.is_empty() && !name.contains(char::is_control)
            }
            Namespace::Word(word_type) => self.original.content.spellings(word_type).any(|word| word == fold(name)),
        };
        if is_known {
            Ok(0)
        } else {
            Err(Diagnostic::error(span, format!("there is no {} `{name}`", namespace.noun())).into())
        }
    }
}
