//! A play-test in a pane.

mod controls;
mod inspector;
mod rules;
mod trails;
pub mod watches;

use std::time::Duration;

use egui::{Align2, Button, Color32, CursorIcon, FontId, Modal, Response, ScrollArea, Ui};
use mortar_engine::{Answer, Input, Offer, Phase, Trace};
use mortar_player::{Rect, Scene};

pub use self::inspector::inspect;
use crate::{
    level::LevelView,
    session::{Command, Lens, Pace, Pane, Playtest, Probe},
    ui::{ViewContext, style, viewport},
};

const SLOW_MOTION: f32 = 0.25;

pub fn show(ui: &mut Ui, cx: &mut ViewContext) -> Option<()> {
    controls::show(ui, cx);
    let (response, mut scene) = viewport::screen(ui, &cx.session.canvas);
    let (is_on_canvas, playtest) = (cx.session.is_playing_on_canvas(), cx.session.playtest.as_ref()?);
    let screen = viewport::fit(ui, Rect::of_view(playtest.run().world().mode()), response.rect);
    let lens = screen.through_camera(playtest.run().world(), 1.0);
    let paints = is_on_canvas && playtest.paints && playtest.pace == Pace::Paused;
    if paints {
        paint_through(ui, cx, lens, &response);
    }
    cx.project.refresh();
    let playtest = cx.session.playtest.as_mut()?;
    playtest.follow(cx.project.content());
    pass_time(playtest, ui, &response, screen);
    if let Some(place) =
        response.interact_pointer_pos().filter(|_| response.clicked() && !paints && !playtest.is_steered())
    {
        playtest.pick(Some(Probe::at(playtest.run().world(), lens.to_field(place), 6.0 / lens.camera.zoom)));
        cx.session.commands.push(match (is_on_canvas, LevelView::is_for(&playtest.file)) {
            (true, true) => Command::Raise(Pane::Inspector),
            (true, false) => Command::Show(Pane::Inspector),
            (false, _) => Command::Open(playtest.file.clone()),
        });
    }
    draw(playtest, ui, screen, &mut scene);
    offer(playtest, ui);
    (cx.session.canvas.lens, cx.session.canvas.scene) = (Some(lens), Some(scene));
    Some(())
}

/// Works the tool in hand on the level's file, while something else is on the canvas.
fn paint_through(ui: &Ui, cx: &mut ViewContext, lens: Lens, response: &Response) -> Option<()> {
    let pointer = viewport::use_tool(ui, cx, lens, response, false)?;
    let level = cx.session.level().filter(|level| level.grid().contains(pointer.cell))?;
    let cell = lens.rect_around(level.centre_of(pointer.cell), level.lattice().cell.0);
    ui.painter_at(lens.rect).rect_stroke(cell, 0.0, (1.0, Color32::WHITE), egui::StrokeKind::Inside);
    ui.ctx().set_cursor_icon(CursorIcon::Crosshair);
    Some(())
}

fn pass_time(playtest: &mut Playtest, ui: &Ui, screen: &Response, lens: Lens) {
    let is_typing = ui.ctx().text_edit_focused();
    (playtest.hears_mouse, playtest.hears_keys) = (screen.contains_pointer() || screen.dragged(), !is_typing);
    // Space must launch, not press whichever button was clicked last.
    if let Some(focused) = ui.memory(|memory| memory.focused()).filter(|_| !is_typing && playtest.is_steered()) {
        ui.memory_mut(|memory| memory.surrender_focus(focused));
    }
    let now = ui.input(|input| input.time);
    let elapsed = (now - playtest.last_frame.replace(now).unwrap_or(now)).max(0.0) as f32
        * if playtest.slow { SLOW_MOTION } else { 1.0 };
    let ticks = if playtest.is_running() {
        playtest.clock.ticks(Duration::from_secs_f32(elapsed))
    } else {
        std::mem::take(&mut playtest.steps_asked)
    };
    for _ in 0..ticks {
        let is_live = playtest.pace == Pace::Playing || playtest.pace == Pace::Paused && playtest.is_at_the_end();
        let input = is_live.then(|| playtest.seats.read(playtest.timeline.run().world(), lens.window_viewport()));
        playtest.step(input);
        if playtest.stopped_by.is_some() {
            break;
        }
    }
    if playtest.pace == Pace::Watching && playtest.is_at_the_end() || playtest.run().phase() != Phase::Playing {
        playtest.pace = Pace::Paused;
    }
    let is_fading = playtest.run().phase() != Phase::Playing && playtest.show.is_busy();
    if is_fading {
        playtest.show.pass(elapsed);
    }
    if playtest.is_running() || is_fading {
        ui.ctx().request_repaint();
    } else {
        playtest.last_frame = None;
    }
}

