//! The input of each step of a run.

use crate::{Input, Inputs, limits};

/// A track for each seat, so that an empty one takes no room.
#[derive(Clone, Debug, Default)]
pub(super) struct Tape([Track; limits::PLAYERS]);

impl Tape {
    pub fn add_stretch(&mut self, steps: u32, inputs: Inputs) {
        if steps > 0 {
            self.0.iter_mut().zip(inputs.0).for_each(|(track, input)| track.add(steps, input));
        }
    }

    /// Each input, and for how many steps in a row it was given.
    pub fn stretches(&self) -> impl Iterator<Item = (u32, Inputs)> {
        let (mut step, mut places) = (0, [0; limits::PLAYERS]);
        std::iter::from_fn(move || {
            let current = |seat: usize| self.0[seat].0.get(places[seat]).copied();
            let now: [_; limits::PLAYERS] = std::array::from_fn(current);
            let end = now.iter().flatten().map(|&(end, _)| end).min()?;
            places
                .iter_mut()
                .zip(now)
                .for_each(|(place, own)| *place += usize::from(own.is_some_and(|(own, _)| own == end)));
            Some((
                (end - std::mem::replace(&mut step, end)) as u32,
                now.into_iter().flatten().map(|(_, input)| input).collect(),
            ))
        })
    }

    pub fn end(&self) -> u64 {
        self.0[0].end()
    }

    pub fn get(&self, step: u64) -> Option<Inputs> {
        self.0.iter().map(|track| track.get(step)).collect()
    }

    pub fn push(&mut self, inputs: Inputs) {
        self.add_stretch(1, inputs);
    }

    /// Drops a step and all after it.
    pub fn cut(&mut self, step: u64) {
        self.0.iter_mut().for_each(|track| track.cut(step));
    }

    /// Drops the steps before one. The others keep their numbers.
    pub fn forget_before(&mut self, step: u64) {
        self.0.iter_mut().for_each(|track| track.forget_before(step));
    }

    pub fn bytes(&self) -> usize {
        self.0.iter().map(|Track(stretches)| stretches.capacity() * size_of::<(u64, Input)>()).sum()
    }
}

/// Each input of one player, with the step before which it stops being given.
#[derive(Clone, Debug, Default)]
struct Track(Vec<(u64, Input)>);

impl Track {
    fn add(&mut self, steps: u32, input: Input) {
        let end = self.end() + u64::from(steps);
        self.0.pop_if(|(_, last)| *last == input);
        self.0.push((end, input));
    }

    fn end(&self) -> u64 {
        self.0.last().map_or(0, |&(end, _)| end)
    }

    fn get(&self, step: u64) -> Option<Input> {
        Some(self.0.get(self.ended_by(step))?.1)
    }

    fn cut(&mut self, step: u64) {
        let last = step.checked_sub(1).and_then(|last| self.get(last));
        if step < self.end() {
            self.0.truncate(self.ended_by(step.saturating_sub(1)));
            self.0.extend(last.map(|input| (step, input)));
        }
    }

    fn forget_before(&mut self, step: u64) {
        self.0.drain(..self.ended_by(step).min(self.0.len().saturating_sub(1)));
    }

    /// How many of the inputs have stopped by a step.
    fn ended_by(&self, step: u64) -> usize {
        self.0.partition_point(|&(end, _)| end <= step)
    }
}
