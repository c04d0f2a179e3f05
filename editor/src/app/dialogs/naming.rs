//! Renaming and duplicating a definition.

use egui::Ui;
use mortar_engine::{defs::DefType, text::quote};

use super::{Outcome, PackDialog, confirm, name_field, text_row};
use crate::{
    app::Workspace,
    project::{Project, Subject, stem_of},
    ui::{Slot, style},
};

/// Gives a definition, or a copy of it, a name.
pub(super) struct Naming {
    subject: Subject,
    is_copy: bool,
    /// What players see, if its type has such a name.
    name: Option<String>,
    stem: String,
    uses: usize,
    foreign_uses: usize,
}

impl Naming {
    pub fn new(project: &mut Project, file: &str, is_copy: bool) -> Option<Self> {
        let (subject, suffix) = (project.subject(file)?, if is_copy { " copy" } else { "" });
        let slot = Slot::of_field(project, file, "name");
        let name =
            slot.map(|slot| slot.summary()).filter(|name| !name.is_empty() || subject.def_type == DefType::Level);
        let stem = if is_copy { stem_of(&format!("{}{suffix}", subject.name())) } else { subject.name().to_owned() };
        let (uses, foreign_uses) = (project.uses(&subject).len(), project.foreign_uses(&subject).len());
        Some(Self { subject, is_copy, name: name.map(|name| name + suffix), stem, uses, foreign_uses })
    }

    fn apply(&self, workspace: &mut Workspace, stem: Option<&String>) -> Outcome {
        let project = &mut workspace.project;
        let before = project.file_for(&self.subject);
        let subject = match (stem, project.definition(&before).cloned()) {
            (None, _) => self.subject.clone(),
            (Some(stem), _) if !self.is_copy => project.rename(&self.subject, stem),
            (Some(stem), Some(original)) => project.duplicate(&original, stem),
            (Some(_), None) => return Outcome::Fails("It has errors. Mend those first.".to_owned()),
        };
        let file = project.file_for(&subject);
        let slot = Slot::of_field(project, &file, "name");
        if let Some((slot, name)) = slot.zip(self.name.as_ref()).filter(|(slot, name)| slot.summary() != **name) {
            slot.set(project, &quote(name));
        }
        workspace
            .session
            .tabs
            .iter_mut()
            .filter(|tab| tab.file == before && !self.is_copy)
            .for_each(|tab| tab.move_to(file.clone()));
        workspace.open(&file);
        Outcome::Closes
    }
}

impl PackDialog for Naming {
    fn show(&mut self, ui: &mut Ui, workspace: &mut Workspace) -> Outcome {
        let verb = if self.is_copy { "Duplicate" } else { "Rename" };
        ui.heading(format!("{verb} {}", self.subject.id));
        match &mut self.name {
            None => drop(name_field(ui, &mut self.stem, "")),
            Some(name) => {
                if name_field(ui, name, "") && !name.trim().is_empty() {
                    self.stem = stem_of(name);
                }
                text_row(ui, "File name", &mut self.stem);
            }
        }
        let moves = self.is_copy || self.stem != self.subject.name() && stem_of(&self.stem) != self.subject.name();
        let stem = stem_of(&self.stem);
        let is_taken = moves && workspace.project.is_taken(self.subject.def_type, &stem);
        match (is_taken, moves && !self.is_copy) {
            (true, _) => ui.colored_label(
                style::ERROR,
                format!("The pack has a {} {stem} already.", self.subject.def_type.noun()),
            ),
            (_, true) if self.foreign_uses > 0 => ui.colored_label(
                style::ACCENT,
                format!(
                    "References in this pack: {}, all updated. In other packs: {}, which will break.",
                    self.uses, self.foreign_uses
                ),
            ),
            (_, true) => ui.weak(format!("References in this pack: {}, all updated.", self.uses)),
            (_, false) => ui.weak(""),
        };
        confirm(ui, verb, !is_taken && !self.stem.trim().is_empty(), || {
            workspace.project.begin(format!("{verb} {}", self.subject.name()));
            self.apply(workspace, moves.then_some(&stem))
        })
    }
}
