//! A campaign's levels, ordered by dragging.

use egui::{Button, Rect, ScrollArea, Sense, Stroke, Ui, vec2};
use egui_phosphor::regular as icon;
use mortar_engine::defs::{Campaign, DefType};

use super::picture_row;
use crate::{
    app::{Workspace, style},
    project::Place,
};

pub fn show(ui: &mut Ui, workspace: &mut Workspace, file: &str) {
    let (content, list) = (workspace.project.content().clone(), Place::field("levels"));
    let Some(campaign) = workspace.project.definition(file).and_then(|found| content.find::<Campaign>(&found.id))
    else {
        return;
    };
    let levels = &content[campaign].levels;
    ui.horizontal(|ui| {
        ui.menu_button(format!("{} Add a level", icon::PLUS), |ui| add_menu(ui, workspace, file));
        ui.weak("Drag the levels into the order in which they are played. Double-click opens one.");
    });
    ScrollArea::vertical().show(ui, |ui| {
        for (index, &level) in levels.iter().enumerate() {
            let (about, title) = (content.about(level), format!("{}. {}", index + 1, content[level].name));
            let (row, picture) = picture_row(ui, &title, &about.id, false, Sense::click_and_drag());
            workspace.pictures.level(ui.painter(), picture, &content, level);
            row.dnd_set_drag_payload(index);
            if let Some(from) = row.dnd_hover_payload::<usize>().filter(|from| **from != index) {
                ui.painter().hline(
                    row.rect.x_range(),
                    if *from < index { row.rect.bottom() } else { row.rect.top() },
                    Stroke::new(2.0, style::ACCENT),
                );
            }
            if let Some(from) = row.dnd_release_payload::<usize>() {
                workspace.project.begin("Reorder levels");
                workspace.project.reorder(file, &list, *from, index);
            }
            if row.double_clicked() && about.pack() == workspace.project.pack().id() {
                workspace.open(&about.file.path);
            }
            let corner = Rect::from_center_size(row.rect.right_center() - vec2(20.0, 0.0), vec2(24.0, 24.0));
            if levels.len() > 1
                && ui.place(corner, Button::new(icon::X)).on_hover_text("Take it out of the campaign").clicked()
            {
                workspace.project.begin("Take a level out");
                workspace.project.remove(file, &list.index(index));
            }
        }
    });
}

fn add_menu(ui: &mut Ui, workspace: &mut Workspace, file: &str) {
    let mut levels: Vec<_> = workspace.project.usable(DefType::Level).cloned().collect();
    levels.sort_by_key(|level| level.pack() != workspace.project.pack().id());
    ScrollArea::vertical().max_height(420.0).show(ui, |ui| {
        for level in levels.into_iter().filter(|level| ui.button(&level.id).clicked()) {
            workspace.project.begin("Add a level");
            let reference = workspace.project.reference(DefType::Level, &level.id);
            workspace.project.push(file, &Place::field("levels"), &[reference]);
        }
    });
}
