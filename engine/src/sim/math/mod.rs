//! Geometry and random numbers, with the same results on every platform.

mod dice;
mod figure;
mod geometry;

pub use self::{dice::*, figure::*, geometry::*};
use crate::TICKS_PER_SECOND;

/// The length of a tick in seconds.
pub const TICK: f32 = 1.0 / TICKS_PER_SECOND as f32;
