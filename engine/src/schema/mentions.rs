//! Finds the names in a tree as it is written, whether or not its file loads.

use std::ops::Range;

use super::Form;
use crate::{
    defs::{DefType, Namespace, ValueType},
    expression::{in_template, names_in},
    text::{Node, Span, Value, quote},
};

/// A name, and what it is the name of.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Mention<'n> {
    /// The string that holds it.
    pub node: &'n Node,
    /// Where it is looked up.
    pub namespace: Namespace,
    /// If the string is more than the name: the name's first byte in it, and its length.
    within: Option<(usize, usize)>,
}

impl<'n> Mention<'n> {
    /// The name, as it is written.
    pub fn name(&self) -> &'n str {
        &self.node.text().unwrap_or_default()[self.range()]
    }

    /// Which bytes of the string it is.
    pub fn range(&self) -> Range<usize> {
        let (start, length) = self.within.unwrap_or((0, self.node.text().map_or(0, str::len)));
        start..start + length
    }

    /// Where it is written: with its quotes, unless it is within an expression.
    pub fn span(&self) -> Span {
        if self.within.is_some() { self.node.span_within(self.range()) } else { self.node.span.clone() }
    }

    /// What to put in the place of a mention's [`span`](Self::span) to have it name something else.
    #[doc(hidden)]
    pub fn replacement_for(span: &Span, name: &str) -> String {
        if span.text().ends_with(['"', '#']) { quote(name) } else { name.to_owned() }
    }
}

/// Every name in the tree of a definition's or a patch's file, those after `like` and `patch` included.
pub fn mentions(def_type: DefType, root: &Node) -> Vec<Mention<'_>> {
    let links = ["like", "patch"].into_iter().filter_map(|field| root.field(field));
    let links = links.map(|node| Mention { node, namespace: Namespace::Def(def_type), within: None });
    links.filter(|link| link.node.text().is_some()).chain(Form::of(def_type).mentions(root)).collect()
}

impl Form {
    /// Every name in a value of this form.
    pub fn mentions<'n>(&self, node: &'n Node) -> Vec<Mention<'n>> {
        let mut found = Vec::new();
        collect(self, node, &mut found);
        found
    }
}

fn collect<'n>(form: &Form, node: &'n Node, found: &mut Vec<Mention<'n>>) {
    match (form.present(), node.word()) {
        (_, Some("Only")) => node.items().iter().for_each(|inner| collect(form, inner, found)),
        (Form::List { item: member, .. } | Form::Table { key: member, .. }, Some("Change")) => {
            node.field("add").into_iter().for_each(|added| collect(form, added, found));
            node.items_of("remove").iter().for_each(|unwanted| collect(member, unwanted, found));
        }
        (&Form::Name(namespace), _) if matches!(node.value, Value::Text(_)) => {
            found.push(Mention { node, namespace, within: None })
        }
        (Form::Name(_), None) => node.items().iter().for_each(|tag| collect(form, tag, found)),
        (Form::Text, _) if let Some(text) = node.text() => {
            in_template(text).for_each(|part| in_expression(node, part, None, found))
        }
        (form, _) if let Some(text) = node.text() => {
            let gives = match form {
                Form::Expression(gives) => *gives,
                Form::Choice(choice) => choice.implied().map(|(_, gives)| gives),
                Form::Number(_) | Form::Between(_) | Form::Tuple(_) => None,
                _ => return,
            };
            in_expression(node, 0..text.len(), gives, found);
        }
        (Form::Expression(_), _) => node.items().iter().for_each(|part| collect(form, part, found)),
        (Form::List { item, .. }, _) => node.items().iter().for_each(|child| collect(item, child, found)),
        (Form::Tuple(forms), _) => forms.iter().zip(node.items()).for_each(|(form, item)| collect(form, item, found)),
        (Form::Table { key, value, .. }, _) => {
            for entry in node.entries() {
                collect(key, &entry.key, found);
                collect(value, &entry.value, found);
            }
        }
        (Form::Record(record), _) => {
            let fields = record.fields.iter().filter_map(|field| Some((field, node.field(&field.name)?)));
            fields.for_each(|(field, value)| collect(&field.form, value, found));
        }
        (Form::Choice(choice), Some(word)) => {
            match choice.variant(word).and_then(|variant| variant.payload.as_ref()).map(Form::unnamed) {
                Some(payload @ (Form::Record(_) | Form::Tuple(_))) => collect(payload, node, found),
                Some(single) => node.items().iter().for_each(|item| collect(single, item, found)),
                None => {}
            }
        }
        _ => {}
    }
}

fn in_expression<'n>(node: &'n Node, part: Range<usize>, gives: Option<ValueType>, found: &mut Vec<Mention<'n>>) {
    let names = names_in(&node.text().unwrap_or_default()[part.clone()], gives).into_iter();
    found.extend(names.map(|(range, namespace)| Mention {
        node,
        namespace,
        within: Some((part.start + range.start, range.len())),
    }));
}
