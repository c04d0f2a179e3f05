//! Plays the level in the canvas, unsaved edits included. It touches no file.

use std::{sync::Arc, time::Duration};

use egui::{Align2, Color32, FontId, Modal, Response, Ui};
use mortar_engine::{Answer, Content, Event, Input, Outcome, Phase, Rehearsal, Run, Setup};
use mortar_game::{Button, Clock, Controls, DeviceEvent, Rect, Scene, Show};

use super::{Camera, Lens};
use crate::{
    app::{Workspace, style},
    level::{Item, LevelView},
};

const SLOW_MOTION: f32 = 0.25;

#[derive(Clone, Copy, PartialEq)]
pub enum Start {
    Beginning,
    Pointer,
    Wave,
}

pub struct Playtest {
    /// The level's.
    pub file: String,
    pub run: Run,
    pub show: Show,
    controls: Controls,
    /// Whether a click, and a key, are meant for the game and not for a form beside it.
    listens: [bool; 2],
    pub paused: bool,
    pub slow: bool,
    pub shapes: bool,
    clock: Clock,
    steps_asked: u32,
    /// The time of the last frame, by egui's clock.
    last_frame: Option<f64>,
    overrun: Option<String>,
}

impl Playtest {
    pub fn start(workspace: &mut Workspace, start: Start) -> Option<Self> {
        workspace.reload();
        let file = workspace.level_to_play()?;
        let item = workspace.tab().and_then(|tab| tab.selection.item.clone());
        let level = LevelView::of(&mut workspace.project, &file)?;
        let mut rehearsal = Rehearsal::default();
        rehearsal.place = workspace.canvas.pointer.filter(|_| start == Start::Pointer);
        rehearsal.upgrades = workspace.upgrades.iter().filter_map(|id| level.content().find(id)).collect();
        if let (Some(Item::Spawner(index)), Start::Wave) = (&item, start) {
            rehearsal.spawner = Some(*index);
        }
        let seed = u64::from(workspace.kit.luck);
        let mut run =
            Run::new(level.content().clone(), Setup::level(level.content(), level.world.level()).with_seed(seed));
        run.rehearse(&rehearsal);
        workspace.kit.luck += 1;
        let (show, controls, clock) = Default::default();
        Some(Self {
            file,
            run,
            listens: [true; 2],
            show,
            controls,
            clock,
            paused: false,
            slow: false,
            shapes: false,
            steps_asked: 0,
            last_frame: None,
            overrun: None,
        })
    }

    /// Goes on with edited content, unless the level does not load in that.
    pub fn follow(&mut self, content: &Arc<Content>) {
        if !Arc::ptr_eq(content, self.run.world().content())
            && let Some(run) = self.run.on_content(content)
        {
            self.run = run;
            self.show.forget_content();
        }
    }

    pub fn hear(&mut self, event: DeviceEvent) {
        let [hears_mouse, hears_keys] = self.listens;
        match event {
            DeviceEvent::Pressed(Button::Mouse(_)) | DeviceEvent::MouseMoved(_) if !hears_mouse => {}
            DeviceEvent::Pressed(Button::Key(_)) if !hears_keys => {}
            event => self.controls.handle(event),
        }
    }

    pub fn single_step(&mut self) {
        (self.paused, self.steps_asked) = (true, self.steps_asked + 1);
    }

    /// Plays on for one frame and draws it.
    pub fn frame(&mut self, ui: &Ui, screen: &Response, scene: &mut Scene) -> Lens {
        let (rect, is_typing) = (screen.rect, ui.ctx().text_edit_focused());
        self.listens = [screen.contains_pointer() || screen.dragged(), !is_typing];
        // Space must launch, not press whichever button was clicked last.
        if let Some(focused) = ui.memory(|memory| memory.focused()).filter(|_| !is_typing) {
            ui.memory_mut(|memory| memory.surrender_focus(focused));
        }
        let lens = Lens {
            rect,
            camera: Camera::fitting(Rect::of_view(self.run.world().mode()), rect),
            density: ui.pixels_per_point(),
        };
        let now = ui.input(|input| input.time);
        let elapsed =
            (now - self.last_frame.replace(now).unwrap_or(now)) as f32 * if self.slow { SLOW_MOTION } else { 1.0 };
        let running = !self.paused && self.run.phase() == Phase::Playing && self.run.world().offer().is_none();
        let ticks = if running {
            self.clock.ticks(Duration::from_secs_f32(elapsed.max(0.0)))
        } else {
            std::mem::take(&mut self.steps_asked)
        };
        for _ in 0..ticks {
            let input = self.controls.read(self.run.world(), lens.window_viewport());
            self.step(input);
        }
        let fading = self.run.phase() != Phase::Playing && self.show.is_busy();
        if fading {
            self.show.pass(elapsed);
        }
        if running || fading {
            ui.ctx().request_repaint();
        } else {
            self.last_frame = None;
        }
        self.show.draw(scene, &self.run, lens.viewport(), if running { self.clock.share() } else { 1.0 });
        self.annotate(ui, lens);
        self.offer(ui);
        lens
    }

    fn step(&mut self, input: Input) {
        let events = self.run.step(input).to_vec();
        self.show.follow(&self.run, &events);
        for event in events {
            if let Event::Overrun(problem) = event {
                self.overrun = Some(format!("{}: {}", problem.span, problem.message));
            }
        }
    }

    fn annotate(&self, ui: &Ui, lens: Lens) {
        let painter = ui.painter_at(lens.rect);
        self.run.world().entities().filter(|_| self.shapes).for_each(|entity| lens.outline(&painter, entity));
        let verdict = match self.run.phase() {
            Phase::Over(Outcome::Won) => Some("Won. F5 returns to editing."),
            Phase::Over(Outcome::Lost) => Some("Lost. F5 returns to editing."),
            _ => self.overrun.as_deref(),
        };
        if let Some(text) = verdict {
            let galley =
                painter.layout(text.to_owned(), FontId::proportional(18.0), Color32::WHITE, lens.rect.width() - 60.0);
            let place = Align2::CENTER_CENTER.anchor_size(lens.rect.center(), galley.size());
            painter.rect_filled(place.expand(14.0), 8.0, Color32::from_black_alpha(220));
            painter.galley(place.min, galley, Color32::WHITE);
        }
    }

    fn offer(&mut self, ui: &Ui) {
        let world = self.run.world();
        let Some(offer) = world.offer() else { return };
        let (upgrade, texts) = (&world.content()[offer.upgrade], &world.mode().texts);
        let answers = Modal::new("offer".into()).show(ui.ctx(), |ui| {
            ui.heading(&upgrade.name);
            ui.label(&upgrade.description);
            for &(counter, price) in offer.price.iter() {
                ui.colored_label(style::ACCENT, format!("{price} {}", world.counter_name(counter)));
            }
            ui.horizontal(|ui| {
                [(&texts.yes, Answer::Yes), (&texts.no, Answer::No)]
                    .map(|(label, answer)| ui.button(label).clicked().then_some(answer))
            })
            .inner
        });
        if let Some(answer) = answers.inner.into_iter().flatten().next() {
            self.controls.discard_presses();
            self.step(Input::default().answering(answer));
        }
    }
}
