//! Reads `pack.ron`.

use std::{path::Path, sync::Arc};

use super::PackFile;
use crate::{
    Diagnostic,
    defs::{Manifest, Namespace, PACK_FORMAT},
    schema::{Checker, Form, Merger, Resolver},
    text::{self, Node, Source, Span},
};

/// What could be made of a pack's manifest.
#[derive(Clone, Debug, Default)]
pub(super) struct Header {
    pub id: String,
    pub manifest: Option<Arc<Manifest>>,
    pub tree: Option<Node>,
    pub problems: Vec<Diagnostic>,
}

impl Header {
    pub fn read(origin: &str, file: Option<&PackFile>) -> Self {
        let stem = Path::new(origin).file_stem().map_or(origin.into(), |stem| stem.to_string_lossy());
        let mut header = Self { id: text::printable(&text::fold(&stem)), ..Self::default() };
        let Some(file) = file else { return header };
        let parse = |id: &str| text::parse(&Source::decode(&file.name, id, &file.bytes));
        if let Some(id) = parse("").root.field("id").and_then(Node::text).filter(|id| is_valid_name(id)) {
            header.id = text::fold(id);
        }
        let parsed = parse(&header.id);
        header.problems = parsed.problems;
        header.manifest = decode(&parsed.root, &mut header.problems).map(Arc::new);
        header.tree = Some(parsed.root);
        header
    }
}

fn decode(tree: &Node, problems: &mut Vec<Diagnostic>) -> Option<Manifest> {
    // A newer format may have fields that this one does not know, and complaints about them would only mislead.
    if let Some(format) = newer_format(tree) {
        let message = format!("this pack is in format {format}, and this Mortar reads up to {PACK_FORMAT}");
        *problems = vec![Diagnostic::error(&format.span, message).with_help("install a newer Mortar")];
        return None;
    }
    if let Some(id) = tree.field("id").filter(|id| id.text().is_some_and(|id| !is_valid_name(id))) {
        let problem = Diagnostic::error(&id.span, format!("{id} cannot be a pack's id"));
        problems.push(problem.with_help("use up to 64 letters, digits, `_` and `-`"));
    }
    let form = Form::of_manifest();
    let tree = Merger { canonical: &|_, _| None, earlier_patches: None, problems }.merge(None, tree, form);
    let checked = Checker::new(&mut Nameless, problems).check(&tree, form);
    serde_json::from_value(checked).ok().filter(|_| problems.is_empty())
}

pub(super) fn newer_format(tree: &Node) -> Option<&Node> {
    tree.field("format").filter(|format| format.number() > Some(PACK_FORMAT.into()))
}

/// Whether text can be the id of a pack.
pub fn is_valid_name(name: &str) -> bool {
    let name = text::fold(name);
    (1..=64).contains(&name.chars().count()) && name.chars().all(|c| c.is_alphanumeric() || matches!(c, '_' | '-'))
}

struct Nameless;

impl Resolver for Nameless {
    fn resolve(&mut self, _: Namespace, _: &str, _: &Span) -> Result<usize, Box<Diagnostic>> {
        unreachable!("a manifest names no definition or word")
    }
}
