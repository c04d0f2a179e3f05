//! Plays a replay, and compares the run with what was recorded.

use super::{Checks, Replay, Timeline, hash_of};
use crate::{Event, Run, StateHash, Tracing};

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

impl Replay {
    /// Starts to play it.
    pub fn play(self) -> Playback {
        self.play_traced(None)
    }

    /// The same, with its rules reported from the very start.
    pub fn play_traced(self, tracing: Option<Tracing>) -> Playback {
        let mut run = self.start.run(&self.content, self.setup, self.simulation);
        run.trace(tracing);
        let timeline = Timeline::with(self.tape, run);
        let mut playback = Playback { timeline, checks: self.checks, last: self.last, checked: 0, out_of_sync: None };
        playback.check(0);
        playback
    }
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
