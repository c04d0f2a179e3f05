//! What a value may look like.

use serde_json::Value as Json;

use crate::defs::Namespace;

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
    /// The first pack format that has it.
    pub since: u32,
    pub(crate) default: Option<Json>,
    pub(crate) purpose: Purpose,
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
    /// The first pack format that has it.
    pub since: u32,
    pub(crate) purpose: Purpose,
}

/// What a name is mentioned for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Purpose {
    Refers,
    /// Brings a word into being.
    Declares,
    /// Picks among the definitions that declare a word.
    Draws,
    /// After `like` or `patch`.
    BuildsOn,
}
