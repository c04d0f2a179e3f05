//! Turns scenes into textured quads, which is all that a renderer has to draw.

use std::ops::Range;

use glam::{BVec2, UVec2, Vec2, Vec4};

use super::{
    Fit, Label, Rect, Scene, Tint,
    scene::{Item, SpriteItem, Style},
    theme,
};
use crate::{
    Spawn,
    art::{Atlas, Bitmap, PageChange, Patch},
    text::{Glyph, SystemFonts, Text, Typesetter},
};

/// Keeps the pictures that scenes use in an atlas, and lists the quads that draw them.
pub struct Painter {
    atlas: Atlas,
    typesetter: Typesetter,
    disc: Patch,
    /// With a wider rim, without which a thin line would be jagged.
    dot: Patch,
    halo: Patch,
    list: DrawList,
    clip: Rect,
}

/// One scene, ready for the GPU.
#[derive(Debug, Default)]
#[non_exhaustive]
pub struct DrawList {
    /// To be made first, in order.
    pub changes: Vec<PageChange>,
    /// From back to front.
    pub batches: Vec<Batch>,
    /// What the batches draw.
    pub quads: Vec<Quad>,
}

impl DrawList {
    /// What the picture is cleared to, in sRGB.
    pub const BACKGROUND: Vec4 = theme::SURROUND.0;
}

/// One draw call.
#[derive(Debug)]
#[non_exhaustive]
pub struct Batch {
    /// The number of the texture.
    pub page: usize,
    /// The pixels that it may touch: whole ones, within the picture, and at least one.
    pub clip: Rect,
    /// A stretch of the list's quads.
    pub quads: Range<usize>,
}

/// A part of a texture, drawn on a rectangle. It is blended as premultiplied sRGB.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Quad {
    /// In pixels of the picture.
    pub rect: Rect,
    /// In pixels of the texture.
    pub source: Rect,
    /// Clockwise about its middle, in radians.
    pub turn: f32,
    /// Multiplies the texture's colours.
    pub colour: Vec4,
}

/// Where a sprite's frame is in the atlas, and how it is to be drawn.
#[derive(Clone, Copy)]
struct Cutting {
    patch: Patch,
    /// As the scene has it, and in whole pixels.
    exact: Vec2,
    size: Vec2,
    /// The share of it at each end that is not stretched, and the pixels that this takes.
    cap: f32,
    cap_width: f32,
}

/// A size that is this near to whole is whole.
const SLACK: f32 = 1.0 / 1024.0;

impl Painter {
    /// Large pictures are rasterised through `spawn`. Letters that a game's typefaces lack come from `system_fonts`.
    pub fn new(spawn: Spawn, system_fonts: Option<SystemFonts>) -> Self {
        let mut atlas = Atlas::new(spawn);
        let disc = atlas.keep(&radial(64, |distance| (1.0 - distance) * 24.0));
        let dot = atlas.keep(&radial(32, |distance| (1.0 - distance) * 5.0));
        let halo = atlas.keep(&radial(64, |distance| (1.0 - distance).max(0.0).powi(2)));
        Self {
            atlas,
            typesetter: Typesetter::new(system_fonts),
            disc,
            dot,
            halo,
            list: DrawList::default(),
            clip: Rect::default(),
        }
    }

    /// Call this once a frame, before painting.
    pub fn begin_frame(&mut self) {
        self.atlas.next_frame();
        self.typesetter.next_frame(&mut self.atlas);
    }

    /// Whether a picture is still being rasterised, so that painting the same scene again will show more.
    pub fn is_busy(&self) -> bool {
        self.atlas.is_busy()
    }

