//! How far the player has come.

use std::collections::{BTreeMap, BTreeSet};

use mortar_engine::{
    Content,
    defs::{Campaign, Id, Level},
};
use serde::{Deserialize, Serialize};

use super::{Board, Records, Slot};

pub(super) const FORMAT: u32 = 2;

/// Levels go by their ids and medals by their names, so that it outlives changes to packs.
#[derive(Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Progress {
    reached: BTreeSet<String>,
    medals: BTreeMap<String, BTreeSet<String>>,
    /// The latest last.
    saves: Vec<SaveNote>,
    /// By the id of their pack.
    records: BTreeMap<String, Records>,
}

/// A level that was won.
#[derive(Debug)]
pub(crate) struct Win {
    pub level: String,
    pub medals: Vec<String>,
    /// The level that this opens.
    pub next: Option<String>,
}

/// What the menu says of a saved game, without opening it.
#[derive(Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct SaveNote {
    pub slot: Slot,
    pub title: String,
    pub level: String,
    pub level_name: String,
    /// Counted from 1.
    pub level_number: usize,
    pub points: Option<f64>,
    /// Which run it is, and among which high scores.
    pub run: u64,
    pub board: Board,
}

impl Progress {
    pub fn has_reached(&self, level: &str) -> bool {
        self.reached.contains(level)
    }

    pub fn has_medal(&self, level: &str, medal: &str) -> bool {
        self.medals.get(level).is_some_and(|medals| medals.contains(medal))
    }

    /// How many of the medals of a campaign's levels have been earned.
    pub fn medals_in(&self, content: &Content, campaign: &Campaign) -> usize {
        let earned = |&level: &Id<Level>| {
            let medals = content[content[level].mode].medals.iter();
            medals.filter(|medal| self.has_medal(&content.about(level).id, &medal.name)).count()
        };
        campaign.levels.iter().map(earned).sum()
    }

    pub fn records(&self, pack: &str) -> &Records {
        static NONE: Records = Records::NONE;
        self.records.get(pack).unwrap_or(&NONE)
    }

    pub fn records_mut(&mut self, pack: &str) -> &mut Records {
        self.records.entry(pack.to_owned()).or_default()
    }

    pub fn note(&mut self, Win { level, medals, next }: Win) {
        self.reached.extend(next);
        if !medals.is_empty() {
            self.medals.entry(level).or_default().extend(medals);
        }
    }

    pub fn save_note(&self, slot: &Slot) -> Option<&SaveNote> {
        self.saves.iter().find(|note| note.slot == *slot)
    }

    pub fn latest_save(&self) -> Option<&SaveNote> {
        self.saves.last()
    }

    pub fn note_save(&mut self, slot: &Slot, note: Option<SaveNote>) {
        self.saves.retain(|note| note.slot != *slot);
        self.saves.extend(note);
    }
}
