//! Pictures that are put together from parts of a map's image files.

use std::{
    collections::BTreeMap,
    io::Cursor,
    path::{Path, PathBuf},
};

use glam::{IVec2, UVec2, Vec2};
use image::{ImageFormat, ImageReader, Limits, Rgba, RgbaImage, imageops};

use super::files::{name_of, read_bytes};
use crate::{Sheet, defs::Color, limits, packs::is_aseprite};

/// Along either side of an image file, or of what is made of one.
const LARGEST: u32 = 2 * limits::IMAGE_SIDE;
/// Decoded and drawn, in one import.
const MOST_PIXELS: u64 = 256 << 20;

/// A sprite that is yet to be drawn.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Art {
    pub size: UVec2,
    pub frames: Vec<ArtFrame>,
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct ArtFrame {
    /// From the bottom up.
    pub stamps: Vec<Stamp>,
    pub milliseconds: u32,
}

/// A part of an image, at a place in a frame.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Stamp {
    image: usize,
    corner: UVec2,
    size: UVec2,
    pub flip: Flip,
    pub opacity: u8,
    pub at: IVec2,
}

/// How a tile is turned over: about its diagonal, then left to right, then top to bottom.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Flip {
    pub diagonal: bool,
    pub x: bool,
    pub y: bool,
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct ImageFile {
    path: PathBuf,
    /// The colour that counts as clear.
    clear: Option<[u8; 3]>,
}

#[derive(Default)]
pub(super) struct Pictures {
    images: Vec<RgbaImage>,
    opened: BTreeMap<ImageFile, Result<Stamp, String>>,
    swatches: BTreeMap<([u8; 4], bool), Stamp>,
    pixels: u64,
}

impl Art {
    pub fn of(stamp: Stamp) -> Self {
        Self::still(stamp.size(), vec![stamp])
    }

    pub fn still(size: UVec2, stamps: Vec<Stamp>) -> Self {
        Self { size, frames: vec![ArtFrame { stamps, milliseconds: 0 }] }
    }

    /// With clear margins that put a point in its middle.
    pub fn centred_on(&self, point: Vec2) -> Self {
        let most = Vec2::splat(LARGEST as f32);
        let excess = (self.size.as_vec2() - 2.0 * point).clamp(-most, most).round().as_ivec2();
        let mut art = Self { size: self.size + excess.abs().as_uvec2(), ..self.clone() };
        art.frames.iter_mut().flat_map(|frame| &mut frame.stamps).for_each(|it| it.at += excess.max(IVec2::ZERO));
        art
    }
}

impl Stamp {
    /// What tells it from other parts of its image, alike on every platform and in every release.
    pub fn looks(&self) -> impl Iterator<Item = u8> + use<> {
        let Self { corner, size, flip, opacity, at, image: _ } = *self;
        let numbers = [corner, size, at.as_uvec2()].into_iter().flat_map(|pair| pair.to_array());
        numbers.flat_map(u32::to_le_bytes).chain([flip.diagonal.into(), flip.x.into(), flip.y.into(), opacity])
    }

    /// As it is drawn.
    pub fn size(&self) -> UVec2 {
        if self.flip.diagonal { UVec2::new(self.size.y, self.size.x) } else { self.size }
    }

    /// A part of a whole image.
    pub fn part(self, corner: UVec2, size: UVec2) -> Result<Self, String> {
        let is_within = size.min_element() > 0 && corner.saturating_add(size).cmple(self.size).all();
        if is_within { Ok(Self { corner, size, ..self }) } else { Err("it lies outside its tileset's image".into()) }
    }
}

impl Flip {
    /// Where a point goes, in shares of the tile.
    pub fn point(self, point: Vec2) -> Vec2 {
        let Vec2 { x, y } = if self.diagonal { Vec2::new(point.y, point.x) } else { point };
        Vec2::new(if self.x { 1.0 - x } else { x }, if self.y { 1.0 - y } else { y })
    }

    fn image(self, mut image: RgbaImage) -> RgbaImage {
        if self.diagonal {
            image = imageops::flip_horizontal(&imageops::rotate90(&image));
        }
        self.x.then(|| imageops::flip_horizontal_in_place(&mut image));
        self.y.then(|| imageops::flip_vertical_in_place(&mut image));
        image
    }
}

impl Pictures {
    /// All of an image file.
    pub fn open(&mut self, path: &Path, clear: Option<Color>) -> Result<Stamp, String> {
        let key =
            ImageFile { path: path.to_owned(), clear: clear.map(|Color([red, green, blue, _])| [red, green, blue]) };
        if let Some(known) = self.opened.get(&key) {
            return known.clone();
        }
        let decoded = self.spend(0).and_then(|()| decode(path)).map(|mut image| {
            image
                .pixels_mut()
                .filter(|it| key.clear.is_some_and(|clear| it.0[..3] == clear))
                .for_each(|it| it.0 = [0; 4]);
            self.keep(image)
        });
        let decoded = decoded.map_err(|cause| format!("{} cannot be read: {cause}", name_of(path)));
        self.opened.entry(key).or_insert(decoded).clone()
    }