    /// Lists what draws a scene.
    pub fn paint(&mut self, scene: &Scene) -> &DrawList {
        let whole = Rect::at(Vec2::ZERO, scene.size().round());
        self.list.batches.clear();
        self.list.quads.clear();
        self.clip = whole;
        let mut last = None::<(&SpriteItem, Option<Cutting>)>;
        for item in &scene.items {
            match item {
                Item::Clip(rect) => {
                    let Rect { min, max } = rect.unwrap_or(whole);
                    self.clip = Rect { min: min.round().max(whole.min), max: max.round().min(whole.max) };
                }
                _ if self.clip.size().min_element() < 1.0 => {}
                Item::Sprite(sprite) if sprite.style.is_tile => {
                    self.tiles(sprite, &scene.places[sprite.places.clone()])
                }
                Item::Sprite(sprite) => {
                    // In a run of the same picture, the first finds it for all.
                    let known = last.filter(|(other, _)| other.has_picture_of(sprite));
                    // Rounded up, so that sprites which touch have no gap between them.
                    let found = || (sprite, self.cutting(sprite, BVec2::TRUE));
                    if let (_, Some(cutting)) = *last.insert(known.unwrap_or_else(found)) {
                        self.sprites(scene.places[sprite.places.clone()].iter().copied(), sprite.style, cutting);
                    }
                }
                Item::Slab { rect, radius, tint } => self.slab(*rect, *radius, *tint),
                Item::Line { ends, radius, tint } => self.line(*ends, *radius, *tint),
                Item::Glow { rect, tint } => self.add(self.halo.page, [quad(self.halo, *rect, tint.light())]),
                Item::Text { text, rect, label, font } => {
                    let (height, align) = (label.height, label.align);
                    self.text(
                        &Text {
                            words: text,
                            font: font.as_ref(),
                            spares: &scene.spare_fonts,
                            height,
                            room: rect.size(),
                            align,
                        },
                        rect.min,
                        *label,
                    );
                }
            }
        }
        self.list.changes = self.atlas.take_changes();
        &self.list
    }

    /// `up` says along which axes a size between whole pixels is rounded up.
    fn cutting(&mut self, sprite: &SpriteItem, up: BVec2) -> Option<Cutting> {
        let SpriteItem { ref file, frames, frame, caps, fit, .. } = *sprite;
        let natural = self.atlas.natural_size(file)? / frames.as_vec2();
        let exact = match fit {
            Fit::Stretch(size) => size,
            Fit::Within(size) => natural * (size / natural).min_element(),
            Fit::Natural(scale) => natural * scale,
        };
        let size = Vec2::select(up, (exact - SLACK).ceil(), (exact + SLACK).floor()).max(Vec2::ONE);
        let cap = (caps / natural.x).min(0.49);
        let raster = if cap > 0.0 { natural * (size.y / natural.y) } else { size };
        let patch = self.atlas.patch(file, frames, frame, raster, sprite.style.is_bleached)?;
        Some(Cutting { patch, exact, size, cap, cap_width: (cap * raster.x).round() })
    }

    /// Each covers just the pixels between its corners, so that they neither part nor overlap. That takes up to four sizes.
    fn tiles(&mut self, sprite: &SpriteItem, places: &[Vec2]) {
        let Some(Cutting { exact, size: largest, .. }) = self.cutting(sprite, BVec2::TRUE) else { return };
        let is_large = |centre: Vec2| (rounded(centre + exact / 2.0) - rounded(centre - exact / 2.0)).cmpge(largest);
        for up in [[true, true], [true, false], [false, true], [false, false]].map(BVec2::from) {
            let alike = places.iter().copied().filter(|&centre| is_large(centre) == up);
            if let Some(cutting) = alike.clone().next().and_then(|_| self.cutting(sprite, up)) {
                self.sprites(alike, sprite.style, cutting);
            }
        }
    }

    fn sprites(&mut self, places: impl Iterator<Item = Vec2> + Clone, style: Style, cutting: Cutting) {
        let Cutting { patch, exact, size, cap, cap_width } = cutting;
        // What is drawn unseen is only wanted in the atlas.
        if style.tint.0.w <= 0.0 {
            return;
        }
        let (half, size) = (exact * style.zoom / 2.0, size * style.zoom);
        // On whole pixels a picture is as crisp as it was rasterised.
        let upright = |centre: Vec2| Rect::at(rounded(centre - half), size);
        let flash = (style.flash > 0.0).then(|| Tint::WHITE.faded(style.flash).light());
        for colour in [style.tint.premultiplied()].into_iter().chain(flash) {
            let (places, mut first) =
                (places.clone(), Quad { turn: style.turn, ..quad(patch, Rect::default(), colour) });
            if style.is_mirrored {
                std::mem::swap(&mut first.source.min.x, &mut first.source.max.x);
            }
            if style.turn != 0.0 {
                self.add(patch.page, places.map(|centre| Quad { rect: Rect::around(centre, size), ..first }));
            } else if cap > 0.0 {
                let parts =
                    |centre| sliced(Quad { rect: upright(centre), ..first }, Vec2::X * cap, Vec2::X * cap_width);
                self.add(patch.page, places.flat_map(parts));
            } else {
                self.add(patch.page, places.map(|centre| Quad { rect: upright(centre), ..first }));
            }
        }
    }

