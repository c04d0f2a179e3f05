//! Tiled's XML: TMX, TSX and TX.

use std::sync::Arc;

use roxmltree::{Document, Node, ParsingOptions};

use super::element::{Element, Room};
use crate::{
    import::files::{Refusal, damaged, place_at},
    limits,
    text::{Source, Span},
};

pub(super) fn read(source: &Arc<Source>, room: &mut Room) -> Result<Element, Refusal> {
    if let Some(at) = too_deep(&source.text) {
        return Err(damaged(&Span::new(source, at..at), format!("elements lie more than {} deep", limits::NESTING)));
    }
    let options = ParsingOptions { allow_dtd: !source.text.contains("<!ENTITY"), ..ParsingOptions::default() };
    let document = Document::parse_with_options(&source.text, options).map_err(|error| {
        let (row, characters) = (error.pos().row as usize, error.pos().col as usize - 1);
        let before = source.text.lines().nth(row - 1).unwrap_or_default().chars().take(characters);
        damaged(
            &place_at(source, row, 1 + before.map(char::len_utf8).sum::<usize>()),
            format!("this is not well-formed XML: {error}"),
        )
    })?;
    element(source, document.root_element(), room)
}

fn element(source: &Arc<Source>, node: Node, room: &mut Room) -> Result<Element, Refusal> {
    let (name, start) = (node.tag_name().name(), node.range().start);
    let mut own = room.element(name, Span::new(source, start..start + 1))?;
    node.attributes().for_each(|attribute| own.set(attribute.name(), attribute.value()));
    let text = node.text().unwrap_or_default();
    let holds_tiles = matches!(name, "data" | "chunk");
    if holds_tiles {
        let gids = node.children().filter(|child| child.has_tag_name("tile"));
        let gids = Vec::from_iter(gids.map(|tile| tile.attribute("gid").unwrap_or("0")));
        own.set("data", if gids.is_empty() { text.to_owned() } else { gids.join(",") });
    } else if name == "property" && !node.has_attribute("value") {
        own.set("value", text);
    }
    for child in node.children().filter(|child| child.is_element() && !(holds_tiles && child.has_tag_name("tile"))) {
        let child = element(source, child, room)?;
        if matches!(&*child.name, "properties" | "animation" | "data") {
            own.attributes.extend(child.attributes);
            own.children.extend(child.children);
        } else {
            own.children.push(child);
        }
    }
    Ok(own)
}

/// Where elements first lie deeper than a parser's stack should be trusted with.
fn too_deep(text: &str) -> Option<usize> {
    let mut depth = 0usize;
    let is_too_deep = |&(at, _): &(usize, &str)| {
        match &text.as_bytes()[at..] {
            [b'<', b'/', ..] | [b'/', b'>', ..] => depth = depth.saturating_sub(1),
            [b'<', b'!' | b'?', ..] | [b'/', ..] => {}
            _ => depth += 1,
        }
        depth > limits::NESTING
    };
    text.match_indices(['<', '/']).find(is_too_deep).map(|(at, _)| at)
}
