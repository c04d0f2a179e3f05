//! A tune as a piano roll.

mod roll;

use egui::{Button, ComboBox, Key, Ui};
use egui_phosphor::regular as icon;
use mortar_engine::{defs::Sound, limits};

use crate::{
    project::Place,
    session::Detail,
    tune::bars_of,
    ui::{Forms, Slot, ViewContext, accent_button, recipes::INSTRUMENTS},
};

/// What the page remembers of a tune.
#[derive(Clone, Copy)]
struct Transport {
    /// In bars.
    position: f32,
    /// The time of the last frame, while it plays.
    played_at: Option<f64>,
    steps_in_a_beat: usize,
}

pub fn show(ui: &mut Ui, cx: &mut ViewContext, file: &str) -> Option<()> {
    let (content, memory) = (cx.project.content().clone(), egui::Id::new(("transport", file)));
    let id = content.find::<Sound>(&cx.project.definition(file)?.id)?;
    let (tune, tab) = (&content[id], cx.session.tab_mut()?);
    let part = tab.detail.map_or(0, |detail| detail.index).min(tune.parts.len() - 1);
    tab.detail = Some(Detail { list: "parts", index: part });
    let usual = Transport { position: 0.0, played_at: None, steps_in_a_beat: 2 };
    let mut transport = ui.data(|data| data.get_temp(memory)).unwrap_or(usual);
    let now = ui.input(|input| input.time);
    if let Some(last) = &mut transport.played_at {
        let passed = (now - std::mem::replace(last, now)) as f32;
        transport.position = (transport.position + passed / tune.bar_seconds()) % bars_in(tune) as f32;
        ui.ctx().request_repaint();
    }
    ui.horizontal_wrapped(|ui| toolbar(ui, cx, file, tune, &mut transport));
    ui.horizontal_wrapped(|ui| parts(ui, cx, file, tune, part));
    let has_jumped = roll::show(ui, cx, file, tune, part, &mut transport);
    // A frame of silence has it start again at the new place.
    if transport.played_at.is_some() && !has_jumped {
        cx.session.music.tune = Some((content.clone(), id, transport.position * tune.bar_seconds()));
    }
    ui.data_mut(|data| data.insert_temp(memory, transport));
    Some(())
}

fn bars_in(tune: &Sound) -> usize {
    tune.parts.iter().map(|part| part.bars.len()).max().unwrap_or(0).max(1)
}

fn toolbar(ui: &mut Ui, cx: &mut ViewContext, file: &str, tune: &Sound, transport: &mut Transport) {
    let label =
        if transport.played_at.is_some() { format!("{} Stop", icon::STOP) } else { format!("{} Play", icon::PLAY) };
    let is_spaced = ui.memory(|memory| memory.focused().is_none()) && ui.input(|input| input.key_pressed(Key::Space));
    if accent_button(ui, &label).on_hover_text("Space").clicked() || is_spaced {
        transport.played_at = transport.played_at.xor(Some(ui.input(|input| input.time)));
        ui.ctx().request_repaint();
    }
    for (label, field) in [("Tempo", "tempo"), ("Beats", "beats")] {
        ui.label(label);
        Slot::of_field(cx.project, file, field).iter().for_each(|slot| Forms::new(cx).cell(ui, slot));
    }
    let steps = &mut transport.steps_in_a_beat;
    ComboBox::from_id_salt("steps").width(40.0).selected_text(format!("{steps} to a beat")).show_ui(ui, |ui| {
        (1..=4).for_each(|count| drop(ui.selectable_value(steps, count, format!("{count} to a beat"))));
    });
    let bars = bars_in(tune);
    let longest =
        || tune.parts.iter().enumerate().filter(|(_, part)| part.bars.len() == bars).map(|(at, _)| bars_of(at));
    let has_room =
        f64::from((bars + 1) as f32 * tune.bar_seconds()) <= limits::TUNE_SECONDS && bars < limits::PART_BARS;
    if ui.add_enabled(has_room, Button::new("Add a bar")).clicked() {
        cx.project.begin("Add a bar");
        longest().for_each(|list| _ = cx.project.push(file, &list, &["\".\"".to_owned()]));
    }
    if ui.add_enabled(bars > 1, Button::new("Drop the last")).clicked() {
        cx.project.begin("Drop a bar");
        longest().for_each(|list| cx.project.remove(file, &list.index(bars - 1)));
    }
}

fn parts(ui: &mut Ui, cx: &mut ViewContext, file: &str, tune: &Sound, current: usize) {
    let mut chosen = current;
    for (index, part) in tune.parts.iter().enumerate() {
        let name = if part.name.is_empty() { format!("{} {:?}", index + 1, part.wave) } else { part.name.clone() };
        let label = egui::RichText::new(name).color(roll::colour_of(index));
        ui.selectable_value(&mut chosen, index, label);
    }
    ui.add_enabled_ui(tune.parts.len() < limits::TUNE_PARTS, |ui| {
        ui.menu_button("Add a part", |ui| {
            if let Some(instrument) = INSTRUMENTS.iter().filter(|it| ui.button(it.name).clicked()).last() {
                cx.project.begin("Add a part");
                chosen =
                    cx.project.push(file, &Place::field("parts"), &[instrument.playing(&vec!["."; bars_in(tune)])]);
            }
        })
    });
    cx.session.tab_mut().into_iter().for_each(|tab| tab.detail = Some(Detail { list: "parts", index: chosen }));
}
