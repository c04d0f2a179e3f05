//! Turns the time between frames into ticks.

use std::time::Duration;

use mortar_engine::TICKS_PER_SECOND;

const NANOS_PER_SECOND: u128 = 1_000_000_000;
/// After a longer stall the game slows down, instead of playing on unseen.
const LONGEST_FRAME: Duration = Duration::from_millis(250);

/// Deals out ticks at the same rate whatever the frame rate.
#[derive(Clone, Copy, Debug, Default)]
pub struct Clock {
    /// In billionths of a tick.
    spare: u128,
}

impl Clock {
    /// How many ticks are due after this much more time.
    pub fn ticks(&mut self, elapsed: Duration) -> u32 {
        self.ticks_at(elapsed, 1.0)
    }

    /// The same when the game runs at this many times its speed.
    pub(crate) fn ticks_at(&mut self, elapsed: Duration, pace: f32) -> u32 {
        let nanos = (elapsed.min(LONGEST_FRAME).as_nanos() as f64 * f64::from(pace)) as u128;
        let due = self.spare + nanos * u128::from(TICKS_PER_SECOND);
        self.spare = due % NANOS_PER_SECOND;
        (due / NANOS_PER_SECOND) as u32
    }

    /// How far it is from the last tick to the next, from 0 to 1.
    pub fn share(&self) -> f32 {
        self.spare as f32 / NANOS_PER_SECOND as f32
    }
}
