//! What a program decides about its game.

use std::path::PathBuf;

use mortar_engine::Pack;
use smart_default::SmartDefault;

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
    #[default(1)]
    pub players: usize,
    /// Whether packs are reloaded when their files change.
    pub watch: bool,
    /// Where the replay of the latest run is written.
    pub record: Option<PathBuf>,
}

impl Options {
    /// The player has a type of its own, since only this one is promised to stay.
    pub(crate) fn for_player(self) -> mortar_player::Options {
        let Self { name, app_id, menu_pack, hidden_packs, extra_packs, seed, players, watch, record } = self;
        mortar_player::Options {
            name,
            app_id,
            menu_pack,
            hidden_packs,
            extra_packs,
            seed,
            players,
            watch,
            record,
            trace: None,
        }
    }
}
