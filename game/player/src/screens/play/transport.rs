//! The controls of a replay: pause, speed and seek, by every device.

use glam::Vec2;
use mortar_engine::{
    Playback, TICKS_PER_SECOND,
    defs::{Key, MouseButton, PadButton},
};

use crate::{
    draw::{Display, Label, Rect, Scene, theme},
    input::{Button, DeviceEvent},
    screens::stage::{FINGER, Stage},
    show::clock_time,
};

const SPEEDS: [f32; 6] = [0.25, 0.5, 1.0, 2.0, 4.0, 8.0];
const USUAL_SPEED: usize = 2;
const JUMP: u64 = 5 * TICKS_PER_SECOND as u64;

pub(in crate::screens) struct Transport {
    paused: bool,
    /// Among [`SPEEDS`].
    speed: usize,
    pointer: Vec2,
    grip: Grip,
}

/// What the mouse button or a finger is holding.
#[derive(Clone, Copy, PartialEq)]
enum Grip {
    Released,
    Bar,
    Elsewhere,
}

#[derive(Clone, Copy, PartialEq)]
enum Control {
    Pause,
    Back,
    Forward,
    Slower,
    Faster,
    Bar,
    Leave,
}

/// What a replay's viewer has asked for that the transport cannot do by itself.
pub(in crate::screens) enum Wish {
    Seek(u64),
    Leave,
}

impl Default for Transport {
    fn default() -> Self {
        Self { paused: false, speed: USUAL_SPEED, pointer: Vec2::ZERO, grip: Grip::Released }
    }
}

impl Transport {
    /// How fast time passes for the replay.
    pub fn pace(&self) -> f32 {
        if self.paused || self.grip == Grip::Bar { 0.0 } else { SPEEDS[self.speed] }
    }

    pub fn handle(&mut self, event: DeviceEvent, playback: &Playback, display: Display) -> Option<Wish> {
        use Button::{Key as K, Pad};
        let stage = Stage::of(display);
        let Layout { controls, bar, .. } = Layout::on(stage);
        if let DeviceEvent::MouseMoved(at) | DeviceEvent::Finger(_, at) = event {
            self.pointer = stage.view.to_point(at);
        }
        let control = match event {
            DeviceEvent::Pressed(K(Key::Space | Key::Enter) | Pad(PadButton::South)) => Control::Pause,
            DeviceEvent::Pressed(K(Key::Left) | Pad(PadButton::Left)) => Control::Back,
            DeviceEvent::Pressed(K(Key::Right) | Pad(PadButton::Right)) => Control::Forward,
            DeviceEvent::Pressed(K(Key::Down) | Pad(PadButton::Down)) => Control::Slower,
            DeviceEvent::Pressed(K(Key::Up) | Pad(PadButton::Up)) => Control::Faster,
            DeviceEvent::Pressed(Button::Pause | Pad(PadButton::East)) => Control::Leave,
            DeviceEvent::MouseMoved(_) | DeviceEvent::Finger(..) if self.grip == Grip::Bar => Control::Bar,
            DeviceEvent::Pressed(Button::Mouse(MouseButton::Left)) | DeviceEvent::Finger(..)
                if self.grip == Grip::Released =>
            {
                let hit = controls
                    .into_iter()
                    .find(|(_, rect)| rect.grown(3.0).contains(self.pointer))
                    .map(|(control, _)| control);
                self.grip = if hit == Some(Control::Bar) { Grip::Bar } else { Grip::Elsewhere };
                hit?
            }
            DeviceEvent::Released(Button::Mouse(_)) | DeviceEvent::FingerLifted(_) | DeviceEvent::Focus(false) => {
                self.grip = Grip::Released;
                return None;
            }
            _ => return None,
        };
        let (position, end) = (playback.timeline().position(), playback.timeline().end());
        match control {
            Control::Pause if position == end => {
                self.paused = false;
                return Some(Wish::Seek(0));
            }
            Control::Pause => self.paused ^= true,
            Control::Slower => self.speed = self.speed.saturating_sub(1),
            Control::Faster => self.speed = (self.speed + 1).min(SPEEDS.len() - 1),
            Control::Back => return Some(Wish::Seek(position.saturating_sub(JUMP))),
            Control::Forward => return Some(Wish::Seek(position + JUMP)),
            Control::Bar => {
                return Some(Wish::Seek((f64::from((self.pointer.x - bar.min.x) / bar.size().x) * end as f64) as u64));
            }
            Control::Leave => return Some(Wish::Leave),
        }
        None
    }

