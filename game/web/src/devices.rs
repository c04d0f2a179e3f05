//! Reads the browser's names and numbers for keys and buttons.

use mortar_engine::{
    Vec2,
    defs::{Key, MouseButton, PadButton, Stick},
};
use mortar_player::{Button, DeviceEvent, PadEvent};
use wasm_bindgen::prelude::*;

use crate::Game;

/// The standard layout of the Gamepad API.
const PAD_BUTTONS: [Option<Button>; 16] = {
    use PadButton::*;
    const fn pad(button: PadButton) -> Option<Button> {
        Some(Button::Pad(button))
    }
    [
        pad(South),
        pad(East),
        pad(West),
        pad(North),
        pad(LeftBumper),
        pad(RightBumper),
        pad(LeftTrigger),
        pad(RightTrigger),
        pad(Select),
        Some(Button::Pause),
        None,
        None,
        pad(Up),
        pad(Down),
        pad(Left),
        pad(Right),
    ]
};
const STICKS: [Stick; 4] = [Stick::LeftX, Stick::LeftY, Stick::RightX, Stick::RightY];
const MOUSE_BUTTONS: [MouseButton; 3] = [MouseButton::Left, MouseButton::Middle, MouseButton::Right];

#[wasm_bindgen]
impl Game {
    /// Takes a `KeyboardEvent`'s `key` and `code`, and says whether the game has a use for the key.
    pub fn key(&mut self, key: &str, code: &str, is_down: bool, repeats: bool) -> bool {
        let printed = key.parse::<char>().ok();
        if is_down {
            let typed = printed.or((key == "Backspace").then_some('\u{8}'));
            typed.into_iter().for_each(|letter| self.player.handle(DeviceEvent::Typed(letter)));
        }
        let button = button_of(key, code);
        button.filter(|_| !repeats).into_iter().for_each(|button| self.press(button, is_down));
        button.is_some()
    }

    /// Tells it what the key with a `code` types without Shift.
    pub fn legend(&mut self, code: &str, printed: &str) {
        if let (Some(place), Ok(printed)) = (place_of(code), printed.parse()) {
            self.player.handle(DeviceEvent::Legend { place, printed });
        }
    }

    /// The mouse is at a place.
    pub fn mouse_moved(&mut self, x: f32, y: f32) {
        self.player.handle(DeviceEvent::MouseMoved(Vec2::new(x, y)));
    }

    /// Takes a `MouseEvent`'s `button`.
    pub fn mouse_button(&mut self, button: usize, is_down: bool) {
        MOUSE_BUTTONS.get(button).into_iter().for_each(|&button| self.press(Button::Mouse(button), is_down));
    }

    /// Positive is up.
    pub fn wheel(&mut self, notches: f32) {
        self.player.handle(DeviceEvent::Wheel(notches));
    }

    /// A finger came down or moved.
    pub fn finger(&mut self, number: u32, x: f32, y: f32) {
        self.player.handle(DeviceEvent::Finger(number.into(), Vec2::new(x, y)));
    }

    /// A finger left the screen.
    pub fn finger_lifted(&mut self, number: u32) {
        self.player.handle(DeviceEvent::FingerLifted(number.into()));
    }

    /// Takes a button's place in the standard layout.
    pub fn pad_button(&mut self, pad: usize, index: usize, is_down: bool) {
        let event =
            PAD_BUTTONS.get(index).copied().flatten().map(if is_down { PadEvent::Pressed } else { PadEvent::Released });
        event.into_iter().for_each(|event| self.player.handle(DeviceEvent::Gamepad(pad, event)));
    }

    /// Takes an axis's place in the standard layout.
    pub fn pad_axis(&mut self, pad: usize, index: usize, amount: f32) {
        STICKS
            .get(index)
            .into_iter()
            .for_each(|&stick| self.player.handle(DeviceEvent::Gamepad(pad, PadEvent::Stick(stick, amount))));
    }

    /// A gamepad has gone.
    pub fn pad_unplugged(&mut self, pad: usize) {
        self.player.handle(DeviceEvent::Gamepad(pad, PadEvent::Unplugged));
    }

    /// From -1, with the left side down, to 1.
    pub fn tilt(&mut self, amount: f32) {
        self.player.handle(DeviceEvent::Tilt(amount));
    }

    /// The page has gained or lost the keyboard, or has been hidden.
    pub fn focus(&mut self, has_focus: bool) {
        self.player.handle(DeviceEvent::Focus(has_focus));
    }

    fn press(&mut self, button: Button, is_down: bool) {
        self.player.handle(if is_down { DeviceEvent::Pressed(button) } else { DeviceEvent::Released(button) });
    }
}

/// Letters go by their print. Digits, and letters on a keyboard for another script, go by their place.
fn button_of(key: &str, code: &str) -> Option<Button> {
    let by_print = match key {
        "Escape" => return Some(Button::Pause),
        "F3" => return Some(Button::Stats),
        " " => Some(Key::Space),
        _ if key.len() == 1 => key_named(&key.to_uppercase()),
        _ => key_named(key.strip_prefix("Arrow").unwrap_or(key)),
    };
    by_print.or_else(|| place_of(code)).map(Button::Key)
}

fn place_of(code: &str) -> Option<Key> {
    key_named(code.strip_prefix("Key").or(code.starts_with("Digit").then_some(code))?)
}

/// Packs call keys what browsers do.
fn key_named(name: &str) -> Option<Key> {
    ron::from_str(name).ok()
}
