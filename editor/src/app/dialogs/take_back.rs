//! Asks before the history goes back over a change that another program made.

use egui::Ui;
use mortar_engine::text::printable;

use super::{Outcome, PackDialog, buttons, differences};
use crate::app::Workspace;

pub(super) struct TakeBack {
    pub file: String,
    /// The step in the history that the user is on the way to.
    pub then_to: Option<usize>,
}

impl PackDialog for TakeBack {
    fn show(&mut self, ui: &mut Ui, workspace: &mut Workspace) -> Outcome {
        let (file, project) = (&self.file, &mut workspace.project);
        ui.heading("Undo a change made outside?");
        ui.label(printable(&format!("Another program changed {file}. Undo that, and the next save overwrites it.")));
        let compare = || project.outside_change(file).unwrap_or_default();
        differences::show(ui, ["before", "changed outside"], (file, project.revision()), compare);
        let [undo, cancel] = buttons(ui, ["Undo it", "Cancel"]);
        if undo {
            project.take_back(file);
            if let Some(done) = self.then_to.filter(|done| *done < project.history().done()) {
                workspace.travel_to(done);
            }
        }
        if undo || cancel { Outcome::Closes } else { Outcome::Stays }
    }
}