    pub fn draw(&self, scene: &mut Scene, playback: &Playback, display: Display) {
        let stage = Stage::of(display);
        let Layout { frame, controls, bar, time, speed } = Layout::on(stage);
        let (position, end) = (playback.timeline().position(), playback.timeline().end());
        scene.set_view(stage.view);
        scene.set_font(playback.run().world().content(), None);
        scene.card(frame, 12.0, theme::PANEL.faded(0.88), theme::EDGE);
        let text = |scene: &mut Scene, text: String, rect, tint| scene.text(text, rect, Label::centred(16.0, tint));
        for (control, rect) in controls {
            let label = match control {
                Control::Pause if position == end => "Again",
                Control::Pause if self.paused => "Play",
                Control::Pause => "Pause",
                Control::Back => "← 5 s",
                Control::Forward => "5 s →",
                Control::Slower => "↓",
                Control::Faster => "↑",
                Control::Leave => "Close",
                Control::Bar => continue,
            };
            scene.slab(rect, 7.0, if rect.contains(self.pointer) { theme::EDGE } else { theme::BUTTON });
            text(scene, label.to_owned(), rect, theme::TEXT);
        }
        let (share, groove) =
            (position as f32 / end.max(1) as f32, Rect::around(bar.centre(), Vec2::new(bar.size().x, 8.0)));
        scene.bar(groove, share, theme::ACCENT);
        scene.slab(
            Rect::around(groove.min + groove.size() * Vec2::new(share, 0.5), Vec2::splat(16.0)),
            8.0,
            theme::TEXT,
        );
        text(scene, format!("{} / {}", clock_time(position), clock_time(end)), time, theme::FAINT);
        text(scene, format!("{}×", SPEEDS[self.speed]), speed, theme::TEXT);
        if let Some(tick) = playback.out_of_sync() {
            let tag =
                Rect::around(frame.centre().with_y(frame.min.y - 20.0), Vec2::new(frame.size().x.min(400.0), 28.0));
            scene.card(tag, 14.0, theme::PANEL, theme::BAD);
            text(scene, format!("Out of sync from tick {tick} ({})", clock_time(tick)), tag, theme::BAD);
        }
    }
}

/// The height of the picture that is left for the game.
pub(super) fn top_on(display: Display) -> f32 {
    let stage = Stage::of(display);
    stage.view.to_pixel(Layout::on(stage).frame.min - 4.0).y
}

/// Where its parts lie at the foot of a stage: in one row on a wide one, and in two on a tall one.
struct Layout {
    frame: Rect,
    controls: [(Control, Rect); 7],
    bar: Rect,
    time: Rect,
    speed: Rect,
}

impl Layout {
    fn on(stage: Stage) -> Self {
        let (frame, [pause, back, forward, bar, time, slower, speed, faster, leave]) = if stage.is_tall {
            let (width, step) = (stage.size.x - 24.0, (stage.size.x - 20.0) / 6.0);
            let key = |place: f32| Rect::new(12.0 + place * step, 12.0, step - 4.0, FINGER);
            let below = |x, share: f32| Rect::new(12.0 + x * width, 16.0 + FINGER, share * width, FINGER);
            let [bar, time, speed] = [below(0.03, 0.54), below(0.6, 0.28), below(0.88, 0.12)];
            let frame = Rect::new(6.0, 6.0, width + 12.0, 2.0 * FINGER + 14.0);
            (frame, [key(0.0), key(1.0), key(2.0), bar, time, key(3.0), speed, key(4.0), key(5.0)])
        } else {
            let starts = [28.0, 94.0, 154.0, 226.0, 484.0, 594.0, 624.0, 670.0, 712.0];
            let widths = [60.0, 54.0, 54.0, 250.0, 106.0, 30.0, 46.0, 30.0, 60.0];
            (Rect::new(20.0, 4.0, 760.0, 42.0), std::array::from_fn(|at| Rect::new(starts[at], 10.0, widths[at], 30.0)))
        };
        let lowered =
            |rect: Rect| Rect::at(rect.min + Vec2::Y * (stage.size.y - frame.max.y - frame.min.y), rect.size());
        let [frame, pause, back, forward, bar, time, slower, speed, faster, leave] =
            [frame, pause, back, forward, bar, time, slower, speed, faster, leave].map(lowered);
        let controls = [
            (Control::Pause, pause),
            (Control::Back, back),
            (Control::Forward, forward),
            (Control::Bar, bar),
            (Control::Slower, slower),
            (Control::Faster, faster),
            (Control::Leave, leave),
        ];
        Self { frame, controls, bar, time, speed }
    }
}
