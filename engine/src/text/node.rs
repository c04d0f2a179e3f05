//! The tree that a RON file parses to.

use std::{fmt, ops::Range, sync::Arc};

use super::{Span, quote, quote_char, scan::is_plain_word};

/// A value and the place where it was written.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Node {
    /// The value.
    pub value: Value,
    /// Where it was written.
    pub span: Span,
    /// The inherited or patched value that this one took the place of.
    pub replaces: Option<Arc<Node>>,
}

/// A field of a record, or a pair of a map.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Entry {
    /// The field's name as a [`Value::Word`], or the map's key.
    pub key: Node,
    /// What follows the colon.
    pub value: Node,
    /// Where it ends in its file, which is after the value's own span if `Some(…)` is around that.
    pub(crate) end: usize,
}

/// The shapes that RON can write. Children are shared, so a copy is cheap.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Value {
    /// `true`
    Bool(bool),
    /// `3` or `3.0`, which are the same.
    Number(f64),
    /// `"text"`
    Text(Arc<str>),
    /// `'c'`
    Char(char),
    /// `Word`
    Word(Arc<str>),
    /// `[a, b]`
    List(Arc<[Node]>),
    /// `{key: value}`
    Map(Arc<[Entry]>),
    /// `Name(a, b)` or `(a, b)`
    Tuple(Option<Arc<str>>, Arc<[Node]>),
    /// `Name(field: value)`, `(field: value)` or `()`
    Record(Option<Arc<str>>, Arc<[Entry]>),
    /// Text that could not be read. The parser has said why.
    Broken,
    /// RON that no field takes: a range such as `1..5`, or bytes that are not text.
    Foreign,
}

impl Node {
    pub(crate) fn new(value: Value, span: Span) -> Self {
        Self { value, span, replaces: None }
    }

    /// The fields of a record or the pairs of a map; none for anything else.
    pub fn entries(&self) -> &[Entry] {
        match &self.value {
            Value::Record(_, entries) | Value::Map(entries) => entries,
            _ => &[],
        }
    }

    /// The items of a list or tuple; none for anything else.
    pub fn items(&self) -> &[Node] {
        match &self.value {
            Value::List(items) | Value::Tuple(_, items) => items,
            _ => &[],
        }
    }

    /// The value of a record's field.
    pub fn field(&self, name: &str) -> Option<&Node> {
        self.entries().iter().find(|entry| entry.key.word() == Some(name)).map(|entry| &entry.value)
    }

    /// The items of a record's field; none if it lacks that field.
    pub fn items_of(&self, field: &str) -> &[Node] {
        self.field(field).map_or(&[], Node::items)
    }

    /// The fields or pairs of a record's field; none if it lacks that field.
    pub fn entries_of(&self, field: &str) -> &[Entry] {
        self.field(field).map_or(&[], Node::entries)
    }

    /// A bare word, or the name before the bracket of a record or tuple.
    pub fn word(&self) -> Option<&str> {
        match &self.value {
            Value::Word(word) | Value::Tuple(Some(word), _) | Value::Record(Some(word), _) => Some(word),
            _ => None,
        }
    }

    /// The contents of a string.
    pub fn text(&self) -> Option<&str> {
        match &self.value {
            Value::Text(text) => Some(text),
            _ => None,
        }
    }

    /// The value of a number.
    pub fn number(&self) -> Option<f64> {
        match self.value {
            Value::Number(number) => Some(number),
            _ => None,
        }
    }

    /// The span of the leading word if there is one, else of the whole value: what a diagnostic should underline.
    pub fn head(&self) -> Span {
        let prefix = if self.span.text().starts_with("r#") { 2 } else { 0 };
        match self.word().filter(|word| self.span.text()[prefix..].starts_with(word)).map(|word| prefix + word.len()) {
            Some(length) => Span::new(self.span.source(), self.span.range().start..self.span.range().start + length),
            None => self.span.clone(),
        }
    }

    /// The span of one character of a string, or of the whole string where escapes make its place uncertain.
    pub(crate) fn span_of_char(&self, at: usize, symbol: char) -> Span {
        if self.span.text().len() != self.text().unwrap_or_default().len() + 2 {
            return self.span.clone();
        }
        let start = self.span.range().start + 1 + at;
        Span::new(self.span.source(), start..start + symbol.len_utf8())
    }

    /// The span of some bytes of a string, which escapes may have moved; that of the whole string if they hide them.
    pub(crate) fn span_within(&self, range: Range<usize>) -> Span {
        let (text, written) = (self.text().unwrap_or_default(), self.span.text());
        let Some(part) = text.get(range.clone()).filter(|part| !part.is_empty()) else { return self.span.clone() };
        let opening = written.find('"').map_or(0, |quote| quote + 1);
        let place = match written[opening..].starts_with(&text[..range.end]) {
            true => Some(range.start),
            false => {
                written[opening..].match_indices(part).nth(text[..range.start].matches(part).count()).map(|(at, _)| at)
            }
        };
        let start = place.map(|place| self.span.range().start + opening + place);
        start.map_or_else(|| self.span.clone(), |start| Span::new(self.span.source(), start..start + part.len()))
    }

    /// The first node, this one included, that `wanted` accepts.
    pub(crate) fn find(&self, wanted: &impl Fn(&Node) -> bool) -> Option<&Node> {
        if wanted(self) {
            return Some(self);
        }
        let mut children = self.items().iter().chain(self.entries().iter().map(|entry| &entry.value));
        children.find_map(|child| child.find(wanted))
    }
}

/// Writes the value as RON on one line.
impl fmt::Display for Node {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let items = || self.items().iter().map(Node::to_string).collect::<Vec<_>>().join(", ");
        let entries =
            || self.entries().iter().map(|e| format!("{}: {}", e.key, e.value)).collect::<Vec<_>>().join(", ");
        let raw = if self.word().is_none_or(is_plain_word) { "" } else { "r#" };
        let name = self.word().unwrap_or_default();
        match &self.value {
            Value::Bool(value) => write!(f, "{value}"),
            Value::Number(number) => write!(f, "{number}"),
            Value::Text(text) => f.write_str(&quote(text)),
            Value::Char(c) => f.write_str(&quote_char(*c)),
            Value::Word(_) => write!(f, "{raw}{name}"),
            Value::List(_) => write!(f, "[{}]", items()),
            Value::Map(_) => write!(f, "{{{}}}", entries()),
            Value::Tuple(..) => write!(f, "{raw}{name}({})", items()),
            Value::Record(..) => write!(f, "{raw}{name}({})", entries()),
            Value::Broken | Value::Foreign => f.write_str(self.span.text()),
        }
    }
}
