//! Asks X11 what is printed on the movement keys, so that hints are right before any has been pressed.

use mortar_engine::defs::Key;
use mortar_player::DeviceEvent;
use x11rb::protocol::xproto::ConnectionExt;

const KEY_CODES: [(Key, u8); 4] = [(Key::W, 25), (Key::A, 38), (Key::S, 39), (Key::D, 40)];

pub(crate) fn legends() -> Vec<DeviceEvent> {
    // Wayland's own X server may not have been told the layout.
    let server = std::env::var_os("WAYLAND_DISPLAY").is_none().then(|| x11rb::connect(None).ok());
    let Some((server, _)) = server.flatten() else { return Vec::new() };
    let legend = |(place, code)| {
        let symbol = *server.get_keyboard_mapping(code, 1).ok()?.reply().ok()?.keysyms.first()?;
        // The first 256 symbols are Latin-1.
        Some(DeviceEvent::Legend { place, printed: u8::try_from(symbol).ok()?.into() })
    };
    KEY_CODES.into_iter().filter_map(legend).collect()
}
