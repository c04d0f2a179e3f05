//! SVG and PNG files.

use std::io::Cursor;

use glam::{UVec2, Vec2};
use image::{ImageFormat, ImageReader, RgbaImage, imageops};
use mortar_engine::{PackFile, limits};
use resvg::{tiny_skia, usvg};

use super::svg;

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

impl Bitmap {
    pub(crate) fn into_straight_alpha(mut self) -> Vec<u8> {
        for [colour @ .., alpha] in self.bytes.as_chunks_mut::<4>().0 {
            let straight = |value: u8| (u16::from(value) * 255 / u16::from(*alpha).max(1)).min(255) as u8;
            *colour = colour.map(straight);
        }
        self.bytes
    }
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
        if is_png { png(&file.bytes).map(Self) } else { Self::from_svg(&file.bytes) }
    }

    pub(crate) fn from_svg(bytes: &[u8]) -> Result<Self, PictureError> {
        Ok(Self(Art::Vector(Box::new(svg::parse(bytes)?))))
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

pub(super) fn within_limit(width: u32, height: u32) -> Result<(), PictureError> {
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
