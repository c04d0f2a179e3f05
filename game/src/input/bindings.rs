//! The keys and buttons that a player has chosen, over those of a mode.

use std::collections::BTreeMap;

use mortar_engine::{
    Content,
    defs::{ActionBinding, Key, Mode, PadButton},
};
use serde::{Deserialize, Serialize};

use super::{Button, Control};

/// They hold in every mode.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Bindings {
    keys: BTreeMap<Control, Key>,
    pad: BTreeMap<Control, PadButton>,
}

/// What the player last used, which hints are worded for.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) enum Device {
    #[default]
    Keyboard,
    Pad,
    Touch,
}

/// The player's own choice or, without one, the mode's, less those that the player has given to something else.
fn chosen<'a, T: Copy + PartialEq>(
    own: &'a BTreeMap<Control, T>,
    control: &Control,
    usual: &'a [T],
) -> impl Iterator<Item = T> + use<'a, T> {
    let mine = own.get(control).copied();
    mine.into_iter()
        .chain(usual.iter().copied().filter(move |button| mine.is_none() && own.values().all(|taken| taken != button)))
}

impl Bindings {
    pub fn buttons<'a>(
        &'a self,
        control: &Control,
        usual: &'a ActionBinding,
    ) -> impl Iterator<Item = Button> + use<'a> {
        let (keys, pad) = (chosen(&self.keys, control, &usual.keys), chosen(&self.pad, control, &usual.pad));
        keys.map(Button::Key).chain(usual.mouse.iter().copied().map(Button::Mouse)).chain(pad.map(Button::Pad))
    }

    /// A control that shares a mode with this one, and had been given the button, goes back to its usual ones.
    pub fn bind(&mut self, content: &Content, control: &Control, button: Button) {
        let modes = content
            .all::<Mode>()
            .map(|mode| Vec::from_iter(Control::all(content, &content[mode]).map(|(name, _)| name)));
        let rivals: Vec<_> = modes.filter(|names| names.iter().any(|name| name == control)).flatten().collect();
        self.keys.retain(|name, key| Button::Key(*key) != button || !rivals.contains(name));
        self.pad.retain(|name, pad| Button::Pad(*pad) != button || !rivals.contains(name));
        match button {
            Button::Key(key) => self.keys.extend([(control.clone(), key)]),
            Button::Pad(pad) => self.pad.extend([(control.clone(), pad)]),
            _ => {}
        }
    }

    /// Those of a mode's own controls, so that a key chosen in one game is not missed in another.
    pub fn within(&self, content: &Content, mode: &Mode) -> Self {
        let (mut own, has) =
            (self.clone(), |control: &Control| Control::all(content, mode).any(|(name, _)| name == *control));
        own.keys.retain(|control, _| has(control));
        own.pad.retain(|control, _| has(control));
        own
    }

    /// What to press on a device, if there is anything.
    pub fn name(&self, control: &Control, usual: &ActionBinding, device: Device) -> Option<String> {
        match device {
            Device::Keyboard => chosen(&self.keys, control, &usual.keys).next().map(key_name),
            Device::Pad => chosen(&self.pad, control, &usual.pad).next().map(|button| pad_name(button).to_owned()),
            Device::Touch => usual.touch.as_ref().map(|button| button.label.clone()),
        }
    }

    /// The same for an action or for both ends of an axis, in a hint.
    pub fn hint(&self, content: &Content, mode: &Mode, word: &str, device: Device) -> Option<String> {
        let matching: Vec<_> = Control::all(content, mode).filter(|(control, _)| control.word == word).collect();
        let own = self.within(content, mode);
        let on = |device| {
            matching.iter().map(|(control, usual)| own.name(control, usual, device)).collect::<Option<Vec<_>>>()
        };
        let names = match (matching.len(), device) {
            (0, _) => return None,
            (2, Device::Pad) => return Some("the stick".to_owned()),
            (2, Device::Touch) => return Some("a finger".to_owned()),
            _ => on(device).or_else(|| on(Device::Keyboard)),
        };
        Some(names.map_or("(no key)".to_owned(), |names| names.join(" ")))
    }
}

fn key_name(key: Key) -> String {
    match key {
        Key::Left => "←".to_owned(),
        Key::Right => "→".to_owned(),
        Key::Up => "↑".to_owned(),
        Key::Down => "↓".to_owned(),
        key => format!("{key:?}").replace("Digit", ""),
    }
}

/// As on the most common layout.
fn pad_name(button: PadButton) -> &'static str {
    match button {
        PadButton::South => "A",
        PadButton::East => "B",
        PadButton::West => "X",
        PadButton::North => "Y",
        PadButton::LeftBumper => "LB",
        PadButton::RightBumper => "RB",
        PadButton::LeftTrigger => "LT",
        PadButton::RightTrigger => "RT",
        PadButton::Left => "Pad ←",
        PadButton::Right => "Pad →",
        PadButton::Up => "Pad ↑",
        PadButton::Down => "Pad ↓",
        _ => "Select",
    }
}
