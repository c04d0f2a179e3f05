//! What the game and its window tell each other.

use glam::{UVec2, Vec2};
use mortar_engine::text::printable;

use super::Player;

impl Player {
    /// Sets the size of the picture in pixels.
    pub fn resize(&mut self, size: Vec2) {
        self.changed |= std::mem::replace(&mut self.display.size, size) != size;
    }

    /// Sets how many pixels make a point, or a pixel of CSS.
    pub fn set_density(&mut self, density: f32) {
        self.changed |= std::mem::replace(&mut self.display.density, density) != density;
    }

    /// What the window is to be called.
    pub fn title(&self) -> String {
        let name = &self.options.name;
        self.play_screen().map_or(name.clone(), |play| format!("{} – {name}", printable(&play.title())))
    }

    /// Whether the player steers by tilting.
    pub fn wants_tilt(&self) -> bool {
        self.settings.tilt && self.platform.has_tilt
    }

    /// Whether the mouse steers without a button held, and so should be kept in the window.
    pub fn confines_pointer(&self) -> bool {
        self.play_screen()
            .is_some_and(|play| play.is_steered() && self.seats.all().mouse_steers_freely(play.run().world().mode()))
    }

    /// Whether the player has chosen the full screen.
    pub fn wants_full_screen(&self) -> bool {
        self.settings.full_screen
    }

    /// The size in points that the player last gave the window, if any.
    pub fn window_size(&self) -> Option<Vec2> {
        self.settings.window_size.map(|size| UVec2::from(size).as_vec2())
    }

    /// Keeps that for the next start.
    pub fn set_window_size(&mut self, size: Vec2) {
        self.change_settings(|settings| settings.window_size = Some(size.round().as_uvec2().into()));
    }

    /// Changes the choice of the full screen, as for a platform that has left it by itself.
    pub fn set_full_screen(&mut self, full_screen: bool) {
        if self.settings.full_screen != full_screen {
            self.change_settings(|settings| settings.full_screen = full_screen);
            self.changed = true;
        }
    }
}
