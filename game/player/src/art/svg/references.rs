//! How many shapes an SVG has once its references are followed. usvg follows each of them anew, so a few patterns that
//! use each other can keep it busy for ever.

use std::collections::HashMap;

use mortar_engine::limits;
use resvg::usvg::roxmltree::{Document, Node, NodeId};

use super::{
    cost::SHAPE,
    styles::{is_sheet, sheet_text},
};
use crate::art::PictureError;

pub(super) fn within_limit(xml: &Document) -> Result<(), PictureError> {
    let sheets: String = xml.descendants().filter(is_sheet).map(sheet_text).collect();
    let mut graph = Graph::default();
    for (selectors, block) in sheets.split('}').filter_map(|rule| rule.rsplit_once('{')) {
        for selector in selectors.split(',').map(str::trim) {
            let last_name = selector.rsplit(['.', '#', ' ', '>']).next().unwrap_or_default();
            let is_plain = last_name.chars().all(|c| c.is_alphanumeric() || "-_".contains(c));
            graph.styled.entry(if is_plain { last_name } else { "*" }).or_default().extend(urls(block));
        }
    }
    for node in xml.descendants() {
        node.attribute("id").into_iter().for_each(|id| _ = graph.ids.entry(id).or_insert(node));
    }
    let is_within = graph.shapes(xml.root(), 0) * SHAPE <= limits::SVG_STEPS as f32;
    if is_within { Ok(()) } else { Err(PictureError::TooCostly("references")) }
}

#[derive(Default)]
struct Graph<'a> {
    ids: HashMap<&'a str, Node<'a, 'a>>,
    /// The ids that the style sheets give to a class, an id or an element of this name.
    styled: HashMap<&'a str, Vec<&'a str>>,
    counted: HashMap<NodeId, f32>,
}

impl<'a> Graph<'a> {
    fn shapes(&mut self, node: Node<'a, 'a>, depth: usize) -> f32 {
        if depth > 4 * limits::NESTING {
            return f32::INFINITY;
        }
        if let Some(&known) = self.counted.get(&node.id()) {
            return known;
        }
        // A circle of references is not drawn.
        self.counted.insert(node.id(), 0.0);
        let mut count = 1.0;
        node.children().filter(Node::is_element).for_each(|child| count += self.shapes(child, depth + 1));
        for target in self.targets(node) {
            // A paint or a marker is handed down to every shape within.
            let is_inherited = target.has_tag_name("pattern") || target.has_tag_name("marker");
            let uses = if is_inherited { node.descendants().filter(Node::is_element).count() } else { 1 };
            count += uses as f32 * self.shapes(target, depth + 1);
        }
        self.counted.insert(node.id(), count);
        count
    }

    fn targets(&self, node: Node<'a, 'a>) -> Vec<Node<'a, 'a>> {
        let own = node.attributes().flat_map(|attribute| {
            urls(attribute.value()).chain(attribute.value().strip_prefix('#').filter(|_| attribute.name() == "href"))
        });
        let classes = node.attribute("class").unwrap_or_default().split_whitespace();
        let names = classes.chain(node.attribute("id")).chain([node.tag_name().name(), "*"]);
        let styled = names.filter_map(|name| self.styled.get(name)).flatten().copied();
        own.chain(styled).filter_map(|id| self.ids.get(id).copied()).collect()
    }
}

/// The ids in each `url(#id)`.
fn urls(css: &str) -> impl Iterator<Item = &str> {
    let insides = css.split("url(").skip(1).filter_map(|rest| rest.split(')').next());
    insides.filter_map(|inside| inside.trim().trim_matches(['"', '\'']).strip_prefix('#'))
}
