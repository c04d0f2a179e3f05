//! Binding a key by pressing it.

use egui::{Event, Key, Popup, PopupCloseBehavior, Response};
use mortar_engine::schema::{Choice, Variant};

/// Waits, under a button, for one of the keys that a pack can bind. Escape gives up.
pub(super) fn key_catcher(button: &Response, keys: &'static Choice) -> Option<&'static Variant> {
    let shown = Popup::menu(button).close_behavior(PopupCloseBehavior::CloseOnClickOutside).show(|ui| {
        ui.strong("Press a key…");
        ui.weak("A letter, a digit, an arrow, Space, Enter, Tab, Backspace, Shift, Control or Alt");
        let bindable = |event: &Event| match event {
            Event::Key { key, pressed: true, .. } => keys.variant(&word_for(*key)),
            _ => None,
        };
        // The key that opened it is not the answer.
        ui.input(|input| input.events.iter().find_map(bindable)).filter(|_| !button.clicked()).inspect(|_| ui.close())
    });
    shown?.inner
}

fn word_for(key: Key) -> String {
    match key {
        Key::ShiftLeft | Key::ShiftRight => "Shift".to_owned(),
        Key::ControlLeft | Key::ControlRight => "Control".to_owned(),
        Key::AltLeft | Key::AltRight => "Alt".to_owned(),
        _ if key.name().parse::<u8>().is_ok() => format!("Digit{}", key.name()),
        _ => key.name().to_owned(),
    }
}
