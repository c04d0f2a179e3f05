//! Works a panel by mouse, keyboard, gamepad and touch.

use glam::Vec2;
use mortar_engine::defs::{Key, MouseButton, PadButton, Stick};

use super::{Command, Cursor, Keys, PAGER, Panel, Spot};
use crate::input::{Button, DeviceEvent, Layout};

#[derive(Default)]
pub(in crate::screens) struct Navigation {
    /// The panels that led to the one on the screen, and that one, so that going back finds the place again.
    trail: Vec<(&'static str, Cursor)>,
    pointer: Vec2,
    /// Where the mouse button or a finger came down. A click counts only if it ends there too.
    pressed: Option<Spot>,
    fingers: Vec<u64>,
    /// The height on the screen from which a finger's drag is counted.
    drag_from: f32,
    /// Which way each direction of the left stick was last pushed.
    lean: [isize; 2],
    wheel: f32,
}

#[derive(Clone, Copy)]
enum Gesture {
    Point,
    Press,
    Release,
    Drag,
    Scroll(isize),
    Down(isize),
    Across(isize),
    Confirm,
    Back,
}

impl Navigation {
    pub fn cursor_on(&self, panel: &Panel) -> Cursor {
        let kept = self.trail.iter().find(|(name, _)| *name == panel.name).map(|(_, cursor)| *cursor);
        let cursor = kept.filter(|cursor| panel.choice(cursor.focus).is_some());
        cursor.unwrap_or_else(|| focus_on(panel, Cursor::default(), panel.first))
    }

    /// Must see every event, so that what was held before a panel appeared does not work it.
    pub fn handle(&mut self, event: DeviceEvent, panel: Option<&Panel>, layout: &Layout) -> Option<Command> {
        let gesture = self.gesture(match event {
            DeviceEvent::Pressed(Button::Key(key)) => DeviceEvent::Pressed(Button::Key(layout.as_arrow(key))),
            other => other,
        });
        if self.trail.last().map(|(name, _)| *name) != panel.map(|panel| panel.name) {
            self.pressed = None;
        }
        let Some(panel) = panel else {
            self.trail.clear();
            return None;
        };
        let mut cursor = self.cursor_on(panel);
        let command = match (panel.keys, event) {
            (Keys::Answer, DeviceEvent::Pressed(button @ (Button::Key(_) | Button::Pad(_)))) => {
                Some(Command::Bind(button))
            }
            (Keys::Type, DeviceEvent::Typed(letter)) => Some(Command::Type(letter)),
            (Keys::Type, DeviceEvent::Pressed(Button::Key(key)))
                if key == Key::Space || layout.as_arrow(key) != key =>
            {
                None
            }
            _ => gesture.and_then(|gesture| self.work(gesture, panel, &mut cursor)),
        };
        if command.is_some() && cursor.focus == PAGER {
            cursor.scroll = 0;
        }
        self.trail.truncate(self.trail.iter().take_while(|(name, _)| *name != panel.name).count());
        self.trail.push((panel.name, cursor));
        command
    }

    pub fn forget(&mut self, panel: &str) {
        self.trail.retain(|(name, _)| *name != panel);
    }

    pub fn forget_all_but(&mut self, panel: &str) {
        self.trail.retain(|(name, _)| *name == panel);
    }

