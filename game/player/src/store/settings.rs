//! The player's choices.

use std::collections::BTreeSet;

use mortar_engine::defs::{Mode, PointerUse};
use serde::{Deserialize, Serialize};

use crate::input::Bindings;

pub(super) const FORMAT: u32 = 2;

/// The numbers are per cent, and are read through [`factor`](Self::factor).
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Settings {
    pub sound: u32,
    pub music: u32,
    pub full_screen: bool,
    /// `None` leaves it to each mode.
    pub pointer: Option<PointerUse>,
    pub sensitivity: u32,
    pub tilt: bool,
    pub invert_tilt: bool,
    pub speed: u32,
    pub shake: u32,
    pub flashing: u32,
    pub text_size: u32,
    pub high_contrast: bool,
    /// Whether play resumes after a count of three.
    pub resume_countdown: bool,
    /// The width and height in points, once the player has changed them.
    pub window_size: Option<[u32; 2]>,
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
            invert_tilt: false,
            speed: 100,
            shake: 100,
            flashing: 100,
            text_size: 100,
            high_contrast: false,
            resume_countdown: true,
            window_size: None,
            bindings: Bindings::default(),
            packs_off: BTreeSet::new(),
        }
    }
}

/// A setting that is a number.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum PerCent {
    Sound,
    Music,
    Sensitivity,
    Speed,
    Shake,
    Flashing,
    TextSize,
}

impl PerCent {
    fn range(self) -> (u32, u32) {
        match self {
            Self::Sensitivity => (50, 200),
            Self::Speed => (50, 150),
            Self::TextSize => (100, 150),
            _ => (0, 100),
        }
    }
}

impl Settings {
    /// Whether the mouse steers only while its button is held.
    pub(crate) fn drags(&self, mode: &Mode) -> bool {
        self.pointer.unwrap_or(mode.pointer) == PointerUse::Drag
    }

    /// Within what makes sense, whatever the file says.
    pub fn factor(&self, setting: PerCent) -> f32 {
        let (least, most) = setting.range();
        let value = match setting {
            PerCent::Sound => self.sound,
            PerCent::Music => self.music,
            PerCent::Sensitivity => self.sensitivity,
            PerCent::Speed => self.speed,
            PerCent::Shake => self.shake,
            PerCent::Flashing => self.flashing,
            PerCent::TextSize => self.text_size,
        };
        value.clamp(least, most) as f32 / 100.0
    }

    pub fn turn(&mut self, setting: PerCent, steps: isize) {
        let (least, most) = setting.range();
        let value = ((self.factor(setting) * 100.0).round() as u32).saturating_add_signed(10 * steps as i32);
        *match setting {
            PerCent::Sound => &mut self.sound,
            PerCent::Music => &mut self.music,
            PerCent::Sensitivity => &mut self.sensitivity,
            PerCent::Speed => &mut self.speed,
            PerCent::Shake => &mut self.shake,
            PerCent::Flashing => &mut self.flashing,
            PerCent::TextSize => &mut self.text_size,
        } = value.clamp(least, most);
    }
}
