//! High scores.

use std::{collections::BTreeSet, hash::Hasher};

use mortar_engine::{Content, Setup};
use serde::{Deserialize, Serialize};

pub(super) const FORMAT: u32 = 1;

const PLACES: usize = 10;

#[derive(Debug, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Scores {
    /// The one that was added to last comes last.
    tables: Vec<Table>,
    pub last: Option<Kept>,
    /// What new scores are signed with.
    pub name: String,
}

#[derive(Debug, Serialize, Deserialize)]
struct Table {
    board: Board,
    /// The best first.
    scores: Vec<Score>,
    best_run: Option<Kept>,
}

#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct Score {
    pub name: String,
    pub points: f64,
    /// The number of the level that it got to.
    pub level: usize,
    pub seed: u64,
    /// A run that is continued takes the place of its own earlier score.
    pub run: u64,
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
    /// Whether any of it was played at less than full speed.
    pub slowed: bool,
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
        print.write_u8(self.slowed.into());
        let stem: String =
            self.played[0].chars().take(40).map(|c| if c.is_ascii_alphanumeric() { c } else { '-' }).collect();
        format!("best-{stem}-{:016x}.replay", print.finish())
    }

    /// For a run that has been played on both.
    pub fn take_in(&mut self, other: &Self) {
        self.patches.extend(other.patches.iter().cloned());
        self.slowed |= other.slowed;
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
            slowed: false,
        }
    }
}

impl Default for Scores {
    fn default() -> Self {
        Self { tables: Vec::new(), last: None, name: "Player".to_owned() }
    }
}

impl Scores {
    pub fn table(&self, board: &Board) -> &[Score] {
        self.tables.iter().find(|table| table.board == *board).map_or(&[], |table| &table.scores)
    }

    pub fn best(&self, board: &Board) -> Option<f64> {
        self.table(board).first().map(|score| score.points)
    }

    /// The latest first.
    pub fn best_runs(&self) -> impl Iterator<Item = &Kept> {
        self.tables.iter().rev().filter_map(|table| table.best_run.as_ref())
    }

    /// `best_run` is its replay, if it is the best.
    pub fn record(&mut self, board: &Board, score: Score, best_run: Option<Kept>) {
        let known = self.tables.iter().position(|table| table.board == *board).map(|place| self.tables.remove(place));
        let mut table = known.unwrap_or_else(|| Table { board: board.clone(), scores: Vec::new(), best_run: None });
        match table.scores.iter_mut().find(|earlier| earlier.run == score.run) {
            Some(earlier) if earlier.points > score.points => {}
            Some(earlier) => (earlier.points, earlier.level) = (score.points, score.level),
            None => table.scores.push(score),
        }
        table.scores.sort_by(|a, b| b.points.total_cmp(&a.points));
        table.scores.truncate(PLACES);
        table.best_run = best_run.or(table.best_run);
        self.tables.push(table);
    }

    /// Puts a name to a run's score, and to those that follow.
    pub fn sign(&mut self, run: u64, name: &str) {
        let scores = self.tables.iter_mut().flat_map(|table| &mut table.scores);
        scores.filter(|score| score.run == run).for_each(|score| name.clone_into(&mut score.name));
        name.clone_into(&mut self.name);
    }
}
