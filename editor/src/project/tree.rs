//! Edits a value in a file, wherever in its tree that is.

use std::fmt;

use mortar_engine::{
    defs::DefType,
    schema::Form,
    text::{Edit, Node, Value, quote, quote_char},
};

use super::{FilePath, Project};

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
    fn position_in(&self, node: &Node) -> Option<usize> {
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
    fn lists(&self) -> impl Iterator<Item = Self> {
        (0..self.0.len()).filter(|&depth| matches!(self.0[depth], Step::Index(_))).map(|depth| self.prefix(depth))
    }

    fn prefix(&self, length: usize) -> Self {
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

impl Project {
    /// Writes a value, given as RON, adding whatever leads to it.
    pub fn set(&mut self, file: &FilePath, place: &Place, value: &str) {
        let Some(root) = self.own_tree(file, place) else { return };
        let depth = (0..=place.0.len()).rfind(|&depth| place.prefix(depth).find(&root).is_some()).unwrap_or(0);
        let Some(node) = place.prefix(depth).find(&root) else { return };
        let Some((missing, rest)) = place.0[depth..].split_first() else {
            return self.edit(file, Edit::replace(node, indented(value, node)));
        };
        let wrap = |inner: String, step: &Step| match step {
            Step::Field(_) => format!("({step}: {inner})"),
            Step::Key(_) => format!("{{{step}: {inner}}}"),
            _ => format!("[{inner}]"),
        };
        let inner = rest.iter().rev().fold(value.to_owned(), wrap);
        let edit = match (missing, &node.value) {
            (Step::Field(_), Value::Record(..)) | (Step::Key(_), Value::Map(_)) => {
                Edit::append(node, &[format!("{missing}: {inner}")])
            }
            // What these lead to has gone.
            (Step::Entry(_) | Step::KeyOf(_) | Step::Operand, _) => return,
            (Step::Index(_), Value::List(_)) => Edit::append(node, &[inner]),
            // A bare word such as `Launch` gets its brackets.
            (Step::Field(_), Value::Word(word)) if &**word != "None" => {
                Edit::replace(node, format!("{word}{}", wrap(inner, missing)))
            }
            _ => Edit::replace(node, wrap(inner, missing)),
        };
        self.edit(file, edit);
    }

    /// Adds items to a list, and returns the place among the file's own items of the first.
    pub fn push(&mut self, file: &FilePath, list: &Place, items: &[String]) -> usize {
        let root = self.own_tree(file, &list.index(0));
        match root.as_ref().and_then(|root| list.find(root)).filter(|node| matches!(node.value, Value::List(_))) {
            Some(node) => {
                self.edit(file, Edit::append(node, items));
                node.items().len()
            }
            None => {
                self.set(file, list, &list_text(items));
                0
            }
        }
    }

    pub fn remove(&mut self, file: &FilePath, place: &Place) {
        let (Some(root), Some(last)) = (self.own_tree(file, place), place.0.last()) else { return };
        if let Some((container, at)) =
            place.prefix(place.0.len() - 1).find(&root).and_then(|node| Some((node, last.position_in(node)?)))
        {
            self.edit(file, Edit::remove(container, at));
        }
    }

    /// Moves an item of a list to another place in it.
    pub fn reorder(&mut self, file: &FilePath, list: &Place, from: usize, to: usize) {
        let Some(root) = self.own_tree(file, &list.index(0)) else { return };
        let Some(node) = list.find(&root).filter(|node| from.max(to) < node.items().len()) else { return };
        let end = node.items()[node.items().len() - 1].span.range().end;
        let rest = &node.span.source().text[end..node.span.range().end];
        // Lines can change places, with their comments, only if each has a comma.
        if rest.contains('\n') && !rest.contains(',') {
            self.splice(file, end..end, ",");
            return self.reorder(file, list, from, to);
        }
        self.edit(file, Edit::reorder(node, from, to));
    }

    pub fn edit(&mut self, file: &FilePath, edit: Edit) {
        let (range, text) = edit.into_parts();
        self.splice(file, range, &text);
    }

    /// The file's tree, unless it cannot be read. A list on the way to a place that the file only inherits, and that
    /// its own would replace, is first written out, since there is no editing an item of another file's list.
    fn own_tree(&mut self, file: &FilePath, place: &Place) -> Option<Node> {
        let parsed = self.parsed(file);
        if !parsed.problems.is_empty() {
            return None;
        }
        let replacing = place.lists().take_while(|list| !joins(list));
        for list in replacing.filter(|list| !is_plain(list.find(&parsed.root))) {
            let Some(definition) = self.definition(file).cloned() else { break };
            if let Some(inherited) = list.find(&definition.tree).filter(|node| is_plain(Some(node))) {
                let text = self.transcribe(inherited, &Form::of(definition.def_type).mentions(&definition.tree));
                self.set(file, &list, &text);
                return Some(self.parsed(file).root);
            }
        }
        Some(parsed.root)
    }
}

/// Whether a list or tuple is there as it is, and not as a way of changing an inherited one.
fn is_plain(node: Option<&Node>) -> bool {
    node.is_some_and(|node| {
        matches!(node.value, Value::List(_) | Value::Tuple(..)) && !matches!(node.word(), Some("Only" | "Scale"))
    })
}

fn joins(list: &Place) -> bool {
    let fields = DefType::ALL.iter().filter_map(|&def_type| match Form::of(def_type).unnamed() {
        Form::Record(record) => record.field(list.last_field()),
        _ => None,
    });
    fields.into_iter().any(|field| field.joins)
}

/// A list with an item on each line, unless it is of one short one.
fn list_text(items: &[String]) -> String {
    if items.len() <= 1 && items.iter().all(|item| !item.starts_with('(') && item.len() < 40) {
        format!("[{}]", items.concat())
    } else {
        format!("[\n{}]", items.iter().map(|item| format!("    {item},\n")).collect::<String>())
    }
}

/// Text of several lines, fitted to the line that a node starts on.
fn indented(text: &str, node: &Node) -> String {
    let source = &node.span.source().text;
    let line = source[..node.span.range().start].rsplit('\n').next().unwrap_or_default();
    let indent = &line[..line.len() - line.trim_start().len()];
    text.replace('\n', &format!("{}{indent}", if source.contains("\r\n") { "\r\n" } else { "\n" }))
}
