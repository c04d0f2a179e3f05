//! The player's choices.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

pub(super) const FORMAT: u32 = 1;

#[derive(Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Settings {
    /// Whether the accelerometer steers.
    pub tilt: bool,
    /// The ids of the packs that are switched off.
    pub packs_off: BTreeSet<String>,
}
