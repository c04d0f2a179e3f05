//! Statuses in force.

use crate::content::Content;
use crate::defs::{Id, Status};

/// A status in force.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct HeldStatus {
    /// Which one.
    pub status: Id<Status>,
    /// How many times over it applies.
    pub stacks: u32,
    /// The ticks until it ends, if it is timed.
    pub ticks_left: Option<u32>,
    /// The most that `ticks_left` has been, which is what a full bar stands for.
    pub ticks_in_all: u32,
}

impl HeldStatus {
    pub(crate) fn lasting(status: Id<Status>) -> Self {
        Self { status, stacks: 1, ticks_left: None, ticks_in_all: 0 }
    }

    pub(crate) fn set_time(&mut self, ticks: Option<u32>) {
        self.ticks_left = ticks;
        self.ticks_in_all = self.ticks_in_all.max(ticks.unwrap_or(0));
    }

    pub(crate) fn add_time(&mut self, ticks: u32) {
        self.set_time(self.ticks_left.map(|left| left.saturating_add(ticks)));
    }
}

/// The product of one factor of each status, once for each stack.
pub fn status_factor(content: &Content, statuses: &[HeldStatus], of: impl Fn(&Status) -> f32) -> f64 {
    let factors = statuses.iter().flat_map(|held| std::iter::repeat_n(of(&content[held.status]), held.stacks as usize));
    // Rounded to what the author wrote, so that 100 times 1.3 is 130.
    factors.fold(1.0, |product, factor| (product * (f64::from(factor) * 1e6).round() / 1e6).min(1e12))
}
