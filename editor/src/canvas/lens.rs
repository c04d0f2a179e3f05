//! Where the field is on the screen: panning and zooming.

use egui::{Painter, Pos2, Rect, Response, Stroke, StrokeKind, Ui, vec2};
use glam::Vec2;
use mortar_engine::Entity;
use mortar_player::Viewport;

use crate::{
    level::{Cell, LevelView},
    widgets::style,
};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Camera {
    /// The place in the field at the middle of the canvas.
    pub centre: Vec2,
    /// Points on the screen to a px of the field.
    pub zoom: f32,
}

/// A camera on a canvas.
#[derive(Clone, Copy, Debug)]
pub struct Lens {
    pub rect: Rect,
    pub camera: Camera,
    /// Pixels to a point.
    pub density: f32,
}

impl Lens {
    /// One through which a part of the field fills a rectangle.
    pub fn fitting(ui: &Ui, shown: mortar_player::Rect, rect: Rect) -> Self {
        let zoom = (Vec2::new(rect.width(), rect.height()) / shown.size()).min_element();
        Self { rect, camera: Camera { centre: shown.centre(), zoom }, density: ui.pixels_per_point() }
    }

    /// In the pixels of the canvas alone, which is what the game's renderer draws on.
    pub fn viewport(&self) -> Viewport {
        let scale = self.camera.zoom * self.density;
        let middle = Vec2::new(self.rect.width(), self.rect.height()) / 2.0 * self.density;
        Viewport { origin: (middle - self.camera.centre * scale).round(), scale }
    }

    /// In the pixels of the whole window, which is where devices report from.
    pub fn window_viewport(&self) -> Viewport {
        let view = self.viewport();
        Viewport { origin: view.origin + Vec2::new(self.rect.min.x, self.rect.min.y) * self.density, ..view }
    }

    pub fn to_screen(self, place: Vec2) -> Pos2 {
        (self.window_viewport().to_pixel(place) / self.density).to_array().into()
    }

    pub fn to_field(self, position: Pos2) -> Vec2 {
        self.window_viewport().to_point(Vec2::new(position.x, position.y) * self.density)
    }

    pub fn rect_around(&self, centre: Vec2, size: Vec2) -> Rect {
        Rect::from_center_size(self.to_screen(centre), vec2(size.x, size.y) * self.camera.zoom)
    }

    /// Draws an entity's collision shape.
    pub fn outline(&self, painter: &Painter, entity: Entity) {
        let (rect, rounding) =
            (self.rect_around(entity.position(), entity.size()), entity.rounding() * self.camera.zoom);
        painter.rect_stroke(rect, rounding, Stroke::new(1.0, style::PATH), StrokeKind::Inside);
    }

    /// The first and last cell of the grid that can show.
    pub fn cells_in_sight(&self, level: &LevelView) -> [Cell; 2] {
        let [min, max] = [self.rect.min, self.rect.max].map(|corner| level.cell_at(self.to_field(corner)));
        [min.saturating_sub(Cell::ONE).max(Cell::ZERO), max.saturating_add(Cell::ONE).min(level.sheet.size - 1)]
    }

    /// Pans and zooms as the pointer asks, and says whether it did.
    pub fn follow_pointer(&mut self, ui: &Ui, response: &Response, panning: bool) -> bool {
        let before = self.camera;
        let mut shift = if panning { response.drag_delta() } else { egui::Vec2::ZERO };
        if let Some(position) = response.hover_pos() {
            let (factor, scrolled) = ui.input(|input| (input.zoom_delta(), input.smooth_scroll_delta));
            let from_middle = position - self.rect.center();
            let from_middle = Vec2::new(from_middle.x, from_middle.y);
            shift += scrolled;
            if factor != 1.0 {
                // What is under the pointer stays there.
                let zoom = (before.zoom * factor).clamp(0.005, 8.0);
                self.camera = Camera { centre: before.centre + from_middle / before.zoom - from_middle / zoom, zoom };
            }
        }
        self.camera.centre -= Vec2::new(shift.x, shift.y) / self.camera.zoom;
        self.camera != before
    }
}
