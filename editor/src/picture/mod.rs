//! A PNG sprite as the pixel editor sees it. Its file is the only truth: each edit writes that anew.

mod placeholders;

use std::{io::Cursor, sync::Arc};

use glam::{IVec2, UVec2, Vec2};
use image::{ImageFormat, Rgba, RgbaImage, imageops};
use mortar_engine::{
    Definition,
    defs::{Animation, Color, DefType, Id, Sprite},
    limits,
};
use mortar_player::Picture;

pub use self::placeholders::Placeholder;
use crate::{
    level::{Cell, Grid},
    project::{FilePath, Place, Project},
};

/// A larger frame is better drawn in a program for painting.
pub const LARGEST_FRAME: u32 = 256;
/// Of all the frames together, which are packed again after each dab.
const MOST_PIXELS: u32 = 1 << 20;

pub struct PictureView {
    /// The text beside the picture, which may be yet to come.
    text_file: String,
    file: String,
    pub bytes: Arc<[u8]>,
    pub image: RgbaImage,
    /// The first few that it has.
    pub colours: Vec<Color>,
    /// How many frames there are across and down.
    frames: UVec2,
    /// The one that is being drawn.
    pub frame: u32,
    /// The project's revision that it matches.
    pub revision: u64,
}

impl PictureView {
    /// `None` unless the file is about a small PNG of the pack's own.
    pub fn of(project: &mut Project, text_file: &FilePath, frame: u32) -> Option<Self> {
        project.refresh();
        let definition = project.definition(text_file).filter(|it| is_own_sprite(project, it))?;
        let asset =
            definition.asset.as_ref().filter(|it| it.path.to_lowercase().ends_with(".png") && it.sheet().is_none())?;
        let frames = frames_of(project, definition)?;
        let size = Picture::decode(asset).ok()?.size().as_uvec2();
        if !fits(size / frames, frames.element_product()) {
            return None;
        }
        let image = image::load_from_memory_with_format(&asset.bytes, ImageFormat::Png).ok()?.into_rgba8();
        Some(Self {
            text_file: text_file.to_owned(),
            file: asset.path.clone(),
            bytes: asset.bytes.clone(),
            colours: colours_of(&image),
            image,
            frames,
            frame: frame.min(frames.element_product() - 1),
            revision: project.revision(),
        })
    }

    /// Reads it again after edits that did not go through it. Says whether it can still be drawn on.
    pub fn catch_up(&mut self, project: &mut Project) -> bool {
        self.revision == project.revision()
            || Self::of(project, &self.text_file, self.frame).map(|fresh| *self = fresh).is_some()
    }

    pub fn frame_count(&self) -> u32 {
        self.frames.element_product()
    }

    pub fn frame_size(&self) -> UVec2 {
        UVec2::from(self.image.dimensions()) / self.frames
    }

    /// The first pixel of a frame.
    pub fn corner_of(&self, frame: u32) -> UVec2 {
        UVec2::new(frame % self.frames.x, frame / self.frames.x) * self.frame_size()
    }

    pub fn grid(&self) -> Grid {
        Grid { origin: Vec2::ZERO, cell: Vec2::ONE, size: self.frame_size().as_ivec2() }
    }

    fn pixel_of(&self, cell: Cell) -> Option<(u32, u32)> {
        self.grid().contains(cell).then(|| (self.corner_of(self.frame) + cell.as_uvec2()).into())
    }

    /// `None` where it is clear.
    pub fn colour_at(&self, cell: Cell) -> Option<Color> {
        self.pixel_of(cell).map(|pixel| Color(self.image[pixel].0)).filter(|Color([.., alpha])| *alpha > 0)
    }

    pub fn paint(&mut self, project: &mut Project, cells: impl IntoIterator<Item = (Cell, Option<Color>)>) {
        let mut has_changed = false;
        for (cell, colour) in cells {
            if let Some(pixel) = self.pixel_of(cell).filter(|_| self.colour_at(cell) != colour) {
                (self.image[pixel], has_changed) = (Rgba(colour.map_or([0; 4], |colour| colour.0)), true);
            }
        }
        if has_changed {
            (self.bytes, self.colours) = (png(&self.image), colours_of(&self.image));
            project.put(&self.file, Some(self.bytes.clone()));
            self.revision = project.revision();
        }
    }

    /// Whether it could have so many frames of a size, in one row.
    pub fn has_room_for(size: UVec2, count: u32) -> bool {
        fits(size, count) && count <= 256 && size.x * count <= limits::IMAGE_SIDE
    }

