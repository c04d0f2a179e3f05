//! Recorded runs.

mod file;

use std::sync::Arc;

pub use self::file::{REPLAY_FORMAT, ReplayError};
use crate::{Content, Event, Input, Phase, Run, Setup, StateHash, TICKS_PER_SECOND};

/// The state is fingerprinted this often, which is how closely a loss of sync can be placed.
const CHECK_EVERY: u64 = TICKS_PER_SECOND as u64;

/// The input of a run, and what is needed to play it again.
#[derive(Clone, Debug)]
pub struct Replay {
    content: Arc<Content>,
    setup: Setup,
    /// Each input, and for how many steps in a row it was given.
    inputs: Vec<(u32, Input)>,
    checks: Vec<StateHash>,
    last: StateHash,
}

/// A run that is being recorded.
#[derive(Clone, Debug)]
pub struct Recorder {
    run: Run,
    inputs: Vec<(u32, Input)>,
    checks: Vec<StateHash>,
}

impl Recorder {
    /// Starts a run.
    pub fn new(content: Arc<Content>, setup: Setup) -> Self {
        Self { run: Run::new(content, setup), inputs: Vec::new(), checks: Vec::new() }
    }

    /// Steps the run and notes the input.
    pub fn step(&mut self, input: Input) -> &[Event] {
        if matches!(self.run.phase(), Phase::Over(_)) {
            return &[];
        }
        if self.run.steps().is_multiple_of(CHECK_EVERY) {
            self.checks.push(self.run.hash());
        }
        match self.inputs.last_mut() {
            Some((steps, last)) if *last == input => *steps += 1,
            _ => self.inputs.push((1, input)),
        }
        self.run.step(input)
    }

    /// The run so far.
    pub fn run(&self) -> &Run {
        &self.run
    }

    /// The replay of the run so far.
    pub fn replay(&self) -> Replay {
        let (content, setup) = (self.run.world().content().clone(), self.run.setup().clone());
        Replay { content, setup, inputs: self.inputs.clone(), checks: self.checks.clone(), last: self.run.hash() }
    }
}

impl Replay {
    /// The number of steps recorded.
    pub fn steps(&self) -> u64 {
        self.inputs.iter().map(|&(steps, _)| u64::from(steps)).sum()
    }

    /// Starts to play it.
    pub fn play(self) -> Playback {
        Playback {
            run: Run::new(self.content.clone(), self.setup.clone()),
            replay: self,
            entry: 0,
            used: 0,
            out_of_sync: None,
        }
    }
}

/// A replay being played.
#[derive(Clone, Debug)]
pub struct Playback {
    replay: Replay,
    run: Run,
    entry: usize,
    /// How many of that entry's steps have been taken.
    used: u32,
    out_of_sync: Option<u64>,
}

impl Playback {
    /// Takes the next recorded step, or returns `None` at the end.
    pub fn step(&mut self) -> Option<&[Event]> {
        while self.replay.inputs.get(self.entry).is_some_and(|&(steps, _)| self.used >= steps) {
            (self.entry, self.used) = (self.entry + 1, 0);
        }
        let steps = self.run.steps();
        let input = self.replay.inputs.get(self.entry).filter(|_| !matches!(self.run.phase(), Phase::Over(_)));
        let expected = match input {
            None => Some(&self.replay.last),
            Some(_) => {
                self.replay.checks.get((steps / CHECK_EVERY) as usize).filter(|_| steps.is_multiple_of(CHECK_EVERY))
            }
        };
        if self.out_of_sync.is_none() && expected.is_some_and(|&expected| expected != self.run.hash()) {
            self.out_of_sync = Some(steps);
        }
        self.used += 1;
        Some(self.run.step(input?.1))
    }

    /// Plays to the end.
    #[must_use]
    pub fn finished(mut self) -> Self {
        while self.step().is_some() {}
        self
    }

    /// The run so far.
    pub fn run(&self) -> &Run {
        &self.run
    }

    /// The first tick at which the state was found to differ from the recording, if any has.
    pub fn out_of_sync(&self) -> Option<u64> {
        self.out_of_sync
    }
}
