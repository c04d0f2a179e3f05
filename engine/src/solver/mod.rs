//! Looks for a win in a level of any genre, with no hints, by trying input on copies of its world.
//!
//! As in Go-Explore, it keeps the states that it has reached and returns to them to explore further. As in iterated
//! width, a state is kept only if some fact about it is new. The level's own `win` says which states are nearest.

mod archive;
mod explorer;
mod facts;
mod moves;
mod turns;

use std::sync::{
    Arc, Mutex, PoisonError,
    atomic::{AtomicBool, Ordering},
};

use glam::Vec2;

use self::{explorer::Explorer, moves::Move};
use crate::{Content, Inputs, Outcome, Recorder, Replay, Run, Setup, World, limits};

/// How a search is getting on.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct SolveProgress {
    /// The ticks that it has simulated.
    pub ticks: u64,
    /// The states that it has kept.
    pub states: u64,
    /// How much of the way from the start to the level's `win` its best state has come, from 0 to 1. If that condition
    /// is a plain yes or no, this stays 0.
    pub share_done: f64,
}

/// What a search has found. That it found no win does not show that there is none.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct SolveReport {
    /// The win or, without one, the play that got furthest. It has been played afresh from the level's start.
    pub replay: Replay,
    /// Where that took what the player steers.
    pub route: Vec<Vec2>,
    /// The work done.
    pub progress: SolveProgress,
    end: Run,
}

impl SolveReport {
    /// Whether it is a win.
    pub fn is_solved(&self) -> bool {
        self.world().outcome() == Some(Outcome::Won)
    }

    /// The world at the end of its best play.
    pub fn world(&self) -> &World {
        self.end.world()
    }

    /// The input of that play, and the run that it leads to.
    #[doc(hidden)]
    pub fn play(&self) -> (impl Iterator<Item = Inputs>, &Run) {
        (self.replay.inputs(), &self.end)
    }
}

/// Searches the first level of a setup, on all the cores of the current `rayon` pool and within
/// [`limits::SEARCH_BYTES`], until it has a win or `goes_on` says no. That is asked often, and from each thread.
pub fn solve(content: &Arc<Content>, setup: &Setup, goes_on: impl Fn(SolveProgress) -> bool + Sync) -> SolveReport {
    let setup = setup.clone().only(setup.levels[0]);
    let start = Run::new(content.clone(), setup.clone()).world().clone().forgetful();
    let shared = Shared {
        findings: Mutex::default(),
        is_over: AtomicBool::new(false),
        goes_on: &goes_on,
        shortfall: start.shortfall(),
    };
    let explore = |worker, workers| Explorer::search(&start, &shared, worker, limits::SEARCH_BYTES / workers);
    #[cfg(feature = "parallel")]
    rayon::broadcast(|thread| explore(thread.index(), thread.num_threads()));
    #[cfg(not(feature = "parallel"))]
    explore(0, 1);
    let Findings { progress, best } = shared.findings.into_inner().unwrap_or_else(PoisonError::into_inner);
    play_out(Recorder::new(content.clone(), setup), &best.map_or(Vec::new(), |(_, moves)| moves), progress)
}

fn play_out(mut recorder: Recorder, moves: &[Move], progress: SolveProgress) -> SolveReport {
    const TICKS_BETWEEN_POINTS: u64 = 4;
    let mut route = Vec::new();
    for inputs in moves.iter().flat_map(Move::inputs) {
        if recorder.run().world().outcome().is_some() {
            break;
        }
        let player = recorder.run().world().controlled_entities().next();
        route.extend(
            player
                .filter(|_| recorder.run().steps().is_multiple_of(TICKS_BETWEEN_POINTS))
                .map(|player| player.position()),
        );
        recorder.step_all(inputs);
    }
    route.extend(recorder.run().world().controlled_entities().next().map(|player| player.position()));
    route.dedup();
    SolveReport { replay: recorder.replay(), route, progress, end: recorder.run().clone() }
}

/// What the threads have in common. Each searches by itself, in its own way.
struct Shared<'s> {
    findings: Mutex<Findings>,
    is_over: AtomicBool,
    goes_on: &'s (dyn Fn(SolveProgress) -> bool + Sync),
    /// At the start.
    shortfall: f64,
}

#[derive(Default)]
struct Findings {
    progress: SolveProgress,
    best: Option<(Merit, Vec<Move>)>,
}

/// The greater is the better.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
struct Merit {
    is_won: bool,
    minus_shortfall: f64,
    /// Of the player, from the start.
    distance: f32,
}

impl Shared<'_> {
    /// Takes in the work done since the last time, and says whether to go on.
    fn report(&self, ticks: u64, states: u64) -> bool {
        let mut findings = self.findings.lock().unwrap_or_else(PoisonError::into_inner);
        findings.progress.ticks += ticks;
        findings.progress.states += states;
        let progress = findings.progress;
        drop(findings);
        !self.is_over.fetch_or(!(self.goes_on)(progress), Ordering::Relaxed)
    }

    fn offer(&self, merit: Merit, moves: impl FnOnce() -> Vec<Move>) {
        let mut findings = self.findings.lock().unwrap_or_else(PoisonError::into_inner);
        if findings.best.as_ref().is_none_or(|(best, _)| merit > *best) {
            findings.best = Some((merit, moves()));
            findings.progress.share_done = if merit.is_won {
                1.0
            } else {
                (1.0 + merit.minus_shortfall / self.shortfall.max(1.0)).clamp(0.0, 1.0)
            };
        }
        self.is_over.fetch_or(merit.is_won, Ordering::Relaxed);
    }
}
