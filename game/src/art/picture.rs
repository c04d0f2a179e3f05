//! SVG and PNG files.

use std::io::Cursor;

use glam::{UVec2, Vec2};
use image::{ImageFormat, ImageReader, RgbaImage, imageops};
use mortar_engine::{PackFile, limits, text::Source};
use resvg::{tiny_skia, usvg};

/// A decoded picture that can be rasterised at any size.
pub struct Picture(Art);

enum Art {
    Vector(Box<usvg::Tree>),
    /// With premultiplied alpha.
    Raster(RgbaImage),
}

/// Pixels in RGBA order, with premultiplied alpha.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Bitmap {
    /// Its width and height.
    pub size: UVec2,
    /// Row by row from the top.
    pub bytes: Vec<u8>,
}

/// Why a file cannot be used as a picture.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum PictureError {
    /// It is not well-formed SVG.
    #[error("this is not a usable SVG: {0}")]
    Svg(String),
    /// It is not a PNG, or is damaged.
    #[error("this is not a usable PNG: {0}")]
    Png(String),
    /// It is too large.
    #[error("this picture is {0} × {1} px, more than the limit of {limit} a side", limit = limits::IMAGE_SIDE)]
    TooLarge(u32, u32),
}

impl Picture {
    /// Decodes a file. An SVG's references to other files are never followed.
    pub fn decode(file: &PackFile) -> Result<Self, PictureError> {
        let is_png = file.bytes.starts_with(b"\x89PNG") || file.path.to_lowercase().ends_with(".png");
        if is_png { png(&file.bytes) } else { svg(&file.bytes) }.map(Self)
    }

    /// The size that the file gives itself, in px.
    pub fn size(&self) -> Vec2 {
        match &self.0 {
            Art::Vector(tree) => Vec2::new(tree.size().width(), tree.size().height()),
            Art::Raster(image) => UVec2::from(image.dimensions()).as_vec2(),
        }
    }

    /// The whole picture, stretched to a size.
    pub fn rasterise(&self, size: UVec2) -> Bitmap {
        let size = size.clamp(UVec2::ONE, UVec2::splat(2 * limits::IMAGE_SIDE));
        let scale = size.as_vec2() / self.size();
        let bytes = match &self.0 {
            Art::Vector(tree) => {
                let mut pixmap = tiny_skia::Pixmap::new(size.x, size.y).expect("the size is within bounds");
                resvg::render(tree, tiny_skia::Transform::from_scale(scale.x, scale.y), &mut pixmap.as_mut());
                pixmap.take()
            }
            Art::Raster(image) => {
                // Small pictures are pixel art more often than not, and blurring would ruin that.
                let filter = if scale.min_element() >= 2.0 { imageops::Nearest } else { imageops::Triangle };
                imageops::resize(image, size.x, size.y, filter).into_raw()
            }
        };
        Bitmap { size, bytes }
    }
}

fn within_limit(width: u32, height: u32) -> Result<(), PictureError> {
    if width.max(height) > limits::IMAGE_SIDE { Err(PictureError::TooLarge(width, height)) } else { Ok(()) }
}

fn png(bytes: &[u8]) -> Result<Art, PictureError> {
    let reader = || ImageReader::with_format(Cursor::new(bytes), ImageFormat::Png);
    let unusable = |error: image::ImageError| PictureError::Png(error.to_string());
    let (width, height) = reader().into_dimensions().map_err(unusable)?;
    within_limit(width, height)?;
    let mut image = reader().decode().map_err(unusable)?.into_rgba8();
    for image::Rgba([red, green, blue, alpha]) in image.pixels_mut() {
        for channel in [red, green, blue] {
            *channel = ((u16::from(*channel) * u16::from(*alpha) + 127) / 255) as u8;
        }
    }
    Ok(Art::Raster(image))
}

fn svg(bytes: &[u8]) -> Result<Art, PictureError> {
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
    Ok(Art::Vector(Box::new(tree)))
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
