//! An exported game: a player, with `game.json` and a folder of zipped packs beside it.

use mortar_engine::Pack;
use serde::{Deserialize, Serialize};

use crate::Options;

/// What `game.json` says.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Bundle {
    /// The version of Mortar that exported it, which also tells it from any other file of its name.
    pub mortar_version: String,
    /// What its player's folders, or its database in a browser, are called.
    pub id: String,
    /// Its first author. A host serves many games from one origin, and two of them may have one id.
    pub author: String,
    /// What its window is called.
    pub name: String,
    /// The id of the pack that it is. That dresses the menus, and the others' campaigns are not offered. Without one,
    /// it is Mortar's own game.
    pub main_pack: Option<String>,
    /// The ids of its packs.
    pub packs: Vec<String>,
    /// How much a browser has to fetch, for its progress bar.
    pub download_bytes: u64,
}

impl Bundle {
    /// The name of its file.
    pub const FILE: &str = "game.json";

    /// Where one of its packs is, from the folder of its file.
    pub fn path_of(pack: &str) -> String {
        format!("packs/{pack}.zip")
    }

    /// Reads one of its packs. The assets were checked when it was exported, so they are not decoded at each start.
    pub fn open_pack(id: &str, zip: &[u8]) -> Pack {
        Pack::from_zip_lazily(&Self::path_of(id), zip.to_vec(), true)
    }

    /// The options that it is played with.
    pub fn options(&self) -> Options {
        let usual = Options { name: self.name.clone(), app_id: self.id.clone(), ..Options::default() };
        let Some(main) = self.main_pack.clone() else { return usual };
        let hidden_packs = self.packs.iter().filter(|pack| **pack != main).cloned().collect();
        Options { menu_pack: main, hidden_packs, ..usual }
    }
}
