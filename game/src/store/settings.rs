//! The player's choices.

use std::collections::BTreeSet;

use mortar_engine::defs::PointerUse;
use serde::{Deserialize, Serialize};

use crate::input::Bindings;

pub(super) const FORMAT: u32 = 1;

/// The numbers are per cent.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Settings {
    pub sound: u8,
    pub music: u8,
    pub full_screen: bool,
    /// `None` leaves it to each mode.
    pub pointer: Option<PointerUse>,
    pub sensitivity: u8,
    pub tilt: bool,
    pub speed: u8,
    pub shake: u8,
    pub flashing: u8,
    pub bindings: Bindings,
    /// The ids of the packs that are switched off.
    pub packs_off: BTreeSet<String>,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            sound: 100,
            music: 70,
            full_screen: false,
            pointer: None,
            sensitivity: 100,
            tilt: false,
            speed: 100,
            shake: 100,
            flashing: 100,
            bindings: Bindings::default(),
            packs_off: BTreeSet::new(),
        }
    }
}

/// A setting as a factor, within what makes sense whatever the file says.
pub(crate) fn factor(per_cent: u8, least: u8, most: u8) -> f32 {
    f32::from(per_cent.clamp(least, most)) / 100.0
}
