//! The world's own random numbers.

use rand_pcg::{
    Pcg32,
    rand_core::{Rng, SeedableRng},
};
use serde::{Deserialize, Serialize};

/// Draws are built from raw bits here, so that no update of a library's distributions can change a replay.
#[derive(Clone, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Dice(Pcg32);

impl std::fmt::Debug for Dice {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(f, "Dice({:x})", self.clone().bits())
    }
}

impl Dice {
    pub fn new(seed: u64) -> Self {
        Self(Pcg32::seed_from_u64(seed))
    }

    pub fn bits(&mut self) -> u64 {
        self.0.next_u64()
    }

    /// From 0 up to but not including 1.
    pub fn unit(&mut self) -> f32 {
        (self.0.next_u32() >> 8) as f32 / (1 << 24) as f32
    }

    /// Draws nothing when there is no choice, so that a fixed value leaves later draws alone.
    pub fn between(&mut self, least: f32, most: f32) -> f32 {
        if least == most { least } else { least + (most - least) * self.unit() }
    }

    pub fn either_way(&mut self, reach: f32) -> f32 {
        self.between(-reach, reach)
    }

    pub fn weighted<T>(&mut self, options: impl Iterator<Item = (T, f32)> + Clone) -> Option<T> {
        let options = options.filter(|(_, weight)| *weight > 0.0);
        let mut left = self.unit() * options.clone().map(|(_, weight)| weight).sum::<f32>();
        let mut chosen = None;
        for (option, weight) in options {
            chosen = Some(option);
            left -= weight;
            if left < 0.0 {
                break;
            }
        }
        chosen
    }
}
