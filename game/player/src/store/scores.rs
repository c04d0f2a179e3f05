//! High scores.

use serde::{Deserialize, Serialize};

use super::Board;

pub(super) const FORMAT: u32 = 2;

const PLACES: usize = 10;
/// Of daily games, whose earlier days are shown only to a saved game.
const DAYS_KEPT: usize = 100;

#[derive(Debug, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Scores {
    /// The one that was added to last comes last.
    tables: Vec<Table>,
    pub last_run: Option<Kept>,
    /// What new scores are signed with.
    pub player_name: String,
}

#[derive(Debug, Default, Serialize, Deserialize)]
#[serde(default)]
struct Table {
    board: Board,
    /// The best first.
    scores: Vec<Score>,
    best_run: Option<Kept>,
}

#[derive(Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Score {
    pub name: String,
    pub points: f64,
    /// How far it got, counted from 1.
    pub level_number: usize,
    pub seed: u64,
    /// A run that is continued takes the place of its own earlier score.
    pub run: u64,
}

/// A run whose replay is kept.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Kept {
    /// In the folder of replays.
    pub file: String,
    pub title: String,
    pub difficulty: String,
    pub points: Option<f64>,
    pub ticks: u64,
}

impl Default for Scores {
    fn default() -> Self {
        Self { tables: Vec::new(), last_run: None, player_name: "Player".to_owned() }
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
        let mut table = known.unwrap_or_else(|| Table { board: board.clone(), ..Table::default() });
        match table.scores.iter_mut().find(|earlier| earlier.run == score.run) {
            Some(earlier) if earlier.points > score.points => {}
            Some(earlier) => (earlier.points, earlier.level_number) = (score.points, score.level_number),
            None => table.scores.push(score),
        }
        table.scores.sort_by(|a, b| b.points.total_cmp(&a.points));
        table.scores.truncate(PLACES);
        // The days of a daily game share one file.
        let is_replaced = |kept: &mut Kept| best_run.as_ref().is_some_and(|new| new.file == kept.file);
        self.tables.iter_mut().for_each(|other| drop(other.best_run.take_if(is_replaced)));
        table.best_run = best_run.or(table.best_run);
        self.tables.push(table);
        let is_daily = |table: &Table| table.board.day.is_some();
        let excess = self.tables.iter().filter(|table| is_daily(table)).count().saturating_sub(DAYS_KEPT);
        self.tables.extract_if(.., |table| is_daily(table)).take(excess).for_each(drop);
    }

    /// Puts a name to a run's score, and to those that follow.
    pub fn sign(&mut self, run: u64, name: &str) {
        let scores = self.tables.iter_mut().flat_map(|table| &mut table.scores);
        scores.filter(|score| score.run == run).for_each(|score| name.clone_into(&mut score.name));
        name.clone_into(&mut self.player_name);
    }
}

#[test]
fn only_the_latest_days_of_a_daily_game_are_kept() {
    let on = |day| {
        let mut board = Board::default();
        board.day = day;
        board
    };
    let mut scores = Scores::default();
    for day in [None].into_iter().chain((0..=DAYS_KEPT as u64).map(Some)) {
        scores.record(&on(day), Score::default(), None);
    }
    assert_eq!([None, Some(0), Some(1)].map(|day| scores.table(&on(day)).len()), [1, 0, 1]);
}
