//! What the preview keeps from frame to frame.

mod script;
mod stage;

use std::sync::Arc;

use egui::TextureHandle;
use glam::{UVec2, Vec2};
use mortar_engine::{Definition, PackFile};
use mortar_player::Waveform;

pub use self::stage::Stage;

#[derive(Default)]
pub struct Preview {
    pub stage: Stage,
    pub sheet: Option<SpriteSheet>,
    pub sound: Audition,
}

pub struct SpriteSheet {
    pub file: Arc<PackFile>,
    pub frames: UVec2,
    pub texture: TextureHandle,
    /// The picture's own.
    pub size: Vec2,
}

#[derive(Default)]
pub struct Audition {
    pub shown: Option<(Arc<Definition>, Waveform)>,
    /// Whether it has been edited since it was last heard.
    pub is_unheard: bool,
}
