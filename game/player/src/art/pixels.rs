//! PNG and Aseprite files.

use std::{collections::HashSet, io::Cursor, sync::Arc};

use glam::UVec2;
use image::{ImageError, ImageFormat, ImageReader, RgbaImage, imageops::FilterType};
use mortar_engine::{PackFile, Sheet, SheetError};

use super::{Bitmap, PictureError, bitmap::premultiply};

/// A picture with no more colours than this is pixel art, which blurring would ruin.
const PALETTE: usize = 64;

/// It stays packed, and is decoded each time that it is rasterised, so that memory follows the size drawn.
pub(super) struct Pixels {
    bytes: Arc<[u8]>,
    sheet: Option<Arc<Sheet>>,
    pub size: UVec2,
}

impl Pixels {
    /// Unpacks no pixel.
    pub fn open(file: &PackFile) -> Result<Self, PictureError> {
        let (bytes, sheet) = (file.bytes.clone(), file.sheet().transpose().map_err(unusable_sheet)?);
        let size = match &sheet {
            Some(sheet) => sheet.size(),
            None => reader(&bytes).into_dimensions().map_err(unusable)?.into(),
        };
        PictureError::unless_within_limit(size)?;
        Ok(Self { bytes, sheet, size })
    }

    pub fn decode(&self) -> Result<RgbaImage, PictureError> {
        match &self.sheet {
            Some(sheet) => sheet.picture(&self.bytes).map_err(unusable_sheet),
            None => Ok(reader(&self.bytes).decode().map_err(unusable)?.into_rgba8()),
        }
    }

    /// A file that turns out to be damaged is clear.
    pub fn rasterise(&self, frames: UVec2, size: UVec2) -> Bitmap {
        let mut image = self.decode().unwrap_or_else(|_| RgbaImage::new(1, 1));
        premultiply(&mut image);
        let scale = ((size * frames).as_vec2() / self.size.as_vec2()).min_element();
        let stays_crisp = scale >= 2.0 || scale >= 1.0 && is_pixel_art(&image);
        Bitmap::resized(&image, frames, size, if stays_crisp { FilterType::Nearest } else { FilterType::Triangle })
    }
}

fn is_pixel_art(image: &RgbaImage) -> bool {
    let mut colours = HashSet::<_, fnv::FnvBuildHasher>::default();
    image.pixels().all(|pixel| !colours.insert(pixel) || colours.len() <= PALETTE)
}

fn reader(bytes: &[u8]) -> ImageReader<Cursor<&[u8]>> {
    ImageReader::with_format(Cursor::new(bytes), ImageFormat::Png)
}

fn unusable(error: ImageError) -> PictureError {
    PictureError::Png(error.to_string())
}

fn unusable_sheet(error: SheetError) -> PictureError {
    PictureError::Sheet(error.to_string())
}
