//! SVG files, which may be hostile.

mod cost;
mod omissions;
mod references;
mod styles;

use glam::{UVec2, Vec2};
use image::{RgbaImage, imageops::FilterType};
use mortar_engine::limits;
use resvg::{
    tiny_skia::{Pixmap, Transform},
    usvg::{self, roxmltree},
};

pub(crate) use self::omissions::Omission;
use super::{Bitmap, PictureError};

/// The longer side, in px, at which a picture has to be within the limit on steps.
const JUDGED_AT: f32 = 256.0;

pub(super) struct Svg {
    tree: usvg::Tree,
    /// In the order of the file.
    pub omissions: Vec<Omission>,
}

impl Svg {
    pub fn parse(text: &str) -> Result<Self, PictureError> {
        let written = xml(text)?;
        let mut omissions = omissions::of_elements(&written);
        let tree = match styles::simplified(&written, &mut omissions) {
            Some(simpler) => tree(&xml(&simpler)?)?,
            None => tree(&written)?,
        };
        omissions.sort_by_key(|omission| omission.place.start);
        let svg = Self { tree, omissions };
        PictureError::unless_within_limit(svg.size().as_uvec2())?;
        cost::steps(&svg.tree, svg.size() * JUDGED_AT / svg.size().max_element())?;
        Ok(svg)
    }

    pub fn size(&self) -> Vec2 {
        Vec2::new(self.tree.size().width(), self.tree.size().height())
    }

    /// The steps that its filters, masks and patterns take at a size, or infinity past the limit.
    pub fn steps(&self, size: UVec2) -> f32 {
        cost::steps(&self.tree, size.as_vec2()).unwrap_or(f32::INFINITY)
    }

    /// What would cost too much at this size is drawn smaller, and enlarged.
    pub fn rasterise(&self, frames: UVec2, size: UVec2) -> Bitmap {
        let mut drawn = size;
        while drawn != UVec2::ONE && self.steps(drawn * frames).is_infinite() {
            drawn = (drawn * 3 / 4).max(UVec2::ONE);
        }
        let whole = drawn * frames;
        let scale = whole.as_vec2() / self.size();
        let mut pixmap = Pixmap::new(whole.x, whole.y).expect("the size is within bounds");
        resvg::render(&self.tree, Transform::from_scale(scale.x, scale.y), &mut pixmap.as_mut());
        if drawn == size {
            return Bitmap { size: whole, bytes: pixmap.take() };
        }
        let image = RgbaImage::from_raw(whole.x, whole.y, pixmap.take()).expect("it is of that size");
        Bitmap::resized(&image, frames, size, FilterType::Triangle)
    }
}

fn xml(text: &str) -> Result<roxmltree::Document<'_>, PictureError> {
    // The XML parser recurses, so depth has to be refused before it runs.
    if depth(text) > limits::NESTING {
        return Err(PictureError::Svg(format!("elements nest more than the limit of {} deep", limits::NESTING)));
    }
    let options = roxmltree::ParsingOptions { allow_dtd: true, ..Default::default() };
    roxmltree::Document::parse_with_options(text, options).map_err(|error| PictureError::Svg(error.to_string()))
}

fn tree(xml: &roxmltree::Document) -> Result<usvg::Tree, PictureError> {
    references::within_limit(xml)?;
    let nothing =
        usvg::ImageHrefResolver { resolve_data: Box::new(|_, _, _, _| None), resolve_string: Box::new(|_, _, _| None) };
    let options = usvg::Options { max_depth: 2 * limits::NESTING as u32, ..usvg::Options::default() };
    usvg::Tree::from_xmltree(xml, &options, &usvg::Resolvers { image_href: nothing })
        .map_err(|error| PictureError::Svg(error.to_string()))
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
