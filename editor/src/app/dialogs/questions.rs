//! Questions that cannot be dismissed, since work depends on the answer.

use egui::Ui;
use mortar_engine::text::printable;

use super::{buttons, differences, entered};
use crate::{
    app::Workspace,
    project::{MANIFEST, Project},
};

/// Shows the most pressing one. An answer may lead to a save, which may fail.
pub(super) fn question(ui: &mut Ui, workspace: &mut Workspace) -> Result<(), String> {
    if workspace.project.conflict().is_some() {
        conflict(ui, &mut workspace.project);
    } else if workspace.project.read_only().is_empty() {
        recovery(ui, workspace);
    } else {
        read_only(ui, workspace)?;
    }
    Ok(())
}

fn conflict(ui: &mut Ui, project: &mut Project) {
    let file = printable(project.conflict().unwrap_or_default());
    ui.heading("The file has changed on disk");
    ui.label(format!("{file} also has unsaved edits here. Whichever you choose, Undo brings back the other."));
    differences::show(ui, ["my edits", "on disk"], (&file, project.revision()), || project.conflict_differences());
    if let answer @ ([true, _] | [_, true]) = buttons(ui, ["Keep my edits", "Use the file on disk"]) {
        project.settle_conflict(answer[0]);
    }
}

fn read_only(ui: &mut Ui, workspace: &mut Workspace) -> Result<(), String> {
    ui.heading("Save over what is read-only?");
    for file in workspace.project.read_only() {
        let fate = if workspace.project.exists(file) { "replaced" } else { "deleted" };
        ui.label(printable(&format!("{file} is read-only, and would be {fate}.")));
    }
    match buttons(ui, ["Save anyway", "Leave unsaved"]) {
        [true, _] => workspace.save_by(Project::save_read_only)?,
        [_, true] => workspace.project.spare_read_only(),
        _ => {}
    }
    Ok(())
}

fn recovery(ui: &mut Ui, workspace: &mut Workspace) {
    ui.heading("Restore unsaved work?");
    let files = workspace.journal.recoverable().join(", ");
    ui.label(printable(&format!("The editor has kept edits that were never saved, to {files}.")));
    if let Some(origin) = workspace.journal.origin().filter(|origin| *origin != workspace.project.root()) {
        ui.label(printable(&format!("They were made while the pack was in {}.", origin.display())));
    }
    match buttons(ui, ["Restore", "Not now", "Discard"]) {
        [_, true, _] => workspace.journal.postpone(),
        [_, _, true] => workspace.journal.decline(),
        [restore, ..] if restore || entered(ui) => {
            let restored = workspace.journal.restore(&mut workspace.project);
            restored.iter().filter(|file| *file != MANIFEST).for_each(|file| workspace.open(file));
        }
        _ => return,
    }
    workspace.keep_journal();
}
