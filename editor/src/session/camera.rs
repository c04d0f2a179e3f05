//! Where the field is on the screen.

use egui::{Pos2, Rect, vec2};
use glam::Vec2;
use mortar_engine::World;
use mortar_player::Viewport;

use crate::level::{Cell, Grid};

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

    /// Given one on a world's view, the one on its field.
    pub fn through_camera(self, world: &World, share: f32) -> Self {
        let view = world.view(share);
        let reach = view.size.x / world.mode().field.0.x;
        Self {
            camera: Camera { centre: view.corner + self.camera.centre * reach, zoom: self.camera.zoom / reach },
            ..self
        }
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

    /// The first and last cell of the grid that can show.
    pub fn cells_in_sight(&self, grid: Grid) -> [Cell; 2] {
        let [min, max] = [self.rect.min, self.rect.max].map(|corner| grid.cell_at(self.to_field(corner)));
        [min.saturating_sub(Cell::ONE).max(Cell::ZERO), max.saturating_add(Cell::ONE).min(grid.size - 1)]
    }
}
