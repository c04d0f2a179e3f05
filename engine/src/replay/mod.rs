//! Recorded runs.

mod bookmark;
mod checks;
mod excerpt;
mod file;
mod playback;
mod recorder;
mod resume;
mod tape;
mod timeline;

use std::sync::Arc;

use self::{
    bookmark::Bookmark,
    checks::{Checks, hash_of},
    tape::Tape,
};
pub use self::{
    file::{REPLAY_FORMAT, ReplayError},
    playback::Playback,
    recorder::Recorder,
    resume::ResumeError,
    timeline::Timeline,
};
use crate::{Content, Inputs, Run, Setup, StateHash, sim::Simulation};

/// The input of a run, what is needed to play it again, and the state that it ends in.
#[derive(Clone, Debug)]
pub struct Replay {
    content: Arc<Content>,
    setup: Setup,
    simulation: Simulation,
    start: Bookmark,
    /// Where the input ends or, in format 1, where its last level begins.
    latest: Bookmark,
    tape: Tape,
    checks: Checks,
    last: StateHash,
}

impl Replay {
    fn between(start: Bookmark, end: &Run, tape: Tape, checks: Checks) -> Self {
        let (content, simulation) = (end.world().content().clone(), end.world().simulation());
        let (setup, latest, last) = (end.setup().clone(), Bookmark::of(end), hash_of(end));
        Self { content, setup, simulation, start, latest, tape, checks, last }
    }

    fn ends_at_latest(&self) -> bool {
        self.latest.steps().checked_sub(self.start.steps()) == Some(self.steps())
    }

    /// The number of steps recorded.
    pub fn steps(&self) -> u64 {
        self.tape.end()
    }

    pub(crate) fn inputs(&self) -> impl Iterator<Item = Inputs> {
        (0..self.steps()).filter_map(|step| self.tape.get(step))
    }
}
