//! Making a pack of another tool's levels, or updating one.

use std::{
    path::{Path, PathBuf},
    sync::Arc,
};

use egui::{ComboBox, Grid, RichText, ScrollArea, TextEdit, Ui};
use mortar_engine::{
    Content, Import, ImportOptions, ImportedClass, Pack,
    defs::{Id, Kind, Mode},
};
use mortar_game::packs::{name_for_import, read_import};

use super::{Browsing, Dialog, Outcome, confirm, typed_path};
use crate::{
    app::Editor,
    project::{MANIFEST, Project},
    session::Command,
    ui::{announce, in_a_line, kind_label, style},
};

#[derive(Default)]
pub(super) struct Importing {
    file: String,
    /// Where the pack goes. While it is empty, that is among the installed packs.
    folder: String,
    options: ImportOptions,
    review: Option<Review>,
    error: Option<String>,
}

/// An import that is not written yet.
struct Review {
    import: Import,
    folder: PathBuf,
    /// The installed packs, and any that is in the folder.
    content: Arc<Content>,
}

impl Importing {
    /// An open pack is the folder if it has a game of its own.
    pub fn for_project(project: &Project) -> Self {
        let (content, mut dialog) = (project.content(), Self::default());
        let mut modes =
            content.all::<Mode>().filter(|&mode| !content[mode].name.is_empty()).map(|it| content.about(it));
        if let Some(mode) = modes.find(|mode| mode.pack() == project.id()) {
            (dialog.folder, dialog.options.mode) = (project.root().display().to_string(), Some(mode.id.clone()));
        }
        dialog
    }

    fn paths(&mut self, ui: &mut Ui, editor: &mut Editor) -> Outcome {
        ui.heading("Import");
        ui.label("A Tiled map, an LDtk project or an LBreakout set becomes a pack. Import it again to update that.");
        let usual = editor.home.shelf().join(name_for_import(&typed_path(&self.file)));
        Grid::new("paths").num_columns(3).show(ui, |ui| {
            let hint = if self.file.is_empty() { String::new() } else { usual.display().to_string() };
            for (label, text, hint) in [("File", &mut self.file, ""), ("Pack folder", &mut self.folder, &hint)] {
                let (is_file, label) = (label == "File", ui.label(label));
                let field =
                    ui.add_sized([330.0, 20.0], TextEdit::singleline(text).hint_text(hint)).labelled_by(label.id);
                ui.memory(|memory| memory.focused().is_none()).then(|| field.request_focus());
                if is_file && ui.button("Browse…").clicked() {
                    editor.browse(Browsing::File);
                }
                ui.end_row();
            }
        });
        self.show_error(ui);
        confirm(ui, "Next", !self.file.trim().is_empty(), || {
            let folder = if self.folder.trim().is_empty() { usual } else { typed_path(&self.folder) };
            let own = folder.join(MANIFEST).is_file().then(|| Pack::open(&folder));
            self.read(folder, editor.home.library(own).load().content);
            let is_plain = |review: &Review| review.import.warnings.is_empty() && review.import.mode.is_none();
            if self.review.as_ref().is_some_and(is_plain) { self.write() } else { Outcome::Stays }
        })
    }

    fn read(&mut self, folder: PathBuf, content: Arc<Content>) {
        match read_import(&typed_path(&self.file), &folder, false, &content, self.options.clone()) {
            Ok(import) => (self.review, self.error) = (Some(Review { import, folder, content }), None),
            Err(error) => self.error = Some(error.to_string()),
        }
    }

    fn write(&mut self) -> Outcome {
        let Some(Review { import, folder, .. }) = self.review.take() else { return Outcome::Stays };
        match import.write(&folder, false) {
            Ok(()) => Outcome::Runs(Command::OpenPack(folder)),
            Err(error) => {
                self.error = Some(format!("{}: {error}", folder.display()));
                Outcome::Stays
            }
        }
    }

    fn show_error(&self, ui: &mut Ui) {
        self.error.iter().for_each(|error| drop(ui.colored_label(style::ERROR, error)));
    }
}

impl Dialog for Importing {
    fn take_path(&mut self, file: &Path) {
        (self.file, self.error) = (file.display().to_string(), None);
    }

