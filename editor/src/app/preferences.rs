//! What the editor remembers between one start and the next.

use std::path::{Path, PathBuf};

use mortar_game::Home;
use mortar_player::Stored;
use serde::{Deserialize, Serialize};

use super::layouts::StoredLayouts;
use crate::tools::Stamp;

const FORMAT: u32 = 2;
const MOST_RECENT: usize = 8;

/// The names of its fields, and of those within them, are a stored format.
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct Preferences {
    /// The newest first.
    pub recent: Vec<PathBuf>,
    pub stamps: Vec<Stamp>,
    pub layouts: StoredLayouts,
}

impl Preferences {
    pub fn open(home: &Home) -> Stored<Self> {
        Stored::open(std::sync::Arc::new(mortar_game::desktop::Disk), home.config().join("editor.ron"), FORMAT)
    }

    /// Those that are still there.
    pub fn recent_packs(&self) -> impl Iterator<Item = &PathBuf> {
        self.recent.iter().filter(|pack| pack.is_dir())
    }

    pub fn note_recent(&mut self, pack: &Path) {
        self.recent.retain(|other| other != pack);
        // RON can only hold a path that is text.
        self.recent.splice(..0, pack.to_str().map(PathBuf::from));
        self.recent.truncate(MOST_RECENT);
    }
}
