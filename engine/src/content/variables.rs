//! Finds the variables that a pack declares.

use std::collections::BTreeMap;

use crate::{
    defs::{DefType, Literal, ValueType},
    packs::{Pack, Role},
    text::{Node, fold},
};

/// The first file to declare a name gives it its type, and the others are checked against that.
pub fn declared_in(pack: &Pack) -> BTreeMap<String, ValueType> {
    let mut types = BTreeMap::new();
    let files = pack.files().filter(|file| matches!(file.role, Role::Text(..) | Role::Patch));
    let files = files.filter(|file| !matches!(file.role, Role::Text(DefType::Test, _)));
    for vars in files.filter_map(|file| file.parsed(pack.id()).root.field("vars")) {
        for entry in written_map(vars).entries() {
            if let Some((name, literal)) = entry.key.text().zip(Literal::of(&entry.value)) {
                types.entry(fold(name)).or_insert(literal.value_type());
            }
        }
    }
    types
}

/// It may be within `Only` or `Change`.
fn written_map(vars: &Node) -> &Node {
    vars.items().first().or(vars.field("add")).unwrap_or(vars)
}
