//! The level's grids: which one is edited, and which are shown.

use egui::{Button, Ui};
use egui_phosphor::regular as icon;

use crate::{
    level::Layer,
    project::Place,
    session::{Command, Tab},
    ui::ViewContext,
};

pub fn show(ui: &mut Ui, cx: &mut ViewContext) {
    let Some(Tab { file, level: Some(level), selection, hidden, .. }) = cx.session.tabs.get_mut(cx.session.active)
    else {
        return;
    };
    // The topmost first, as they lie.
    for layer in level.sheet.layers().collect::<Vec<_>>().into_iter().rev() {
        ui.horizontal(|ui| {
            let is_hidden = hidden.contains(&layer);
            if ui
                .add(Button::new(if is_hidden { icon::EYE_SLASH } else { icon::EYE }).frame(false))
                .on_hover_text("Show or hide")
                .clicked()
            {
                hidden.retain(|other| *other != layer);
                hidden.extend((!is_hidden).then_some(layer));
            }
            let (name, tip) = match layer {
                Layer::Main => ("Main", "The level's first grid."),
                Layer::Drops => ("Drops", "What each cell of the main layer leaves behind when it is destroyed."),
                Layer::Extra(index) => {
                    (level.level().layers[index].name.as_str(), "A further grid, over the main one.")
                }
            };
            let row = Button::selectable(selection.layer == layer, name)
                .right_text("")
                .min_size(egui::vec2(ui.available_width() - 24.0, 20.0));
            if ui.add(row.truncate()).on_hover_text(tip).clicked() {
                selection.layer = layer;
                hidden.retain(|other| *other != layer);
            }
            if let Layer::Extra(index) = layer
                && ui.add(Button::new(icon::TRASH).frame(false)).on_hover_text("Delete the layer").clicked()
            {
                cx.project.begin("Delete a layer");
                cx.project.remove(file, &Place::field("layers").index(index));
            }
        });
    }
    if ui.button(format!("{} Add a layer", icon::PLUS)).clicked() {
        cx.session.commands.push(Command::AddLayer);
    }
}
