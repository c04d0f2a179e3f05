//! A list of things to draw.

use std::{ops::Range, sync::Arc};

use glam::{UVec2, Vec2};
use mortar_engine::{
    Content, PackFile,
    defs::{Align, Font, Id, Sprite},
};

use super::{Rect, Tint, Viewport, theme};

/// Everything in one picture, from back to front, in pixels.
#[derive(Debug)]
pub struct Scene {
    size: Vec2,
    view: Viewport,
    font: Option<Arc<PackFile>>,
    /// All the typefaces of the content, which stand in for each other.
    pub(super) spare_fonts: Vec<Arc<PackFile>>,
    pub(super) items: Vec<Item>,
    pub(super) places: Vec<Vec2>,
    /// Whether slabs and text are given more contrast.
    pub(crate) has_high_contrast: bool,
}

#[derive(Debug)]
pub(super) enum Item {
    Sprite(SpriteItem),
    /// A rectangle with rounded corners.
    Slab {
        rect: Rect,
        radius: f32,
        tint: Tint,
    },
    /// With round ends.
    Line {
        ends: [Vec2; 2],
        radius: f32,
        tint: Tint,
    },
    /// A soft spot of light, added to what is beneath.
    Glow {
        rect: Rect,
        tint: Tint,
    },
    Text {
        text: String,
        rect: Rect,
        label: Label,
        font: Option<Arc<PackFile>>,
    },
    Clip(Option<Rect>),
}

#[derive(Debug)]
pub(super) struct SpriteItem {
    pub file: Arc<PackFile>,
    pub frames: UVec2,
    pub frame: u32,
    pub caps: f32,
    /// Where its middle is, each time that it is drawn: a stretch of the scene's places.
    pub places: Range<usize>,
    pub fit: Fit,
    pub style: Style,
}

impl SpriteItem {
    pub fn has_picture_of(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.file, &other.file)
            && (self.frames, self.frame, self.caps, self.fit) == (other.frames, other.frame, other.caps, other.fit)
            && self.style.is_bleached == other.style.is_bleached
    }
}

/// How large a sprite is drawn.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Fit {
    /// Stretched to a size.
    Stretch(Vec2),
    /// As large as fits in a size, keeping its shape.
    Within(Vec2),
    /// At its own size times this.
    Natural(f32),
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Style {
    pub tint: Tint,
    /// Clockwise, in radians.
    pub turn: f32,
    /// Scales the drawn picture without rasterising it again, for sizes that change in every frame.
    pub zoom: f32,
    /// Light added to it, from 0 to 1.
    pub flash: f32,
    /// Whether it stands in a grid, and has to meet its neighbours exactly.
    pub is_tile: bool,
    /// Left to right.
    pub is_mirrored: bool,
    /// Whether its own colours are drained before it is tinted.
    pub is_bleached: bool,
}

impl From<Tint> for Style {
    fn from(tint: Tint) -> Self {
        Self { tint, turn: 0.0, zoom: 1.0, flash: 0.0, is_tile: false, is_mirrored: false, is_bleached: false }
    }
}

/// Which frame of a sheet is shown.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Moment {
    /// The one reached after looping for this many seconds.
    Age(f32),
    /// The one this share of the way through.
    Share(f32),
    /// This one, counted from 0 and round again.
    Frame(u32),
}

/// How text is set in its box. It wraps, and shrinks if it still does not fit, so it is never cut off.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Label {
    pub height: f32,
    pub align: Align,
    pub tint: Tint,
    /// Whether it stands on a shadow, to be read over anything.
    pub shadowed: bool,
}

impl Label {
    pub fn centred(height: f32, tint: Tint) -> Self {
        Self { height, align: Align::Center, tint, shadowed: false }
    }

    pub fn aligned(self, align: Align) -> Self {
        Self { align, ..self }
    }

    /// A shadow would only muddy dark letters.
    pub fn shadowed(self) -> Self {
        Self { shadowed: self.tint.0.truncate().max_element() > 0.5 * self.tint.0.w, ..self }
    }
}

impl Scene {
    /// An empty picture of this many pixels.
    pub fn new(size: Vec2) -> Self {
        Self {
            size,
            view: Viewport::PIXELS,
            font: None,
            spare_fonts: Vec::new(),
            items: Vec::new(),
            places: Vec::new(),
            has_high_contrast: false,
        }
    }

    /// Its size in pixels.
    pub fn size(&self) -> Vec2 {
        self.size
    }

    /// Each piece of text in it, and the box that it is set in.
    pub fn texts(&self) -> impl Iterator<Item = (&str, Rect)> {
        self.items.iter().filter_map(|item| match item {
            Item::Text { text, rect, .. } => Some((text.as_str(), *rect)),
            _ => None,
        })
    }

    /// Each sprite in it, as its file and the pixel of its middle.
    pub fn sprites(&self) -> impl Iterator<Item = (&PackFile, Vec2)> {
        let sprites =
            self.items.iter().filter_map(|item| if let Item::Sprite(sprite) = item { Some(sprite) } else { None });
        sprites.flat_map(|sprite| self.places[sprite.places.clone()].iter().map(|&centre| (&*sprite.file, centre)))
    }

