//! The rows above the canvas.

use egui::{Button, RichText, ScrollArea, Ui, WidgetInfo, WidgetType, vec2};
use egui_phosphor::regular as icon;
use mortar_engine::defs::Upgrade;

use crate::{
    app::{Command, Workspace},
    tools::TOOLS,
    widgets::{accent_button, tick_menu, toggle},
};

pub fn tabs(ui: &mut Ui, workspace: &mut Workspace) {
    ScrollArea::horizontal().id_salt("tabs").show(ui, |ui| {
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 1.0;
            let files: Vec<_> = workspace.tabs.iter().map(|tab| tab.file.clone()).collect();
            for (index, file) in files.iter().enumerate() {
                let mark = workspace.unsaved_mark(file);
                let tab = ui
                    .selectable_label(index == workspace.active, format!("{}{mark}", workspace.name_of(file)))
                    .on_hover_text(file);
                if index == workspace.active && std::mem::take(&mut workspace.canvas.seeks_tab) {
                    ui.scroll_to_rect(tab.rect.expand2(vec2(30.0, 0.0)), None);
                }
                if tab.clicked() {
                    workspace.open(file);
                }
                if ui.add(Button::new(icon::X).frame(false)).on_hover_text("Close the tab").clicked()
                    || tab.middle_clicked()
                {
                    workspace.close_tab(index);
                }
                ui.add_space(8.0);
            }
        });
    });
}

pub fn tools(ui: &mut Ui, workspace: &mut Workspace) {
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing.x = 2.0;
        play_button(ui, workspace, &format!("{} Play", icon::PLAY));
        let gift = tick_menu(ui, RichText::new(icon::GIFT).size(17.0), |ui| upgrades(ui, workspace));
        gift.widget_info(|| WidgetInfo::labeled(WidgetType::Button, true, "Upgrades"));
        gift.on_hover_text("Upgrades to play-test with");
        command_button(ui, workspace, icon::ROBOT, Command::Study);
        ui.separator();
        TOOLS.iter().for_each(|tool| command_button(ui, workspace, tool.icon, Command::Tool(tool)));
        ui.separator();
        let switches = [
            (icon::FLIP_HORIZONTAL, Command::MirrorX),
            (icon::FLIP_VERTICAL, Command::MirrorY),
            (icon::MAGNET, Command::Snap),
            (icon::CORNERS_OUT, Command::Fit),
        ];
        switches.into_iter().for_each(|(icon, command)| command_button(ui, workspace, icon, command));
    });
}

pub fn play_button(ui: &mut Ui, workspace: &mut Workspace, label: &str) {
    if accent_button(ui, label).on_hover_text(Command::Play.tip(ui.ctx())).clicked() {
        workspace.commands.push(Command::Play);
    }
}

pub fn command_button(ui: &mut Ui, workspace: &mut Workspace, icon: &str, command: Command) {
    if toggle(ui, icon, &command.tip(ui.ctx()), workspace.is_on(&command)) {
        workspace.commands.push(command);
    }
}

fn upgrades(ui: &mut Ui, workspace: &mut Workspace) {
    let content = workspace.project.content().clone();
    ScrollArea::vertical().max_height(420.0).show(ui, |ui| {
        for upgrade in content.all::<Upgrade>().filter(|&upgrade| !content[upgrade].name.is_empty()) {
            let id = &content.about(upgrade).id;
            let mut chosen = workspace.upgrades.contains(id);
            if ui.checkbox(&mut chosen, &content[upgrade].name).on_hover_text(&content[upgrade].description).changed() {
                workspace.upgrades.retain(|other| other != id);
                workspace.upgrades.extend(chosen.then(|| id.clone()));
            }
        }
    });
}
