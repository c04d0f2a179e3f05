//! Parses an SVG that may be hostile.

use glam::Vec2;
use mortar_engine::{limits, text::Source};
use resvg::usvg;

use super::{PictureError, picture::within_limit};

pub(super) fn parse(bytes: &[u8]) -> Result<usvg::Tree, PictureError> {
    if bytes.len() as u64 > limits::TEXT_BYTES {
        return Err(PictureError::Svg(format!("it is larger than the limit of {} MiB", limits::TEXT_BYTES >> 20)));
    }
    let text = &Source::decode("", "", bytes).text;
    // The XML parser recurses, so depth has to be refused before it runs.
    if depth(text) > limits::NESTING {
        return Err(PictureError::Svg(format!("elements nest more than the limit of {} deep", limits::NESTING)));
    }
    let nothing =
        usvg::ImageHrefResolver { resolve_data: Box::new(|_, _, _, _| None), resolve_string: Box::new(|_, _, _| None) };
    let options = usvg::Options { max_depth: 2 * limits::NESTING as u32, ..usvg::Options::default() };
    let tree = usvg::Tree::from_str(text, &options, &usvg::Resolvers { image_href: nothing });
    let tree = tree.map_err(|error| PictureError::Svg(error.to_string()))?;
    within_limit(tree.size().width() as u32, tree.size().height() as u32)?;
    if !tiles_are_modest(tree.root(), 1.0, 2.0 * tree.size().width().max(tree.size().height())) {
        return Err(PictureError::Svg("a pattern's tile is more than twice the size of the picture".to_owned()));
    }
    Ok(tree)
}

/// A pattern's tile is rasterised whole, however little of it shows.
fn tiles_are_modest(group: &usvg::Group, outer: f32, largest: f32) -> bool {
    group.children().iter().all(|node| {
        let scale = outer * Vec2::from(node.abs_transform().get_scale()).max_element();
        let mut modest = true;
        match node {
            usvg::Node::Group(group) => {
                node.subroots(|mask| modest &= tiles_are_modest(mask, scale, largest));
                modest &= tiles_are_modest(group, outer, largest);
            }
            usvg::Node::Path(path) => {
                for paint in
                    path.fill().map(|fill| fill.paint()).into_iter().chain(path.stroke().map(|stroke| stroke.paint()))
                {
                    let usvg::Paint::Pattern(pattern) = paint else { continue };
                    let scale = scale * Vec2::from(pattern.transform().get_scale()).max_element();
                    let tile = Vec2::new(pattern.rect().width(), pattern.rect().height()) * scale;
                    modest &= tile.max_element() <= largest && tiles_are_modest(pattern.root(), scale, largest);
                }
            }
            _ => {}
        }
        modest
    })
}

/// How deep the elements of an XML text nest.
fn depth(xml: &str) -> usize {
    let (mut open, mut deepest) = (0usize, 0);
    for tag in xml.split('<').skip(1) {
        let mut quote = None;
        let end = tag.find(|c| {
            quote = if quote == Some(c) { None } else { quote.or(matches!(c, '"' | '\'').then_some(c)) };
            c == '>' && quote.is_none()
        });
        match &tag.as_bytes()[..end.unwrap_or(tag.len())] {
            [b'/', ..] => open = open.saturating_sub(1),
            [b'!' | b'?', ..] | [.., b'/'] => {}
            _ => open += 1,
        }
        deepest = deepest.max(open);
    }
    deepest
}
