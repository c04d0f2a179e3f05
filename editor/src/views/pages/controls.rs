//! What works each of a mode's actions and axes, on every device.

use egui::{Grid, ScrollArea, Ui};

use crate::{
    project::Place,
    ui::{Forms, Slot, ViewContext, title},
};

const DEVICES: [(&str, &str); 3] = [("keys", "Keys"), ("pad", "Gamepad"), ("mouse", "Mouse")];

pub fn show(ui: &mut Ui, cx: &mut ViewContext, file: &str) -> Option<()> {
    let mut rows = Vec::new();
    for axis in Slot::of_field(cx.project, file, "axes")?.entries() {
        for (end, way) in [("negative", "left or up"), ("positive", "right or down")] {
            rows.push((format!("{}: {way}", title(&axis.key_text())), axis.at(&Place::field(end))?));
        }
    }
    rows.extend(
        Slot::of_field(cx.project, file, "actions")?.entries().into_iter().map(|it| (title(&it.key_text()), it)),
    );
    ui.weak("Click + under Keys, and press the key. Actions, axes and sticks are added under Fields.");
    ScrollArea::both().auto_shrink(false).show(ui, |ui| {
        Grid::new("controls").striped(true).spacing([14.0, 8.0]).show(ui, |ui| {
            ui.label("");
            DEVICES.iter().for_each(|(_, heading)| drop(ui.strong(*heading)));
            ui.end_row();
            for (label, binding) in &rows {
                ui.label(label);
                for slot in DEVICES.iter().filter_map(|(field, _)| binding.at(&Place::field(field))) {
                    ui.push_id((label, slot.field_name()), |ui| ui.horizontal(|ui| Forms::new(cx).cell(ui, &slot)));
                }
                ui.end_row();
            }
        });
    });
    Some(())
}
