//! Sets text with ggez, for the renderer.

use std::sync::Arc;

use ggez::{
    GameResult,
    graphics::{Canvas, DrawParam, FontData, GraphicsContext, Text, TextAlign, TextLayout},
};
use glam::Vec2;
use mortar_engine::{PackFile, defs::Align};

use super::{Label, Rect, renderer::raw, theme};

const DEFAULT_FONT: &str = "mortar";

/// The packs' typefaces that have been tried.
pub(super) struct Fonts(Vec<Font>);

struct Font {
    file: Arc<PackFile>,
    /// What ggez knows it by, which is the default's name if it could not be used.
    name: String,
}

impl Fonts {
    pub fn new(gfx: &mut GraphicsContext) -> GameResult<Self> {
        gfx.add_font(DEFAULT_FONT, FontData::from_slice(ttf_inter::REGULAR)?);
        Ok(Self(Vec::new()))
    }

    pub fn name_of(&mut self, gfx: &mut GraphicsContext, file: Option<&Arc<PackFile>>) -> &str {
        let Some(file) = file else { return DEFAULT_FONT };
        let index = self.0.iter().position(|font| Arc::ptr_eq(&font.file, file)).unwrap_or_else(|| {
            let name = self.0.len().to_string();
            let added = FontData::from_vec(file.bytes.to_vec()).map(|data| gfx.add_font(&name, data));
            self.0.push(Font { file: file.clone(), name: if added.is_ok() { name } else { DEFAULT_FONT.to_owned() } });
            self.0.len() - 1
        });
        &self.0[index].name
    }
}

pub(super) fn draw_text(
    gfx: &GraphicsContext,
    canvas: &mut Canvas,
    words: &str,
    rect: Rect,
    label: Label,
    font: &str,
) -> GameResult {
    const LONGEST: usize = 4000;
    const TALLEST: f32 = 300.0;
    let (h_align, x) = match label.align {
        Align::Left => (TextAlign::Begin, rect.min.x),
        Align::Center => (TextAlign::Middle, rect.centre().x),
        Align::Right => (TextAlign::End, rect.max.x),
    };
    let mut text = Text::new(words.chars().take(LONGEST).collect::<String>());
    text.set_font(font)
        .set_bounds([rect.size().x.max(1.0), f32::INFINITY])
        .set_layout(TextLayout { h_align, v_align: TextAlign::Begin });
    let mut height = label.height.min(TALLEST).round();
    let size = loop {
        let size = Vec2::from(text.set_scale(height.max(1.0)).measure(gfx)?);
        if size.cmple(rect.size() + 2.0).all() || height <= 6.0 {
            break size;
        }
        height = (height * 0.9).floor();
    };
    let place = Vec2::new(x, rect.centre().y - size.y / 2.0).round();
    if label.shadowed {
        let shadow = theme::TROUGH.faded(0.8 * label.tint.0.w).premultiplied();
        canvas.draw(&text, DrawParam::new().dest(place + (height / 16.0).ceil()).color(raw(shadow)));
    }
    canvas.draw(&text, DrawParam::new().dest(place).color(raw(label.tint.premultiplied())));
    Ok(())
}