fn draw(playtest: &mut Playtest, ui: &Ui, screen: Lens, scene: &mut Scene) {
    let (run, painter) = (playtest.timeline.run(), ui.painter_at(screen.rect));
    let share = if playtest.is_running() { playtest.clock.share() } else { 1.0 };
    playtest.show.draw(scene, run, screen.viewport(), share);
    let lens = screen.through_camera(run.world(), share);
    if playtest.pace == Pace::Paused {
        trails::draw(&mut playtest.trails, &playtest.timeline, &painter, lens, scene);
    }
    run.world().entities().filter(|_| playtest.shapes).for_each(|entity| viewport::outline(lens, &painter, entity));
    let stopper = playtest.stopped_by.as_ref().and_then(|trace| Some(trace.on.as_ref()?.id));
    for entity in playtest.probe.iter().filter_map(Probe::entity).chain(stopper).filter_map(|id| run.world().entity(id))
    {
        let rect = lens.rect_around(entity.position(), entity.size()).expand(3.0);
        painter.rect_stroke(rect, 4.0, (2.0, style::ACCENT), egui::StrokeKind::Outside);
    }
    let stop = |trace: &Trace| format!("Stopped, since {} ran. F6 goes on.", Trace::title_of(&trace.rule));
    let ending = |verdict| format!("The level is {verdict}. Wind it back, or return to editing with F5.");
    let stop = playtest.stopped_by.as_ref().map(stop);
    // What has just happened must not be hidden.
    let anchor = if stop.is_some() { Align2::CENTER_TOP } else { Align2::CENTER_CENTER };
    if let Some(text) = stop.or(run.world().verdict().map(ending)).or(playtest.overrun.clone()) {
        let galley = painter.layout(text, FontId::proportional(15.0), Color32::WHITE, lens.rect.width() - 60.0);
        let place = anchor.align_size_within_rect(galley.size(), lens.rect.shrink(20.0));
        painter.rect_filled(place.expand(12.0), 8.0, Color32::from_black_alpha(220));
        painter.galley(place.min, galley, Color32::WHITE);
    }
}

fn offer(playtest: &mut Playtest, ui: &Ui) {
    let world = playtest.run().world();
    let Some(offer) = world.offer().filter(|_| playtest.is_steered() && !playtest.is_running()) else { return };
    let describe = |ui: &mut Ui, offer: &Offer| {
        ui.label(&world.content()[offer.upgrade].description);
        for &(counter, price) in offer.price.iter() {
            ui.colored_label(style::ACCENT, format!("{price} {}", world.counter_name(counter)));
        }
    };
    let (name, texts) = (|offer: &Offer| &world.content()[offer.upgrade].name, &world.mode().texts);
    let reply = Modal::new("offer".into()).show(ui.ctx(), |ui| {
        let answer =
            |ui: &mut Ui, label: &str, answer| ui.button(label).clicked().then(|| Input::default().answering(answer));
        let Some(shop_view) = world.shop() else {
            ui.heading(name(&offer));
            describe(ui, &offer);
            return ui.horizontal(|ui| answer(ui, &texts.yes, Answer::Yes).or(answer(ui, &texts.no, Answer::No))).inner;
        };
        let mut reply = None;
        ScrollArea::vertical().max_height(420.0).show(ui, |ui| {
            for (place, offer) in shop_view.offers.iter().enumerate() {
                ui.horizontal(|ui| {
                    let button = ui.add_enabled(offer.lacking.is_none(), Button::new(name(offer)));
                    reply = reply.or(button.clicked().then(|| Input::default().choosing(place)));
                    describe(ui, offer);
                });
            }
        });
        reply.or(shop_view.may_leave().then(|| answer(ui, &shop_view.shop.leave, Answer::No)).flatten())
    });
    if let Some(reply) = reply.inner {
        playtest.seats.discard_presses();
        playtest.step(Some(reply.into()));
    }
}
