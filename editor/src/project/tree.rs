//! Edits a value in a file, wherever in its tree that is.

use mortar_engine::{
    defs::DefType,
    schema::Form,
    text::{Edit, Node, Value},
};

use super::{FilePath, Place, Project, Step};

impl Project {
    /// Writes a value, given as RON, adding whatever leads to it.
    pub fn set(&mut self, file: &FilePath, place: &Place, value: &str) {
        let Some(root) = self.own_tree(file, place) else { return };
        let depth = (0..=place.steps().len()).rfind(|&depth| place.prefix(depth).find(&root).is_some()).unwrap_or(0);
        let Some(node) = place.prefix(depth).find(&root) else { return };
        let Some((missing, rest)) = place.steps()[depth..].split_first() else {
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
        match root.as_ref().and_then(|root| list.find(root)) {
            Some(node) if node.word() == Some("Change") => self.push(file, &list.then("add"), items),
            Some(node) if node.word() == Some("Only") => self.push(file, &list.with(Step::Operand), items),
            Some(node) if matches!(node.value, Value::List(_)) => {
                self.edit(file, Edit::append(node, items));
                node.items().len()
            }
            _ => {
                self.set(file, list, &list_text(items));
                0
            }
        }
    }

    pub fn remove(&mut self, file: &FilePath, place: &Place) {
        let (Some(root), Some(last)) = (self.own_tree(file, place), place.steps().last()) else { return };
        if let Some((container, at)) =
            place.prefix(place.steps().len() - 1).find(&root).and_then(|node| Some((node, last.position_in(node)?)))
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
        format!(
            "[\n{}]",
            items.iter().map(|item| format!("    {},\n", item.replace('\n', "\n    "))).collect::<String>()
        )
    }
}

/// Text of several lines, fitted to the line that a node starts on.
fn indented(text: &str, node: &Node) -> String {
    let source = &node.span.source().text;
    let line = source[..node.span.range().start].rsplit('\n').next().unwrap_or_default();
    let indent = &line[..line.len() - line.trim_start().len()];
    text.replace('\n', &format!("{}{indent}", if source.contains("\r\n") { "\r\n" } else { "\n" }))
}
