//! Works a panel by mouse, keyboard, gamepad and touch.

use glam::Vec2;
use mortar_engine::defs::{Key, MouseButton, PadButton, Stick};

use super::{
    Command,
    panel::{Cursor, Panel, Spot},
};
use crate::{Button, DeviceEvent};

#[derive(Default)]
pub(super) struct Navigation {
    panel: Option<&'static str>,
    cursor: Cursor,
    pointer: Vec2,
    /// Where the mouse button or a finger came down. A click counts only if it ends there too.
    pressed: Option<Spot>,
    fingers: Vec<u64>,
    /// Which way each direction of the left stick was last pushed.
    lean: [isize; 2],
    wheel: f32,
}

impl Navigation {
    pub fn cursor_on(&self, panel: &Panel) -> Cursor {
        if self.panel == Some(panel.name) { self.cursor } else { Cursor::default() }
    }

    /// Must see every event, so that what was held before a panel appeared does not work it.
    pub fn handle(&mut self, event: DeviceEvent, panel: Option<&Panel>, size: Vec2) -> Option<Command> {
        let name = panel.map(|panel| panel.name);
        if std::mem::replace(&mut self.panel, name) != name {
            (self.cursor, self.pressed) = (Cursor::default(), None);
        }
        let gesture = self.gesture(event)?;
        let panel = panel?;
        let spot = panel.spot_at(self.pointer, size, self.cursor);
        if let (Gesture::Point | Gesture::Press, Some(Spot::Choice(index))) = (gesture, spot) {
            self.cursor.focus = index;
        }
        match gesture {
            Gesture::Point => {}
            Gesture::Press => self.pressed = spot,
            Gesture::Release => match self.pressed.take().filter(|&pressed| Some(pressed) == spot)? {
                Spot::Choice(index) => return panel.choices().nth(index).map(|choice| choice.command.clone()),
                Spot::Earlier => self.scroll(panel, -(panel.window(0).len() as isize)),
                Spot::Later => self.scroll(panel, panel.window(0).len() as isize),
            },
            Gesture::Scroll(rows) => self.scroll(panel, rows),
            Gesture::Step(step) => {
                let (count, window) = (panel.choices().count().max(1), panel.window(self.cursor.scroll));
                let focus = (self.cursor.focus as isize + step).rem_euclid(count as isize) as usize;
                let scroll = if focus < panel.list.len() {
                    window.start.clamp((focus + 1).saturating_sub(window.len()), focus)
                } else {
                    window.start
                };
                self.cursor = Cursor { focus, scroll };
            }
            Gesture::Confirm => return panel.choices().nth(self.cursor.focus).map(|choice| choice.command.clone()),
            Gesture::Back => return panel.back.clone(),
        }
        None
    }

    fn scroll(&mut self, panel: &Panel, rows: isize) {
        let window = panel.window(self.cursor.scroll.saturating_add_signed(rows));
        self.cursor.scroll = window.start;
        if self.cursor.focus < panel.list.len() {
            self.cursor.focus = self.cursor.focus.clamp(window.start, window.end - 1);
        }
    }

    fn gesture(&mut self, event: DeviceEvent) -> Option<Gesture> {
        use Button::{Key as K, Pad};
        Some(match event {
            DeviceEvent::Pressed(K(Key::Up | Key::Left | Key::W | Key::A) | Pad(PadButton::Up | PadButton::Left)) => {
                Gesture::Step(-1)
            }
            DeviceEvent::Pressed(
                K(Key::Down | Key::Right | Key::S | Key::D | Key::Tab) | Pad(PadButton::Down | PadButton::Right),
            ) => Gesture::Step(1),
            DeviceEvent::Pressed(K(Key::Enter | Key::Space) | Pad(PadButton::South)) => Gesture::Confirm,
            DeviceEvent::Pressed(Button::Pause | Pad(PadButton::East)) => Gesture::Back,
            DeviceEvent::Pressed(Button::Mouse(MouseButton::Left)) => Gesture::Press,
            DeviceEvent::Released(Button::Mouse(MouseButton::Left)) => Gesture::Release,
            DeviceEvent::MouseMoved(at) => {
                self.pointer = at;
                Gesture::Point
            }
            DeviceEvent::Finger(number, at) => {
                self.pointer = at;
                if self.fingers.contains(&number) {
                    return None;
                }
                self.fingers.push(number);
                Gesture::Press
            }
            DeviceEvent::FingerLifted(number) => {
                self.fingers.retain(|&finger| finger != number);
                Gesture::Release
            }
            DeviceEvent::Wheel(notches) => {
                let turned = self.wheel + notches;
                self.wheel = turned.fract();
                Gesture::Scroll(-turned as isize)
            }
            DeviceEvent::Stick(stick @ (Stick::LeftX | Stick::LeftY), amount) => {
                let lean = &mut self.lean[usize::from(stick == Stick::LeftY)];
                // It must come well back before it counts again, or a trembling thumb would race through the list.
                let now = if amount.abs() > if *lean == 0 { 0.6 } else { 0.3 } { amount.signum() as isize } else { 0 };
                (std::mem::replace(lean, now) != now && now != 0).then_some(Gesture::Step(now))?
            }
            _ => return None,
        })
    }
}

#[derive(Clone, Copy)]
enum Gesture {
    Point,
    Press,
    Release,
    Scroll(isize),
    Step(isize),
    Confirm,
    Back,
}
