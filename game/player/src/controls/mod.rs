//! Keeps the state of all devices, and reads it through a mode's bindings.

mod aim;
mod repeat;
mod seats;
mod thumbs;
mod touch;

use std::collections::{BTreeMap, BTreeSet};

use glam::Vec2;
use mortar_engine::{
    Input, World,
    defs::{ActionBinding, AxisBinding, Mode, MouseButton, Seat, Stick},
    limits,
};

pub use self::seats::{Controller, Seats};
use self::{
    aim::{Aim, Steering},
    repeat::Repeater,
    touch::Placed,
};
use crate::{
    draw::{Rect, Viewport},
    input::{Button, Control, Device, DeviceEvent, End, ModeBindings, Pads},
    store::{PerCent, Settings},
};

/// What the player is holding, pushing and pointing at.
#[derive(Debug, Default)]
pub(crate) struct Controls {
    held: BTreeSet<Button>,
    /// Pressed since the last tick, so that a tap between two ticks still counts.
    tapped: BTreeSet<Button>,
    sticks: BTreeMap<Stick, f32>,
    pads: Pads,
    tilt: f32,
    mouse: Vec2,
    /// Whether the mouse has moved in play since an axis last did, and so is what the player steers with.
    mouse_leads: bool,
    click: Option<Vec2>,
    aim: Aim,
    action_repeaters: [Repeater; limits::ACTIONS],
    axis_repeaters: [Repeater; limits::AXES],
    fingers: Vec<Finger>,
    has_touch: bool,
    /// The pixels that the touch buttons share, unless they are where the mode puts them.
    pub(crate) button_row: Option<Rect>,
    pub(crate) device: Device,
    pub(crate) settings: Settings,
}

#[derive(Debug)]
struct Finger {
    number: u64,
    /// Where it came down, which decides for good whether it presses a button or steers.
    start: Vec2,
    at: Vec2,
    /// The middle of the stick that it works, if it does.
    pivot: Vec2,
    fresh: bool,
    lifted: bool,
}

impl Finger {
    /// A tap between two ticks still counts.
    fn is_down(&self) -> bool {
        self.fresh || !self.lifted
    }
}

impl Controls {
    /// Takes in what a device did.
    pub fn handle(&mut self, event: DeviceEvent) {
        let event = self.pads.merged(event);
        self.device = match event {
            DeviceEvent::Pressed(Button::Key(_)) => Device::Keyboard,
            DeviceEvent::Pressed(Button::Mouse(_)) => Device::Mouse,
            DeviceEvent::MouseMoved(at) if at != self.mouse => Device::Mouse,
            DeviceEvent::Pressed(Button::Pad(_)) => Device::Pad,
            DeviceEvent::Stick(_, amount) if amount.abs() > 0.5 => Device::Pad,
            DeviceEvent::Finger(..) => Device::Touch,
            _ => self.device,
        };
        match event {
            DeviceEvent::Pressed(button) => {
                self.held.insert(button);
                self.tapped.insert(button);
                self.click = self.click.or((button == Button::Mouse(MouseButton::Left)).then_some(self.mouse));
            }
            DeviceEvent::Released(button) => self.held.retain(|held| *held != button),
            DeviceEvent::Legend { place, printed } => self.settings.bindings.layout.learn(place, printed),
            // A window also reports a mouse that has only been confined or set free.
            DeviceEvent::MouseMoved(at) => self.mouse_leads |= std::mem::replace(&mut self.mouse, at) != at,
            DeviceEvent::Finger(number, at) => {
                (self.has_touch, self.mouse_leads) = (true, false);
                match self.fingers.iter_mut().find(|finger| finger.number == number && !finger.lifted) {
                    Some(finger) => finger.at = at,
                    None => self.fingers.push(Finger { number, start: at, at, pivot: at, fresh: true, lifted: false }),
                }
            }
            DeviceEvent::FingerLifted(number) => {
                self.fingers
                    .iter_mut()
                    .filter(|finger| finger.number == number)
                    .for_each(|finger| finger.lifted = true);
            }
            DeviceEvent::Stick(stick, amount) => self.sticks.extend([(stick, amount)]),
            DeviceEvent::PadUnplugged => {
                self.sticks.clear();
                self.held.retain(|button| !matches!(button, Button::Pad(_)));
            }
            DeviceEvent::Tilt(amount) => self.tilt = amount,
            // No release will be heard for what is held now.
            DeviceEvent::Focus(false) => (self.held, self.fingers) = Default::default(),
            DeviceEvent::Focus(true) => self.mouse_leads = false,
            DeviceEvent::Wheel(_) | DeviceEvent::Typed(_) | DeviceEvent::Gamepad(..) => {}
        }
    }

    pub fn discard_presses(&mut self) {
        self.held.retain(|button| !self.tapped.contains(button) && !self.aim.holds_back(*button));
        self.fingers.retain(|finger| !finger.fresh && !finger.lifted);
        (self.tapped, self.click, self.aim, self.mouse_leads) = Default::default();
    }

