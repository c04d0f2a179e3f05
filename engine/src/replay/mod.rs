//! Recorded runs.

mod checkpoint;
mod file;
mod needs;
mod resume;
mod tape;
mod timeline;

use std::sync::Arc;

use self::{checkpoint::Checkpoint, tape::Tape};
pub use self::{
    file::{REPLAY_FORMAT, ReplayError},
    resume::ResumeError,
    timeline::Timeline,
};
use crate::{Content, Event, Input, Phase, Run, Setup, StateHash, TICKS_PER_SECOND};

/// The whole state is fingerprinted this often.
const CHECK_EVERY: u64 = TICKS_PER_SECOND as u64;

/// The input of a run, and what is needed to play it again.
#[derive(Clone, Debug)]
pub struct Replay {
    content: Arc<Content>,
    setup: Setup,
    /// Of the level that the input starts in, and of the one that it ends in.
    start: Checkpoint,
    latest: Checkpoint,
    tape: Tape,
    checks: Checks,
}

/// What a run was like as it was recorded.
#[derive(Clone, Debug)]
struct Checks {
    /// The hash before each step that is a multiple of [`CHECK_EVERY`].
    hashes: Vec<StateHash>,
    /// The pulse after each step, which places a loss of sync to the tick.
    pulses: Vec<u16>,
    last: StateHash,
}

/// A run that is being recorded.
#[derive(Clone, Debug)]
pub struct Recorder {
    run: Run,
    start: Checkpoint,
    /// What is to be played on from the next level.
    upcoming: Option<Arc<Content>>,
    tape: Tape,
    hashes: Vec<StateHash>,
    pulses: Vec<u16>,
}

impl Recorder {
    /// Starts a run.
    pub fn new(content: Arc<Content>, setup: Setup) -> Self {
        Self::of(Run::new(content, setup))
    }

    /// For a run whose level has just begun.
    fn of(run: Run) -> Self {
        Self {
            start: Checkpoint::of(&run),
            run,
            upcoming: None,
            tape: Tape::default(),
            hashes: Vec::new(),
            pulses: Vec::new(),
        }
    }

    /// Steps the run and notes the input.
    pub fn step(&mut self, input: Input) -> &[Event] {
        if matches!(self.run.phase(), Phase::Over(_)) {
            return &[];
        }
        if self.tape.end().is_multiple_of(CHECK_EVERY) {
            self.hashes.push(self.run.hash());
        }
        self.tape.push(input);
        let count = self.run.step(input).len();
        self.pulses.push(self.run.world().pulse());
        self.take_up_upcoming();
        &self.run.world().events()[..count]
    }

    /// The run as it was this many steps ago, or where its recording begins. It is played again, so nothing that
    /// has gone wrong since is in it.
    #[must_use]
    pub fn rewound(&self, steps: u64) -> Self {
        let mut earlier = Self::of(self.start.run(self.run.world().content(), self.run.setup().clone()));
        let inputs = (0..self.tape.end().saturating_sub(steps)).filter_map(|step| self.tape.get(step));
        inputs.for_each(|input| _ = earlier.step(input));
        Self { upcoming: self.upcoming.clone(), ..earlier }
    }

    /// A new run from the beginning of the level in play. It has what was carried into that, except the score, and the
    /// difficulty's counters are made up to their starting values.
    #[must_use]
    pub fn retry(&self) -> Self {
        Self { upcoming: self.upcoming.clone(), ..Self::of(self.run.retried()) }
    }

    /// The run so far.
    pub fn run(&self) -> &Run {
        &self.run
    }

    /// The replay of the run so far.
    pub fn replay(&self) -> Replay {
        let (content, setup) = (self.run.world().content().clone(), self.run.setup().clone());
        let checks = Checks { hashes: self.hashes.clone(), pulses: self.pulses.clone(), last: self.run.hash() };
        Replay {
            content,
            setup,
            start: self.start.clone(),
            latest: Checkpoint::of(&self.run),
            tape: self.tape.clone(),
            checks,
        }
    }
}

impl Replay {
    /// The number of steps recorded.
    pub fn steps(&self) -> u64 {
        self.tape.end()
    }

    /// Starts to play it.
    pub fn play(self) -> Playback {
        let timeline = Timeline::with(self.tape, self.start.run(&self.content, self.setup));
        let mut playback = Playback { timeline, checks: self.checks, checked: 0, out_of_sync: None };
        playback.check();
        playback
    }
}

/// A replay being played.
#[derive(Clone, Debug)]
pub struct Playback {
    timeline: Timeline,
    checks: Checks,
    /// The furthest moment that has been compared with the recording.
    checked: u64,
    out_of_sync: Option<u64>,
}

impl Playback {
    /// Takes the next recorded step, or returns `None` at the end.
    pub fn step(&mut self) -> Option<&[Event]> {
        let count = self.timeline.advance()?.len();
        if self.timeline.position() > self.checked {
            self.check();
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

    fn check(&mut self) {
        let (step, run, checks) = (self.timeline.position(), self.timeline.run(), &self.checks);
        let hash = match step {
            _ if step == self.timeline.end() => Some(&checks.last),
            _ => checks.hashes.get((step / CHECK_EVERY) as usize).filter(|_| step.is_multiple_of(CHECK_EVERY)),
        };
        let pulse = step.checked_sub(1).and_then(|before| checks.pulses.get(before as usize));
        let differs =
            || hash.is_some_and(|&hash| hash != run.hash()) || pulse.is_some_and(|&pulse| pulse != run.world().pulse());
        (self.checked, self.out_of_sync) = (step, self.out_of_sync.or_else(|| differs().then_some(step)));
    }
}
