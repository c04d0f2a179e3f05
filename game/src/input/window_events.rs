//! Reads a window's events.

use ggez::winit::{
    event::{self, ElementState, KeyEvent, MouseScrollDelta, TouchPhase, WindowEvent},
    keyboard::{self, NamedKey, PhysicalKey},
    platform::modifier_supplement::KeyEventExtModifierSupplement,
};
use glam::Vec2;
use mortar_engine::defs::{Key, MouseButton};
use serde::{Deserialize, de::value::StrDeserializer};

use super::{Button, DeviceEvent};

impl DeviceEvent {
    /// What a window's event means to the game.
    pub fn from_window(event: &WindowEvent) -> impl Iterator<Item = Self> {
        let text = match event {
            WindowEvent::KeyboardInput { event, is_synthetic: false, .. } => event.text.as_deref(),
            _ => None,
        };
        // The letters come first, so that the key which opens a text field does not type into it.
        text.unwrap_or_default().chars().map(Self::Typed).chain(Self::besides_text(event))
    }

    fn besides_text(event: &WindowEvent) -> Option<Self> {
        let change =
            |state, button| if state == ElementState::Pressed { Self::Pressed(button) } else { Self::Released(button) };
        Some(match *event {
            WindowEvent::KeyboardInput { ref event, is_synthetic: false, .. } if !event.repeat => {
                change(event.state, key(event)?)
            }
            WindowEvent::MouseInput { state, button, .. } => change(state, Button::Mouse(mouse_button(button)?)),
            WindowEvent::CursorMoved { position, .. } => {
                Self::MouseMoved(Vec2::new(position.x as f32, position.y as f32))
            }
            WindowEvent::MouseWheel { delta: MouseScrollDelta::LineDelta(_, notches), .. } => Self::Wheel(notches),
            WindowEvent::MouseWheel { delta: MouseScrollDelta::PixelDelta(pixels), .. } => {
                Self::Wheel(pixels.y as f32 / 50.0)
            }
            WindowEvent::Touch(event::Touch { phase: TouchPhase::Ended | TouchPhase::Cancelled, id, .. }) => {
                Self::FingerLifted(id)
            }
            WindowEvent::Touch(event::Touch { id, location, .. }) => {
                Self::Finger(id, Vec2::new(location.x as f32, location.y as f32))
            }
            WindowEvent::Focused(focused) => Self::Focus(focused),
            _ => return None,
        })
    }
}

fn mouse_button(button: event::MouseButton) -> Option<MouseButton> {
    match button {
        event::MouseButton::Left => Some(MouseButton::Left),
        event::MouseButton::Right => Some(MouseButton::Right),
        event::MouseButton::Middle => Some(MouseButton::Middle),
        _ => None,
    }
}

/// `Key`'s variants have winit's names, less their prefixes.
fn key(event: &KeyEvent) -> Option<Button> {
    let named = |name: &str| {
        let name = name.trim_start_matches("Arrow").trim_start_matches("Key");
        Key::deserialize(StrDeserializer::<serde::de::value::Error>::new(name)).ok()
    };
    let printed = match event.key_without_modifiers() {
        keyboard::Key::Named(NamedKey::Escape) => return Some(Button::Pause),
        keyboard::Key::Named(NamedKey::F3) => return Some(Button::Figures),
        keyboard::Key::Named(name) => named(&format!("{name:?}")),
        keyboard::Key::Character(letter) => named(&letter.to_uppercase()),
        _ => None,
    };
    // Digits, and letters on a keyboard for another script, go by their place.
    let by_place = || match event.physical_key {
        PhysicalKey::Code(code) => named(&format!("{code:?}")),
        PhysicalKey::Unidentified(_) => None,
    };
    printed.or_else(by_place).map(Button::Key)
}
