//! Each test is also a level, so that it is played, recorded and shown as any other is.

use crate::{
    defs::Test,
    text::{Entry, Node, Value},
};

/// The tree of the level in a test's file.
pub(super) fn of_test(test: &Node) -> Option<Node> {
    let Value::Record(name, entries) = &test.value else { return None };
    let named = |field| entries.iter().find(|entry| entry.key.word() == Some(field));
    let with = |node: &Node, value| Node::new(value, node.span.clone());
    let on_level = named("level").filter(|level| level.value.text().is_some());
    let on_level = on_level.map(|level| Entry { key: with(&level.key, Value::Word("like".into())), ..level.clone() });
    let on_test = named("like").and_then(|like| {
        let own_level = Value::Text(Test::level_of(like.value.text()?).into());
        Some(Entry { value: with(&like.value, own_level), ..like.clone() })
    });
    let own = entries.iter().filter(|entry| entry.key.word().is_some_and(|field| Test::LEVEL_FIELDS.contains(&field)));
    Some(with(test, Value::Record(name.clone(), on_level.or(on_test).into_iter().chain(own.cloned()).collect())))
}
