//! Draws scenes with ggez.
//!
//! Colours are blended as sRGB values, the way SVG and egui blend them, so that art looks as it did where it was
//! drawn. That is why textures and targets here are `Rgba8Unorm`, and why colours are passed through [`raw`].

use ggez::{
    GameResult,
    graphics::{self, BlendMode, Canvas, DrawParam, GraphicsContext, Image, InstanceArray},
};
use glam::{UVec2, Vec2, Vec4};

use super::{
    Fit, Rect, Scene, Tint,
    scene::{Item, SpriteItem, Style},
    text::{Fonts, draw_text},
    theme,
};
use crate::art::{Atlas, Bitmap, Patch};

/// Draws [`Scene`]s, and keeps the pictures that they use on the GPU.
pub struct Renderer {
    atlas: Atlas,
    disc: Patch,
    halo: Patch,
    /// Each draw call of a frame needs an array of its own.
    arrays: Vec<Batch>,
    /// The quads since the last draw call, and their page.
    quads: Vec<DrawParam>,
    page: usize,
    draw_calls: usize,
    fonts: Fonts,
}

/// Where a sprite's frame is in the atlas, and how it is to be drawn.
#[derive(Clone, Copy)]
struct Cutting {
    patch: Patch,
    size: Vec2,
    /// The share of it at each end that is not stretched, and the pixels that this takes.
    cap: f32,
    cap_width: f32,
}

struct Batch {
    array: InstanceArray,
    in_use: bool,
}

impl Renderer {
    /// Sets up the default typeface and shapes.
    pub fn new(gfx: &mut GraphicsContext) -> GameResult<Self> {
        let fonts = Fonts::new(gfx)?;
        let mut atlas = Atlas::default();
        let disc = atlas.keep(gfx, &radial(64, |distance| (1.0 - distance) * 24.0));
        let halo = atlas.keep(gfx, &radial(64, |distance| (1.0 - distance).max(0.0).powi(2)));
        Ok(Self { atlas, disc, halo, arrays: Vec::new(), quads: Vec::new(), page: 0, draw_calls: 0, fonts })
    }

    /// Call this once a frame, before drawing.
    pub fn begin_frame(&mut self) {
        self.atlas.next_frame();
        self.draw_calls = 0;
        self.arrays.retain_mut(|batch| std::mem::take(&mut batch.in_use));
    }

    /// How many draw calls this frame has taken so far.
    pub fn draw_calls(&self) -> usize {
        self.draw_calls
    }

    /// Whether a picture is still being rasterised, so that drawing the same scene again will show more.
    pub fn is_busy(&self) -> bool {
        self.atlas.is_busy()
    }

    /// Draws a scene over the whole of a target in the format `Rgba8Unorm`.
    pub fn draw(&mut self, gfx: &mut GraphicsContext, scene: &Scene, target: &Image) -> GameResult {
        let mut canvas = Canvas::from_image(gfx, target.clone(), raw(theme::SURROUND.0));
        let whole = Vec2::new(target.width() as f32, target.height() as f32);
        canvas.set_blend_mode(BlendMode::PREMULTIPLIED);
        let (mut hidden, mut last) = (false, None::<(&SpriteItem, Option<Cutting>)>);
        for item in &scene.items {
            match item {
                Item::Clip(rect) => {
                    self.flush(gfx, &mut canvas);
                    let Rect { min, max } = rect.unwrap_or(Rect::at(Vec2::ZERO, whole));
                    let (min, max) = (min.round().max(Vec2::ZERO), max.round().min(whole));
                    hidden = (max - min).min_element() < 1.0;
                    if !hidden {
                        canvas.set_scissor_rect(graphics::Rect::new(min.x, min.y, max.x - min.x, max.y - min.y))?;
                    }
                }
                _ if hidden => {}
                Item::Sprite(sprite) => {
                    // In a run of the same picture, the first finds it for all.
                    let known = last.filter(|(other, _)| other.has_picture_of(sprite));
                    let (_, cutting) = *last.insert(known.unwrap_or_else(|| (sprite, self.cutting(gfx, sprite))));
                    cutting.into_iter().for_each(|cutting| {
                        self.sprite(gfx, &mut canvas, &scene.places[sprite.places.clone()], sprite.style, cutting)
                    });
                }
                Item::Slab { rect, radius, tint } => self.slab(gfx, &mut canvas, *rect, *radius, *tint),
                Item::Glow { rect, tint } => {
                    self.turn_to(gfx, &mut canvas, self.halo.page);
                    self.quad(self.halo.uv, *rect, 0.0, tint.premultiplied().with_w(0.0));
                }
                Item::Text { text, rect, label, font } => {
                    self.flush(gfx, &mut canvas);
                    let font = self.fonts.name_of(gfx, font.as_ref());
                    self.draw_calls += 1 + usize::from(label.shadowed);
                    draw_text(gfx, &mut canvas, text, *rect, *label, font)?;
                }
            }
        }
        self.flush(gfx, &mut canvas);
        canvas.finish(gfx)
    }

