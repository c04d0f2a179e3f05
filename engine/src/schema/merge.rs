//! Lays one tree over another. This one merge serves `like` and patches, for every type of definition.
//!
//! Records merge by field and maps by key. A list replaces the one beneath, unless its field joins. In the place
//! of any value, `Only(value)` replaces without merging, `Scale(n)` multiplies a number, and
//! `Change(add: …, remove: […])` edits a list or map.

use std::sync::Arc;

use serde_json::Value as Json;

use super::form::{Field, Form, Record};
use crate::{
    Diagnostic,
    defs::Namespace,
    text::{Entry, Node, Span, Value},
};

pub(crate) struct Merger<'a> {
    /// What a name means where it was written, so that `"x"` in one pack and `"pack:x"` in another are the same.
    pub canonical: &'a dyn Fn(Namespace, &Node) -> Option<String>,
    /// Where the patches applied so far are written; `None` unless the upper tree is a patch.
    pub earlier_patches: Option<&'a [Span]>,
    pub problems: &'a mut Vec<Diagnostic>,
}

impl Merger<'_> {
    pub fn merge(&mut self, under: Option<&Node>, over: &Node, form: &Form) -> Node {
        self.value(under, over, form, None)
    }

    fn value(&mut self, under: Option<&Node>, over: &Node, form: &Form, field: Option<&Field>) -> Node {
        let default = field.and_then(|field| field.default.as_ref());
        match (form.present(), &over.value, over.word()) {
            (_, Value::Tuple(_, inner), Some("Only")) if inner.len() == 1 => {
                self.replace(under, &inner[0], form, default)
            }
            (_, Value::Tuple(_, factor), Some("Scale")) => self.scale(under, over, factor, form, default),
            (Form::List { .. } | Form::Table { .. }, _, Some("Change")) => self.change(under, over, form.present()),
            (Form::List { item, .. }, Value::List(_), _) if field.is_some_and(|field| field.joins) => {
                self.add_items(under, over, item)
            }
            (Form::Table { key, value, .. }, Value::Map(_), _) => self.add_pairs(under, over, key, value),
            (Form::Record(record), Value::Record(..), _) => self.record(under, over, record),
            (Form::Choice(choice), Value::Record(..), Some(word)) if under.and_then(Node::word) == Some(word) => {
                match choice.variant(word).and_then(|variant| variant.payload.as_ref()).map(Form::unnamed) {
                    Some(Form::Record(record)) => self.record(under, over, record),
                    _ => self.replace(under, over, form, default),
                }
            }
            _ => self.replace(under, over, form, default),
        }
    }

    fn replace(&mut self, under: Option<&Node>, over: &Node, form: &Form, default: Option<&Json>) -> Node {
        if self.earlier_patches.is_some() {
            match under {
                Some(under) if !self.note_conflict(under, over) && self.same(under, over, form) => self.note_idle(over),
                None if default.is_some_and(|default| is_default(over, default)) => self.note_idle(over),
                _ => {}
            }
        }
        self.refuse_repeats(over);
        Node { replaces: under.cloned().map(Arc::new), ..over.clone() }
    }

    fn scale(
        &mut self,
        under: Option<&Node>,
        over: &Node,
        factor: &[Node],
        form: &Form,
        default: Option<&Json>,
    ) -> Node {
        let ([factor], Some(by)) = (factor, factor[0].number()) else {
            return self.fail(over, "`Scale` takes one number", "write `Scale(1.5)`");
        };
        let implied = || Some(Node::new(Value::Number(default?.as_f64()?), over.span.clone()));
        let before = under.cloned().or_else(implied);
        let Some(value) = before.as_ref().and_then(|before| scaled(before, by, form, &over.span)) else {
            return self.fail(over, "there is no number here to scale", "give the value itself");
        };
        let node = Node { value, span: over.span.clone(), replaces: under.cloned().map(Arc::new) };
        if before.is_some_and(|before| self.same(&before, &node, form)) {
            self.note_idle(factor);
        }
        node
    }

    fn record(&mut self, under: Option<&Node>, over: &Node, record: &Record) -> Node {
        let mut entries = under.map_or(Vec::new(), |under| under.entries().to_vec());
        self.refuse_repeated_keys(over);
        for own @ Entry { key, value, .. } in over.entries() {
            let place = entries.iter().position(|entry| entry.key.word() == key.word());
            let value = match key.word().and_then(|name| record.field(name)) {
                Some(field) => self.value(place.map(|at| &entries[at].value), value, &field.form, Some(field)),
                None => value.clone(),
            };
            put(&mut entries, place, Entry { value, ..own.clone() });
        }
        self.container(under, over, Value::Record(over.word().map(Arc::from), entries.into()))
    }

    fn add_pairs(&mut self, under: Option<&Node>, over: &Node, key_form: &Form, value_form: &Form) -> Node {
        let mut entries = under.map_or(Vec::new(), |under| under.entries().to_vec());
        self.refuse_repeated_keys(over);
        for own @ Entry { key, value, .. } in over.entries() {
            let place = entries.iter().position(|entry| self.same(&entry.key, key, key_form));
            let value = self.merge(place.map(|at| &entries[at].value), value, value_form);
            put(&mut entries, place, Entry { value, ..own.clone() });
        }
        self.container(under, over, Value::Map(entries.into()))
    }

    fn add_items(&mut self, under: Option<&Node>, over: &Node, form: &Form) -> Node {
        let mut items = under.map_or(Vec::new(), |under| under.items().to_vec());
        let inherited = items.len();
        for item in over.items() {
            let named = |other: &Node| name_of(item).is_some() && name_of(other) == name_of(item);
            if let Some(at) = items[..inherited].iter().position(named) {
                let fields = item.entries().iter().filter(|entry| entry.key.word() != Some("name")).cloned();
                let unnamed = Node::new(Value::Record(None, fields.collect()), item.span.clone());
                items[at] = self.merge(Some(&items[at]), &unnamed, form);
            } else if item.text().is_some() && items[..inherited].iter().any(|other| self.same(other, item, form)) {
                self.note_idle(item);
            } else {
                self.note_near_miss(item, &items[..inherited], form);
                // A new item is no change to anything, so its fields may well equal their defaults.
                let patches = self.earlier_patches.take();
                items.push(self.merge(None, item, form));
                self.earlier_patches = patches;
            }
        }
        self.container(under, over, Value::List(items.into()))
    }

    fn change(&mut self, under: Option<&Node>, over: &Node, form: &Form) -> Node {
        let empty = if matches!(form, Form::List { .. }) { Value::List([].into()) } else { Value::Map([].into()) };
        let mut result = under.cloned().unwrap_or_else(|| Node::new(empty, over.span.clone()));
        let understood = |entry: &Entry| match (entry.key.word(), form, &entry.value.value) {
            (Some("add"), Form::Table { .. }, value) => matches!(value, Value::Map(_)),
            (Some("add" | "remove"), _, value) => matches!(value, Value::List(_)),
            _ => false,
        };
        if over.entries().is_empty() || !over.entries().iter().all(understood) {
            let help = "write `Change(add: […], remove: […])`; for a map, `add` takes `{…}`";
            return self.fail(over, "`Change` takes `add` and `remove`", help);
        }
        for unwanted in over.items_of("remove") {
            result = self.remove(result, unwanted, form);
        }
        match (over.field("add"), form) {
            (Some(added), Form::List { item, .. }) => self.add_items(Some(&result), added, item),
            (Some(added), Form::Table { key, value, .. }) => self.add_pairs(Some(&result), added, key, value),
            _ => result,
        }
    }

    fn remove(&mut self, from: Node, unwanted: &Node, form: &Form) -> Node {
        let (value, removed): (Value, Vec<Node>) = match form {
            Form::Table { key, .. } => {
                let (gone, kept): (Vec<_>, Vec<_>) =
                    from.entries().iter().cloned().partition(|entry| self.same(&entry.key, unwanted, key));
                (Value::Map(kept.into()), gone.into_iter().map(|entry| entry.value).collect())
            }
            Form::List { item: form, .. } => {
                let (gone, kept): (Vec<_>, Vec<_>) = from.items().iter().cloned().partition(|item| {
                    let by_word = matches!(unwanted.value, Value::Word(_)) && item.word() == unwanted.word();
                    by_word
                        || name_of(item).is_some_and(|name| unwanted.text() == Some(name))
                        || self.same(item, unwanted, form)
                });
                (Value::List(kept.into()), gone)
            }
            _ => return from,
        };
        if removed.is_empty() {
            let keys = from.entries().iter().filter_map(|entry| entry.key.text());
            let names = from.items().iter().filter_map(|item| name_of(item).or(item.text()).or(item.word()));
            let problem = Diagnostic::warning(&unwanted.span, format!("there is no {unwanted} to remove"))
                .with_related(&from.span, "this is what there is");
            self.problems.push(problem.suggesting(unwanted.text().unwrap_or_default(), keys.chain(names)));
        }
        for node in &removed {
            self.note_conflict(node, unwanted);
        }
        Node { value, ..from }
    }

    /// A patch adds to a container that stays its target's; an heir makes the container its own.
    fn container(&self, under: Option<&Node>, over: &Node, value: Value) -> Node {
        Node::new(value, under.filter(|_| self.earlier_patches.is_some()).unwrap_or(over).span.clone())
    }

    fn same(&self, a: &Node, b: &Node, form: &Form) -> bool {
        match (form.present(), &a.value, &b.value) {
            (Form::Name(namespace), Value::Text(_), Value::Text(_)) => {
                (self.canonical)(*namespace, a).is_some_and(|name| Some(name) == (self.canonical)(*namespace, b))
            }
            (_, Value::Char(a), Value::Char(b)) => a == b,
            (_, Value::Char(c), Value::Text(text)) | (_, Value::Text(text), Value::Char(c)) => text.chars().eq([*c]),
            (Form::List { item, .. }, Value::List(a), Value::List(b)) => {
                a.len() == b.len() && a.iter().zip(b.iter()).all(|(a, b)| self.same(a, b, item))
            }
            _ => a.to_string() == b.to_string(),
        }
    }

    /// Warns if `over` undoes what another pack's patch did within `under`.
    fn note_conflict(&mut self, under: &Node, over: &Node) -> bool {
        let pack = &over.span.source().pack;
        let is_rivals = |node: &Node| {
            let mut patches = self.earlier_patches.unwrap_or_default().iter();
            node.span.source().pack != *pack && patches.any(|patch| Arc::ptr_eq(patch.source(), node.span.source()))
        };
        let Some(rival) = under.find(&is_rivals) else { return false };
        let loser = &rival.span.source().pack;
        self.problems.push(
            Diagnostic::warning(&over.span, format!("packs `{loser}` and `{pack}` both change this; `{pack}` wins"))
                .with_related(&rival.span, format!("`{loser}` changes it here"))
                .with_help("disable one of them, or use `Scale` or `Change`, which combine"),
        );
        true
    }

    /// A named item that could not stand alone was meant to change an inherited one.
    fn note_near_miss(&mut self, item: &Node, inherited: &[Node], form: &Form) {
        let (Form::Record(record), Some(name), Some(node)) = (form.present(), name_of(item), item.field("name")) else {
            return;
        };
        if !inherited.is_empty()
            && record.fields.iter().any(|field| field.required && item.field(&field.name).is_none())
        {
            let problem = Diagnostic::error(&node.span, format!("nothing inherited is called `{name}`"));
            self.problems.push(problem.suggesting(name, inherited.iter().filter_map(name_of)));
        }
    }

    fn note_idle(&mut self, node: &Node) {
        if self.earlier_patches.is_some() {
            let problem = Diagnostic::warning(&node.span, "this part of the patch changes nothing");
            self.problems.push(problem.with_help("it is so already; remove it"));
        }
    }

    fn refuse_repeats(&mut self, node: &Node) {
        self.refuse_repeated_keys(node);
        for child in node.items().iter().chain(node.entries().iter().map(|entry| &entry.value)) {
            self.refuse_repeats(child);
        }
    }

    fn refuse_repeated_keys(&mut self, node: &Node) {
        let mut keys: Vec<&Span> = node.entries().iter().map(|entry| &entry.key.span).collect();
        keys.sort_by_key(|key| key.text());
        for pair in keys.windows(2).filter(|pair| pair[0].text() == pair[1].text()) {
            let problem = Diagnostic::error(pair[1], format!("`{}` is given twice", pair[1].text()));
            self.problems.push(problem.with_related(pair[0], "first here").with_help("keep one"));
        }
    }

    fn fail(&mut self, node: &Node, message: &str, help: &str) -> Node {
        self.problems.push(Diagnostic::error(&node.span, message).with_help(help));
        Node::new(Value::Broken, node.span.clone())
    }
}

