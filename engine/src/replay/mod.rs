//! Recorded runs.

mod bookmark;
mod checks;
mod excerpt;
mod file;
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
    resume::ResumeError,
    timeline::Timeline,
};
use crate::{Content, Event, Input, Inputs, Phase, Run, Setup, StateHash, Tracing, sim::Simulation};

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

/// A run that is being recorded.
#[derive(Clone, Debug)]
pub struct Recorder {
    run: Run,
    start: Bookmark,
    /// What is to be played on from the next level.
    upcoming: Option<Arc<Content>>,
    tape: Tape,
    checks: Checks,
}

impl Recorder {
    /// Starts a run.
    pub fn new(content: Arc<Content>, setup: Setup) -> Self {
        Self::of(Run::new(content, setup))
    }

    /// Records from where a run stands.
    fn of(run: Run) -> Self {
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
        self.checks.note_before(self.tape.end(), &self.run);
        self.tape.push(inputs);
        let count = self.run.step_all(inputs).len();
        self.checks.note_after(&self.run, &self.run.world().events()[..count]);
        self.take_up_upcoming();
        &self.run.world().events()[..count]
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
    pub fn trace(&mut self, tracing: Tracing) {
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

    /// Starts to play it.
    pub fn play(self) -> Playback {
        self.play_traced(None)
    }

    /// The same, with its rules reported from the very start.
    pub fn play_traced(self, tracing: Option<Tracing>) -> Playback {
        let mut run = self.start.run(&self.content, self.setup, self.simulation);
        tracing.into_iter().for_each(|tracing| run.trace(tracing));
        let timeline = Timeline::with(self.tape, run);
        let mut playback = Playback { timeline, checks: self.checks, last: self.last, checked: 0, out_of_sync: None };
        playback.check(0);
        playback
    }
}

/// A replay being played.
#[derive(Clone, Debug)]
pub struct Playback {
    timeline: Timeline,
    checks: Checks,
    last: StateHash,
    /// The furthest moment that has been compared with the recording.
    checked: u64,
    out_of_sync: Option<u64>,
}

impl Playback {
    /// Takes the next recorded step, or returns `None` at the end.
    pub fn step(&mut self) -> Option<&[Event]> {
        let count = self.timeline.advance()?.len();
        if self.timeline.position() > self.checked {
            self.check(count);
        }
        Some(&self.run().world().events()[..count])
    }

    /// Goes to the moment after this many steps, or to the end.
    pub fn seek(&mut self, step: u64) {
        self.timeline.seek(step.min(self.checked));
        while self.timeline.position() < step && self.step().is_some() {}
    }

    /// Plays to the end.
    #[must_use]
    pub fn finished(mut self) -> Self {
        self.seek(u64::MAX);
        self
    }

    /// The run so far.
    pub fn run(&self) -> &Run {
        self.timeline.run()
    }

    /// Its moments.
    pub fn timeline(&self) -> &Timeline {
        &self.timeline
    }

    /// The first step after which the state was found to differ from the recording, if any has.
    pub fn out_of_sync(&self) -> Option<u64> {
        self.out_of_sync
    }

    /// After a step that had this many events.
    fn check(&mut self, events: usize) {
        let (step, run) = (self.timeline.position(), self.timeline.run());
        let agrees = || {
            self.checks.agree_with(step, run, &run.world().events()[..events])
                && (step < self.timeline.end() || self.last == hash_of(run))
        };
        (self.checked, self.out_of_sync) = (step, self.out_of_sync.or_else(|| (!agrees()).then_some(step)));
    }
}
