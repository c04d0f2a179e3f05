//! Finds what is near a place. A [`Grid`] holds what stands still, and [`Bins`] hold one crowd for a moment.

mod bins;
mod grid;
mod sieve;

pub use self::{bins::*, grid::*, sieve::*};

/// How many of a crowd are sieved together, for a bit each.
pub const BATCH: usize = u64::BITS as usize;
/// How many turns ahead a loop over a crowd asks for memory. Their work lasts longer than the wait for it.
pub const LEAD: usize = 8;

/// Names one entity for as long as it lives, and never another after that, unless an undo takes its birth back.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct EntityId {
    pub(crate) slot: u32,
    pub(crate) generation: u32,
}

impl EntityId {
    /// The world itself, which holds the rules of the mode, the level and the shared statuses.
    pub(crate) const WORLD: Self = Self { slot: 0, generation: 0 };
}
