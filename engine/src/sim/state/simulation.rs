//! The versions of the simulation, and what each has corrected.

use serde::{Deserialize, Serialize};

/// Live play has the latest version. A replay plays under the one that recorded it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Simulation(pub u32);

/// A mended fault that changes play. `docs/compatibility.md` says what each does.
#[derive(Clone, Copy, Debug)]
pub enum Correction {
    ControlLeavesOtherAxis,
    MovedEntitiesTouch,
    PartsFollowSize,
    HistoryLeavesNoTrace,
}

impl Simulation {
    pub const FIRST: Self = Self(1);
    pub const LATEST: Self = Self(2);

    pub fn has(self, correction: Correction) -> bool {
        let since = match correction {
            Correction::ControlLeavesOtherAxis
            | Correction::MovedEntitiesTouch
            | Correction::PartsFollowSize
            | Correction::HistoryLeavesNoTrace => 2,
        };
        self.0 >= since
    }
}
