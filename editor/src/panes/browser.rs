//! The pack's levels and campaigns.

use egui::{Align, Align2, FontId, Layout, Sense, Ui};
use egui_phosphor::regular as icon;
use mortar_engine::defs::{DefType, Level};

use super::picture_row;
use crate::app::{Command, Workspace, style};

pub fn show(ui: &mut Ui, workspace: &mut Workspace) {
    let content = workspace.project.content().clone();
    for (heading, def_type, add) in
        [("Levels", DefType::Level, Command::NewLevel), ("Campaigns", DefType::Campaign, Command::NewCampaign)]
    {
        ui.horizontal(|ui| {
            ui.strong(heading);
            let button = ui.with_layout(Layout::right_to_left(Align::Center), |ui| ui.button(icon::PLUS)).inner;
            if button.on_hover_text(add.tip(ui.ctx())).clicked() {
                workspace.commands.push(add);
            }
        });
        for file in workspace.files(def_type) {
            if !ui.is_rect_visible(egui::Rect::from_min_size(ui.cursor().min, egui::vec2(10.0, 48.0))) {
                ui.allocate_space(egui::vec2(10.0, 48.0));
                continue;
            }
            let id = workspace.project.definition(&file).map(|definition| definition.id.clone());
            let title = workspace.name_of(&file) + if workspace.project.is_unsaved(&file) { " •" } else { "" };
            let note = if id.is_some() { file.rsplit('/').next().unwrap_or_default() } else { "does not load" };
            let (row, picture) =
                picture_row(ui, &title, note, workspace.tab().is_some_and(|tab| tab.file == file), Sense::click());
            match (&id, id.as_ref().and_then(|id| content.find::<Level>(id)).filter(|_| def_type == DefType::Level)) {
                (_, Some(level)) => workspace.pictures.level(ui.painter(), picture, &content, level),
                (found, None) => {
                    let (sign, colour) = if found.is_some() {
                        (icon::LIST_NUMBERS, style::SPAWNER)
                    } else {
                        (icon::WARNING_OCTAGON, style::ERROR)
                    };
                    ui.painter().text(
                        picture.center(),
                        Align2::CENTER_CENTER,
                        sign,
                        FontId::proportional(26.0),
                        colour,
                    );
                }
            }
            if row.clicked() {
                workspace.open(&file);
            }
        }
        ui.add_space(6.0);
    }
}
