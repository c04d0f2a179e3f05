//! What a program decides about its game, and what its platform offers.

use std::path::PathBuf;

use mortar_engine::{
    Content, Pack, Tracing,
    defs::{Def, Id, Sprite},
};
use smart_default::SmartDefault;

use crate::{Picture, Spawn};

/// What a game is called, and how it behaves. `mortar_game::Options` describes the fields.
#[derive(Clone, Debug, SmartDefault)]
#[expect(missing_docs)]
pub struct Options {
    #[default("Mortar".to_owned())]
    pub name: String,
    #[default("mortar".to_owned())]
    pub app_id: String,
    #[default("base".to_owned())]
    pub menu_pack: String,
    pub hidden_packs: Vec<String>,
    pub extra_packs: Vec<Pack>,
    pub seed: Option<u64>,
    #[default(1)]
    pub players: usize,
    pub watch: bool,
    pub record: Option<PathBuf>,
    /// Has the rules traced.
    pub trace: Option<TraceLog>,
}

impl Options {
    /// The window's icon, if the pack that dresses the menus has one.
    pub fn icon(&self, content: &Content) -> Option<Picture> {
        Picture::decode(content.about(self.menu_asset::<Sprite>(content, "window_icon")?).asset.as_ref()?).ok()
    }

    /// A definition of the pack that dresses the menus.
    pub(crate) fn menu_asset<T: Def>(&self, content: &Content, name: &str) -> Option<Id<T>> {
        content.find(&format!("{}:{name}", self.menu_pack))
    }
}

/// Where a game says what its rules do.
#[derive(Clone, Debug)]
pub struct TraceLog {
    /// Which rules.
    pub tracing: Tracing,
    /// Takes each line.
    pub write: fn(&str),
}

/// What the shell around a [`Player`](crate::Player) has to offer.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Platform {
    /// Whether it can tell how the device is tilted.
    pub has_tilt: bool,
    /// Whether files can be dropped on its window.
    pub takes_drops: bool,
    /// Whether it answers [`Request::PickFile`](crate::Request::PickFile).
    pub picks_files: bool,
    /// A page cannot quit and has no folders to show, so it offers downloads, and installs packs in the storage.
    pub is_browser: bool,
    /// Runs work on another thread. Without one, a game is saved within the frame.
    pub thread: Option<Spawn>,
    /// Different at each start. The seeds of runs are drawn from it.
    pub entropy: u64,
}
