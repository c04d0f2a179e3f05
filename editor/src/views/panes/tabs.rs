//! The row of open files.

use egui::{Button, ScrollArea, Ui, WidgetInfo, WidgetType, vec2};
use egui_phosphor::regular as icon;

use crate::{
    session::Command,
    ui::{ViewContext, distinct_name_of, unsaved_mark},
};

pub fn show(ui: &mut Ui, cx: &mut ViewContext) {
    let files: Vec<_> = cx.session.tabs.iter().map(|tab| tab.file.clone()).collect();
    ui.horizontal(|ui| {
        if files.len() > 3 {
            let list = ui.menu_button(icon::LIST, |ui| ScrollArea::vertical().show(ui, |ui| list(ui, cx, &files)));
            list.response.widget_info(|| WidgetInfo::labeled(WidgetType::Button, true, "All open files"));
        }
        row(ui, cx, &files);
    });
}

fn list(ui: &mut Ui, cx: &mut ViewContext, files: &[String]) {
    for file in files {
        let name = distinct_name_of(cx.project, file, files) + unsaved_mark(cx.project, file);
        if ui.selectable_label(cx.session.is_active(file), name).clicked() {
            cx.session.commands.push(Command::Open(file.clone()));
        }
    }
}

fn row(ui: &mut Ui, cx: &mut ViewContext, files: &[String]) {
    ui.style_mut().always_scroll_the_only_direction = true;
    ScrollArea::horizontal().id_salt("tabs").show(ui, |ui| {
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 1.0;
            for (index, file) in files.iter().enumerate() {
                let mark = unsaved_mark(cx.project, file);
                let tab = ui
                    .selectable_label(
                        index == cx.session.active,
                        format!("{}{mark}", distinct_name_of(cx.project, file, files)),
                    )
                    .on_hover_text(file);
                if index == cx.session.active && std::mem::take(&mut cx.session.canvas.seeks_tab) {
                    ui.scroll_to_rect(tab.rect.expand2(vec2(30.0, 0.0)), None);
                }
                if tab.clicked() {
                    cx.session.commands.push(Command::Open(file.clone()));
                }
                if ui.add(Button::new(icon::X).frame(false)).on_hover_text("Close the tab").clicked()
                    || tab.middle_clicked()
                {
                    cx.session.commands.push(Command::CloseTabAt(index));
                }
                ui.add_space(8.0);
            }
        });
    });
}
