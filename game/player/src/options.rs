//! What a program decides about its game, and what its platform offers.

use std::path::PathBuf;

use mortar_engine::{
    Content, Pack, Tracing,
    defs::{Def, Id, Sprite},
};
use smart_default::SmartDefault;

use crate::{Picture, Spawn};

/// What a game is called, and how it behaves. The defaults are Mortar's own.
#[derive(Clone, Debug, SmartDefault)]
#[non_exhaustive]
pub struct Options {
    /// What the window is called. The title screen shows it too, unless [`menu_pack`](Self::menu_pack) has a logo.
    #[default("Mortar".to_owned())]
    pub name: String,
    /// What a Linux desktop knows the window by: the name of its desktop entry, without `.desktop`.
    #[default("mortar".to_owned())]
    pub app_id: String,
    /// The id of the pack that dresses the menus, with whichever of these it has:
    ///
    /// | Definition | Is |
    /// |---|---|
    /// | the sprites `logo` and `title` | the heading and the backdrop of the title screen |
    /// | the sprite `window_icon` | the window's icon, in the place of Mortar's |
    /// | the sounds `menu`, `menu_move` and `menu_choose` | the music, and the clicks of the buttons |
    ///
    /// Without those sprites, a game of one campaign has that campaign's logo, and the backdrop of its first level.
    #[default("base".to_owned())]
    pub menu_pack: String,
    /// The ids of packs whose campaigns and levels the title screen does not offer, such as those of a library.
    pub hidden_packs: Vec<String>,
    /// Packs for this start only. Each takes the place of any other with its id, even one that is switched off.
    pub extra_packs: Vec<Pack>,
    /// The seed of every run. Without one, each run gets its own.
    pub seed: Option<u64>,
    /// How many play, in a game that allows it, until the players say otherwise.
    pub players: usize,
    /// Whether packs are reloaded when their files change.
    pub watch: bool,
    /// Where the replay of the latest run is written.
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