    fn cutting(&mut self, gfx: &GraphicsContext, sprite: &SpriteItem) -> Option<Cutting> {
        let SpriteItem { ref file, frames, frame, caps, fit, .. } = *sprite;
        let natural = self.atlas.natural_size(file)? / frames.as_vec2();
        let size = match fit {
            Fit::Stretch(size) => size,
            Fit::Within(size) => natural * (size / natural).min_element(),
            Fit::Natural(scale) => natural * scale,
        };
        let size = size.round().max(Vec2::ONE);
        let cap = (caps / natural.x).min(0.49);
        let raster = if cap > 0.0 { natural * (size.y / natural.y) } else { size };
        let patch = self.atlas.patch(gfx, file, frames, frame, raster)?;
        Some(Cutting { patch, size, cap, cap_width: (cap * raster.x).round() })
    }

    fn sprite(&mut self, gfx: &GraphicsContext, canvas: &mut Canvas, places: &[Vec2], style: Style, cutting: Cutting) {
        let Cutting { patch: Patch { page, uv, .. }, size, cap, cap_width } = cutting;
        // What is drawn unseen is only wanted in the atlas.
        if style.tint.0.w <= 0.0 {
            return;
        }
        self.turn_to(gfx, canvas, page);
        let size = size * style.zoom;
        // On whole pixels a picture is as crisp as it was rasterised.
        let corner = |centre: Vec2| rounded(centre - size / 2.0);
        let flash = (style.flash > 0.0).then(|| Vec4::splat(style.flash).with_w(0.0));
        for colour in [style.tint.premultiplied()].into_iter().chain(flash) {
            if style.turn != 0.0 {
                places.iter().for_each(|&centre| self.quad(uv, Rect::around(centre, size), style.turn, colour));
            } else if cap > 0.0 {
                for &centre in places {
                    self.sliced(uv, Vec2::X * cap, Rect::at(corner(centre), size), Vec2::X * cap_width, colour);
                }
            } else if let Some(quad) = self.param(uv, Rect::at(Vec2::ZERO, size), 0.0, colour) {
                self.quads.extend(places.iter().map(|&centre| quad.dest(corner(centre))));
            }
        }
    }

    fn slab(&mut self, gfx: &GraphicsContext, canvas: &mut Canvas, rect: Rect, radius: f32, tint: Tint) {
        self.turn_to(gfx, canvas, self.disc.page);
        let rect = Rect { min: rect.min.round(), max: rect.max.round() };
        let radius = radius.min(rect.size().min_element() / 2.0).max(0.0);
        self.sliced(self.disc.uv, Vec2::splat(0.499), rect, Vec2::splat(radius), tint.premultiplied());
    }

