//! Text: shaping it, with fallback for the letters that a typeface lacks, and rasterising its glyphs into the atlas.

mod glyphs;
mod typeface;

use std::{
    collections::HashMap,
    sync::{Arc, Weak},
};

use cosmic_text::SwashCache;
use glam::Vec2;
use mortar_engine::{PackFile, defs::Align};

pub use self::typeface::{SystemFace, SystemFonts, missing_letters};
pub(crate) use self::{
    glyphs::Glyph,
    typeface::{is_usable_typeface, typefaces_in},
};
use self::{
    glyphs::Glyphs,
    typeface::{Block, Typeface},
};
use crate::art::Atlas;

/// Characters of one text that are shown.
const LONGEST: usize = 4000;
const TALLEST: f32 = 300.0;
/// A text that has not been drawn for this many frames is shaped again when it returns.
const KEPT_FRAMES: u64 = 60;

/// Text in a box. It wraps, and shrinks if it still does not fit.
pub(crate) struct Text<'a> {
    pub words: &'a str,
    pub font: Option<&'a Arc<PackFile>>,
    /// Typefaces for the letters that it lacks.
    pub spares: &'a [Arc<PackFile>],
    /// Of a line, in pixels.
    pub height: f32,
    pub room: Vec2,
    pub align: Align,
}

pub(crate) struct Typesetter {
    fonts: Vec<Font>,
    system: Option<SystemFonts>,
    rasteriser: SwashCache,
    frame: u64,
}

/// A typeface, with all that has been made from it.
struct Font {
    /// `None` for Mortar's own.
    file: Option<Weak<PackFile>>,
    typeface: Typeface,
    /// With the frame in which each was last drawn.
    blocks: HashMap<BlockKey, (Block, u64)>,
    glyphs: Glyphs,
}

#[derive(PartialEq, Eq, Hash)]
struct BlockKey {
    words: String,
    height: u32,
    room: glam::UVec2,
    align: u8,
}

impl Typesetter {
    pub fn new(system: Option<SystemFonts>) -> Self {
        Self { fonts: Vec::new(), system, rasteriser: SwashCache::new(), frame: 0 }
    }

    /// Adds a text's glyphs, placed from the top left corner of its box, and returns the height of a line as it was set.
    pub fn set(&mut self, text: &Text, atlas: &mut Atlas, placed: &mut Vec<Glyph>) -> f32 {
        let address = text.font.map(Arc::as_ptr);
        let known = self.fonts.iter().position(|font| font.file.as_ref().map(Weak::as_ptr) == address);
        let index = known.unwrap_or_else(|| {
            self.fonts.push(Font {
                file: text.font.map(Arc::downgrade),
                typeface: Typeface::new(text.font, self.system),
                blocks: HashMap::new(),
                glyphs: Glyphs::default(),
            });
            self.fonts.len() - 1
        });
        let Font { typeface, blocks, glyphs, .. } = &mut self.fonts[index];
        let key = BlockKey {
            words: text.words.chars().take(LONGEST).collect(),
            height: text.height.clamp(1.0, TALLEST).round() as u32,
            room: text.room.round().max(Vec2::ONE).as_uvec2(),
            align: text.align as u8,
        };
        let (block, used) = blocks.entry(key).or_insert_with_key(|key| {
            (typeface.fit(&key.words, key.height as f32, key.room.as_vec2(), text.align, text.spares), 0)
        });
        *used = self.frame;
        let top = Vec2::Y * ((text.room.y - block.height) / 2.0).round();
        for &(key, pen) in &block.glyphs {
            let glyph = glyphs.get(key, self.frame, atlas, || typeface.rasterise(key, &mut self.rasteriser));
            placed.extend(glyph.map(|glyph| Glyph { corner: glyph.corner + pen + top, ..glyph }));
        }
        block.line_height
    }

    /// Drops what has gone unused, and the typefaces whose files have been reloaded.
    pub fn next_frame(&mut self, atlas: &mut Atlas) {
        self.frame += 1;
        self.fonts.retain_mut(|font| {
            let is_gone = font.typeface.is_stale();
            let oldest = if is_gone { u64::MAX } else { self.frame.saturating_sub(KEPT_FRAMES) };
            font.blocks.retain(|_, (_, used)| *used >= oldest);
            font.glyphs.drop_older(oldest, atlas);
            !is_gone
        });
    }
}
