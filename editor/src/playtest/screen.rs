//! A play-test in a pane.

use std::time::Duration;

use egui::{Align2, Color32, FontId, Modal, Response, Ui};
use mortar_engine::{Answer, Input, Outcome, Phase};
use mortar_player::{Rect, Scene};

use super::{Pace, Playtest, controls, probe::Probe};
use crate::{
    app::{Command, Pane, Workspace},
    canvas::{self, Lens},
    widgets::style,
};

const SLOW_MOTION: f32 = 0.25;

pub fn show(ui: &mut Ui, workspace: &mut Workspace) -> Option<()> {
    controls::show(ui, workspace);
    let (response, mut scene) = canvas::screen(ui, &workspace.canvas);
    let (is_on_canvas, playtest) = (workspace.is_playing_on_canvas(), workspace.playtest.as_ref()?);
    let lens = Lens::fitting(ui, Rect::of_view(playtest.run().world().mode()), response.rect);
    let paints = is_on_canvas && playtest.paints && playtest.pace == Pace::Paused;
    if paints {
        canvas::paint_through(ui, workspace, lens, &response);
    }
    workspace.project.refresh();
    let playtest = workspace.playtest.as_mut()?;
    playtest.follow(workspace.project.content());
    playtest.pass_time(ui, &response, lens);
    if let Some(place) =
        response.interact_pointer_pos().filter(|_| response.clicked() && !paints && !playtest.is_steered())
    {
        playtest.probe = Probe::at(&mut playtest.timeline, lens.to_field(place), 6.0 / lens.camera.zoom);
        workspace.commands.push(if is_on_canvas {
            Command::Raise(Pane::Inspector)
        } else {
            Command::Open(playtest.file.clone())
        });
    }
    playtest.draw(ui, lens, &mut scene);
    playtest.offer(ui);
    (workspace.canvas.lens, workspace.canvas.scene) = (Some(lens), Some(scene));
    Some(())
}

impl Playtest {
    fn is_running(&self) -> bool {
        self.pace == Pace::Watching || self.is_steered() && self.run().world().offer().is_none()
    }

    fn pass_time(&mut self, ui: &Ui, screen: &Response, lens: Lens) {
        let is_typing = ui.ctx().text_edit_focused();
        (self.hears_mouse, self.hears_keys) = (screen.contains_pointer() || screen.dragged(), !is_typing);
        // Space must launch, not press whichever button was clicked last.
        if let Some(focused) = ui.memory(|memory| memory.focused()).filter(|_| !is_typing && self.is_steered()) {
            ui.memory_mut(|memory| memory.surrender_focus(focused));
        }
        let now = ui.input(|input| input.time);
        let elapsed = (now - self.last_frame.replace(now).unwrap_or(now)).max(0.0) as f32
            * if self.slow { SLOW_MOTION } else { 1.0 };
        let ticks = if self.is_running() {
            self.clock.ticks(Duration::from_secs_f32(elapsed))
        } else {
            std::mem::take(&mut self.steps_asked)
        };
        for _ in 0..ticks {
            let is_live = self.pace == Pace::Playing || self.pace == Pace::Paused && self.is_at_the_end();
            let input = is_live.then(|| self.controls.read(self.timeline.run().world(), lens.window_viewport()));
            self.step(input);
        }
        if self.pace == Pace::Watching && self.is_at_the_end() || self.run().phase() != Phase::Playing {
            self.pace = Pace::Paused;
        }
        let is_fading = self.run().phase() != Phase::Playing && self.show.is_busy();
        if is_fading {
            self.show.pass(elapsed);
        }
        if self.is_running() || is_fading {
            ui.ctx().request_repaint();
        } else {
            self.last_frame = None;
        }
    }

    fn draw(&mut self, ui: &Ui, lens: Lens, scene: &mut Scene) {
        let (run, painter) = (self.timeline.run(), ui.painter_at(lens.rect));
        self.show.draw(scene, run, lens.viewport(), if self.is_running() { self.clock.share() } else { 1.0 });
        if self.pace != Pace::Playing {
            self.trails.draw(&self.timeline, &painter, lens, scene);
        }
        run.world().entities().filter(|_| self.shapes).for_each(|entity| lens.outline(&painter, entity));
        if let Some(entity) = self.probe.as_ref().and_then(|probe| run.world().entity(probe.entity)) {
            let rect = lens.rect_around(entity.position(), entity.size()).expand(3.0);
            painter.rect_stroke(rect, 4.0, (2.0, style::ACCENT), egui::StrokeKind::Outside);
        }
        let verdict = match run.phase() {
            Phase::Over(Outcome::Won) => Some("Won. Wind it back, or return to editing with F5."),
            Phase::Over(Outcome::Lost) => Some("Lost. Wind it back, or return to editing with F5."),
            _ => self.overrun.as_deref(),
        };
        if let Some(text) = verdict {
            let galley =
                painter.layout(text.to_owned(), FontId::proportional(15.0), Color32::WHITE, lens.rect.width() - 60.0);
            let place = Align2::CENTER_CENTER.anchor_size(lens.rect.center(), galley.size());
            painter.rect_filled(place.expand(12.0), 8.0, Color32::from_black_alpha(220));
            painter.galley(place.min, galley, Color32::WHITE);
        }
    }

    fn offer(&mut self, ui: &Ui) {
        let world = self.run().world();
        let Some(offer) = world.offer().filter(|_| self.is_steered()) else { return };
        let (upgrade, texts) = (&world.content()[offer.upgrade], &world.mode().texts);
        let answers = Modal::new("offer".into()).show(ui.ctx(), |ui| {
            ui.heading(&upgrade.name);
            ui.label(&upgrade.description);
            for &(counter, price) in offer.price.iter() {
                ui.colored_label(style::ACCENT, format!("{price} {}", world.counter_name(counter)));
            }
            let choices = [(&texts.yes, Answer::Yes), (&texts.no, Answer::No)];
            ui.horizontal(|ui| choices.map(|(label, answer)| ui.button(label).clicked().then_some(answer))).inner
        });
        if let Some(answer) = answers.inner.into_iter().flatten().next() {
            self.controls.discard_presses();
            self.step(Some(Input::default().answering(answer)));
        }
    }
}
