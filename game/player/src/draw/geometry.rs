//! Rectangles, and the mapping from a field to pixels.

use glam::Vec2;
use mortar_engine::{World, defs::Mode};

/// An upright rectangle.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Rect {
    /// The top left corner.
    pub min: Vec2,
    /// The bottom right corner.
    pub max: Vec2,
}

impl Rect {
    /// From its top left corner and its size.
    pub fn at(min: Vec2, size: Vec2) -> Self {
        Self { min, max: min + size }
    }

    /// From its middle and its size.
    pub fn around(centre: Vec2, size: Vec2) -> Self {
        Self::at(centre - size / 2.0, size)
    }

    pub(crate) fn new(x: f32, y: f32, width: f32, height: f32) -> Self {
        Self::at(Vec2::new(x, y), Vec2::new(width, height))
    }

    /// A mode's view together with its margins.
    pub fn of_view(mode: &Mode) -> Self {
        let margins = mode.margins;
        Self {
            min: -Vec2::new(margins.left.0, margins.top.0),
            max: mode.field.0 + Vec2::new(margins.right.0, margins.bottom.0),
        }
    }

    /// Its width and height.
    pub fn size(self) -> Vec2 {
        self.max - self.min
    }

    /// Its middle.
    pub fn centre(self) -> Vec2 {
        self.min.midpoint(self.max)
    }

    /// Whether a point lies in it.
    pub fn contains(self, point: Vec2) -> bool {
        point.cmpge(self.min).all() && point.cmplt(self.max).all()
    }

    pub(crate) fn overlaps(self, other: Self) -> bool {
        self.min.cmplt(other.max).all() && other.min.cmplt(self.max).all()
    }

    pub(crate) fn grown(self, by: f32) -> Self {
        Self { min: self.min - by, max: self.max + by }
    }

    /// A part of it, placed from its top left corner.
    pub(crate) fn part(self, x: f32, y: f32, width: f32, height: f32) -> Self {
        Self::new(self.min.x + x, self.min.y + y, width, height)
    }
}

/// What a picture is shown on.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Display {
    /// In pixels.
    pub size: Vec2,
    /// The pixels to a point, which is about as large on every screen.
    pub density: f32,
    /// How many times its usual size the player wants text.
    pub text_size: f32,
}

impl Display {
    /// As a phone is held.
    pub fn is_tall(self) -> bool {
        self.size.y > 1.1 * self.size.x
    }
}

/// Where some coordinates lie among the pixels of a picture.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Viewport {
    /// The pixel of the point (0, 0).
    pub origin: Vec2,
    /// Pixels to a unit.
    pub scale: f32,
}

impl Viewport {
    pub(crate) const PIXELS: Self = Self { origin: Vec2::ZERO, scale: 1.0 };

    /// Shows all of a rectangle as large as it fits, in the middle.
    pub fn fitting(shown: Rect, pixels: Vec2) -> Self {
        let scale = (pixels.max(Vec2::ONE) / shown.size()).min_element();
        Self { origin: (pixels / 2.0 - shown.centre() * scale).round(), scale }
    }

    /// Given where a world's view lies, where its field does, a share of the way from the last tick to this one.
    #[must_use]
    pub fn through_camera(self, world: &World, share: f32) -> Self {
        self.through(world, share, Vec2::ONE)
    }

    /// The same for what moves by a share of what the camera does. It moves by whole pixels, so that nothing shimmers.
    pub(crate) fn through(self, world: &World, share: f32, parallax: Vec2) -> Self {
        let view = world.view(share);
        let scale = self.scale * (world.mode().field.0.x / view.size.x);
        Self { origin: self.origin - (view.corner * parallax * scale).round(), scale }
    }

    /// The pixel of a point.
    pub fn to_pixel(self, point: Vec2) -> Vec2 {
        self.origin + point * self.scale
    }

    /// The point at a pixel.
    pub fn to_point(self, pixel: Vec2) -> Vec2 {
        (pixel - self.origin) / self.scale
    }

    pub(crate) fn to_pixels(self, rect: Rect) -> Rect {
        Rect { min: self.to_pixel(rect.min), max: self.to_pixel(rect.max) }
    }
}
