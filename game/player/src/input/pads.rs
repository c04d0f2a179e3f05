//! Several gamepads.

use std::collections::{BTreeMap, BTreeSet};

use mortar_engine::defs::Stick;

use super::{Button, DeviceEvent};

/// Something that one gamepad did.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum PadEvent {
    /// A button went down.
    Pressed(Button),
    /// A button came up.
    Released(Button),
    /// A stick moved, from -1 (left or up) to 1.
    Stick(Stick, f32),
    /// It was unplugged.
    Unplugged,
}

/// Makes one gamepad of them all.
#[derive(Debug, Default)]
pub(crate) struct Pads {
    /// Those that have been heard from since they were plugged in.
    pub known: BTreeSet<usize>,
    sticks: BTreeMap<(Stick, usize), f32>,
}

impl Pads {
    pub fn merged(&mut self, event: DeviceEvent) -> DeviceEvent {
        let DeviceEvent::Gamepad(number, event) = event else { return event };
        self.known.insert(number);
        match event {
            PadEvent::Pressed(button) => DeviceEvent::Pressed(button),
            PadEvent::Released(button) => DeviceEvent::Released(button),
            PadEvent::Stick(stick, amount) => {
                self.sticks.insert((stick, number), amount);
                // The furthest push counts, or a gamepad that lies trembling on the table would undo the one in use.
                let pushes = self.sticks.range((stick, 0)..=(stick, usize::MAX)).map(|(_, &amount)| amount);
                DeviceEvent::Stick(stick, pushes.max_by(|a, b| a.abs().total_cmp(&b.abs())).unwrap_or(amount))
            }
            PadEvent::Unplugged => {
                self.known.remove(&number);
                self.sticks.retain(|&(_, own), _| own != number);
                DeviceEvent::PadUnplugged
            }
        }
    }
}