    fn work(&mut self, gesture: Gesture, panel: &Panel, cursor: &mut Cursor) -> Option<Command> {
        let spot = panel.spot_at(self.pointer, *cursor);
        if let (Gesture::Point | Gesture::Press, Some(Spot::Choice(index) | Spot::Less(index))) = (gesture, spot) {
            cursor.focus = index;
        }
        let dial = panel.choice(cursor.focus).and_then(|choice| choice.dial.as_ref());
        match gesture {
            Gesture::Point => {}
            Gesture::Press => self.pressed = spot,
            Gesture::Release => match self.pressed.take().filter(|&pressed| Some(pressed) == spot)? {
                Spot::Choice(index) => return panel.choice(index)?.command.clone(),
                Spot::Less(index) => return Some(panel.choice(index)?.dial.as_ref()?.less.clone()),
                Spot::Earlier => *cursor = scrolled(panel, *cursor, -(panel.window(0).len() as isize)),
                Spot::Later => *cursor = scrolled(panel, *cursor, panel.window(0).len() as isize),
            },
            Gesture::Drag => {
                let row = panel.grid.height * panel.stage.view.scale;
                let rows = ((self.drag_from - self.pointer.y) / row).trunc();
                if rows != 0.0 {
                    (self.drag_from, self.pressed) = (self.drag_from - rows * row, None);
                    *cursor = scrolled(panel, *cursor, rows as isize);
                }
            }
            Gesture::Scroll(rows) => *cursor = scrolled(panel, *cursor, rows),
            Gesture::Across(step) if let Some(dial) = dial => {
                return Some(if step < 0 { dial.less.clone() } else { dial.more.clone() });
            }
            Gesture::Across(step) => {
                let order: Vec<_> = panel.rows().into_iter().flatten().collect();
                let place = order.iter().position(|&index| index == cursor.focus)?;
                *cursor = focus_on(panel, *cursor, order[around(place, step, order.len())]);
            }
            Gesture::Down(step) => {
                let rows = panel.rows();
                let place = rows.iter().position(|row| row.contains(&cursor.focus))?;
                let (from, to) = (&rows[place], &rows[around(place, step, rows.len())]);
                *cursor = focus_on(panel, *cursor, to.start + (cursor.focus - from.start) * to.len() / from.len());
            }
            Gesture::Confirm => return panel.choice(cursor.focus)?.command.clone(),
            Gesture::Back => return panel.back.clone(),
        }
        None
    }

    fn gesture(&mut self, event: DeviceEvent) -> Option<Gesture> {
        use Button::{Key as K, Pad};
        Some(match event {
            DeviceEvent::Pressed(K(Key::Up) | Pad(PadButton::Up)) => Gesture::Down(-1),
            DeviceEvent::Pressed(K(Key::Down | Key::Tab) | Pad(PadButton::Down)) => Gesture::Down(1),
            DeviceEvent::Pressed(K(Key::Left) | Pad(PadButton::Left)) => Gesture::Across(-1),
            DeviceEvent::Pressed(K(Key::Right) | Pad(PadButton::Right)) => Gesture::Across(1),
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
                    return Some(Gesture::Drag);
                }
                self.drag_from = at.y;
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
                let gesture = if stick == Stick::LeftY { Gesture::Down(now) } else { Gesture::Across(now) };
                (std::mem::replace(lean, now) != now && now != 0).then_some(gesture)?
            }
            _ => return None,
        })
    }
}

/// A step from a place, round the ends.
pub(in crate::screens) fn around(place: usize, step: isize, count: usize) -> usize {
    (place as isize + step).rem_euclid(count.max(1) as isize) as usize
}

/// Scrolls no further than it takes to show the focus.
fn focus_on(panel: &Panel, cursor: Cursor, focus: usize) -> Cursor {
    let (window, row) = (panel.window(cursor.scroll), focus / panel.grid.columns);
    let is_listed = focus < panel.list.len();
    let scroll = if is_listed { window.start.clamp((row + 1).saturating_sub(window.len()), row) } else { window.start };
    Cursor { focus, scroll }
}

fn scrolled(panel: &Panel, cursor: Cursor, rows: isize) -> Cursor {
    let scroll = panel.window(cursor.scroll.saturating_add_signed(rows)).start;
    let shown = panel.shown(scroll);
    let focus =
        if cursor.focus < panel.list.len() { cursor.focus.clamp(shown.start, shown.end - 1) } else { cursor.focus };
    Cursor { focus, scroll }
}