    /// Sets the coordinates that everything after this is given in.
    pub(crate) fn set_view(&mut self, view: Viewport) {
        self.view = view;
    }

    pub(crate) fn set_font(&mut self, content: &Content, font: Option<Id<Font>>) {
        self.font = font.and_then(|font| content.about(font).asset.clone());
        self.spare_fonts = crate::text::typefaces_in(content);
    }

    pub(crate) fn clip(&mut self, rect: Option<Rect>) {
        self.items.push(Item::Clip(rect.map(|rect| self.view.to_pixels(rect))));
    }

    fn shown(&self, tint: Tint) -> Tint {
        if self.has_high_contrast { tint.contrasted() } else { tint }
    }

    /// Covers the whole picture.
    pub(crate) fn veil(&mut self, tint: Tint) {
        self.items.push(Item::Slab { rect: Rect::at(Vec2::ZERO, self.size), radius: 0.0, tint });
    }

    pub(crate) fn slab(&mut self, rect: Rect, radius: f32, tint: Tint) {
        let tint = self.shown(tint);
        self.items.push(Item::Slab { rect: self.view.to_pixels(rect), radius: radius * self.view.scale, tint });
    }

    pub(crate) fn line(&mut self, ends: [Vec2; 2], radius: f32, tint: Tint) {
        self.items.push(Item::Line {
            ends: ends.map(|end| self.view.to_pixel(end)),
            radius: (radius * self.view.scale).max(1.0),
            tint,
        });
    }

    /// A slab with a line around it.
    pub(crate) fn card(&mut self, rect: Rect, radius: f32, fill: Tint, edge: Tint) {
        self.slab(rect, radius, edge);
        self.slab(rect.grown(-1.5), radius - 1.5, fill);
    }

    /// A bar that is filled from the left by a share.
    pub(crate) fn bar(&mut self, rect: Rect, share: f32, tint: Tint) {
        let (inner, round) = (rect.grown(-1.0), rect.size().y / 2.0);
        self.slab(rect, round, theme::TROUGH.faded(0.85));
        self.slab(Rect::at(inner.min, inner.size() * Vec2::new(share.clamp(0.0, 1.0), 1.0)), round, tint);
    }

    pub(crate) fn glow(&mut self, centre: Vec2, size: Vec2, tint: Tint) {
        self.items.push(Item::Glow { rect: self.view.to_pixels(Rect::around(centre, size)), tint });
    }

    pub(crate) fn text(&mut self, text: impl Into<String>, rect: Rect, label: Label) {
        let (text, label) =
            (text.into(), Label { height: label.height * self.view.scale, tint: self.shown(label.tint), ..label });
        if !text.is_empty() {
            self.items.push(Item::Text { text, rect: self.view.to_pixels(rect), label, font: self.font.clone() });
        }
    }

    /// The first frame of a sprite, as large as fits.
    pub(crate) fn icon(&mut self, content: &Content, sprite: Id<Sprite>, rect: Rect) {
        self.picture(content, sprite, rect.centre(), Fit::Within(rect.size()), Tint::WHITE);
    }

    /// The first frame of a sprite.
    pub(crate) fn picture(&mut self, content: &Content, sprite: Id<Sprite>, centre: Vec2, fit: Fit, tint: Tint) {
        self.sprite(content, sprite, Moment::Age(0.0), centre, fit, tint.into());
    }

    /// Draws the sprite that was drawn last again, with its middle at each of these places.
    pub(crate) fn repeat_at(&mut self, places: impl Iterator<Item = Vec2>) {
        if let (Some(Item::Sprite(sprite)), view) = (self.items.last_mut(), self.view) {
            self.places.extend(places.map(|place| view.to_pixel(place)));
            sprite.places.end = self.places.len();
        }
    }

    pub(crate) fn sprite(
        &mut self,
        content: &Content,
        sprite: Id<Sprite>,
        moment: Moment,
        centre: Vec2,
        fit: Fit,
        style: Style,
    ) {
        let (sheet, Some(file)) = (&content[sprite], &content.about(sprite).asset) else { return };
        let frames = UVec2::new(sheet.columns.0, sheet.rows.0);
        let frame = match moment {
            Moment::Age(seconds) => sheet.frame_after(sheet.all_frames(), seconds),
            Moment::Frame(frame) => frame % frames.element_product(),
            Moment::Share(share) => {
                ((share * sheet.all_frames().frames.0 as f32) as u32).min(sheet.all_frames().frames.0 - 1)
            }
        };
        let fit = match fit {
            Fit::Stretch(size) => Fit::Stretch(size * self.view.scale),
            Fit::Within(size) => Fit::Within(size * self.view.scale),
            Fit::Natural(scale) => Fit::Natural(scale * self.view.scale),
        };
        self.places.push(self.view.to_pixel(centre));
        self.items.push(Item::Sprite(SpriteItem {
            file: file.clone(),
            frames,
            frame,
            caps: sheet.caps.0,
            places: self.places.len() - 1..self.places.len(),
            fit,
            style,
        }));
    }
}