    fn width(&self) -> f32 {
        560.0
    }

    fn show(&mut self, ui: &mut Ui, editor: &mut Editor) -> Outcome {
        let Some(review) = &self.review else { return self.paths(ui, editor) };
        let before = (self.options.mode.clone(), self.options.matches.clone());
        review.show(ui, &mut self.options);
        let verb = if review.import.is_update() { "Update the pack" } else { "Make the pack" };
        if (&self.options.mode, &self.options.matches) != (&before.0, &before.1) {
            self.read(review.folder.clone(), review.content.clone());
            if self.error.is_some() {
                (self.options.mode, self.options.matches) = before;
            }
        }
        self.show_error(ui);
        confirm(ui, verb, true, || self.write())
    }
}

impl Review {
    fn show(&self, ui: &mut Ui, options: &mut ImportOptions) {
        let import = &self.import;
        ui.heading(format!("{}: {} level{}", import.format, import.levels, if import.levels == 1 { "" } else { "s" }));
        if let Some(mode) = &import.mode {
            ui.horizontal(|ui| self.modes(ui, mode, options));
        }
        if !import.classes.is_empty() {
            ui.label("Which kind is each class or layer?");
            ScrollArea::vertical().id_salt("classes").max_height(210.0).auto_shrink([false, true]).show(ui, |ui| {
                Grid::new("classes").show(ui, |ui| import.classes.iter().for_each(|it| self.class(ui, it, options)));
            });
        }
        if !import.warnings.is_empty() {
            ui.separator();
            ui.colored_label(style::ACCENT, "These notes are kept in the pack:");
            ScrollArea::vertical().id_salt("notes").max_height(170.0).auto_shrink([false, true]).show(ui, |ui| {
                for warning in import.warnings.iter().take(200) {
                    ui.label(format!("Line {}: {}", warning.span.line(), in_a_line(warning)));
                }
            });
        }
    }

    fn modes(&self, ui: &mut Ui, chosen: &str, options: &mut ImportOptions) {
        let content = &self.content;
        let label = |mode: Id<Mode>| format!("{} ({})", content[mode].name, content.about(mode).pack());
        ui.label("The levels are for");
        let shown = content.find::<Mode>(chosen).map_or(chosen.to_owned(), label);
        let menu = ComboBox::from_id_salt("mode").width(300.0).selected_text(shown).show_ui(ui, |ui| {
            for mode in content.all::<Mode>().filter(|&mode| !content[mode].name.is_empty()) {
                let id = &content.about(mode).id;
                if ui.selectable_label(id == chosen, label(mode)).clicked() {
                    (options.mode, options.matches) = (Some(id.clone()), Default::default());
                }
            }
        });
        announce(&menu.response, "Mode");
    }

    fn class(&self, ui: &mut Ui, class: &ImportedClass, options: &mut ImportOptions) {
        let (content, home) = (&self.content, self.import.mode.iter().flat_map(|id| id.split(':')).next());
        let shown = match (&class.kind, options.matches.get(&class.name)) {
            (Some(kind), _) => RichText::new(kind_label(content, kind)),
            (None, Some(_)) => RichText::new("No entity"),
            (None, None) => RichText::new("Matches no kind").color(style::ACCENT),
        };
        ui.label(&class.name);
        let menu = ComboBox::from_id_salt(&class.name).width(220.0).selected_text(shown).show_ui(ui, |ui| {
            let is_offered = |&kind: &Id<Kind>| {
                let pack = content.about(kind).pack();
                !content[kind].name.is_empty()
                    && home.is_some_and(|home| content.sees(home, pack))
                    && !self.import.has_made(content.about(kind))
            };
            let kinds = content.all::<Kind>().filter(is_offered).map(|it| (&*content.about(it).id, &*content[it].name));
            for (id, name) in [("", "No entity")].into_iter().chain(kinds) {
                if ui.selectable_label(class.kind.as_deref() == Some(id), name).clicked() {
                    options.matches.insert(class.name.clone(), (!id.is_empty()).then(|| id.to_owned()));
                }
            }
        });
        announce(&menu.response, &format!("Kind for {}", class.name));
        ui.end_row();
    }
}