    /// A square of one colour. With a darker rim, its cells can be told apart.
    pub fn swatch(&mut self, Color(color): Color, has_rim: bool) -> Art {
        let stamp = self.swatches.get(&(color, has_rim)).copied().unwrap_or_else(|| {
            let rim = std::array::from_fn(|part| color[part] - if part < 3 { color[part] / 4 } else { 0 });
            let is_rim = |x, y| has_rim && [x, y].iter().any(|at| [0, 15].contains(at));
            self.keep(RgbaImage::from_fn(16, 16, |x, y| Rgba(if is_rim(x, y) { rim } else { color })))
        });
        Art::of(*self.swatches.entry((color, has_rim)).or_insert(stamp))
    }

    /// A PNG, and the columns and rows of frames in it. A single frame is made smaller if it has to be.
    pub fn draw(&mut self, art: &Art) -> Result<(Vec<u8>, UVec2), String> {
        let (size, count) = (art.size.max(UVec2::ONE), art.frames.len() as u32);
        let columns = count.min(limits::IMAGE_SIDE / size.x).max(1);
        let grid = UVec2::new(columns, count.div_ceil(columns));
        let whole = size.saturating_mul(grid);
        if whole.max_element() > if count == 1 { LARGEST } else { limits::IMAGE_SIDE } {
            return Err(format!("it is larger than the limit of {} px a side", limits::IMAGE_SIDE));
        }
        let sizes = art.frames.iter().flat_map(|frame| &frame.stamps).map(|stamp| stamp.size).chain([whole]);
        self.spend(sizes.map(|size| u64::from(size.element_product())).sum())?;
        let mut sheet = RgbaImage::new(whole.x, whole.y);
        for (index, frame) in (0..).zip(&art.frames) {
            let corner = UVec2::new(index % columns, index / columns) * size;
            imageops::replace(&mut sheet, &self.frame(size, &frame.stamps), corner.x.into(), corner.y.into());
        }
        if whole.max_element() > limits::IMAGE_SIDE {
            sheet = imageops::thumbnail(&sheet, whole.x.min(limits::IMAGE_SIDE), whole.y.min(limits::IMAGE_SIDE));
        }
        let mut png = Cursor::new(Vec::new());
        sheet.write_to(&mut png, ImageFormat::Png).map_err(|error| error.to_string())?;
        Ok((png.into_inner(), grid))
    }

    fn frame(&self, size: UVec2, stamps: &[Stamp]) -> RgbaImage {
        let mut frame = RgbaImage::new(size.x, size.y);
        for (index, &Stamp { image, corner, size, flip, opacity, at }) in stamps.iter().enumerate() {
            let mut part = imageops::crop_imm(&self.images[image], corner.x, corner.y, size.x, size.y).to_image();
            part.pixels_mut().for_each(|it| it[3] = (u16::from(it[3]) * u16::from(opacity) / 255) as u8);
            let put = if index == 0 { imageops::replace } else { imageops::overlay };
            put(&mut frame, &flip.image(part), at.x.into(), at.y.into());
        }
        frame
    }

    fn keep(&mut self, image: RgbaImage) -> Stamp {
        let size = UVec2::from(image.dimensions());
        self.pixels += u64::from(size.element_product());
        self.images.push(image);
        let image = self.images.len() - 1;
        Stamp { image, corner: UVec2::ZERO, size, flip: Flip::default(), opacity: u8::MAX, at: IVec2::ZERO }
    }

    fn spend(&mut self, pixels: u64) -> Result<(), String> {
        self.pixels += pixels;
        match self.pixels > MOST_PIXELS {
            true => Err(format!("the pictures have more than the limit of {} million pixels", MOST_PIXELS / 1_000_000)),
            false => Ok(()),
        }
    }
}

fn decode(path: &Path) -> Result<RgbaImage, String> {
    let bytes = read_bytes(path)?;
    if is_aseprite(&name_of(path)) {
        let first_frame = |sheet: Sheet| {
            let UVec2 { x, y } = sheet.frame_size();
            sheet.picture(&bytes).map(|whole| imageops::crop_imm(&whole, 0, 0, x, y).to_image())
        };
        return Sheet::of_aseprite(&bytes).and_then(first_frame).map_err(|error| error.to_string());
    }
    let mut reader = ImageReader::new(Cursor::new(bytes)).with_guessed_format().map_err(|error| error.to_string())?;
    let mut bounds = Limits::default();
    (bounds.max_image_width, bounds.max_image_height) = (Some(LARGEST), Some(LARGEST));
    reader.limits(bounds);
    Ok(reader.decode().map_err(|error| error.to_string())?.into_rgba8())
}
