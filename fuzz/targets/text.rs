//! Any bytes parse or say why not. An edit leaves a text that parses to the edited value, and keeps all else.
#![no_main]

use mortar_engine::text::{Edit, Node, Source, Value, parse, quote};

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let source = Source::decode("fuzz.ron", "fuzz", input);
    let parsed = parse(&source);
    parsed.problems.iter().take(5).for_each(|problem| drop(problem.to_string()));
    if parsed.problems.is_empty() {
        assert_eq!(Source::decode("", "", &source.encoding.encode(&source.text)).text, source.text);
        let nodes = editable(&parsed.root, 0);
        for node in nodes.iter().cycle().skip(input.len()).step_by(3).take(nodes.len().min(8)) {
            try_edits(&parsed.root, node, input.len());
        }
    }
});

/// Leaves out what no definition has: numbers and brackets as keys, a `Some` of several values, the deepest nesting.
fn editable(node: &Node, depth: usize) -> Vec<&Node> {
    let is_key = |key: &Node| matches!(key.value, Value::Word(_) | Value::Text(_) | Value::Char(_));
    if depth > 8 || node.word() == Some("Some") || !node.entries().iter().all(|entry| is_key(&entry.key)) {
        return Vec::new();
    }
    let children = node.items().iter().chain(node.entries().iter().map(|entry| &entry.value));
    [node].into_iter().chain(children.flat_map(|child| editable(child, depth + 1))).collect()
}

fn try_edits(root: &Node, node: &Node, choice: usize) {
    let old = &node.span.source().text;
    let text = quote(node.span.text());
    check(root, node, Edit::replace(node, &text), &|_, _| text.clone());
    let key = match node.value {
        Value::List(_) | Value::Tuple(..) => "",
        Value::Map(_) | Value::Record(..) => "new: ",
        _ => return,
    };
    let (written, tidy) =
        [(&*text, &*text), ("(\n    a: [\n        1,\n    ],\n)", "(a: [1])"), ("1", "1")][choice % 3];
    let (additions, count) =
        (vec![format!("{key}{written}"); 1 + choice % 2], node.items().len() + node.entries().len());
    let new = check(root, node, Edit::append(node, &additions), &|node, mut members| {
        members.extend(additions.iter().map(|_| format!("{key}{tidy}")));
        bracketed(node, members)
    });
    assert!(is_within(old, &new), "an addition lost something: {new:?}");
    let Some(from) = choice.checked_rem(count) else { return };
    let new = check(root, node, Edit::remove(node, from), &|node, mut members| {
        members.remove(from);
        bracketed(node, members)
    });
    assert!(is_within(&new, old), "a removal added something: {new:?}");
    if let Value::List(_) = node.value {
        let to = choice / count % count;
        let new = check(root, node, Edit::reorder(node, from, to), &|node, mut members| {
            let moved = members.remove(from);
            members.insert(to, moved);
            bracketed(node, members)
        });
        assert_eq!(new.len(), old.len());
    }
}

/// Writes a node anew, given its members.
type Writer<'a> = &'a dyn Fn(&Node, Vec<String>) -> String;

/// Returns the edited text.
fn check(root: &Node, node: &Node, edit: Edit, expected: Writer) -> String {
    let (old, (range, _)) = (&root.span.source().text, edit.clone().into_parts());
    assert!(node.span.range().start <= range.start && range.end <= node.span.range().end, "{edit:?} strays");
    let new = Edit::apply_all(vec![edit.clone()], old);
    let parsed = parse(&Source::new("", "", &new));
    assert!(parsed.problems.is_empty(), "{edit:?} made {new:?} of {old:?}");
    let expected = written(root, &|other, members| {
        if std::ptr::eq(other, node) { expected(other, members) } else { bracketed(other, members) }
    });
    assert_eq!(written(&parsed.root, &bracketed), expected, "{edit:?} made {new:?} of {old:?}");
    new
}

fn written(node: &Node, writer: Writer) -> String {
    let items = node.items().iter().map(|item| written(item, writer));
    let entries = node.entries().iter().map(|entry| format!("{}: {}", entry.key, written(&entry.value, writer)));
    writer(node, items.chain(entries).collect())
}

/// A value without members stays as it was spelt.
fn bracketed(node: &Node, members: Vec<String>) -> String {
    let members = members.join(", ");
    match node.value {
        Value::List(_) => format!("[{members}]"),
        Value::Map(_) => format!("{{{members}}}"),
        Value::Tuple(..) | Value::Record(..) => format!("{}({members})", node.word().unwrap_or_default()),
        _ => node.span.text().to_owned(),
    }
}

/// Whether all but the white space of `part` is in `whole`, in order.
fn is_within(part: &str, whole: &str) -> bool {
    let mut rest = whole.chars();
    part.chars().filter(|c| !c.is_whitespace()).all(|wanted| rest.any(|c| c == wanted))
}
