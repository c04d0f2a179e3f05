//! Records a run as it is played.

use std::sync::Arc;

use super::{Bookmark, Checks, Replay, Tape};
use crate::{Content, Event, Input, Inputs, Phase, Run, Setup, Tracing, limits, sim::Simulation};

/// A run that is being recorded. At [`limits::REPLAY_TICKS`] the recording starts afresh.
#[derive(Clone, Debug)]
pub struct Recorder {
    pub(super) run: Run,
    pub(super) start: Bookmark,
    /// What is to be played on from the next level.
    pub(super) upcoming: Option<Arc<Content>>,
    pub(super) tape: Tape,
    pub(super) checks: Checks,
}

impl Recorder {
    /// Starts a run.
    pub fn new(content: Arc<Content>, setup: Setup) -> Self {
        Self::of(Run::new(content, setup))
    }

    /// Records from where a run stands.
    pub(super) fn of(run: Run) -> Self {
        Self { start: Bookmark::of(&run), run, upcoming: None, tape: Tape::default(), checks: Checks::default() }
    }

    /// Steps the run and notes the input.
    pub fn step(&mut self, input: Input) -> &[Event] {
        self.step_all(input.into())
    }

    /// The same with the input of each player.
    pub fn step_all(&mut self, inputs: Inputs) -> &[Event] {
        if matches!(self.run.phase(), Phase::Over(_)) {
            return &[];
        }
        if self.tape.end() >= limits::REPLAY_TICKS {
            self.start_afresh();
        }
        self.checks.note_before(self.tape.end(), &self.run);
        self.tape.push(inputs);
        let count = self.run.step_all(inputs).len();
        self.checks.note_after(&self.run, &self.run.world().events()[..count]);
        self.take_up_upcoming();
        &self.run.world().events()[..count]
    }

    fn start_afresh(&mut self) {
        (self.start, self.tape, self.checks) = (Bookmark::of(&self.run), Tape::default(), Checks::default());
    }

    /// The run as it was this many steps ago, or where its recording begins. It is played again, so nothing that
    /// has gone wrong since is in it.
    #[must_use]
    pub fn rewound(&self, steps: u64) -> Self {
        let mut earlier =
            Self::of(self.start.run(self.run.world().content(), self.run.setup().clone(), Simulation::LATEST));
        let inputs = (0..self.tape.end().saturating_sub(steps)).filter_map(|step| self.tape.get(step));
        inputs.for_each(|inputs| _ = earlier.step_all(inputs));
        Self { upcoming: self.upcoming.clone(), ..earlier }
    }

    /// A new run from the beginning of the level in play. It has what was carried into that, except the score, and the
    /// difficulty's counters are made up to their starting values.
    #[must_use]
    pub fn retry(&self) -> Self {
        Self { upcoming: self.upcoming.clone(), ..Self::of(self.run.retried()) }
    }

    /// As [`Run::trace`].
    pub fn trace(&mut self, tracing: Option<Tracing>) {
        self.run.trace(tracing);
    }

    /// The run so far.
    pub fn run(&self) -> &Run {
        &self.run
    }

    /// The replay of the run so far.
    pub fn replay(&self) -> Replay {
        Replay::between(self.start.clone(), &self.run, self.tape.clone(), self.checks.clone())
    }
}
