//! Deleting a definition or a patch, after showing what would break.

use egui::{ScrollArea, Ui};
use mortar_engine::PackFile;

use super::{Outcome, PackDialog, confirm};
use crate::{
    app::Workspace,
    project::Project,
    ui::{name_of, style},
    views::panes::uses::{self, UseRow},
};

pub(super) struct Deletion {
    file: String,
    uses: Vec<UseRow>,
}

impl Deletion {
    pub fn new(project: &mut Project, file: &str) -> Self {
        let subject = project.subject(file).filter(|_| !PackFile::is_patch_at(file));
        Self { file: file.to_owned(), uses: subject.map_or(Vec::new(), |subject| uses::find(project, &subject)) }
    }
}

impl PackDialog for Deletion {
    fn show(&mut self, ui: &mut Ui, workspace: &mut Workspace) -> Outcome {
        let name = name_of(&workspace.project, &self.file);
        let what = if PackFile::is_patch_at(&self.file) { format!("the patch of {name}") } else { name };
        ui.heading(format!("Delete {what}?"));
        if self.uses.is_empty() {
            ui.label("Nothing names it. Undo brings it back.");
        } else {
            ui.colored_label(style::ACCENT, "These name it, and would break:");
            if let Some(open) = ScrollArea::vertical().max_height(240.0).show(ui, |ui| uses::list(ui, &self.uses)).inner
            {
                return Outcome::Runs(open);
            }
        }
        confirm(ui, "Delete", true, || {
            workspace.project.begin(format!("Delete {what}"));
            workspace.project.delete(&self.file);
            Outcome::Closes
        })
    }
}
