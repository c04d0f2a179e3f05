//! What F3 shows: how long frames and ticks take, and how much is in them.

use std::time::Duration;

use mortar_engine::{Run, defs::Align};

use crate::draw::{Label, Rect, Scene, Viewport, theme};

/// The figures stand still for this long, so that they can be read.
const PERIOD: Duration = Duration::from_millis(500);

/// What a frame took, as its shell measured it.
#[derive(Clone, Copy, Debug, Default)]
pub struct FrameCost {
    /// In [`Player::advance`](crate::Player::advance).
    pub advancing: Duration,
    /// From asking for the scene to handing it to the GPU.
    pub drawing: Duration,
    /// The batches drawn.
    pub draw_calls: usize,
}

#[derive(Default)]
pub(super) struct StatsOverlay {
    shown: Tally,
    running: Tally,
    /// Whether the frame that is being made has had a tick.
    has_ticked: bool,
}

#[derive(Clone, Copy, Default)]
struct Tally {
    elapsed: Duration,
    frames: u32,
    drawing: Duration,
    draw_calls: usize,
    ticks: u32,
    ticking: Duration,
}

impl StatsOverlay {
    /// Says whether there are new figures to show.
    pub fn note_ticks(&mut self, elapsed: Duration, ticks: u32) -> bool {
        self.has_ticked = ticks > 0;
        let tally = &mut self.running;
        (tally.elapsed, tally.ticks) = (tally.elapsed + elapsed, tally.ticks + ticks);
        let is_due = tally.elapsed >= PERIOD;
        if is_due {
            self.shown = std::mem::take(tally);
        }
        is_due
    }

    pub fn note_frame(&mut self, FrameCost { advancing, drawing, draw_calls }: FrameCost) {
        let tally = &mut self.running;
        tally.ticking += if self.has_ticked { advancing } else { Duration::ZERO };
        (tally.frames, tally.drawing, tally.draw_calls) = (tally.frames + 1, tally.drawing + drawing, draw_calls);
    }

    pub fn draw(&self, scene: &mut Scene, run: Option<&Run>) {
        let Tally { elapsed, frames, drawing, draw_calls, ticks, ticking } = self.shown;
        let each = |all: Duration, count: u32| all.checked_div(count).unwrap_or_default().as_secs_f64() * 1e3;
        let rows = [
            ("Frame", format!("{:.1} ms", each(elapsed, frames))),
            ("Drawing", format!("{:.2} ms", each(drawing, frames))),
            ("Tick", format!("{:.3} ms", each(ticking, ticks))),
            ("Entities", run.map_or(0, |run| run.world().entities().count()).to_string()),
            ("Sprites", scene.sprites().count().to_string()),
            ("Draw calls", draw_calls.to_string()),
        ];
        scene.set_view(Viewport { origin: scene.size(), scale: scene.size().y / 720.0 });
        let card = Rect::new(-178.0, -134.0, 170.0, 126.0);
        scene.card(card, 8.0, theme::PANEL.faded(0.9), theme::EDGE);
        for (place, (name, value)) in rows.into_iter().enumerate() {
            let row = card.part(10.0, 9.0 + place as f32 * 18.0, 150.0, 18.0);
            scene.text(name, row, Label::centred(16.0, theme::FAINT).aligned(Align::Left));
            scene.text(value, row, Label::centred(16.0, theme::TEXT).aligned(Align::Right));
        }
    }
}
