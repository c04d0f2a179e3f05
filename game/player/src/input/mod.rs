//! What devices do, and which of their buttons work a mode's actions and axes.

mod bindings;
mod control;
mod layout;
mod pads;

use glam::Vec2;
use mortar_engine::defs::{Key, MouseButton, PadButton, Stick};

pub use self::pads::PadEvent;
pub(crate) use self::{
    bindings::{Bindings, Device, ModeBindings, is_on_the_left, key_name},
    control::{Control, End},
    layout::Layout,
    pads::Pads,
};

/// Something that a person did with a device. Places are in the window's pixels.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum DeviceEvent {
    /// A button went down.
    Pressed(Button),
    /// A button came up.
    Released(Button),
    /// A key that was pressed, or is held, stands for this letter. Backspace is U+0008.
    Typed(char),
    /// What is printed on a key. This comes before the key is [`Pressed`](Self::Pressed).
    Legend {
        /// The key that a QWERTY keyboard has there.
        place: Key,
        /// What it types without Shift.
        printed: char,
    },
    /// The mouse moved. With a button held, that may be outside the window.
    MouseMoved(Vec2),
    /// The wheel turned by this many notches; positive is up.
    Wheel(f32),
    /// A finger, known by a number, came down or moved.
    Finger(u64, Vec2),
    /// A finger left the screen.
    FingerLifted(u64),
    /// A stick moved, from -1 (left or up) to 1.
    Stick(Stick, f32),
    /// A gamepad was unplugged.
    PadUnplugged,
    /// One of several gamepads, known by a number, did something. Those events above that are of a gamepad do not say which.
    Gamepad(usize, PadEvent),
    /// The device is tilted, from -1 (left side down) to 1.
    Tilt(f32),
    /// The window gained or lost the keyboard.
    Focus(bool),
}

/// Anything that can be held down.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Button {
    /// A key that a mode can bind.
    Key(Key),
    /// A mouse button.
    Mouse(MouseButton),
    /// A gamepad button that a mode can bind.
    Pad(PadButton),
    /// Escape, or a gamepad's Start.
    Pause,
    /// F3, which shows how fast the game runs.
    Stats,
    /// F11.
    FullScreen,
}

impl Button {
    /// The key that has a letter from A to Z printed on it.
    pub fn of_letter(printed: char) -> Option<Self> {
        layout::letter(printed).map(Self::Key)
    }
}
