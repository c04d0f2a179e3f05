//! Finds the names in a tree as it is written, whether or not its file loads.

use super::Form;
use crate::{
    defs::{DefType, Namespace},
    text::{Node, Value},
};

/// A name, and what it is the name of.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Mention<'n> {
    /// The string that holds it.
    pub node: &'n Node,
    /// Where it is looked up.
    pub namespace: Namespace,
}

/// Every name in the tree of a definition's or a patch's file, those after `like` and `patch` included.
pub fn mentions(def_type: DefType, root: &Node) -> Vec<Mention<'_>> {
    let links = ["like", "patch"].into_iter().filter_map(|field| root.field(field));
    let links = links.map(|node| Mention { node, namespace: Namespace::Def(def_type) });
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
        (&Form::Name(namespace), _) if matches!(node.value, Value::Text(_)) => found.push(Mention { node, namespace }),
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
