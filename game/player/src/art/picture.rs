//! A sprite's file, of any format.

use glam::{UVec2, Vec2};
use mortar_engine::{PackFile, limits, text::Source};

use super::{Bitmap, Omission, pixels::Pixels, svg::Svg};

/// A picture that can be rasterised at any size.
pub struct Picture(Art);

enum Art {
    Svg(Box<Svg>),
    Pixels(Pixels),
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
    /// It is an Aseprite file or a sheet that is damaged or past a limit.
    #[error("{0}")]
    Sheet(String),
    /// It is too large.
    #[error("this picture is {} × {} px, more than the limit of {} a side", .0.x, .0.y, limits::IMAGE_SIDE)]
    TooLarge(UVec2),
    /// It would take too long to draw.
    #[error("the {0} of this SVG take more than the limit of {limit} million steps", limit = limits::SVG_STEPS / 1_000_000)]
    TooCostly(&'static str),
}

impl PictureError {
    pub(super) fn unless_within_limit(size: UVec2) -> Result<(), Self> {
        if size.max_element() > limits::IMAGE_SIDE { Err(Self::TooLarge(size)) } else { Ok(()) }
    }

    pub(crate) fn cure(&self) -> &'static str {
        match self {
            Self::Svg(_) | Self::Png(_) => "export it again from the program that made it",
            Self::Sheet(_) => "save it again, with smaller or fewer frames if it is past a limit",
            Self::TooLarge(_) => "make it smaller",
            Self::TooCostly(_) => "make them fewer or smaller, or export the picture as a PNG",
        }
    }
}

impl Picture {
    /// Reads a file. An SVG's references to other files are never followed.
    pub fn decode(file: &PackFile) -> Result<Self, PictureError> {
        let is_png = file.bytes.starts_with(b"\x89PNG") || file.path.to_lowercase().ends_with(".png");
        if is_png || file.sheet().is_some() {
            Ok(Self(Art::Pixels(Pixels::open(file)?)))
        } else {
            Self::from_svg(&file.bytes)
        }
    }

    /// Reads the bytes of an SVG.
    pub fn from_svg(bytes: &[u8]) -> Result<Self, PictureError> {
        if bytes.len() as u64 > limits::TEXT_BYTES {
            return Err(PictureError::Svg(format!("it is larger than the limit of {} MiB", limits::TEXT_BYTES >> 20)));
        }
        Ok(Self(Art::Svg(Box::new(Svg::parse(&Source::decode("", "", bytes).text)?))))
    }

    /// Looks through the whole file, for damage and for what will be left out.
    pub(crate) fn inspect(self) -> Result<Vec<Omission>, PictureError> {
        match self.0 {
            Art::Svg(svg) => Ok(svg.omissions),
            Art::Pixels(own) => own.decode().map(|_| Vec::new()),
        }
    }

    /// The size that the file gives itself, in px.
    pub fn size(&self) -> Vec2 {
        match &self.0 {
            Art::Svg(svg) => svg.size(),
            Art::Pixels(own) => own.size.as_vec2(),
        }
    }

    /// The whole picture, stretched to a size.
    pub fn rasterise(&self, size: UVec2) -> Bitmap {
        self.rasterise_sheet(UVec2::ONE, size)
    }

    /// The picture as so many columns and rows of frames, each stretched to a size.
    pub fn rasterise_sheet(&self, frames: UVec2, size: UVec2) -> Bitmap {
        let size = size.min(2 * limits::IMAGE_SIDE / frames).max(UVec2::ONE);
        match &self.0 {
            Art::Svg(svg) => svg.rasterise(frames, size),
            Art::Pixels(own) => own.rasterise(frames, size),
        }
    }

    /// Roughly how long it takes to rasterise the whole at a size, in pixels of a plain picture.
    pub(super) fn effort(&self, size: UVec2) -> f32 {
        let pixels = size.as_vec2().element_product();
        match &self.0 {
            Art::Svg(svg) => pixels.max(svg.steps(size) / 16.0),
            Art::Pixels(own) => pixels.max(own.size.as_vec2().element_product()),
        }
    }
}
