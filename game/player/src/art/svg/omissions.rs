//! What an SVG says that is not drawn.

use std::ops::Range;

use resvg::usvg::roxmltree::{Document, Node};

/// A part of a file that is left out of its picture.
pub(crate) struct Omission {
    /// Its bytes in the file's text.
    pub place: Range<usize>,
    pub message: String,
    pub cure: &'static str,
}

pub(super) fn of_elements(xml: &Document) -> Vec<Omission> {
    let omission = |element: Node| {
        let (message, cure) = match element.tag_name().name() {
            "image" => ("pictures inside an SVG are not drawn", "use a PNG sprite instead"),
            "text" | "flowRoot" => ("text inside an SVG is not drawn", "convert it to paths"),
            "meshgradient" | "meshGradient" | "mesh" => ("mesh gradients are not drawn", AS_PNG),
            "hatch" => ("hatches are not drawn", "use a pattern instead"),
            "solidcolor" | "solidColor" => ("named solid colours are not drawn", "write the colour itself"),
            // In a `switch`, the next child stands in for it.
            "foreignObject" if !element.parent()?.has_tag_name("switch") => {
                ("HTML inside an SVG, such as an angular gradient, is not drawn", AS_PNG)
            }
            "animate" | "animateTransform" | "animateMotion" | "set" => {
                ("animation inside an SVG is not played", "draw the frames side by side, and give the sprite `columns`")
            }
            _ => return None,
        };
        let start = element.range().start;
        Some(Omission { place: start..start + 1, message: message.to_owned(), cure })
    };
    xml.descendants().filter_map(omission).collect()
}

const AS_PNG: &str = "export the picture as a PNG";
