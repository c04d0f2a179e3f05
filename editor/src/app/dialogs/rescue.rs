//! Questions that cannot be dismissed, since work depends on the answer.

use egui::Ui;

use super::widgets::entered;
use crate::{app::Workspace, project::MANIFEST};

/// About work from before a crash, or a file that changed under unsaved edits.
pub(super) fn question(ui: &mut Ui, workspace: &mut Workspace) {
    ui.set_width(420.0);
    ui.spacing_mut().item_spacing.y = 8.0;
    let choose =
        |ui: &mut Ui, labels: [&str; 2]| ui.horizontal(|ui| labels.map(|label| ui.button(label).clicked())).inner;
    if let Some(file) = workspace.project.conflict() {
        ui.heading("The file has changed on disk");
        ui.label(format!("{file} also has unsaved edits here. Whichever you choose, Undo brings back the other."));
        if let answer @ ([true, _] | [_, true]) = choose(ui, ["Keep my edits", "Use the file on disk"]) {
            workspace.project.settle_conflict(answer[0]);
        }
    } else {
        ui.heading("Restore unsaved work?");
        ui.label(format!(
            "The editor did not close properly. It has kept your edits to {}.",
            workspace.journal.recoverable().join(", ")
        ));
        let [restore, discard] = choose(ui, ["Restore", "Discard"]);
        if restore || discard || entered(ui) {
            let restored = workspace.journal.answer(&mut workspace.project, !discard);
            for file in restored.iter().filter(|file| *file != MANIFEST) {
                workspace.open(file);
            }
            workspace.keep_journal();
        }
    }
}