    /// Stretches the middle of a picture and not its borders, which take a share of it and are drawn at a size.
    fn sliced(&mut self, uv: graphics::Rect, share: Vec2, rect: Rect, border: Vec2, colour: Vec4) {
        let border = border.min(rect.size() / 2.0);
        let from =
            [Vec2::ZERO, share, 1.0 - share, Vec2::ONE].map(|at| Vec2::new(uv.x, uv.y) + at * Vec2::new(uv.w, uv.h));
        let to = [rect.min, rect.min + border, rect.max - border, rect.max];
        for (row, column) in (0..3).flat_map(|row| (0..3).map(move |column| (row, column))) {
            let cell = |lines: [Vec2; 4]| Rect {
                min: lines[column].with_y(lines[row].y),
                max: lines[column + 1].with_y(lines[row + 1].y),
            };
            let (source, target) = (cell(from), cell(to));
            if target.size().min_element() > 0.0 {
                self.quad(
                    graphics::Rect::new(source.min.x, source.min.y, source.size().x, source.size().y),
                    target,
                    0.0,
                    colour,
                );
            }
        }
    }

    fn quad(&mut self, uv: graphics::Rect, rect: Rect, turn: f32, colour: Vec4) {
        self.quads.extend(self.param(uv, rect, turn, colour));
    }

    fn param(&self, uv: graphics::Rect, rect: Rect, turn: f32, colour: Vec4) -> Option<DrawParam> {
        let page = self.atlas.page(self.page)?;
        let source = Vec2::new(uv.w * page.width() as f32, uv.h * page.height() as f32);
        let half = rect.size() / 2.0;
        let corner = if turn == 0.0 { rect.min } else { rect.centre() - Vec2::from_angle(turn).rotate(half) };
        Some(DrawParam::new().src(uv).dest(corner).scale(rect.size() / source).rotation(turn).color(raw(colour)))
    }

    fn turn_to(&mut self, gfx: &GraphicsContext, canvas: &mut Canvas, page: usize) {
        if page != self.page {
            self.flush(gfx, canvas);
            self.page = page;
        }
    }

    fn flush(&mut self, gfx: &GraphicsContext, canvas: &mut Canvas) {
        let Some(page) = self.atlas.page(self.page).filter(|_| !self.quads.is_empty()) else { return };
        let spare = self.arrays.iter().position(|batch| !batch.in_use && batch.array.image().wgpu() == page.wgpu());
        let index = spare.unwrap_or_else(|| {
            self.arrays.push(Batch { array: InstanceArray::new(gfx, page.clone()), in_use: false });
            self.arrays.len() - 1
        });
        let batch = &mut self.arrays[index];
        batch.in_use = true;
        batch.array.set(self.quads.drain(..));
        canvas.draw(&batch.array, DrawParam::new());
        self.draw_calls += 1;
    }
}

/// `round` is a call into the system's library on most processors, which is too slow for every sprite.
fn rounded(pixel: Vec2) -> Vec2 {
    const OFF_SCREEN: f32 = 16_384.0;
    (pixel + (OFF_SCREEN + 0.5)).as_ivec2().as_vec2() - OFF_SCREEN
}

/// ggez turns every colour from sRGB to linear. This gives it the colour that comes out of that unchanged.
pub(super) fn raw(colour: Vec4) -> graphics::Color {
    let encode = |value: f32| match value {
        1.0.. => 1.0,
        ..=0.003_130_8 => value * 12.92,
        _ => 1.055 * value.powf(1.0 / 2.4) - 0.055,
    };
    graphics::Color::new(encode(colour.x), encode(colour.y), encode(colour.z), colour.w)
}

/// A white square whose opacity depends on the distance from its middle, with 1 at its sides.
fn radial(side: u32, opacity: impl Fn(f32) -> f32) -> Bitmap {
    let pixel = |index: u32| {
        let place = (UVec2::new(index % side, index / side).as_vec2() + 0.5) / side as f32 * 2.0 - 1.0;
        [(opacity(place.length()).clamp(0.0, 1.0) * 255.0) as u8; 4]
    };
    Bitmap { size: UVec2::splat(side), bytes: (0..side * side).flat_map(pixel).collect() }
}
