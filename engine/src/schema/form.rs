//! What a value may look like.

use std::sync::LazyLock;

use serde_json::Value as Json;

use super::Purpose;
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

/// What a value may look like.
#[derive(Debug)]
#[non_exhaustive]
#[expect(missing_docs, reason = "the fields' names say it all")]
pub enum Form {
    /// `true` or `false`.
    Bool,
    /// A number.
    Number(Number),
    /// A number, or a pair of them.
    Between(Number),
    /// A string.
    Text,
    /// One character.
    Char,
    /// A string that holds a colour.
    Color,
    /// A string that holds a version.
    Version,
    /// A string that holds a range of versions.
    VersionRange,
    /// A string that names a definition or a word.
    Name(Namespace),
    /// `None`, or the inner form.
    Optional(Box<Form>),
    /// Items in `[ ]`.
    #[non_exhaustive]
    List { item: Box<Form>, fewest: usize, most: usize },
    /// Pairs in `{ }`.
    #[non_exhaustive]
    Table { key: Box<Form>, value: Box<Form>, most: usize },
    /// A fixed number of values in `( )`.
    Tuple(Vec<Form>),
    /// Named fields in `( )`.
    Record(Record),
    /// One of several words, each with brackets of its own.
    Choice(Choice),
    /// A record or choice that is described elsewhere; [`unnamed`](Self::unnamed) finds it.
    Named(usize),
}

impl Form {
    /// The form of a type of definition.
    pub fn of(def_type: DefType) -> &'static Self {
        schema().of(def_type)
    }

    /// The form of `pack.ron`.
    pub fn of_manifest() -> &'static Self {
        &schema().manifest
    }

    /// What the reference calls it, if it is [`Named`](Self::Named).
    pub fn name(&self) -> Option<&'static str> {
        match self {
            Form::Named(index) => Some(&schema().named[*index].0),
            _ => None,
        }
    }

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

/// The numbers that a field takes.
#[derive(Debug)]
#[non_exhaustive]
pub struct Number {
    /// Whether fractions are refused.
    pub whole: bool,
    /// The least.
    pub min: f64,
    /// The greatest.
    pub max: f64,
    /// Such as `px/s`; may be empty.
    pub unit: String,
}

impl Number {
    /// The range in words: `0 to 80°`.
    pub fn range(&self) -> String {
        let gap = if self.unit.starts_with(char::is_alphabetic) { " " } else { "" };
        format!("{} to {}{gap}{}", self.min, self.max, self.unit)
    }
}

/// Named fields.
#[derive(Debug)]
#[non_exhaustive]
pub struct Record {
    /// What it is.
    pub doc: String,
    /// In the order in which they are declared.
    pub fields: Vec<Field>,
    /// If there are any of these, exactly one must be given.
    pub one_of: Vec<String>,
    /// The fields that most authors set, which a form shows first.
    pub common: Vec<String>,
}

impl Record {
    /// A field by its name.
    pub fn field(&self, name: &str) -> Option<&Field> {
        self.fields.iter().find(|field| field.name == name)
    }
}

/// One field of a record.
#[derive(Debug)]
#[non_exhaustive]
pub struct Field {
    /// As it is written.
    pub name: String,
    /// What it means.
    pub doc: String,
    /// The words that lead it in, if not its name. A record in which a required field has such words reads as a
    /// sentence.
    pub lead: Option<String>,
    /// What it takes.
    pub form: Form,
    /// Whether it must be given.
    pub required: bool,
    /// Whether items written here join the inherited ones instead of replacing them.
    pub joins: bool,
    pub(crate) default: Option<Json>,
    pub(crate) purpose: Purpose,
}

impl Field {
    /// Its default as RON, unless that is empty or has defaults of its own.
    pub fn default_as_ron(&self) -> Option<String> {
        super::reference::as_ron(self.default.as_ref()?, &self.form)
    }
}

/// One of several words.
#[derive(Debug)]
#[non_exhaustive]
pub struct Choice {
    /// What it is.
    pub doc: String,
    /// In the order in which they are declared.
    pub variants: Vec<Variant>,
}

impl Choice {
    /// A word by its spelling.
    pub fn variant(&self, name: &str) -> Option<&Variant> {
        self.variants.iter().find(|variant| variant.name == name)
    }
}

/// One word of a choice.
#[derive(Debug)]
#[non_exhaustive]
pub struct Variant {
    /// As it is written.
    pub name: String,
    /// What it means.
    pub doc: String,
    /// How it reads in a sentence, with `{0}` and `{1}` for what is in its brackets.
    pub phrase: Option<String>,
    /// What goes in its brackets: a record's fields, a tuple's items, or one value.
    pub payload: Option<Form>,
    pub(crate) purpose: Purpose,
}
