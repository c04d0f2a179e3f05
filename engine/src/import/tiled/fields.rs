//! Custom properties as the fields of a definition.

use std::collections::BTreeMap;

use tiled::{Properties, PropertyValue};

use super::Converter;
use crate::{
    Diagnostic,
    defs::{Color, DefType, Namespace, WordType},
    schema::{Checker, Form, Record, Resolver},
    text::{Source, Span, fold, parse, quote},
};

/// Properties by their names in order, with the members of a class as `class.member`.
pub(super) type Flat<'p> = BTreeMap<String, &'p PropertyValue>;

pub(super) fn flatten<'p>(properties: &'p Properties) -> Flat<'p> {
    let members = |(name, value): (&String, &'p PropertyValue)| match value {
        PropertyValue::ClassValue { properties, .. } => {
            flatten(properties).into_iter().map(|(member, value)| (format!("{name}.{member}"), value)).collect()
        }
        value => vec![(name.clone(), value)],
    };
    properties.iter().flat_map(members).collect()
}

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
#[derive(Clone, Default, PartialEq, Eq, PartialOrd, Ord)]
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
        properties: &mut Flat,
        record: &Record,
        reserved: &[&str],
        place: &Span,
    ) -> Fields {
        let mut fields = Fields::default();
        for (name, value) in std::mem::take(properties) {
            let form =
                form_at(record, &name).filter(|_| !reserved.iter().any(|field| name.split('.').next() == Some(field)));
            match form.map(|form| self.as_ron(value, form)) {
                None => drop(properties.insert(name, value)),
                Some(Ok(text)) => fields.set(&name, text),
                Some(Err(cause)) => self.leave_out(place, format!("the property `{name}`"), &cause),
            }
        }
        fields
    }

    /// Reports the properties that nothing took.
    pub(super) fn leave_out_rest(&mut self, properties: &Flat, owner: &str, records: &[&Record], place: &Span) {
        for name in properties.keys() {
            let known = records.iter().flat_map(|record| &record.fields).map(|field| field.name.as_str());
            let near = crate::text::diagnostic::nearest(name, known).filter(|near| near != name);
            let cause =
                near.map_or("there is no such field for it".to_owned(), |near| format!("did you mean `{near}`?"));
            self.leave_out(place, format!("the property `{name}` of {owner}"), &cause);
        }
    }

    fn as_ron(&mut self, value: &PropertyValue, form: &Form) -> Result<String, String> {
        let text = match (value, form.present()) {
            (PropertyValue::BoolValue(on), _) => on.to_string(),
            (PropertyValue::IntValue(number), _) => number.to_string(),
            (PropertyValue::FloatValue(number), _) => number.to_string(),
            (PropertyValue::ColorValue(tiled::Color { red, green, blue, alpha }), _) => {
                quote(&String::from(Color([*red, *green, *blue, *alpha])))
            }
            (PropertyValue::ObjectValue(id), _) => {
                quote(self.path_names.get(id).ok_or("it refers to no polyline or polygon")?)
            }
            (PropertyValue::StringValue(text), Form::Text | Form::Name(_) | Form::Color) => quote(text),
            (PropertyValue::StringValue(text), Form::List { item, .. })
                if matches!(item.present(), Form::Name(_)) && !text.starts_with('[') =>
            {
                format!("[{}]", text.split(',').map(|name| quote(name.trim())).collect::<Vec<_>>().join(", "))
            }
            (PropertyValue::StringValue(text), _) => text.clone(),
            _ => return Err("write it as a string, in RON".to_owned()),
        };
        let parsed = parse(&Source::decode("", "", text.as_bytes()));
        let mut problems = parsed.problems;
        Checker::new(self, &mut problems).check(&parsed.root, form);
        match problems.into_iter().next() {
            Some(Diagnostic { message, help: Some(help), .. }) => Err(format!("{message}; {help}")),
            Some(problem) => Err(problem.message),
            None => Ok(parsed.root.to_string()),
        }
    }

    /// The id that a name stands for in the new pack, which comes to require the pack of that.
    pub(super) fn find(&mut self, def_type: DefType, name: &str) -> Option<String> {
        let content = self.original.content;
        let found = match name.contains(':') {
            true => content.definition(def_type, name),
            false => {
                self.draft.requires.iter().find_map(|pack| content.definition(def_type, &format!("{pack}:{name}")))
            }
        };
        let found = found
            .or_else(|| content.definitions().find(|found| found.def_type == def_type && found.name() == fold(name)))?;
        self.draft.requires.insert(found.pack().to_owned());
        Some(found.id.clone())
    }
}

impl Resolver for Converter<'_> {
    fn resolve(&mut self, namespace: Namespace, name: &str, span: &Span) -> Result<usize, Box<Diagnostic>> {
        let is_known = match namespace {
            Namespace::Def(def_type) => self.find(def_type, name).is_some(),
            Namespace::Word(WordType::PathName) => self.path_names.values().any(|path| *path == fold(name)),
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
