//! Making a pack, and copying a shipped level into one.

use std::path::PathBuf;

use egui::{TextEdit, Ui};
use mortar_engine::Definition;

use super::{
    Dialog, Fate, Gallery,
    widgets::{confirm, name_field},
};
use crate::{
    app::{Browsing, Command, Editor},
    widgets::style,
};

impl Editor {
    pub(super) fn new_pack(
        &mut self,
        ui: &mut Ui,
        name: &mut String,
        parent: &mut String,
        error: &mut String,
        then_copy: Option<&Definition>,
    ) -> Result<Fate, String> {
        ui.heading("New pack");
        name_field(ui, name, "my_pack");
        ui.horizontal(|ui| {
            let label = ui.label("In the folder");
            ui.add(TextEdit::singleline(parent).desired_width(210.0)).labelled_by(label.id);
            if ui.button("Browse…").clicked() {
                self.browse(Browsing::Parent);
            }
        });
        if !error.is_empty() {
            ui.colored_label(style::ERROR, &*error);
        }
        let folder = PathBuf::from(&*parent).join(name.trim().replace(' ', "_"));
        confirm(ui, "Create", !name.trim().is_empty(), || match mortar_game::create_pack(&folder) {
            Ok(_) => self.open_and_copy(folder, then_copy),
            Err(failure) => {
                *error = format!("{}: {failure}", folder.display());
                Ok(Fate::Stays)
            }
        })
    }

    pub(super) fn copy_shipped(
        &mut self,
        ui: &mut Ui,
        gallery: &mut Gallery,
        into: &mut Option<PathBuf>,
    ) -> Result<Fate, String> {
        ui.heading("Copy a shipped level");
        if self.workspace.is_none() {
            self.destination_picker(ui, into);
        }
        match (gallery.show(ui), into) {
            (None, _) => Ok(if ui.button("Cancel").clicked() { Fate::Closes } else { Fate::Stays }),
            (Some(level), Some(pack)) => self.open_and_copy(pack.clone(), Some(&level)),
            (level, None) => {
                self.dialog = Some(Dialog::new_pack(level));
                Ok(Fate::Closes)
            }
        }
    }

    fn destination_picker(&self, ui: &mut Ui, into: &mut Option<PathBuf>) {
        let label =
            |pack: &Option<PathBuf>| pack.as_ref().map_or("A new pack".into(), |pack| pack.display().to_string());
        egui::ComboBox::from_label("Where to").selected_text(label(into)).width(320.0).show_ui(ui, |ui| {
            for pack in
                [None].into_iter().chain(self.preferences.recent.iter().filter(|pack| pack.is_dir()).cloned().map(Some))
            {
                ui.selectable_value(into, pack.clone(), label(&pack));
            }
        });
    }

    fn open_and_copy(&mut self, pack: PathBuf, level: Option<&Definition>) -> Result<Fate, String> {
        let Some(level) = level else { return Ok(Fate::Runs(Command::OpenPack(pack))) };
        if self.workspace.is_none() {
            self.open(&pack)?;
        }
        if let Some(workspace) = &mut self.workspace {
            workspace.project.begin(format!("Copy {}", level.id));
            let copy = workspace.project.duplicate(level, level.name());
            workspace.visit(&copy);
        }
        Ok(Fate::Closes)
    }
}
