//! Checking the pack and writing its zip.

use std::path::Path;

use egui::{ScrollArea, Ui};
use mortar_engine::text::printable;

use super::{Outcome, PackDialog, confirm, text_row, typed_path};
use crate::{
    app::Workspace,
    project::Project,
    ui::{in_a_line, style},
};

pub(super) struct Export {
    path: String,
}

impl Export {
    /// The zip goes beside the pack's folder, with the version in its name.
    pub fn new(project: &Project) -> Self {
        let version = project.pack().manifest().map_or(String::new(), |manifest| format!("-{}", manifest.version.0));
        Self { path: project.root().with_file_name(format!("{}{version}.zip", project.id())).display().to_string() }
    }
}

impl PackDialog for Export {
    fn show(&mut self, ui: &mut Ui, workspace: &mut Workspace) -> Outcome {
        workspace.project.refresh();
        ui.heading("Export pack");
        text_row(ui, "Zip file", &mut self.path);
        let (project, zip) = (&workspace.project, &*typed_path(&self.path));
        let linted = workspace.session.findings.all().map(|(_, found)| &found.diagnostic);
        let (errors, warnings): (Vec<_>, Vec<_>) =
            project.diagnostics().iter().chain(linted).partition(|problem| problem.is_error());
        let (verdict, listed, colour) = match (errors.is_empty(), warnings.is_empty()) {
            (false, _) => ("It cannot be exported until these errors are mended:", &errors, style::ERROR),
            (true, false) => ("It has no errors, but these warnings:", &warnings, style::ACCENT),
            (true, true) => ("It has no errors and no warnings.", &warnings, style::PATH),
        };
        ui.colored_label(colour, verdict);
        ScrollArea::vertical().max_height(200.0).show(ui, |ui| {
            listed.iter().for_each(|problem| {
                drop(ui.label(format!("{}: {}", project.file_of(problem).unwrap_or_default(), in_a_line(problem))))
            });
            let left_out = project.pack().left_out();
            if !left_out.is_empty() {
                ui.weak("Left out, as neither loaded nor a read-me or licence:");
                left_out.into_iter().for_each(|path| drop(ui.label(printable(path))));
            }
        });
        let is_zip = zip.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("zip"));
        match (is_zip, zip.exists()) {
            (false, _) => ui.colored_label(style::ERROR, "The name must end in .zip."),
            (true, true) => ui.colored_label(style::ACCENT, "That file is there already, and will be replaced."),
            (true, false) => ui.weak("Players drop it on the game, or run `mortar install` on it."),
        };
        confirm(ui, "Save and export", errors.is_empty() && is_zip, || {
            export(workspace, zip).unwrap_or_else(Outcome::Fails)
        })
    }
}

fn export(workspace: &mut Workspace, zip: &Path) -> Result<Outcome, String> {
    workspace.save()?;
    // A file that has changed outside has a question of its own, after which this dialog is back.
    if workspace.has_question() || workspace.project.has_unsaved() {
        return Ok(Outcome::Stays);
    }
    let failure = |error| printable(&format!("{} was not written: {error}.", zip.display()));
    let count = workspace.project.export(zip).map_err(failure)?;
    workspace.session.say(format!("Exported {count} files to {}.", zip.display()));
    Ok(Outcome::Closes)
}
