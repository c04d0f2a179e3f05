//! Pictures that say for themselves how they are cut up and played: Aseprite's files, and the sheets that it exports.

mod aseprite;
mod exported;

use std::collections::BTreeMap;

use glam::UVec2;
use image::{RgbaImage, imageops};

use crate::{
    defs::FrameOrder,
    limits,
    text::{fold, quote},
};

/// Along either side of a sprite.
const MOST_FRAMES_A_SIDE: u32 = 256;

/// Frames of one size, laid out in rows.
#[derive(Debug)]
pub struct Sheet {
    frame: UVec2,
    grid: UVec2,
    milliseconds: Vec<u32>,
    tags: Vec<Tag>,
    /// Where each frame lies in an exported picture.
    cuts: Option<Vec<exported::Cut>>,
    pub(crate) has_tilemaps: bool,
}

#[derive(Debug)]
struct Tag {
    name: String,
    first: u32,
    last: u32,
    order: FrameOrder,
}

/// Why a file is no sheet.
#[derive(Clone, Debug, thiserror::Error)]
pub enum SheetError {
    /// It cannot be read.
    #[error("this is not a usable {format}: {cause}")]
    Damaged {
        /// What it should be.
        format: &'static str,
        /// What is wrong with it.
        cause: String,
    },
    /// Its frames take too much room.
    #[error("{0} frames of {x} × {y} px do not fit in the limit of {side} px a side", x = .1.x, y = .1.y, side = limits::IMAGE_SIDE)]
    TooLarge(usize, UVec2),
    /// It would take too long to draw.
    #[error("the cels of this file have more than the limit of {} million pixels", limits::CEL_PIXELS / 1_000_000)]
    TooCostly,
}

impl Sheet {
    fn new(frame: UVec2, milliseconds: Vec<u32>, tags: Vec<Tag>) -> Result<Self, SheetError> {
        let (frame, count) = (frame.max(UVec2::ONE), milliseconds.len().max(1));
        let room = (limits::IMAGE_SIDE / frame).min(UVec2::splat(MOST_FRAMES_A_SIDE));
        if count > room.element_product() as usize {
            return Err(SheetError::TooLarge(count, frame));
        }
        let columns = room.x.min(count as u32);
        let grid = UVec2::new(columns, (count as u32).div_ceil(columns));
        Ok(Self { frame, grid, milliseconds, tags, cuts: None, has_tilemaps: false })
    }

    /// In px, with all its frames.
    pub fn size(&self) -> UVec2 {
        self.frame * self.grid
    }

    #[cfg(feature = "import")]
    pub(crate) fn frame_size(&self) -> UVec2 {
        self.frame
    }

    /// Draws it, given the bytes of its Aseprite file or its PNG.
    pub fn picture(&self, bytes: &[u8]) -> Result<RgbaImage, SheetError> {
        let mut whole = RgbaImage::new(self.size().x, self.size().y);
        let put = |index: usize, frame: &RgbaImage| {
            let corner = UVec2::new(index as u32 % self.grid.x, index as u32 / self.grid.x) * self.frame;
            imageops::replace(&mut whole, frame, corner.x.into(), corner.y.into());
        };
        match &self.cuts {
            Some(cuts) => exported::draw(bytes, cuts, self.frame, put)?,
            None => aseprite::draw(bytes, put)?,
        }
        Ok(whole)
    }

    /// The definition that it stands for, as RON.
    pub(crate) fn as_sprite(&self) -> String {
        let last_frame = self.milliseconds.len().saturating_sub(1) as u32;
        let animation = |tag: &Tag| {
            let frames = tag.last.min(last_frame).checked_sub(tag.first)? + 1;
            let name = Some(fold(tag.name.trim())).filter(|it| !it.is_empty() && !it.contains(char::is_control))?;
            Some((quote(&name), format!("(first: {}, frames: {frames}, order: {:?})", tag.first, tag.order)))
        };
        // Of two with one name, the first counts.
        let animations = BTreeMap::from_iter(self.tags.iter().rev().filter_map(animation));
        let animations: String = animations.iter().map(|(name, frames)| format!("{name}: {frames},")).collect();
        let (UVec2 { x, y }, timing) = (self.grid, timing(&self.milliseconds, self.grid));
        format!("Sprite(columns: {x}, rows: {y}, {timing}, animations: {{{animations}}})")
    }
}

/// The field of a sprite that gives its frames these times.
pub(crate) fn timing(milliseconds: &[u32], grid: UVec2) -> String {
    let seconds = Vec::from_iter(milliseconds.iter().map(|&time| (f64::from(time.min(86_400_000)) / 1e3).to_string()));
    match &seconds[..] {
        [first, rest @ ..] if seconds.len() == grid.element_product() as usize && rest.iter().all(|it| it == first) => {
            format!("frame_time: {first}")
        }
        _ => format!("frame_times: [{}]", seconds.join(", ")),
    }
}
