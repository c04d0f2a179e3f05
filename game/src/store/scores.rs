//! High scores.

use std::{collections::BTreeSet, hash::Hasher};

use mortar_engine::{Content, Setup};
use serde::{Deserialize, Serialize};

pub(super) const FORMAT: u32 = 1;

#[derive(Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Scores {
    best: Vec<Best>,
}

#[derive(Debug, Serialize, Deserialize)]
struct Best {
    board: Board,
    score: f64,
}

/// What runs must share for their scores to be compared.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Board {
    /// The id of a campaign, or those of the levels.
    played: Vec<String>,
    difficulty: String,
    /// Each patch in force, as its pack and a fingerprint of what it says.
    patches: BTreeSet<String>,
}

impl Board {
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

    pub fn record(&mut self, board: Board, score: f64) {
        match self.best.iter_mut().find(|best| best.board == board) {
            Some(best) => best.score = best.score.max(score),
            None => self.best.push(Best { board, score }),
        }
    }
}
