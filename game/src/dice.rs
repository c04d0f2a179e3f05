//! Chance for pictures and sound. The world has dice of its own.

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

/// A different one each time, short enough to read out or type.
pub(crate) fn fresh_seed() -> u64 {
    use std::hash::BuildHasher;
    std::hash::RandomState::new().hash_one(()) % 1_000_000_000
}
