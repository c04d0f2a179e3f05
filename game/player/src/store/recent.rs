//! What the menu puts in plain sight.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::Slot;

pub(super) const FORMAT: u32 = 1;

#[derive(Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Recent {
    pub last_played: Option<Slot>,
    /// The ids of the installed packs that the menu has seen.
    pub installed: BTreeSet<String>,
    /// Those of them that have not been played, the latest last.
    pub unplayed: Vec<String>,
}

impl Recent {
    pub fn note_installed(&mut self, installed: BTreeSet<String>) {
        self.unplayed.retain(|pack| installed.contains(pack));
        self.unplayed.extend(installed.difference(&self.installed).cloned());
        self.installed = installed;
    }

    pub fn note_played(&mut self, game: Slot) {
        self.unplayed.retain(|pack| pack != game.pack());
        self.last_played = Some(game);
    }
}
