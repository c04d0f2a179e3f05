//! What a value may look like.

use serde_json::Value as Json;

use crate::defs::{Namespace, ValueType};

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
    /// An expression in a string, or a plain value. Without a type, it has that of the variable named before it.
    Expression(Option<ValueType>),
    /// What a variable starts as: a number, `true`, `false`, two numbers in `( )`, or `None`.
    Literal,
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
    /// Whether an expression may stand for a number or a place within its fields, unless that is in a list or a map.
    #[doc(hidden)]
    pub computes: bool,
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
    /// Whether an expression may stand for a number or a place in a word's brackets, unless that is in a list or a map.
    #[doc(hidden)]
    pub computes: bool,
}

impl Choice {
    /// The word that an expression by itself stands for, and the type of that expression.
    #[doc(hidden)]
    pub fn implied(&self) -> Option<(&Variant, ValueType)> {
        self.variants.iter().find_map(|variant| match variant.payload {
            Some(Form::Expression(Some(gives))) if variant.is_implied => Some((variant, gives)),
            _ => None,
        })
    }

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
    /// The opposite of that, for a condition.
    #[doc(hidden)]
    pub denied: Option<String>,
    /// What goes in its brackets: a record's fields, a tuple's items, or one value.
    pub payload: Option<Form>,
    /// The first pack format that has it.
    pub since: u32,
    /// Whether the expression in its brackets may stand for it by itself.
    #[doc(hidden)]
    pub is_implied: bool,
    pub(crate) purpose: Purpose,
}

impl Field {
    /// Whether a list of tags may stand for its one.
    #[doc(hidden)]
    pub fn takes_several_tags(&self) -> bool {
        self.purpose == Purpose::Seeks
    }
}

impl Variant {
    /// Whether the variable that it names may also be one of [`Target::BUILT_IN`](crate::defs::Target::BUILT_IN).
    #[doc(hidden)]
    pub fn sets_a_variable(&self) -> bool {
        self.purpose == Purpose::Sets
    }

    /// Whether a list of tags may stand for the one in its brackets.
    #[doc(hidden)]
    pub fn takes_several_tags(&self) -> bool {
        self.purpose == Purpose::Seeks
    }
}

impl Form {
    /// The type of an expression that could stand for it, if it is a number or a place.
    #[doc(hidden)]
    pub fn computed_type(&self) -> Option<ValueType> {
        match self.present() {
            Self::Number(_) | Self::Between(_) => Some(ValueType::Number),
            Self::Tuple(parts) if matches!(parts[..], [Self::Number(_), Self::Number(_)]) => Some(ValueType::Vector),
            _ => None,
        }
    }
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
    /// Looks for a tag, or for any of a list.
    Seeks,
    /// Gives a value to a variable, or to a part of an entity's body.
    Sets,
    /// Is in a text whose braces are filled in.
    Fills,
    /// The same, with values of any type.
    Logs,
}