fn name_of(item: &Node) -> Option<&str> {
    item.field("name")?.text().filter(|name| !name.is_empty())
}

fn put(entries: &mut Vec<Entry>, place: Option<usize>, entry: Entry) {
    match place {
        Some(at) => entries[at] = entry,
        None => entries.push(entry),
    }
}

fn is_default(node: &Node, default: &Json) -> bool {
    match &node.value {
        Value::Number(number) => default.as_f64().is_some_and(|default| default as f32 == *number as f32),
        Value::Bool(value) => default == value,
        Value::Text(text) => default == &**text,
        Value::Word(word) => default == &**word || (&**word == "None" && default.is_null()),
        Value::List(items) => items.is_empty() && default.as_array().is_some_and(Vec::is_empty),
        _ => false,
    }
}

/// A number, or each number of a size, range or shape, multiplied.
fn scaled(node: &Node, factor: f64, form: &Form, span: &Span) -> Option<Value> {
    match &node.value {
        Value::Number(number) => {
            let whole = matches!(form.present(), Form::Number(number) if number.whole);
            // Trims the noise of binary fractions, so that 100 scaled by 1.1 reads as 110.
            let precision = if whole { 1.0 } else { 1e6 };
            Some(Value::Number((number * factor * precision).round() / precision))
        }
        Value::Tuple(name, items) => {
            let items = items.iter().map(|item| Some(Node::new(scaled(item, factor, form, span)?, span.clone())));
            Some(Value::Tuple(name.clone(), items.collect::<Option<_>>()?))
        }
        _ => None,
    }
}
