//! `mortar explain`

use mortar_engine::{
    Definition,
    defs::DefType,
    text::{Node, Value},
};
use serde_json::json;

use super::{
    Session,
    output::{Failure, table},
};

#[derive(clap::Args)]
pub struct Request {
    /// Such as base:ball
    id: String,
}

pub fn run(session: &Session, Request { id }: Request) -> Result<(), Failure> {
    let content = session.load()?.content;
    // Types have names of their own, so one id can stand for a kind and for its sprite.
    let found: Vec<_> = DefType::ALL.iter().filter_map(|&def_type| content.definition(def_type, &id)).collect();
    if found.is_empty() {
        let hint = content
            .suggest(&id, DefType::ALL)
            .map_or("`mortar list` shows them all".into(), |near| format!("did you mean `{near}`?"));
        return Err(Failure::Message(format!("there is no definition `{id}`; {hint}")));
    }
    let json: Vec<_> = found.iter().map(|definition| to_json(definition)).collect();
    session.out.report(&json!({"definitions": json}), || {
        found.iter().map(|definition| to_text(definition)).collect::<Vec<_>>().join("\n\n")
    })
}

fn to_json(definition: &Definition) -> serde_json::Value {
    let origin = |node: &Node| {
        let source = node.span.source();
        json!({"value": node.to_string(), "pack": *source.pack, "file": source.name, "line": node.span.line()})
    };
    let field = |(path, node): (String, &Node)| {
        let mut json = origin(node);
        (json["path"], json["replaces"]) = (json!(path), history(node).map(origin).collect());
        json
    };
    let fields: Vec<_> = fields(definition).into_iter().map(field).collect();
    json!({
        "id": definition.id,
        "type": definition.def_type.noun(),
        "pack": definition.pack(),
        "file": definition.file.name,
        "fields": fields,
    })
}

fn to_text(definition: &Definition) -> String {
    let origin = |node: &Node| format!("{}  {}", node.span.source().pack, node.span);
    let mut rows = Vec::new();
    for (path, node) in fields(definition) {
        rows.push(vec![format!("  {path}: {node}"), origin(node)]);
        rows.extend(history(node).map(|earlier| vec![format!("      was {earlier}"), origin(earlier)]));
    }
    format!("{} {}  ({})\n{}", definition.def_type.noun(), definition.id, definition.file.name, table(&rows))
        .trim_end()
        .to_owned()
}

fn history(node: &Node) -> impl Iterator<Item = &Node> {
    std::iter::successors(node.replaces.as_deref(), |earlier| earlier.replaces.as_deref())
}

/// The largest parts of a definition that each come whole from one place and fit on a line.
fn fields(definition: &Definition) -> Vec<(String, &Node)> {
    let mut found = Vec::new();
    for entry in definition.tree.entries() {
        split(entry.key.to_string(), &entry.value, &mut found);
    }
    found
}

fn split<'a>(path: String, node: &'a Node, found: &mut Vec<(String, &'a Node)>) {
    const LINE: usize = 56;
    let is_leaf = matches!(node.value, Value::Tuple(..)) || node.items().is_empty() && node.entries().is_empty();
    if is_leaf || node.replaces.is_some() || is_of_a_piece(node, node) && node.to_string().len() <= LINE {
        return found.push((path, node));
    }
    let variant = node.word().map_or(String::new(), |word| format!(".{word}"));
    for entry in node.entries() {
        let step = if matches!(node.value, Value::Map(_)) {
            format!("[{}]", entry.key)
        } else {
            format!("{variant}.{}", entry.key)
        };
        if entry.key.word() != Some("name") || !path.ends_with(&format!("[{}]", entry.value)) {
            split(format!("{path}{step}"), &entry.value, found);
        }
    }
    for (index, item) in node.items().iter().enumerate() {
        split(format!("{path}[{}]", item.field("name").map_or(index.to_string(), Node::to_string)), item, found);
    }
}

/// Whether a node and all within it were written inside `whole`, and took the place of nothing.
fn is_of_a_piece(node: &Node, whole: &Node) -> bool {
    let mut children = node.items().iter().chain(node.entries().iter().map(|entry| &entry.value));
    node.replaces.is_none()
        && node.span.source().name == whole.span.source().name
        && children.all(|child| is_of_a_piece(child, whole))
}
