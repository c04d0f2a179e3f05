//! What the preview keeps from frame to frame.

mod script;
mod stage;

use std::sync::Arc;

use egui::TextureHandle;
use glam::{UVec2, Vec2};
use mortar_engine::{Content, Definition, PackFile, Run, Setup, defs::Level, text::quote};
use mortar_player::Waveform;

pub use self::stage::Stage;
use super::scratch::Scratch;

#[derive(Default)]
pub struct Preview {
    pub stage: Stage,
    pub sheet: Option<SpriteSheet>,
    pub sound: SoundPreview,
    pub screen: Screen,
}

/// A mode as it starts, for its Screen page.
#[derive(Default)]
pub struct Screen {
    scratch: Scratch,
    /// With the content and the id of the mode that it is of.
    known: Option<(Arc<Content>, String, Option<Run>)>,
}

impl Screen {
    /// In one of its levels or, if it has none, in an empty one.
    pub fn run(&mut self, content: &Arc<Content>, mode: &str, level: Option<&Definition>) -> Option<&Run> {
        self.known.take_if(|(known, id, _)| !Arc::ptr_eq(known, content) || id != mode);
        let (.., run) = self.known.get_or_insert_with(|| {
            let own = level.and_then(|level| content.find::<Level>(&level.id));
            let empty = || self.scratch.level(content, &format!("like: {}", quote(mode)), "");
            let stage = own.map(|level| (content.clone(), level)).or_else(empty);
            let run = stage.map(|(content, level)| Run::new(content.clone(), Setup::level(&content, level)));
            (content.clone(), mode.to_owned(), run)
        });
        run.as_ref()
    }
}

pub struct SpriteSheet {
    pub file: Arc<PackFile>,
    pub frames: UVec2,
    pub texture: TextureHandle,
    /// The picture's own.
    pub size: Vec2,
}

#[derive(Default)]
pub struct SoundPreview {
    pub shown: Option<(Arc<Definition>, Waveform)>,
    /// Whether it has been edited since it was last heard.
    pub is_unheard: bool,
}
