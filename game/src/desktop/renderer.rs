//! Draws scenes with ggez.
//!
//! Colours are blended as sRGB values, the way SVG and egui blend them, so that art looks as it did where it was
//! drawn. That is why textures and targets here are `Rgba8Unorm`, and why colours are passed through [`raw`].

use std::collections::HashMap;

use cosmic_text::fontdb::Database;
use ggez::{
    GameResult,
    graphics::{self, BlendMode, Canvas, DrawParam, GraphicsContext, Image, ImageFormat, InstanceArray},
};
use glam::{Vec2, Vec4};
use mortar_player::{DrawList, PageChange, Painter, Quad, Rect, Scene, SystemFonts};

use super::spawn;

/// The typefaces that are installed on this computer.
pub const SYSTEM_FONTS: SystemFonts =
    SystemFonts { load: Database::load_system_fonts, locale: || sys_locale::get_locale().unwrap_or_default() };

/// Draws [`Scene`]s, and keeps the pictures that they use on the GPU.
pub struct Renderer {
    painter: Painter,
    pages: HashMap<usize, Page>,
    draw_calls: usize,
}

struct Page {
    image: Image,
    /// Each draw call of a frame needs an array of its own.
    arrays: Vec<InstanceArray>,
    arrays_in_use: usize,
}

impl Default for Renderer {
    fn default() -> Self {
        Self { painter: Painter::new(spawn, Some(SYSTEM_FONTS)), pages: HashMap::new(), draw_calls: 0 }
    }
}

impl Renderer {
    /// Call this once a frame, before drawing.
    pub fn begin_frame(&mut self) {
        self.painter.begin_frame();
        self.draw_calls = 0;
        self.pages.values_mut().for_each(|page| page.arrays.truncate(std::mem::take(&mut page.arrays_in_use)));
    }

    /// How many draw calls this frame has taken so far.
    pub fn draw_calls(&self) -> usize {
        self.draw_calls
    }

    /// Whether a picture is still being rasterised, so that drawing the same scene again will show more.
    pub fn is_busy(&self) -> bool {
        self.painter.is_busy()
    }

    /// Draws a scene over the whole of a target in the format `Rgba8Unorm`.
    pub fn draw(&mut self, gfx: &mut GraphicsContext, scene: &Scene, target: &Image) -> GameResult {
        let list = self.painter.paint(scene);
        list.changes.iter().for_each(|change| apply(change, &mut self.pages, gfx));
        let mut canvas = Canvas::from_image(gfx, target.clone(), raw(DrawList::BACKGROUND));
        canvas.set_blend_mode(BlendMode::PREMULTIPLIED);
        for batch in &list.batches {
            let Some(page) = self.pages.get_mut(&batch.page) else { continue };
            // While the window is resized, the target can be smaller than the scene.
            if canvas.set_scissor_rect(ggez_rect(batch.clip)).is_err() {
                continue;
            }
            canvas.draw(page.array_of(&list.quads[batch.quads.clone()], gfx), DrawParam::new());
            self.draw_calls += 1;
        }
        canvas.finish(gfx)
    }
}

impl Page {
    fn array_of(&mut self, quads: &[Quad], gfx: &GraphicsContext) -> &InstanceArray {
        if self.arrays_in_use == self.arrays.len() {
            self.arrays.push(InstanceArray::new(gfx, self.image.clone()));
        }
        let array = &mut self.arrays[self.arrays_in_use];
        self.arrays_in_use += 1;
        let texel = Vec2::new(self.image.width() as f32, self.image.height() as f32).recip();
        let mut last = (Vec4::ONE, graphics::Color::WHITE);
        array.set(quads.iter().map(|&Quad { rect, source, turn, colour, .. }| {
            if colour != last.0 {
                last = (colour, raw(colour));
            }
            let turned = || rect.centre() - Vec2::from_angle(turn).rotate(rect.size() / 2.0);
            DrawParam::new()
                .src(ggez_rect(Rect { min: source.min * texel, max: source.max * texel }))
                .dest(if turn == 0.0 { rect.min } else { turned() })
                .scale(rect.size() / source.size())
                .rotation(turn)
                .color(last.1)
        }));
        array
    }
}

fn apply(change: &PageChange, pages: &mut HashMap<usize, Page>, gfx: &GraphicsContext) {
    match *change {
        PageChange::Create { page, size } => {
            let blank = vec![0; 4 * size.element_product() as usize];
            let image = Image::from_pixels(gfx, &blank, ImageFormat::Rgba8Unorm, size.x, size.y);
            pages.insert(page, Page { image, arrays: Vec::new(), arrays_in_use: 0 });
        }
        PageChange::Write { page, corner, ref bitmap } => gfx.wgpu().queue.write_texture(
            wgpu::TexelCopyTextureInfo {
                origin: wgpu::Origin3d { x: corner.x, y: corner.y, z: 0 },
                ..pages[&page].image.wgpu().texture().as_image_copy()
            },
            &bitmap.bytes,
            wgpu::TexelCopyBufferLayout { offset: 0, bytes_per_row: Some(4 * bitmap.size.x), rows_per_image: None },
            wgpu::Extent3d { width: bitmap.size.x, height: bitmap.size.y, depth_or_array_layers: 1 },
        ),
        PageChange::Drop(page) => drop(pages.remove(&page)),
    }
}

fn ggez_rect(rect: Rect) -> graphics::Rect {
    graphics::Rect::new(rect.min.x, rect.min.y, rect.size().x, rect.size().y)
}

/// ggez turns every colour from sRGB to linear. This gives it the colour that comes out of that unchanged.
fn raw(colour: Vec4) -> graphics::Color {
    let encode = |value: f32| match value {
        1.0.. => 1.0,
        ..=0.003_130_8 => value * 12.92,
        _ => 1.055 * value.powf(1.0 / 2.4) - 0.055,
    };
    graphics::Color::new(encode(colour.x), encode(colour.y), encode(colour.z), colour.w)
}
