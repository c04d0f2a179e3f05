//! A file that the canvas cannot show, as text under its problems, so that it can be mended here.

use egui::{RichText, ScrollArea, TextEdit, Ui};

use crate::app::{Workspace, style};

pub fn show(ui: &mut Ui, workspace: &mut Workspace, file: &str) {
    let project = &mut workspace.project;
    let (own, others): (Vec<_>, Vec<_>) =
        project.diagnostics().iter().filter(|p| p.is_error()).partition(|p| project.file_of(p) == Some(file));
    let blocked = own.is_empty() && project.definition(file).is_none();
    ScrollArea::vertical().id_salt("problems").max_height(ui.available_height() * 0.45).show(ui, |ui| {
        if blocked && !others.is_empty() {
            ui.label("This file needs another that has errors:");
        }
        for problem in if blocked { others } else { own } {
            ui.label(RichText::new(problem.to_string()).monospace().color(style::ERROR));
        }
    });
    let mut text = project.text(file).to_owned();
    let editor =
        TextEdit::multiline(&mut text).id(egui::Id::new(("source", file))).code_editor().desired_width(f32::INFINITY);
    if ScrollArea::vertical().id_salt("text").show(ui, |ui| ui.add(editor).changed()).inner {
        project.begin("Edit the text");
        project.rewrite(file, &text);
    }
}
