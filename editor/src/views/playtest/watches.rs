//! The Watch pane: counters and expressions along a play-test's timeline, its stops, and its log.

use egui::{Button, Key, Label, RichText, Sense, Shape, TextEdit, Ui, pos2, vec2};
use egui_phosphor::regular as icon;
use mortar_engine::{TICKS_PER_SECOND, Timeline, Trace};

use super::rules::stop_button;
use crate::{
    session::{Playtest, Probe, Watch, Watches},
    ui::{ViewContext, announce, kind_label, sign_button, style},
};

const NAME_WIDTH: f32 = 130.0;
const VALUE_WIDTH: f32 = 90.0;

pub fn show(ui: &mut Ui, cx: &mut ViewContext) {
    let Some(playtest) = &mut cx.session.playtest else {
        return drop(ui.weak("Start a play-test with F5, to watch counters and expressions along its timeline."));
    };
    ui.horizontal_wrapped(|ui| {
        adder(ui, playtest);
        for stop in playtest.stops.0.clone() {
            stop_button(ui, &stop, true).then(|| playtest.toggle_stop(&stop));
            ui.weak(Trace::title_of(&stop));
        }
    });
    let Playtest { watches, timeline, probe, .. } = playtest;
    watches.catch_up(timeline);
    let mut sought = None;
    watches.all.retain(|watch| ui.horizontal(|ui| row(ui, watch, timeline, probe.as_ref(), &mut sought)).inner);
    for (step, text) in watches.log.iter().rev().filter(|(step, _)| *step <= timeline.position()) {
        let time = RichText::new(format!("{:.2} s", *step as f32 / TICKS_PER_SECOND as f32)).weak();
        let line = ui.add(Button::selectable(false, (time, RichText::new(text).monospace())).truncate());
        sought = sought.or(line.clicked().then_some(*step));
    }
    sought.into_iter().for_each(|step| playtest.seek(step));
}

fn adder(ui: &mut Ui, Playtest { watches, timeline, probe, .. }: &mut Playtest) {
    let (memory, world) = (ui.id().with("watch"), timeline.run().world());
    let picked = probe.as_ref().and_then(|probe| probe.picked.as_ref());
    let hint = picked
        .map_or("An expression".to_owned(), |it| format!("An expression of {}", kind_label(world.content(), &it.kind)));
    let mut text: String = ui.data(|data| data.get_temp(memory)).unwrap_or_default();
    let field = ui.add(TextEdit::singleline(&mut text).hint_text(hint).desired_width(NAME_WIDTH + VALUE_WIDTH + 20.0));
    announce(&field, "Watch an expression");
    if field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter)) && !text.trim().is_empty() {
        watches.add(std::mem::take(&mut text).trim().to_owned(), picked.is_some());
    }
    ui.data_mut(|data| data.insert_temp(memory, text));
    ui.menu_button("Counters", |ui| {
        for counter in Watches::counters(world) {
            if watches.all.iter().all(|watch| watch.text != counter) && ui.button(&counter).clicked() {
                watches.add(counter, false);
            }
        }
    });
}

/// Says whether it stays.
fn row(ui: &mut Ui, watch: &Watch, timeline: &Timeline, probe: Option<&Probe>, sought: &mut Option<u64>) -> bool {
    let stays = !sign_button(ui, icon::X, &format!("Stop watching {}", watch.text)).clicked();
    let mut column = |width: f32, text: RichText| {
        ui.allocate_ui(vec2(width, 20.0), |ui| {
            ui.set_min_width(width);
            ui.add(Label::new(text).truncate());
        });
    };
    column(NAME_WIDTH, RichText::new(&watch.text).monospace());
    match watch.read(timeline.run().world(), probe.and_then(Probe::entity)) {
        Ok(value) => column(VALUE_WIDTH, RichText::new(format!("= {value}")).monospace().strong()),
        Err(cause) if watch.samples.is_empty() => {
            drop(ui.add(Label::new(RichText::new(cause).color(style::ERROR)).truncate()))
        }
        Err(cause) => column(VALUE_WIDTH, RichText::new(cause).weak()),
    }
    if !watch.samples.is_empty() {
        *sought = sought.or(graph(ui, &watch.samples, timeline));
    }
    stays
}

/// Returns the step that was clicked.
fn graph(ui: &mut Ui, samples: &[(u64, f64)], timeline: &Timeline) -> Option<u64> {
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width().max(40.0), 22.0), Sense::click_and_drag());
    let (start, length) = (timeline.start(), (timeline.end() - timeline.start()).max(1) as f32);
    let (least, most) =
        samples.iter().fold((f64::MAX, f64::MIN), |(least, most), &(_, it)| (least.min(it), most.max(it)));
    let x = |step: u64| rect.left() + rect.width() * step.saturating_sub(start) as f32 / length;
    let y =
        |value: f64| rect.bottom() - 2.0 - (rect.height() - 4.0) * ((value - least) / (most - least).max(1e-9)) as f32;
    // Each column of pixels shows its extremes, so that no spike is lost.
    let columns = samples.chunks(samples.len().div_ceil(rect.width() as usize));
    let points = columns.flat_map(|column| {
        let by_value = |a: &&(u64, f64), b: &&(u64, f64)| a.1.total_cmp(&b.1);
        let mut ends = [column.iter().min_by(by_value), column.iter().max_by(by_value)];
        ends.sort_by_key(|end| end.map(|&(step, _)| step));
        ends.into_iter().flatten().map(|&(step, value)| pos2(x(step), y(value)))
    });
    let (mut points, painter) = (points.collect::<Vec<_>>(), ui.painter_at(rect));
    points.dedup();
    painter.rect_filled(rect, 3.0, ui.visuals().extreme_bg_color);
    painter.add(Shape::line(points, (1.5, style::PATH)));
    painter.vline(x(timeline.position()), rect.y_range(), (2.0, style::ACCENT));
    let pointer = response.on_hover_text(format!("From {} to {}", least as f32, most as f32)).interact_pointer_pos()?;
    Some(start + (length * (pointer.x - rect.left()) / rect.width()) as u64)
}
