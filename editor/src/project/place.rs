//! Where a value is in a file's tree.

use std::fmt;

use mortar_engine::text::{Node, Value, quote, quote_char};

/// One step down a tree.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Step {
    Field(String),
    /// A map's key, as RON.
    Key(String),
    Index(usize),
    /// An entry of a map, by its place.
    Entry(usize),
    /// The key of such an entry.
    KeyOf(usize),
    /// Into the brackets of `Only` or `Scale`.
    Operand,
}

/// The way from the top of a definition to one of its values.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Place(Vec<Step>);

impl Step {
    pub(super) fn position_in(&self, node: &Node) -> Option<usize> {
        match self {
            Self::Field(name) => node.entries().iter().position(|entry| entry.key.word() == Some(name)),
            Self::Key(key) => node.entries().iter().position(|entry| match entry.key.value {
                Value::Text(_) => entry.key.to_string().to_lowercase() == key.to_lowercase(),
                _ => entry.key.to_string() == *key,
            }),
            Self::Index(index) => (*index < node.items().len()).then_some(*index),
            Self::Entry(index) | Self::KeyOf(index) => (*index < node.entries().len()).then_some(*index),
            Self::Operand => (!node.items().is_empty()).then_some(0),
        }
    }

    fn follow<'n>(&self, node: &'n Node) -> Option<&'n Node> {
        let position = self.position_in(node)?;
        let entry = node.entries().get(position);
        entry
            .map(|entry| if matches!(self, Self::KeyOf(_)) { &entry.key } else { &entry.value })
            .or(node.items().get(position))
    }
}

impl Place {
    pub fn field(name: &str) -> Self {
        Self::default().then(name)
    }

    pub fn with(&self, step: Step) -> Self {
        Self(self.0.iter().cloned().chain([step]).collect())
    }

    pub fn then(&self, field: &str) -> Self {
        self.with(Step::Field(field.to_owned()))
    }

    pub fn key(&self, name: &str) -> Self {
        self.with(Step::Key(quote(name)))
    }

    pub fn symbol(&self, symbol: char) -> Self {
        self.with(Step::Key(quote_char(symbol)))
    }

    pub fn index(&self, index: usize) -> Self {
        self.with(Step::Index(index))
    }

    pub fn find<'n>(&self, root: &'n Node) -> Option<&'n Node> {
        self.0.iter().try_fold(root, |node, step| step.follow(node))
    }

    /// The field that it ends in or under.
    pub fn last_field(&self) -> &str {
        self.0
            .iter()
            .rev()
            .find_map(|step| if let Step::Field(name) = step { Some(name.as_str()) } else { None })
            .unwrap_or_default()
    }

    pub fn steps(&self) -> &[Step] {
        &self.0
    }

    /// The lists and tuples that it leads through.
    pub(super) fn lists(&self) -> impl Iterator<Item = Self> {
        (0..self.0.len()).filter(|&depth| matches!(self.0[depth], Step::Index(_))).map(|depth| self.prefix(depth))
    }

    pub(super) fn prefix(&self, length: usize) -> Self {
        Self(self.0[..length].to_vec())
    }
}

impl fmt::Display for Step {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Field(name) | Self::Key(name) => f.write_str(name),
            Self::Index(index) | Self::Entry(index) | Self::KeyOf(index) => index.fmt(f),
            Self::Operand => Ok(()),
        }
    }
}
