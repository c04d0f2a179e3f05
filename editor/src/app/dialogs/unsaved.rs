//! Asks about unsaved work, before the pack is left.

use egui::{ScrollArea, Ui};

use super::{Dialog, Outcome, buttons, entered};
use crate::app::{Editor, Exit};

pub struct Unsaved(pub Exit);

impl Dialog for Unsaved {
    fn show(&mut self, ui: &mut Ui, editor: &mut Editor) -> Outcome {
        let Some(workspace) = &mut editor.workspace else { return Outcome::Closes };
        ui.heading("Save your work?");
        ScrollArea::vertical()
            .max_height(300.0)
            .show(ui, |ui| workspace.project.unsaved().for_each(|file| drop(ui.label(file))));
        let [save, discard, cancel] = buttons(ui, ["Save", "Don't save", "Cancel"]);
        let save = save || entered(ui);
        if save && let Err(message) = workspace.save() {
            return Outcome::Fails(message);
        }
        if discard || save && !workspace.project.has_unsaved() {
            editor.go(self.0.clone());
        }
        if save || discard || cancel { Outcome::Closes } else { Outcome::Stays }
    }
}