    fn text(&mut self, text: &Text, corner: Vec2, label: Label) {
        let mut glyphs = Vec::new();
        let height = self.typesetter.set(text, &mut self.atlas, &mut glyphs);
        let (corner, opacity) = (corner.round(), label.tint.0.w);
        let shadow =
            label.shadowed.then(|| (corner + (height / 16.0).ceil(), theme::TROUGH.faded(0.8 * opacity), None));
        for (origin, tint, own_colours) in
            shadow.into_iter().chain([(corner, label.tint, Some(Tint::WHITE.faded(opacity)))])
        {
            for &Glyph { patch, corner, is_coloured } in &glyphs {
                let colour = own_colours.filter(|_| is_coloured).unwrap_or(tint).premultiplied();
                self.add(patch.page, [quad(patch, Rect::at(origin + corner, patch.size.as_vec2()), colour)]);
            }
        }
    }

    fn slab(&mut self, rect: Rect, radius: f32, tint: Tint) {
        let rect = Rect { min: rect.min.round(), max: rect.max.round() };
        let radius = radius.min(rect.size().min_element() / 2.0).max(0.0);
        let whole = quad(self.disc, rect, tint.premultiplied());
        self.add(self.disc.page, sliced(whole, Vec2::splat(0.499), Vec2::splat(radius)));
    }

    /// The middle of a disc is drawn out along it, which gives it soft sides.
    fn line(&mut self, [from, to]: [Vec2; 2], radius: f32, tint: Tint) {
        let (disc, radius) = if radius < 14.0 { (self.dot, 1.1 * radius) } else { (self.disc, radius) };
        let [start, end] =
            [from, to].map(|end| quad(disc, Rect::around(end, Vec2::splat(2.0 * radius)), tint.premultiplied()));
        let source = Rect::around(start.source.centre(), start.source.size().with_x(0.1));
        let rect = Rect::around(from.midpoint(to), Vec2::new(from.distance(to), 2.0 * radius));
        self.add(disc.page, [start, end, Quad { rect, source, turn: (to - from).to_angle(), ..start }]);
    }

    fn add(&mut self, page: usize, more: impl IntoIterator<Item = Quad>) {
        let (DrawList { batches, quads, .. }, clip) = (&mut self.list, self.clip);
        let start = quads.len();
        quads.extend(more);
        match batches.last_mut() {
            Some(last) if (last.page, last.clip) == (page, clip) => last.quads.end = quads.len(),
            _ if quads.len() > start => batches.push(Batch { page, clip, quads: start..quads.len() }),
            _ => {}
        }
    }
}

fn quad(patch: Patch, rect: Rect, colour: Vec4) -> Quad {
    Quad { rect, source: Rect::at(patch.corner.as_vec2(), patch.size.as_vec2()), turn: 0.0, colour }
}

/// Stretches the middle of a picture and not its borders, which take a share of it and are drawn at a size.
fn sliced(whole: Quad, share: Vec2, border: Vec2) -> impl Iterator<Item = Quad> {
    let Quad { rect, source, .. } = whole;
    let border = border.min(rect.size() / 2.0);
    let from = [Vec2::ZERO, share, 1.0 - share, Vec2::ONE].map(|at| source.min + at * source.size());
    let to = [rect.min, rect.min + border, rect.max - border, rect.max];
    let parts = (0..3).flat_map(|row| (0..3).map(move |column| (row, column))).map(move |(row, column)| {
        let cell = |lines: [Vec2; 4]| Rect {
            min: lines[column].with_y(lines[row].y),
            max: lines[column + 1].with_y(lines[row + 1].y),
        };
        Quad { rect: cell(to), source: cell(from), ..whole }
    });
    parts.filter(|part| part.rect.size().min_element() > 0.0)
}

/// `round` is a call into the system's library on most processors, which is too slow for every sprite.
fn rounded(pixel: Vec2) -> Vec2 {
    const OFF_SCREEN: f32 = 16_384.0;
    (pixel + (OFF_SCREEN + 0.5)).as_ivec2().as_vec2() - OFF_SCREEN
}

/// A white square whose opacity depends on the distance from its middle, with 1 at its sides.
fn radial(side: u32, opacity: impl Fn(f32) -> f32) -> Bitmap {
    let pixel = |index: u32| {
        let place = (UVec2::new(index % side, index / side).as_vec2() + 0.5) / side as f32 * 2.0 - 1.0;
        [(opacity(place.length()).clamp(0.0, 1.0) * 255.0) as u8; 4]
    };
    Bitmap { size: UVec2::splat(side), bytes: (0..side * side).flat_map(pixel).collect() }
}
