//! The glyphs of one typeface that are in the atlas.

use std::collections::HashMap;

use cosmic_text::{CacheKey, SwashContent, SwashImage};
use fnv::FnvBuildHasher;
use glam::{UVec2, Vec2};

use crate::art::{Atlas, Bitmap, Patch};

#[derive(Clone, Copy)]
pub(crate) struct Glyph {
    pub patch: Patch,
    /// Its top left corner, from the pen.
    pub corner: Vec2,
    /// Whether it has colours of its own, as an emoji does.
    pub is_coloured: bool,
}

/// With the frame in which each was last drawn. A space has no glyph.
#[derive(Default)]
pub(super) struct Glyphs(HashMap<CacheKey, (Option<Glyph>, u64), FnvBuildHasher>);

impl Glyphs {
    pub fn get(
        &mut self,
        key: CacheKey,
        frame: u64,
        atlas: &mut Atlas,
        rasterise: impl FnOnce() -> Option<SwashImage>,
    ) -> Option<Glyph> {
        let (glyph, used) = self.0.entry(key).or_insert_with(|| (rasterise().and_then(|image| file(&image, atlas)), 0));
        *used = frame;
        *glyph
    }

    pub fn drop_older(&mut self, frame: u64, atlas: &mut Atlas) {
        let old = self.0.extract_if(|_, (_, used)| *used < frame);
        old.filter_map(|(_, (glyph, _))| glyph).for_each(|glyph| atlas.free(&glyph.patch));
    }
}

fn file(image: &SwashImage, atlas: &mut Atlas) -> Option<Glyph> {
    const LARGEST: u32 = 1024;
    let size = UVec2::new(image.placement.width, image.placement.height);
    if size.min_element() == 0 || size.max_element() > LARGEST {
        return None;
    }
    let is_coloured = image.content == SwashContent::Color;
    let bitmap = if is_coloured {
        Bitmap::from_straight_alpha(size, image.data.clone())
    } else {
        Bitmap { size, bytes: image.data.iter().flat_map(|&coverage| [coverage; 4]).collect() }
    };
    let corner = Vec2::new(image.placement.left as f32, -image.placement.top as f32);
    Some(Glyph { patch: atlas.keep(&bitmap), corner, is_coloured })
}
