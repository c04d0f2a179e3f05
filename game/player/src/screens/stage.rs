//! The units that panels, messages and a replay's controls are laid out in.

use glam::Vec2;

use crate::draw::{Display, Rect, Viewport};

/// In a wide window the stage has this size, and is scaled to fit.
const WIDE: Vec2 = Vec2::new(800.0, 640.0);
/// In a tall one it fills the window and a unit is a point, unless that makes it smaller or wider than these.
const SMALLEST: Vec2 = Vec2::new(340.0, 560.0);
const WIDEST: f32 = 560.0;
/// The least height of what is touched, on a tall stage.
pub(super) const FINGER: f32 = 48.0;

#[derive(Clone, Copy)]
pub(super) struct Stage {
    pub size: Vec2,
    pub view: Viewport,
    pub is_tall: bool,
}

impl Stage {
    pub fn of(display: Display) -> Self {
        Self::at_least(0.0, display)
    }

    /// In a wide window, one that leaves room for this width.
    pub fn at_least(width: f32, display: Display) -> Self {
        if !display.is_tall() {
            let view = Viewport::fitting(Rect::around(WIDE / 2.0, WIDE.with_x(WIDE.x.max(width))), display.size);
            return Self { size: WIDE, view, is_tall: false };
        }
        let pixels = display.size.max(Vec2::ONE);
        let scale = display.density.max(pixels.x / WIDEST).min((pixels / SMALLEST).min_element());
        Self { size: pixels / scale, view: Viewport { origin: Vec2::ZERO, scale }, is_tall: true }
    }

    /// One on which all is larger, and so has less room.
    pub fn enlarged(self, factor: f32, display: Display) -> Self {
        let scale = self.view.scale * factor;
        Self { size: display.size.max(Vec2::ONE) / scale, view: Viewport { origin: Vec2::ZERO, scale }, ..self }
    }
}

impl Default for Stage {
    fn default() -> Self {
        Self { size: WIDE, view: Viewport::PIXELS, is_tall: false }
    }
}
