//! Chance for pictures and sound. The world has dice of its own.

use std::cell::Cell;

use rand_pcg::{
    Pcg32,
    rand_core::{Rng, SeedableRng},
};

pub(crate) struct Dice(Pcg32);

impl Dice {
    pub fn new(seed: u64) -> Self {
        Self(Pcg32::seed_from_u64(seed))
    }

    pub fn between(&mut self, least: f32, most: f32) -> f32 {
        least + (most - least) * (self.0.next_u32() as f32 / u32::MAX as f32)
    }
}

impl Default for Dice {
    fn default() -> Self {
        Self::new(0)
    }
}

/// Deals out seeds for runs.
pub(crate) struct Seeds(Cell<u64>);

impl Seeds {
    pub fn new(entropy: u64) -> Self {
        Self(Cell::new(entropy))
    }

    /// A different one each time, short enough to read out or type.
    pub fn fresh(&self) -> u64 {
        self.0.set(Pcg32::seed_from_u64(self.0.get()).next_u64());
        self.0.get() % 1_000_000_000
    }
}
