//! Reads a window's events.

use ggez::winit::{
    event::{self, ElementState, KeyEvent, MouseScrollDelta, TouchPhase, WindowEvent},
    keyboard::{self, KeyCode, NamedKey, PhysicalKey},
    platform::modifier_supplement::KeyEventExtModifierSupplement,
};
use glam::Vec2;
use mortar_engine::defs::{Key, MouseButton};
use mortar_player::{Button, DeviceEvent};

/// What a window's event means to the game.
pub fn device_events(event: &WindowEvent) -> impl Iterator<Item = DeviceEvent> {
    let press = match event {
        WindowEvent::KeyboardInput { event, is_synthetic: false, .. } if event.state.is_pressed() => Some(event),
        _ => None,
    };
    let text = press.and_then(|press| press.text.as_deref()).unwrap_or_default();
    // The letters come first, so that the key which opens a text field does not type into it.
    text.chars().map(DeviceEvent::Typed).chain(press.and_then(legend)).chain(besides_text(event))
}

fn legend(press: &KeyEvent) -> Option<DeviceEvent> {
    let printed = press.key_without_modifiers().to_text()?.parse().ok().filter(|sign: &char| !sign.is_control())?;
    Some(DeviceEvent::Legend { place: place_of(press.physical_key)?, printed })
}

fn besides_text(event: &WindowEvent) -> Option<DeviceEvent> {
    let change = |state, button| {
        if state == ElementState::Pressed { DeviceEvent::Pressed(button) } else { DeviceEvent::Released(button) }
    };
    Some(match *event {
        WindowEvent::KeyboardInput { ref event, is_synthetic: false, .. } if !event.repeat => {
            change(event.state, key(event)?)
        }
        WindowEvent::MouseInput { state, button, .. } => change(state, Button::Mouse(mouse_button(button)?)),
        WindowEvent::CursorMoved { position, .. } => {
            DeviceEvent::MouseMoved(Vec2::new(position.x as f32, position.y as f32))
        }
        WindowEvent::MouseWheel { delta: MouseScrollDelta::LineDelta(_, notches), .. } => DeviceEvent::Wheel(notches),
        WindowEvent::MouseWheel { delta: MouseScrollDelta::PixelDelta(pixels), .. } => {
            DeviceEvent::Wheel(pixels.y as f32 / 50.0)
        }
        WindowEvent::Touch(event::Touch { phase: TouchPhase::Ended | TouchPhase::Cancelled, id, .. }) => {
            DeviceEvent::FingerLifted(id)
        }
        WindowEvent::Touch(event::Touch { id, location, .. }) => {
            DeviceEvent::Finger(id, Vec2::new(location.x as f32, location.y as f32))
        }
        WindowEvent::Focused(focused) => DeviceEvent::Focus(focused),
        _ => return None,
    })
}

fn mouse_button(button: event::MouseButton) -> Option<MouseButton> {
    match button {
        event::MouseButton::Left => Some(MouseButton::Left),
        event::MouseButton::Right => Some(MouseButton::Right),
        event::MouseButton::Middle => Some(MouseButton::Middle),
        _ => None,
    }
}

fn key(event: &KeyEvent) -> Option<Button> {
    button_of(&event.key_without_modifiers(), event.physical_key)
}

fn button_of(printed: &keyboard::Key, place: PhysicalKey) -> Option<Button> {
    let by_print = match printed {
        keyboard::Key::Named(NamedKey::Escape) => return Some(Button::Pause),
        keyboard::Key::Named(NamedKey::F3) => return Some(Button::Stats),
        keyboard::Key::Named(NamedKey::F11) => return Some(Button::FullScreen),
        keyboard::Key::Named(name) => NAMED.iter().find(|(named, _)| named == name).map(|&(_, key)| Button::Key(key)),
        keyboard::Key::Character(text) => text.parse().ok().and_then(Button::of_letter),
        _ => None,
    };
    // Digits, and letters on a keyboard for another script, go by their place.
    by_print.or_else(|| place_of(place).map(Button::Key))
}

fn place_of(place: PhysicalKey) -> Option<Key> {
    PLACES.iter().find(|&&(code, _)| place == PhysicalKey::Code(code)).map(|&(_, key)| key)
}

const NAMED: [(NamedKey, Key); 11] = [
    (NamedKey::ArrowLeft, Key::Left),
    (NamedKey::ArrowRight, Key::Right),
    (NamedKey::ArrowUp, Key::Up),
    (NamedKey::ArrowDown, Key::Down),
    (NamedKey::Space, Key::Space),
    (NamedKey::Enter, Key::Enter),
    (NamedKey::Tab, Key::Tab),
    (NamedKey::Backspace, Key::Backspace),
    (NamedKey::Shift, Key::Shift),
    (NamedKey::Control, Key::Control),
    (NamedKey::Alt, Key::Alt),
];

#[rustfmt::skip]
const PLACES: [(KeyCode, Key); 36] = [
    (KeyCode::KeyA, Key::A), (KeyCode::KeyB, Key::B), (KeyCode::KeyC, Key::C), (KeyCode::KeyD, Key::D),
    (KeyCode::KeyE, Key::E), (KeyCode::KeyF, Key::F), (KeyCode::KeyG, Key::G), (KeyCode::KeyH, Key::H),
    (KeyCode::KeyI, Key::I), (KeyCode::KeyJ, Key::J), (KeyCode::KeyK, Key::K), (KeyCode::KeyL, Key::L),
    (KeyCode::KeyM, Key::M), (KeyCode::KeyN, Key::N), (KeyCode::KeyO, Key::O), (KeyCode::KeyP, Key::P),
    (KeyCode::KeyQ, Key::Q), (KeyCode::KeyR, Key::R), (KeyCode::KeyS, Key::S), (KeyCode::KeyT, Key::T),
    (KeyCode::KeyU, Key::U), (KeyCode::KeyV, Key::V), (KeyCode::KeyW, Key::W), (KeyCode::KeyX, Key::X),
    (KeyCode::KeyY, Key::Y), (KeyCode::KeyZ, Key::Z),
    (KeyCode::Digit0, Key::Digit0), (KeyCode::Digit1, Key::Digit1), (KeyCode::Digit2, Key::Digit2),
    (KeyCode::Digit3, Key::Digit3), (KeyCode::Digit4, Key::Digit4), (KeyCode::Digit5, Key::Digit5),
    (KeyCode::Digit6, Key::Digit6), (KeyCode::Digit7, Key::Digit7), (KeyCode::Digit8, Key::Digit8),
    (KeyCode::Digit9, Key::Digit9),
];

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn letters_go_by_their_print_and_digits_and_other_scripts_by_their_place() {
        let cases = [
            ("a", KeyCode::KeyQ, Key::A),
            ("z", KeyCode::KeyW, Key::Z),
            ("ф", KeyCode::KeyA, Key::A),
            ("é", KeyCode::Digit2, Key::Digit2),
        ];
        for (print, place, key) in cases {
            assert_eq!(button_of(&keyboard::Key::Character(print.into()), place.into()), Some(Button::Key(key)));
        }
    }
}
