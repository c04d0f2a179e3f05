//! Making a pack of another tool's levels.

use std::path::{Path, PathBuf};

use egui::{ScrollArea, TextEdit, Ui};
use mortar_engine::Import;

use super::{Browsing, Dialog, Outcome, confirm, typed_path};
use crate::{
    app::Editor,
    session::Command,
    ui::{in_a_line, style},
};

#[derive(Default)]
pub(super) struct Importing {
    file: String,
    /// Where the pack goes. While it is empty, that is among the installed packs.
    folder: String,
    outcome: Option<Result<(Import, PathBuf), String>>,
}

impl Dialog for Importing {
    fn take_path(&mut self, file: &Path) {
        (self.file, self.outcome) = (file.display().to_string(), None);
    }

    fn show(&mut self, ui: &mut Ui, editor: &mut Editor) -> Outcome {
        if let Some(Ok((import, folder))) = &self.outcome {
            return report(ui, import, folder);
        }
        ui.heading("Import");
        ui.label("An LBreakout set or a Tiled map becomes a new pack.");
        let file = typed_path(&self.file);
        let usual = editor.home.shelf().join(mortar_game::packs::name_for_import(&file));
        egui::Grid::new("paths").num_columns(3).show(ui, |ui| {
            let hint = if self.file.is_empty() { String::new() } else { usual.display().to_string() };
            for (label, text, hint) in [("File", &mut self.file, ""), ("New folder", &mut self.folder, &hint)] {
                let label = ui.label(label);
                let field =
                    ui.add_sized([250.0, 20.0], TextEdit::singleline(text).hint_text(hint)).labelled_by(label.id);
                ui.memory(|memory| memory.focused().is_none()).then(|| field.request_focus());
                if hint.is_empty() && ui.button("Browse…").clicked() {
                    editor.browse(Browsing::File);
                }
                ui.end_row();
            }
        });
        if let Some(Err(error)) = &self.outcome {
            ui.colored_label(style::ERROR, error);
        }
        confirm(ui, "Import", !self.file.trim().is_empty(), || {
            let folder = if self.folder.trim().is_empty() { usual } else { typed_path(&self.folder) };
            let imported = mortar_game::packs::import(&file, &folder, false, &editor.home.library([]).load().content);
            if imported.as_ref().is_ok_and(|import| import.warnings.is_empty()) {
                return Outcome::Runs(Command::OpenPack(folder));
            }
            self.outcome = Some(imported.map(|import| (import, folder)).map_err(|error| error.to_string()));
            Outcome::Stays
        })
    }
}

fn report(ui: &mut Ui, import: &Import, folder: &Path) -> Outcome {
    ui.heading(format!("The {} is imported", import.format));
    ui.colored_label(style::ACCENT, "These warnings are also in the pack's import-notes.txt:");
    ScrollArea::vertical().max_height(320.0).show(ui, |ui| {
        import
            .warnings
            .iter()
            .take(500)
            .for_each(|warning| drop(ui.label(format!("Line {}: {}", warning.span.line(), in_a_line(warning)))));
    });
    confirm(ui, "Open the pack", true, || Outcome::Runs(Command::OpenPack(folder.to_owned())))
}
