//! The keys and buttons that a player has chosen, over those of a mode.

use std::{
    collections::{BTreeMap, BTreeSet},
    mem::discriminant,
};

use mortar_engine::{
    Content,
    defs::{ActionBinding, Key, Mode, PadButton, Stick},
};
use serde::{Deserialize, Serialize};

use super::{Button, Control, Layout, layout::MOVEMENT};

/// They hold in every mode. A key that the player has chosen goes by what is printed on it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Bindings {
    keys: BTreeMap<Control, Key>,
    pad: BTreeMap<Control, PadButton>,
    #[serde(rename = "keyboard_layout", skip_serializing_if = "Layout::is_qwerty")]
    pub layout: Layout,
}

/// What the player last used, which hints are worded for.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) enum Device {
    #[default]
    Keyboard,
    /// The halves of a keyboard that two share.
    LeftKeys,
    RightKeys,
    /// With the keyboard for whatever it cannot do.
    Mouse,
    Pad,
    Touch,
}

impl Bindings {
    /// Returns the controls that share a mode with this one and had the button. One that has no other of its sort gets
    /// what this one had.
    pub fn bind(&mut self, content: &Content, control: &Control, button: Button) -> BTreeSet<Control> {
        let is_alike = |other: &Button| discriminant(other) == discriminant(&button) && *other != button;
        let mut swaps = BTreeMap::new();
        for mode in content.all::<Mode>().map(|mode| &content[mode]) {
            let Some((_, usual)) = Control::all(content, mode).find(|(name, _)| name == control) else { continue };
            let own = self.within(content, mode);
            let freed = own.buttons(control, usual).find(is_alike);
            for (rival, usual) in Control::all(content, mode).filter(|(name, _)| name != control) {
                let buttons = Vec::from_iter(own.buttons(&rival, usual));
                if buttons.contains(&button) {
                    swaps.entry(rival).or_insert(freed.filter(|_| !buttons.iter().any(is_alike)));
                }
            }
        }
        self.keys.retain(|name, key| Button::Key(*key) != button || !swaps.contains_key(name));
        self.pad.retain(|name, pad| Button::Pad(*pad) != button || !swaps.contains_key(name));
        let swapped = swaps.iter().filter_map(|(rival, &freed)| Some((rival, freed?)));
        for (name, button) in swapped.chain([(control, button)]) {
            match button {
                Button::Key(key) => self.keys.extend([(name.clone(), key)]),
                Button::Pad(pad) => self.pad.extend([(name.clone(), pad)]),
                _ => {}
            }
        }
        swaps.into_keys().collect()
    }

    /// Takes back the player's choices.
    pub fn reset(&mut self) {
        (self.keys, self.pad) = Default::default();
    }

    pub fn within(&self, content: &Content, mode: &Mode) -> ModeBindings {
        let controls = || Control::all(content, mode);
        let (mut own, has) = (self.clone(), |control: &Control| controls().any(|(name, _)| name == *control));
        own.keys.retain(|control, _| has(control));
        own.pad.retain(|control, _| has(control));
        let is_used = |place| {
            controls().any(|(control, usual)| usual.keys.contains(&place) && goes_by_place(place, &control, usual))
        };
        // On QWERTY, places and letters are the same.
        let places =
            MOVEMENT.iter().map(|&(place, _)| place).filter(|&place| !self.layout.is_qwerty() && is_used(place));
        ModeBindings { own, places: places.collect() }
    }

    /// What to press for an action or for both ends of an axis, in a hint.
    pub fn hint(&self, content: &Content, mode: &Mode, word: &str, device: Device) -> Option<String> {
        let matching: Vec<_> = Control::all(content, mode).filter(|(control, _)| control.word == word).collect();
        let mut own = self.within(content, mode);
        if matches!(device, Device::LeftKeys | Device::RightKeys) {
            own.own.reset();
        }
        let on = |device| {
            let names = Vec::from_iter(matching.iter().filter_map(|(control, usual)| own.name(control, usual, device)));
            (!names.is_empty()).then_some(names)
        };
        let mut axes = mode.axes.iter().filter(|(axis, _)| content.spelling(*axis) == word);
        let is_right = axes.any(|(_, how)| matches!(how.stick, Some(Stick::RightX | Stick::RightY)));
        let names = match (matching.len(), device) {
            (0, _) => return None,
            (2, Device::Pad) if is_right => return Some("the right stick".to_owned()),
            (2, Device::Pad) => return Some("the stick".to_owned()),
            (2, Device::Touch) if is_right => return Some("a finger on the right".to_owned()),
            (2, Device::Touch) => return Some("a finger".to_owned()),
            _ => on(device).or_else(|| on(Device::Keyboard)),
        };
        Some(names.map_or("(no key)".to_owned(), |names| names.join(" ")))
    }
}