    /// Makes its frames these of the old ones, in one row. At another size, they stay centred on the bottom edge.
    pub fn lay_out(&mut self, project: &mut Project, order: &[u32], size: UVec2) {
        let (old, mut sheet) = (self.frame_size(), RgbaImage::new(size.x * order.len() as u32, size.y));
        let shift = (size.as_ivec2() - old.as_ivec2()) / IVec2::new(2, 1);
        for (place, corner) in (0..).zip(order.iter().map(|&frame| self.corner_of(frame))) {
            let (mut frame, pixels) =
                (RgbaImage::new(size.x, size.y), imageops::crop_imm(&self.image, corner.x, corner.y, old.x, old.y));
            imageops::replace(&mut frame, &*pixels, shift.x.into(), shift.y.into());
            imageops::replace(&mut sheet, &frame, place * i64::from(size.x), 0);
        }
        let sprite = project.definition(&self.text_file).and_then(|it| project.content().find::<Sprite>(&it.id));
        let times = sprite.map_or(Vec::new(), |sprite| project.content()[sprite].frame_times.clone());
        if let Some((sprite, gone)) = sprite.zip((0..self.frame_count()).find(|frame| !order.contains(frame))) {
            self.close_gap_in_animations(project, sprite, gone);
        }
        if let Some(last) = times.last() {
            let time = |&frame: &u32| times.get(frame as usize).unwrap_or(last).get().to_string();
            let list = format!("[{}]", order.iter().map(time).collect::<Vec<_>>().join(", "));
            project.set(&self.text_file, &Place::field("frame_times"), &list);
        }
        project.put(&self.file, Some(png(&sheet)));
        for (field, old, new) in [("columns", self.frames.x, order.len() as u32), ("rows", self.frames.y, 1)] {
            if old != new {
                project.set(&self.text_file, &Place::field(field), &new.to_string());
            }
        }
        self.catch_up(project);
    }

    fn close_gap_in_animations(&self, project: &mut Project, sprite: Id<Sprite>, gone: u32) {
        let content = project.content().clone();
        for &(name, Animation { first, frames, .. }) in content[sprite].animations.iter() {
            let (field, old) = match gone.checked_sub(first.0) {
                None => ("first", first.0),
                Some(within) if within < frames.0 && frames.0 > 1 => ("frames", frames.0),
                Some(_) => continue,
            };
            let place = Place::field("animations").key(content.spelling(name)).then(field);
            project.set(&self.text_file, &place, &(old - 1).to_string());
        }
    }
}

/// Whether a definition is a drawing of the pack's own, which [`redraw_in_pixels`] can take.
pub fn is_own_drawing(project: &Project, definition: &Definition) -> bool {
    is_own_sprite(project, definition)
        && definition.asset.as_ref().is_some_and(|it| it.path.to_lowercase().ends_with(".svg"))
}

/// Puts a PNG in the place of an SVG, at its own size where that is small enough.
pub fn redraw_in_pixels(project: &mut Project, definition: &Definition) -> Option<()> {
    let (asset, frames) = (definition.asset.as_ref()?, frames_of(project, definition)?);
    let picture = Picture::decode(asset).ok()?;
    let natural = picture.size() / frames.as_vec2();
    let size = (natural * (LARGEST_FRAME as f32 / natural.max_element()).min(1.0)).round().as_uvec2();
    let bitmap = picture.rasterise_sheet(frames, size);
    let mut image = RgbaImage::from_raw(bitmap.size.x, bitmap.size.y, bitmap.into_straight_alpha())?;
    // Half-clear edges would stop a fill short of them.
    image
        .pixels_mut()
        .for_each(|pixel| pixel.0 = if pixel[3] < 128 { [0; 4] } else { [pixel[0], pixel[1], pixel[2], 255] });
    project.put(&asset.path, None);
    project.put(&format!("{}.png", asset.path.rsplit_once('.')?.0), Some(png(&image)));
    Some(())
}

pub fn png(image: &RgbaImage) -> Arc<[u8]> {
    let mut bytes = Cursor::new(Vec::new());
    image.write_to(&mut bytes, ImageFormat::Png).expect("a picture with pixels can be packed");
    bytes.into_inner().into()
}

fn colours_of(image: &RgbaImage) -> Vec<Color> {
    const MOST: usize = 24;
    let mut found = Vec::new();
    for pixel in image.pixels().filter(|pixel| pixel[3] > 0) {
        found.extend((!found.contains(&Color(pixel.0))).then_some(Color(pixel.0)));
        if found.len() == MOST {
            break;
        }
    }
    found
}

fn is_own_sprite(project: &Project, definition: &Definition) -> bool {
    definition.def_type == DefType::Sprite
        && definition.asset.as_ref().is_some_and(|it| project.own_file(&it.name).is_some())
}

fn frames_of(project: &Project, definition: &Definition) -> Option<UVec2> {
    let sprite = &project.content()[project.content().find::<Sprite>(&definition.id)?];
    Some(UVec2::new(sprite.columns.0, sprite.rows.0))
}

fn fits(frame: UVec2, count: u32) -> bool {
    frame.min_element() > 0
        && frame.max_element() <= LARGEST_FRAME
        && frame.element_product() <= MOST_PIXELS / count.max(1)
}
