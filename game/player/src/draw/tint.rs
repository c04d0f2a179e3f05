//! Colours.

use glam::Vec4;
use mortar_engine::defs::Color;

/// An sRGB colour with straight alpha.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Tint(pub Vec4);

impl Tint {
    pub const WHITE: Self = Self(Vec4::ONE);

    pub const fn rgb(hex: u32) -> Self {
        let [_, red, green, blue] = hex.to_be_bytes();
        Self(Vec4::new(red as f32 / 255.0, green as f32 / 255.0, blue as f32 / 255.0, 1.0))
    }

    pub fn or(color: Option<Color>, otherwise: Self) -> Self {
        color.map_or(otherwise, Self::from)
    }

    pub fn faded(self, opacity: f32) -> Self {
        Self(self.0.with_w(self.0.w * opacity.clamp(0.0, 1.0)))
    }

    /// Darker if it is dark, and lighter if it is light.
    pub(super) fn contrasted(self) -> Self {
        Self(((self.0 - 0.3) * 1.8 + 0.3).clamp(Vec4::ZERO, Vec4::ONE).with_w(self.0.w))
    }

    pub(super) fn premultiplied(self) -> Vec4 {
        (self.0 * self.0.w).with_w(self.0.w)
    }

    /// Premultiplied, to be added to what is beneath.
    pub(super) fn light(self) -> Vec4 {
        self.premultiplied().with_w(0.0)
    }
}

impl From<Color> for Tint {
    fn from(color: Color) -> Self {
        Self(Vec4::from(color.0.map(f32::from)) / 255.0)
    }
}