/// The bindings as they hold in one mode.
pub(crate) struct ModeBindings {
    /// Only those of the mode's controls, so that a key chosen in one game is not missed in another.
    own: Bindings,
    /// The places that the mode uses for movement.
    places: Vec<Key>,
}

impl ModeBindings {
    pub fn buttons<'a>(&'a self, control: &'a Control, usual: &'a ActionBinding) -> impl Iterator<Item = Button> + 'a {
        let mouse = usual.mouse.iter().copied().map(Button::Mouse);
        self.keys(control, usual).map(Button::Key).chain(mouse).chain(self.pad(control, usual).map(Button::Pad))
    }

    /// What to press on a device, if there is anything.
    pub fn name(&self, control: &Control, usual: &ActionBinding, device: Device) -> Option<String> {
        let is_at_hand = |&key: &Key| match device {
            Device::LeftKeys => is_on_the_left(key),
            Device::RightKeys => !is_on_the_left(key),
            _ => true,
        };
        match device {
            Device::Mouse => usual.mouse.first().map(|button| format!("{button:?} Click")),
            Device::Keyboard | Device::LeftKeys | Device::RightKeys => {
                self.keys(control, usual).find(is_at_hand).map(|key| {
                    let is_place = !self.own.keys.contains_key(control) && goes_by_place(key, control, usual);
                    let sign = self.own.layout.sign_at(key).filter(|_| is_place);
                    sign.map_or_else(|| key_name(key), |sign| sign.to_uppercase().collect())
                })
            }
            Device::Pad => self.pad(control, usual).next().map(|button| pad_name(button).to_owned()),
            Device::Touch => usual.touch.as_ref().map(|button| button.label.clone()),
        }
    }

    fn keys<'a>(&'a self, control: &'a Control, usual: &'a ActionBinding) -> impl Iterator<Item = Key> + 'a {
        let on_this_keyboard = |&key: &Key| {
            if goes_by_place(key, control, usual) { self.own.layout.key_at(key) } else { self.clear_of_movement(key) }
        };
        chosen(&self.own.keys, control, usual.keys.iter().filter_map(on_this_keyboard))
    }

    fn pad<'a>(&'a self, control: &'a Control, usual: &'a ActionBinding) -> impl Iterator<Item = PadButton> + 'a {
        chosen(&self.own.pad, control, usual.pad.iter().copied())
    }

    /// A letter that is printed on a movement key takes the letter that movement has left free: on AZERTY, Z takes W.
    fn clear_of_movement(&self, letter: Key) -> Option<Key> {
        let place_of =
            |key: &Key| self.places.iter().copied().find(|&place| self.own.layout.key_at(place) == Some(*key));
        let mut candidates = std::iter::successors(Some(letter), place_of).take(MOVEMENT.len() + 1);
        // A mode that gives one key to two controls means it.
        candidates.find(|key| place_of(key).is_none_or(|place| place == *key))
    }
}

/// W, A, S and D go by their place where they are for moving: on an axis, or beside the arrow that they stand in for.
fn goes_by_place(key: Key, control: &Control, usual: &ActionBinding) -> bool {
    MOVEMENT.iter().any(|(place, arrow)| *place == key && (control.end.is_some() || usual.keys.contains(arrow)))
}

/// The player's own choice or, without one, the mode's, less those that the player has given to something else.
fn chosen<T: Copy + PartialEq>(
    own: &BTreeMap<Control, T>,
    control: &Control,
    usual: impl Iterator<Item = T>,
) -> impl Iterator<Item = T> {
    let mine = own.get(control).copied();
    mine.into_iter().chain(usual.filter(move |button| mine.is_none() && own.values().all(|taken| taken != button)))
}

/// Of a keyboard that two share.
pub(crate) fn is_on_the_left(key: Key) -> bool {
    use Key::*;
    let is_letter = matches!(key, Q | W | E | R | T | A | S | D | F | G | Z | X | C | V | B);
    is_letter || matches!(key, Tab | Space | Digit1 | Digit2 | Digit3 | Digit4 | Digit5)
}

pub(crate) fn key_name(key: Key) -> String {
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
