//! Cuts tiles out of their tilesets' pictures.

use std::{
    collections::BTreeMap,
    io::Cursor,
    path::{Path, PathBuf},
};

use image::{ImageFormat, ImageReader, Limits, RgbaImage, imageops};
use tiled::{Image, TileId, Tileset};

use crate::{import::read_bytes, limits};

/// How a tile is turned over: about its diagonal, then left to right, then top to bottom.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Flip {
    pub diagonal: bool,
    pub x: bool,
    pub y: bool,
}

/// Each file as it was decoded, or why it could not be.
#[derive(Default)]
pub(super) struct Pictures(BTreeMap<PathBuf, Result<RgbaImage, String>>);

impl Pictures {
    /// Some tiles side by side, as a PNG.
    pub fn strip(&mut self, tileset: &Tileset, tiles: &[TileId], flip: Flip) -> Result<Vec<u8>, String> {
        let frames = tiles.iter().map(|&id| self.tile(tileset, id).map(|frame| flipped(frame, flip)));
        let frames: Vec<_> = frames.collect::<Result<_, _>>()?;
        let (width, height) = frames[0].dimensions();
        if (width * frames.len() as u32).max(height) > limits::IMAGE_SIDE {
            return Err(format!("it is larger than the limit of {} px a side", limits::IMAGE_SIDE));
        }
        let mut strip = RgbaImage::new(width * frames.len() as u32, height);
        (0..).zip(&frames).for_each(|(index, frame)| imageops::replace(&mut strip, frame, index * i64::from(width), 0));
        encode(&strip)
    }

    /// A whole picture as a PNG, made smaller if it has to be.
    pub fn whole(&mut self, image: &Image) -> Result<Vec<u8>, String> {
        let picture = self.open(image)?;
        let [width, height] = [picture.width(), picture.height()].map(|side| side.min(limits::IMAGE_SIDE));
        encode(&imageops::thumbnail(picture, width, height))
    }

    fn tile(&mut self, tileset: &Tileset, id: TileId) -> Result<RgbaImage, String> {
        let tile = tileset.get_tile(id).ok_or("its tileset has no such tile")?;
        let (image, [x, y, width, height]) = match (&tile.image, &tile.image_rect, &tileset.image) {
            (Some(image), Some(rect), _) => {
                (image, [rect.x, rect.y, rect.width, rect.height].map(|side| side.max(0) as u64))
            }
            (_, _, Some(image)) => {
                let start = |index: u32, side: u32| {
                    u64::from(tileset.margin) + u64::from(index) * (u64::from(side) + u64::from(tileset.spacing))
                };
                let (columns, width, height) = (tileset.columns.max(1), tileset.tile_width, tileset.tile_height);
                (image, [start(id % columns, width), start(id / columns, height), width.into(), height.into()])
            }
            _ => return Err("it has none".to_owned()),
        };
        let picture = self.open(image)?;
        if width * height == 0 || x + width > picture.width().into() || y + height > picture.height().into() {
            return Err(format!("it lies outside {}", name_of(&image.source)));
        }
        Ok(imageops::crop_imm(picture, x as u32, y as u32, width as u32, height as u32).to_image())
    }

    fn open(&mut self, image: &Image) -> Result<&RgbaImage, String> {
        let decoded = self.0.entry(image.source.clone()).or_insert_with(|| decode(image));
        decoded.as_ref().map_err(|cause| format!("{} cannot be read: {cause}", name_of(&image.source)))
    }
}

/// A picture's width and height.
pub(super) fn measure(path: &Path) -> Option<[u64; 2]> {
    let reader = ImageReader::new(Cursor::new(read_bytes(path).ok()?)).with_guessed_format().ok()?;
    reader.into_dimensions().ok().map(|(width, height)| [width.into(), height.into()])
}

fn name_of(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}

fn decode(image: &Image) -> Result<RgbaImage, String> {
    let mut reader = ImageReader::new(Cursor::new(read_bytes(&image.source)?))
        .with_guessed_format()
        .map_err(|error| error.to_string())?;
    let mut bounds = Limits::default();
    (bounds.max_image_width, bounds.max_image_height) = (Some(2 * limits::IMAGE_SIDE), Some(2 * limits::IMAGE_SIDE));
    reader.limits(bounds);
    let mut picture = reader.decode().map_err(|error| error.to_string())?.into_rgba8();
    if let Some(clear) = image.transparent_colour {
        picture
            .pixels_mut()
            .filter(|pixel| pixel.0[..3] == [clear.red, clear.green, clear.blue])
            .for_each(|pixel| pixel.0 = [0; 4]);
    }
    Ok(picture)
}

fn flipped(mut picture: RgbaImage, flip: Flip) -> RgbaImage {
    if flip.diagonal {
        picture = imageops::flip_horizontal(&imageops::rotate90(&picture));
    }
    flip.x.then(|| imageops::flip_horizontal_in_place(&mut picture));
    flip.y.then(|| imageops::flip_vertical_in_place(&mut picture));
    picture
}

fn encode(picture: &RgbaImage) -> Result<Vec<u8>, String> {
    let mut png = Cursor::new(Vec::new());
    picture.write_to(&mut png, ImageFormat::Png).map_err(|error| error.to_string())?;
    Ok(png.into_inner())
}
