//! The level's grids: which one is edited, and which are shown.

use egui::{Button, Ui};
use egui_phosphor::regular as icon;

use crate::{
    level::Layer,
    project::Place,
    session::{Command, Tab},
    ui::{ViewContext, sign_button},
};

pub fn show(ui: &mut Ui, cx: &mut ViewContext) {
    let Some(Tab { file, level: Some(level), selection, hidden, .. }) = cx.session.tabs.get_mut(cx.session.active)
    else {
        return;
    };
    // The topmost first, as they lie.
    for layer in level.grids.layers().collect::<Vec<_>>().into_iter().rev() {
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
                .min_size(egui::vec2(ui.available_width() - 62.0, 20.0));
            if ui.add(row.truncate()).on_hover_text(tip).clicked() {
                selection.layer = layer;
                hidden.retain(|other| *other != layer);
            }
            let Layer::Extra(index) = layer else { return };
            ui.spacing_mut().item_spacing.x = 0.0;
            let above = Some(index + 1).filter(|&above| above < level.level().layers.len());
            for (sign, verb, to) in [("↑", "Raise", above), ("↓", "Lower", index.checked_sub(1))] {
                let button =
                    ui.add_enabled_ui(to.is_some(), |ui| sign_button(ui, sign, &format!("{verb} {name}"))).inner;
                if let Some(to) = to.filter(|_| button.clicked()) {
                    cx.project.begin("Reorder the layers");
                    cx.project.reorder(file, &Place::field("layers"), index, to);
                    for layer in hidden.iter_mut().chain([&mut selection.layer]) {
                        let swap = [(index, to), (to, index)].into_iter().find(|(old, _)| *layer == Layer::Extra(*old));
                        *layer = swap.map_or(*layer, |(_, new)| Layer::Extra(new));
                    }
                }
            }
            if sign_button(ui, icon::TRASH, "Delete the layer").clicked() {
                cx.project.begin("Delete a layer");
                cx.project.remove(file, &Place::field("layers").index(index));
                hidden.retain(|other| *other != layer);
                for other in hidden.iter_mut().chain([&mut selection.layer]) {
                    *other = match *other {
                        Layer::Extra(own) if own == index => Layer::Main,
                        Layer::Extra(own) if own > index => Layer::Extra(own - 1),
                        unmoved => unmoved,
                    };
                }
            }
        });
    }
    if ui.button(format!("{} Add a layer", icon::PLUS)).clicked() {
        cx.session.commands.push(Command::AddLayer);
    }
}
