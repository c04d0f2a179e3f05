//! Questions that cannot be dismissed, since work depends on the answer.

use egui::Ui;

use super::widgets::{buttons, entered};
use crate::{app::Workspace, project::MANIFEST};

/// About work from before a crash, or a file that changed under unsaved edits.
pub(super) fn question(ui: &mut Ui, workspace: &mut Workspace) {
    if let Some(file) = workspace.project.conflict() {
        ui.heading("The file has changed on disk");
        ui.label(format!("{file} also has unsaved edits here. Whichever you choose, Undo brings back the other."));
        if let answer @ ([true, _] | [_, true]) = buttons(ui, ["Keep my edits", "Use the file on disk"]) {
            workspace.project.settle_conflict(answer[0]);
        }
    } else {
        ui.heading("Restore unsaved work?");
        ui.label(format!(
            "The editor did not close properly. It has kept your edits to {}.",
            workspace.journal.recoverable().join(", ")
        ));
        let [restore, discard] = buttons(ui, ["Restore", "Discard"]);
        if restore || discard || entered(ui) {
            let restored = workspace.journal.answer(&mut workspace.project, !discard);
            for file in restored.iter().filter(|file| *file != MANIFEST) {
                workspace.open(file);
            }
            workspace.keep_journal();
        }
    }
}
