//! The properties of what is selected in a level or, if nothing is, of the level.

use egui::{RichText, Ui};

use crate::{
    level::{Item, Layer},
    project::Place,
    session::Command,
    ui::{Forms, Slot, ViewContext, style},
};

const ON_THE_CANVAS: &[&str] = &["legend", "grid", "drops", "layers", "things", "paths", "spawners"];

pub fn show(ui: &mut Ui, cx: &mut ViewContext) {
    let Some(tab) = cx.session.tab() else { return };
    let (file, item, layer) = (tab.file.clone(), tab.selection.item.clone(), tab.selection.layer);
    let Some(whole) = Slot::of_file(cx.project, &file) else { return };
    let (heading, place, hidden) = match (&item, layer) {
        (Some(item @ Item::Thing(_)), _) => ("Thing", item.place(), &[][..]),
        (Some(item @ Item::Spawner(_)), _) => ("Wave", item.place(), &[][..]),
        (Some(item @ Item::Path(name)), _) => (name.as_str(), item.place(), &["points"][..]),
        (None, Layer::Extra(index)) => ("Layer", Place::field("layers").index(index), &["grid"][..]),
        (None, _) => ("Level settings", Place::default(), ON_THE_CANVAS),
    };
    ui.horizontal(|ui| {
        ui.label(RichText::new(heading).color(style::ACCENT));
        if item.is_some()
            && ui.small_button("Back to the level").on_hover_text(Command::Deselect.tip(ui.ctx())).clicked()
        {
            cx.session.commands.push(Command::Deselect);
        }
    });
    if let Some(slot) = whole.at(&place) {
        ui.push_id((&file, &place), |ui| Forms::new(cx).record(ui, &slot, hidden));
    }
}
