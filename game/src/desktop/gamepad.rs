//! Reads gamepads, whenever they are plugged in.

use gilrs::{
    Axis, EventType, Filter, Gilrs, GilrsBuilder,
    ev::filter::{Jitter, axis_dpad_to_button},
};
use mortar_engine::defs::{PadButton, Stick};
use mortar_player::{Button, DeviceEvent, PadEvent};

/// Where the system has no gamepad service, there are simply none.
pub(crate) struct Gamepads(Option<Gilrs>);

impl Gamepads {
    pub fn open() -> Self {
        // The default filters have a dead zone, which would add to the one that each mode gives its axes.
        Self(GilrsBuilder::new().with_default_filters(false).set_update_state(false).build().ok())
    }

    pub fn any_plugged_in(&self) -> bool {
        self.0.iter().any(|service| service.gamepads().next().is_some())
    }

    pub fn events(&mut self) -> impl Iterator<Item = DeviceEvent> {
        std::iter::from_fn(|| {
            let service = self.0.as_mut()?;
            let event =
                service.next_event().filter_ev(&axis_dpad_to_button, service).filter_ev(&Jitter::new(), service)?;
            service.update(&event);
            Some(meaning(event.event).map(|meaning| DeviceEvent::Gamepad(event.id.into(), meaning)))
        })
        .flatten()
    }
}

fn meaning(event: EventType) -> Option<PadEvent> {
    match event {
        EventType::ButtonPressed(pressed, _) => button(pressed).map(PadEvent::Pressed),
        EventType::ButtonReleased(released, _) => button(released).map(PadEvent::Released),
        EventType::AxisChanged(axis, amount, _) => stick(axis, amount),
        EventType::Disconnected => Some(PadEvent::Unplugged),
        _ => None,
    }
}

fn button(button: gilrs::Button) -> Option<Button> {
    use gilrs::Button as Theirs;
    Some(Button::Pad(match button {
        Theirs::Start => return Some(Button::Pause),
        Theirs::South => PadButton::South,
        Theirs::East => PadButton::East,
        Theirs::West => PadButton::West,
        Theirs::North => PadButton::North,
        Theirs::LeftTrigger => PadButton::LeftBumper,
        Theirs::RightTrigger => PadButton::RightBumper,
        Theirs::LeftTrigger2 => PadButton::LeftTrigger,
        Theirs::RightTrigger2 => PadButton::RightTrigger,
        Theirs::Select => PadButton::Select,
        Theirs::DPadLeft => PadButton::Left,
        Theirs::DPadRight => PadButton::Right,
        Theirs::DPadUp => PadButton::Up,
        Theirs::DPadDown => PadButton::Down,
        _ => return None,
    }))
}

/// A gamepad counts up as positive, and the field counts down.
fn stick(axis: Axis, amount: f32) -> Option<PadEvent> {
    Some(match axis {
        Axis::LeftStickX => PadEvent::Stick(Stick::LeftX, amount),
        Axis::LeftStickY => PadEvent::Stick(Stick::LeftY, -amount),
        Axis::RightStickX => PadEvent::Stick(Stick::RightX, amount),
        Axis::RightStickY => PadEvent::Stick(Stick::RightY, -amount),
        _ => return None,
    })
}
