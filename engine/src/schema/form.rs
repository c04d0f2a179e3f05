//! What a value may look like.

use std::sync::LazyLock;

use serde_json::Value as Json;

use crate::defs::{DefType, Namespace};

/// The forms of everything in [`crate::defs`].
pub(crate) struct Schema {
    /// Records and choices that have a name, which is how forms can contain themselves.
    pub named: Vec<(String, Form)>,
    pub definitions: Vec<Form>,
    pub manifest: Form,
}

pub(crate) fn schema() -> &'static Schema {
    static SCHEMA: LazyLock<Schema> = LazyLock::new(super::from_json::derive);
    &SCHEMA
}

impl Schema {
    pub fn of(&self, def_type: DefType) -> &Form {
        &self.definitions[def_type as usize]
    }
}

pub(crate) enum Form {
    Bool,
    Number(Number),
    /// A number, or a pair of them.
    Between(Number),
    Text,
    Char,
    Color,
    Version,
    VersionRange,
    Name(Namespace),
    Optional(Box<Form>),
    List {
        item: Box<Form>,
        fewest: usize,
        most: usize,
    },
    Table {
        key: Box<Form>,
        value: Box<Form>,
        most: usize,
    },
    Tuple(Vec<Form>),
    Record(Record),
    Choice(Choice),
    /// An index into [`Schema::named`].
    Named(usize),
}

impl Form {
    /// The form itself, or the one that it names.
    pub fn unnamed(&self) -> &Form {
        match self {
            Form::Named(index) => &schema().named[*index].1,
            form => form,
        }
    }

    /// The form of a value that is not `None`.
    pub fn present(&self) -> &Form {
        match self.unnamed() {
            Form::Optional(inner) => inner.unnamed(),
            form => form,
        }
    }
}

pub(crate) struct Number {
    pub whole: bool,
    pub min: f64,
    pub max: f64,
    pub unit: String,
}

impl Number {
    /// `0 to 80°`, `1 to 256`
    pub fn range(&self) -> String {
        let gap = if self.unit.starts_with(char::is_alphabetic) { " " } else { "" };
        format!("{} to {}{gap}{}", self.min, self.max, self.unit)
    }
}

pub(crate) struct Record {
    pub doc: String,
    pub fields: Vec<Field>,
    /// Exactly one of these fields must be given.
    pub one_of: Vec<String>,
}

impl Record {
    pub fn field(&self, name: &str) -> Option<&Field> {
        self.fields.iter().find(|field| field.name == name)
    }
}

pub(crate) struct Field {
    pub name: String,
    pub doc: String,
    pub form: Form,
    pub required: bool,
    pub default: Option<Json>,
    /// Items written here join the inherited ones instead of replacing them.
    pub joins: bool,
    /// Words written here come into being.
    pub declares: bool,
}

pub(crate) struct Choice {
    pub doc: String,
    pub variants: Vec<Variant>,
}

impl Choice {
    pub fn variant(&self, name: &str) -> Option<&Variant> {
        self.variants.iter().find(|variant| variant.name == name)
    }
}

pub(crate) struct Variant {
    pub name: String,
    pub doc: String,
    /// What goes in the brackets: a record's fields, a tuple's items, or one value.
    pub payload: Option<Form>,
    pub declares: bool,
}
