//! The input of each step of a run.

use crate::Input;

/// Each input, with the step before which it stops being given.
#[derive(Clone, Debug, Default)]
pub(super) struct Tape(Vec<(u64, Input)>);

impl Tape {
    /// From each input and for how many steps in a row it was given.
    pub fn from_stretches(stretches: impl IntoIterator<Item = (u32, Input)>) -> Self {
        let mut tape = Self::default();
        stretches.into_iter().for_each(|(steps, input)| tape.add_stretch(steps, input));
        tape
    }

    pub fn add_stretch(&mut self, steps: u32, input: Input) {
        self.0.extend((steps > 0).then_some((self.end() + u64::from(steps), input)));
    }

    pub fn stretches(&self) -> impl Iterator<Item = (u32, Input)> {
        let starts = [0].into_iter().chain(self.0.iter().map(|&(end, _)| end));
        self.0.iter().zip(starts).map(|(&(end, input), start)| ((end - start) as u32, input))
    }

    pub fn end(&self) -> u64 {
        self.0.last().map_or(0, |&(end, _)| end)
    }

    pub fn get(&self, step: u64) -> Option<Input> {
        Some(self.0.get(self.ended_by(step))?.1)
    }

    pub fn push(&mut self, input: Input) {
        let end = self.end() + 1;
        self.0.pop_if(|(_, last)| *last == input);
        self.0.push((end, input));
    }

    /// Drops a step and all after it.
    pub fn cut(&mut self, step: u64) {
        let last = step.checked_sub(1).and_then(|last| self.get(last));
        if step < self.end() {
            self.0.truncate(self.ended_by(step.saturating_sub(1)));
            self.0.extend(last.map(|input| (step, input)));
        }
    }

    /// Drops the steps before one. The others keep their numbers.
    pub fn forget_before(&mut self, step: u64) {
        self.0.drain(..self.ended_by(step).min(self.0.len().saturating_sub(1)));
    }

    pub fn bytes(&self) -> usize {
        self.0.capacity() * size_of::<(u64, Input)>()
    }

    /// How many of the inputs have stopped by a step.
    fn ended_by(&self, step: u64) -> usize {
        self.0.partition_point(|&(end, _)| end <= step)
    }
}
