//! Checking the pack and writing its zip, or a stand-alone game of it.

use std::path::Path;

use egui::{ScrollArea, Ui};
use mortar_engine::text::printable;
use mortar_game::export::{self, Target};

use super::{Outcome, PackDialog, confirm, text_row, typed_path};
use crate::{
    app::Workspace,
    project::{MANIFEST, Project},
    session::Command,
    ui::{in_a_line, style},
};

pub(super) struct Export {
    /// `None` for the pack itself.
    target: Option<Target>,
    path: String,
}

const CHOICES: [(Option<Target>, &str); 4] = [
    (None, "A pack"),
    (Some(Target::Web), "A game for the web"),
    (Some(Target::Linux), "For Linux"),
    (Some(Target::Windows), "For Windows"),
];

impl Export {
    pub fn new(project: &Project) -> Self {
        Self::of(project, None)
    }

    /// The zip goes beside the pack's folder, with the version in its name.
    fn of(project: &Project, target: Option<Target>) -> Self {
        let version = project.pack().manifest().map_or(String::new(), |manifest| format!("-{}", manifest.version.0));
        let platform = target.map_or(String::new(), |target| format!("-{}", target.name()));
        let path = project.root().with_file_name(format!("{}{version}{platform}.zip", project.id()));
        Self { target, path: path.display().to_string() }
    }

    /// What the file is for, or why it cannot be written.
    fn outlook(&self, path: &Path) -> Result<&'static str, String> {
        let is_zip = path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("zip"));
        self.target.map(Target::check_player).transpose().map_err(|error| error.to_string())?;
        Ok(match self.target {
            None if !is_zip => return Err("The name must end in .zip.".into()),
            None => "Players add it to the game, or run `mortar install` on it.",
            Some(Target::Web) => "Upload it to a host such as itch.io. Without .zip, it is a folder for a web server.",
            Some(_) => "Players unzip it and start the program in it. Without .zip, it is a folder.",
        })
    }
}

impl PackDialog for Export {
    fn show(&mut self, ui: &mut Ui, workspace: &mut Workspace) -> Outcome {
        workspace.project.refresh();
        ui.heading("Export");
        ui.horizontal_wrapped(|ui| {
            for (target, label) in CHOICES {
                if ui.radio(self.target == target, label).clicked() {
                    *self = Self::of(&workspace.project, target);
                }
            }
        });
        text_row(ui, "Zip file", &mut self.path);
        let (project, zip) = (&workspace.project, &*typed_path(&self.path));
        let linted = workspace
            .session
            .findings
            .of_levels()
            .map(|(_, found)| &found.diagnostic)
            .chain(&workspace.session.findings.of_pack);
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
        let lacking = unsaid(project);
        if !lacking.is_empty() {
            ui.colored_label(style::ACCENT, format!("The pack has no {}.", lacking.join(", no ")));
            if ui.button("Fill that in…").clicked() {
                return Outcome::Runs(Command::Open(MANIFEST.to_owned()));
            }
        }
        let outlook = self.outlook(zip);
        match &outlook {
            Err(obstacle) => ui.colored_label(style::ERROR, printable(obstacle)),
            Ok(_) if zip.exists() && self.target.is_some() => {
                ui.colored_label(style::ACCENT, "That is there already. It is replaced if it is an exported game.")
            }
            Ok(_) if zip.exists() => {
                ui.colored_label(style::ACCENT, "That file is there already, and will be replaced.")
            }
            Ok(purpose) => ui.weak(*purpose),
        };
        confirm(ui, "Save and export", errors.is_empty() && outlook.is_ok(), || {
            export(workspace, self.target, zip).unwrap_or_else(Outcome::Fails)
        })
    }
}

/// What players would want to know, and the manifest does not say.
fn unsaid(project: &Project) -> Vec<&'static str> {
    let Some(manifest) = project.pack().manifest() else { return Vec::new() };
    let said = [
        ("author", &manifest.authors.concat()),
        ("description", &manifest.description),
        ("licence", &manifest.license),
    ];
    said.into_iter().filter(|(_, text)| text.trim().is_empty()).map(|(what, _)| what).collect()
}

fn export(workspace: &mut Workspace, target: Option<Target>, zip: &Path) -> Result<Outcome, String> {
    workspace.save()?;
    // A file that has changed outside has a question of its own, after which this dialog is back.
    if workspace.has_question() || workspace.project.has_unsaved() {
        return Ok(Outcome::Stays);
    }
    let (project, place) = (&workspace.project, zip.display());
    let news = match target {
        None => project
            .export(zip)
            .map(|count| format!("Exported {count} files to {place}."))
            .map_err(|error| error.to_string()),
        Some(target) => {
            export_game(project, target, zip).map(|warning| format!("Exported the game to {place}. {warning}"))
        }
    };
    workspace.session.say(news.map_err(|error| printable(&format!("{place} was not written: {error}.")))?);
    Ok(Outcome::Closes)
}

/// Returns the first warning, if there is one.
fn export_game(project: &Project, target: Target, path: &Path) -> Result<String, String> {
    let game = export::Export::new(project.content(), Some(project.id()), target).map_err(|error| error.to_string())?;
    game.write(path).map_err(|error| error.to_string())?;
    Ok(game.warnings.first().map_or(String::new(), |warning| format!("But {}", in_a_line(warning))))
}