    fn read(&mut self, seat: Seat, world: &World, view: Viewport) -> Input {
        let (mode, mut input, field) = (world.mode(), Input::default(), view.through_camera(world, 1.0));
        let bindings = &self.settings.bindings.within(world.content(), mode);
        let buttons = &self.touch_buttons(world, view);
        // A click on something that takes clicks is that, and does not also press the button's actions.
        if self.click.is_some_and(|pixel| world.clickable_at(field.to_point(pixel)).is_some()) {
            self.held.remove(&Button::Mouse(MouseButton::Left));
            self.tapped.remove(&Button::Mouse(MouseButton::Left));
        }
        self.drag_sticks(mode, view);
        for (slot, (axis, binding)) in mode.axes.iter().enumerate() {
            let dragged =
                binding.stick.filter(|_| binding.finger_drag).map(|it| self.finger_push(it, mode, view, buttons));
            let push = self.push(bindings, world.content().spelling(*axis), binding, buttons, dragged.unwrap_or(0.0));
            self.mouse_leads &= push == 0.0;
            let of_end = if push < 0.0 { &binding.negative } else { &binding.positive }.repeat;
            input = input.pushing(slot, self.axis_repeaters[slot].filter(push, binding.repeat.or(of_end)));
        }
        let in_field = |place| if world.has_camera() { field.to_point(view.to_pixel(place)) } else { place };
        input = self.pointer(mode, view, buttons).map_or(input, |place| input.pointing(in_field(place)));
        let steering = input
            .pointer()
            .and_then(|pointer| Some(Steering { pointer, player: world.controlled_by(seat).next()?.position() }));
        self.aim.delay(&mut self.tapped, steering);
        for (slot, (action, binding)) in mode.actions.iter().enumerate() {
            let is_down =
                self.is_down(bindings, &Control::new(world.content().spelling(*action), None), binding, buttons);
            if self.action_repeaters[slot].filter(is_down.into(), binding.repeat) != 0.0 {
                input = input.holding(slot);
            }
        }
        let tap = self.free_fingers(buttons).find(|finger| finger.fresh).map(|finger| finger.start);
        input = self.click.or(tap).map_or(input, |pixel| input.clicking(field.to_point(pixel)));
        (self.tapped, self.click) = Default::default();
        self.fingers.retain_mut(|finger| {
            finger.fresh = false;
            !finger.lifted
        });
        input
    }

    /// The place in the view that a finger or the mouse steers towards.
    fn pointer(&self, mode: &Mode, view: Viewport, buttons: &[Placed]) -> Option<Vec2> {
        let dragging = self.held.contains(&Button::Mouse(MouseButton::Left));
        let mouse = if self.settings.drags(mode) { dragging } else { self.mouse_leads }.then_some(self.mouse);
        let pixel =
            self.free_fingers(buttons).find(|_| !thumbs::takes_fingers(mode)).map(|finger| finger.at).or(mouse)?;
        // With less than the whole reach, a pointer that is held in the window could not get to the walls.
        Some(mode.field.0 / 2.0 + (view.to_point(pixel) - mode.field.0 / 2.0) * self.sensitivity().max(1.0))
    }

    /// Those that are on no button.
    fn free_fingers(&self, buttons: &[Placed]) -> impl Iterator<Item = &Finger> {
        self.fingers.iter().filter(move |finger| !buttons.iter().any(|button| button.is_at(finger.start)))
    }

    /// Whether the mouse steers without a button held, so that it must not wander out of the window.
    pub(crate) fn mouse_steers_freely(&self, mode: &Mode) -> bool {
        self.mouse_leads && !self.settings.drags(mode)
    }

    fn sensitivity(&self) -> f32 {
        self.settings.factor(PerCent::Sensitivity)
    }

    /// Where a click or a finger has come down since the last tick.
    pub(crate) fn fresh_press(&self) -> Option<Vec2> {
        self.click.or(self.fingers.iter().rfind(|finger| finger.fresh).map(|finger| finger.start))
    }

    /// Whether the player points, and so may have no key to pause with.
    pub(crate) fn points(&self) -> bool {
        self.has_touch || self.mouse_leads
    }

    /// Whether the screen has ever been touched.
    pub(crate) fn has_touch(&self) -> bool {
        self.has_touch
    }

    fn is_down(&self, bindings: &ModeBindings, control: &Control, binding: &ActionBinding, buttons: &[Placed]) -> bool {
        let is_own = |placed: &&Placed| binding.touch.as_ref().is_some_and(|own| std::ptr::eq(own, placed.button));
        let is_held = |button| self.held.contains(&button) && !self.aim.holds_back(button);
        bindings.buttons(control, binding).any(|button| is_held(button) || self.tapped.contains(&button))
            || buttons
                .iter()
                .filter(is_own)
                .any(|button| self.fingers.iter().any(|finger| finger.is_down() && button.is_at(finger.start)))
            || binding.finger_lift && self.free_fingers(buttons).any(|finger| finger.lifted)
    }

    fn push(
        &self,
        bindings: &ModeBindings,
        axis: &str,
        binding: &AxisBinding,
        buttons: &[Placed],
        dragged: f32,
    ) -> f32 {
        let dead = binding.dead_zone.0;
        let analogue =
            |amount: f32| ((amount.abs() - dead) / (1.0 - dead) * self.sensitivity()).clamp(0.0, 1.0).copysign(amount);
        let pull = |end, usual| f32::from(self.is_down(bindings, &Control::new(axis, Some(end)), usual, buttons));
        let digital = pull(End::Positive, &binding.positive) - pull(End::Negative, &binding.negative);
        let stick = binding.stick.and_then(|stick| self.sticks.get(&stick)).map_or(0.0, |&amount| analogue(amount));
        let tilt =
            if binding.tilt { analogue(if self.settings.invert_tilt { -self.tilt } else { self.tilt }) } else { 0.0 };
        [digital, stick, analogue(dragged), tilt].into_iter().find(|&push| push != 0.0).unwrap_or(0.0)
    }
}
