//! High scores.

use std::{collections::BTreeSet, hash::Hasher};

use mortar_engine::{Content, Setup};
use serde::{Deserialize, Serialize};

pub(super) const FORMAT: u32 = 1;

#[derive(Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Scores {
    best: Vec<Best>,
    pub last: Option<Kept>,
}

#[derive(Debug, Serialize, Deserialize)]
struct Best {
    board: Board,
    score: f64,
    #[serde(default)]
    run: Option<Kept>,
}

/// A run whose replay is kept.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Kept {
    /// In the folder of replays.
    pub file: String,
    pub title: String,
    pub difficulty: String,
    pub score: Option<f64>,
    pub steps: u64,
}

/// What runs must share for their scores to be compared.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Board {
    /// The id of a campaign, or those of the levels.
    played: Vec<String>,
    pub difficulty: String,
    /// Each patch in force, as its pack and a fingerprint of what it says.
    patches: BTreeSet<String>,
}

impl Board {
    /// The name of the file for its best run.
    pub fn file_name(&self) -> String {
        let mut print = fnv::FnvHasher::default();
        self.played
            .iter()
            .chain([&self.difficulty])
            .chain(&self.patches)
            .for_each(|part| print.write(format!("{part}\n").as_bytes()));
        let stem: String =
            self.played[0].chars().take(40).map(|c| if c.is_ascii_alphanumeric() { c } else { '-' }).collect();
        format!("best-{stem}-{:016x}.replay", print.finish())
    }

    pub fn of(content: &Content, setup: &Setup) -> Self {
        let played = match setup.campaign.filter(|&id| content[id].levels == setup.levels) {
            Some(campaign) => vec![content.about(campaign).id.clone()],
            None => setup.levels.iter().map(|&level| content.about(level).id.clone()).collect(),
        };
        let difficulty = setup.campaign.and_then(|id| content[id].difficulties.get(setup.difficulty));
        let mut sources: Vec<_> = content.patches().map(|patch| patch.source()).collect();
        sources.sort_by_key(|source| &source.name);
        sources.dedup_by_key(|source| &source.name);
        let patches = sources.into_iter().map(|source| {
            // Taken from the parsed text, so that comments and layout make no difference.
            let mut print = fnv::FnvHasher::default();
            print.write(mortar_engine::text::parse(source).root.to_string().as_bytes());
            format!("{}#{:016x}", source.pack, print.finish())
        });
        Self {
            played,
            difficulty: difficulty.map(|chosen| chosen.name.clone()).unwrap_or_default(),
            patches: patches.collect(),
        }
    }
}

impl Scores {
    pub fn best(&self, board: &Board) -> Option<f64> {
        self.best.iter().find(|best| best.board == *board).map(|best| best.score)
    }

    /// The latest first.
    pub fn best_runs(&self) -> impl Iterator<Item = &Kept> {
        self.best.iter().rev().filter_map(|best| best.run.as_ref())
    }

    /// Puts a score in the place of the best.
    pub fn record(&mut self, board: Board, score: f64, run: Option<Kept>) {
        self.best.retain(|best| best.board != board);
        self.best.push(Best { board, score, run });
    }
}
