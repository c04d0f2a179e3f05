//! A run that can be wound back and forth.

use std::ops::Range;

use super::{Bookmark, Checks, Replay, tape::Tape};
use crate::{EntityId, Event, Input, Inputs, Run, TICKS_PER_SECOND, Tracing, limits};

/// The steps between two keyframes, until memory runs short.
const FIRST_STRIDE: u64 = TICKS_PER_SECOND as u64;

/// A run and all its input, so that it can be taken to any of its moments. Those are counted in steps.
///
/// It keeps a copy of the run every so often, and plays on from the nearest. To stay within
/// [`limits::TIMELINE_BYTES`], it keeps fewer as it grows, and it records at most [`limits::TIMELINE_TICKS`], after
/// which its oldest part is dropped.
#[derive(Clone, Debug)]
pub struct Timeline {
    tape: Tape,
    /// In order; the first is the earliest moment.
    keyframes: Vec<Moment>,
    stride: u64,
    now: Moment,
}

#[derive(Clone, Debug)]
struct Moment {
    step: u64,
    run: Run,
}

impl Moment {
    fn advance(&mut self, tape: &Tape) -> Option<&[Event]> {
        let inputs = tape.get(self.step)?;
        self.step += 1;
        Some(self.run.step_all(inputs))
    }
}

impl Timeline {
    /// An empty one, whose step 0 is a run as it stands.
    pub fn new(run: Run) -> Self {
        Self::with(Tape::default(), run)
    }

    pub(super) fn with(tape: Tape, run: Run) -> Self {
        let now = Moment { step: 0, run };
        Self { tape, keyframes: vec![now.clone()], stride: FIRST_STRIDE, now }
    }

    /// The run at the present moment.
    pub fn run(&self) -> &Run {
        &self.now.run
    }

    /// The run at the earliest moment.
    pub fn first(&self) -> &Run {
        &self.keyframes[0].run
    }

    /// The present moment.
    pub fn position(&self) -> u64 {
        self.now.step
    }

    /// The earliest moment.
    pub fn start(&self) -> u64 {
        self.keyframes[0].step
    }

    /// The moment after the last input.
    pub fn end(&self) -> u64 {
        self.tape.end()
    }

    /// Takes a step with new input. Whatever was recorded after the present moment is dropped.
    pub fn record(&mut self, input: Input) -> &[Event] {
        self.record_all(input.into())
    }

    /// The same with the input of each player.
    pub fn record_all(&mut self, inputs: Inputs) -> &[Event] {
        if self.now.step < self.end() {
            self.tape.cut(self.now.step);
            self.keyframes.truncate(self.keyframes_by(self.now.step));
        }
        self.tape.push(inputs);
        if self.end() - self.start() > limits::TIMELINE_TICKS {
            self.keyframes.remove(0);
            self.keyframes.extend(self.keyframes.is_empty().then(|| self.now.clone()));
            self.tape.forget_before(self.start());
        }
        self.advance().unwrap_or_default()
    }

    /// Takes the next recorded step, or returns `None` at the end.
    pub fn advance(&mut self) -> Option<&[Event]> {
        if self.keyframes.last().is_some_and(|last| self.now.step >= last.step + self.stride) {
            self.keyframes.push(self.now.clone());
            self.thin();
        }
        self.now.advance(&self.tape)
    }

    /// Goes to a moment, or to the nearest that there is.
    pub fn seek(&mut self, step: u64) {
        let step = step.clamp(self.start(), self.end());
        let nearest = &self.keyframes[self.keyframes_by(step) - 1];
        if !(nearest.step..=step).contains(&self.now.step) {
            let before = std::mem::replace(&mut self.now, nearest.clone());
            self.now.run.listen_as(&before.run);
        }
        while self.now.step < step && self.advance().is_some() {}
    }

    /// Puts another run at the earliest moment, such as the same on edited content, and plays the same input on that
    /// up to the present one.
    pub fn restart_with(&mut self, run: Run) {
        let (position, mut first) = (self.now.step, Moment { step: self.start(), run });
        first.run.listen_as(&self.now.run);
        (self.keyframes, self.stride, self.now) = (vec![first.clone()], FIRST_STRIDE, first);
        self.seek(position);
    }

    /// Has the steps from now on report the rules that run on an entity, as [`Event::RuleRan`].
    pub fn follow(&mut self, entity: Option<EntityId>) {
        self.now.run.listen(entity, self.run().world().tracing().cloned());
    }

    /// Has the steps from now on, and [`scan`](Self::scan), report the rules that are set off.
    pub fn trace(&mut self, tracing: Option<Tracing>) {
        self.now.run.listen(self.run().world().followed(), tracing);
    }

    /// Looks at each of some steps, without leaving the present: at the moment after it, and at its events.
    pub fn scan(&self, steps: Range<u64>, mut look: impl FnMut(u64, &Run, &[Event])) {
        let mut moment = self.keyframes[self.keyframes_by(steps.start).max(1) - 1].clone();
        moment.run.listen_as(&self.now.run);
        while let Some(count) = (moment.step < steps.end).then(|| moment.advance(&self.tape).map(<[_]>::len)).flatten()
        {
            if moment.step > steps.start {
                look(moment.step, &moment.run, &moment.run.world().events()[..count]);
            }
        }
    }

    /// All of its input as a replay, if it begins where a level does. A [`Rehearsal`](crate::Rehearsal) is left out,
    /// and sync is checked only at the end, against the present moment.
    pub fn replay(&self) -> Option<Replay> {
        let first = Some(self.first()).filter(|first| self.start() == 0 && first.steps() == first.entry().steps)?;
        Some(Replay::between(Bookmark::of(first), self.run(), self.tape.clone(), Checks::default()))
    }

    /// The input of each step up to the present moment.
    pub fn inputs(&self) -> impl Iterator<Item = Inputs> {
        (self.start()..self.position()).filter_map(|step| self.tape.get(step))
    }

    /// About how much memory it takes.
    pub fn bytes(&self) -> usize {
        self.tape.bytes() + self.keyframe_bytes() + self.now.run.world().bytes()
    }

    fn keyframe_bytes(&self) -> usize {
        self.keyframes.iter().map(|keyframe| keyframe.run.world().bytes()).sum()
    }

    /// How many keyframes are at or before a step.
    fn keyframes_by(&self, step: u64) -> usize {
        self.keyframes.partition_point(|keyframe| keyframe.step <= step)
    }

    fn thin(&mut self) {
        while self.keyframes.len() > 1 && self.keyframe_bytes() > limits::TIMELINE_BYTES {
            self.keyframes = std::mem::take(&mut self.keyframes).into_iter().step_by(2).collect();
            self.stride = (self.stride * 2).min(limits::TIMELINE_TICKS / 2);
        }
    }
}
