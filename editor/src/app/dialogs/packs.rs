//! Making a pack, and copying a shipped level into one.

use std::{
    path::{Path, PathBuf},
    sync::Arc,
};

use egui::{ComboBox, TextEdit, Ui};
use mortar_engine::Definition;
use mortar_game::packs::{TEMPLATES, Template, create_pack_from};

use super::{Browsing, Dialog, Outcome, confirm, gallery::Gallery, name_field, typed_path};
use crate::{
    app::{Editor, Workspace},
    session::Command,
    ui::style,
};

pub(super) struct NewPack {
    name: String,
    parent: String,
    error: Option<String>,
    /// The level that it is made for.
    then_copy: Option<Arc<Definition>>,
    template: &'static Template,
    /// One that is made for a level has the usual template.
    templates: Option<Gallery>,
}

impl NewPack {
    pub fn new(then_copy: Option<Arc<Definition>>) -> Self {
        let parent = std::env::current_dir().unwrap_or_default().display().to_string();
        let templates = then_copy.is_none().then(Gallery::of_templates);
        Self { name: String::new(), parent, error: None, then_copy, template: &TEMPLATES[0], templates }
    }
}

impl Dialog for NewPack {
    fn show(&mut self, ui: &mut Ui, editor: &mut Editor) -> Outcome {
        ui.heading("New pack");
        name_field(ui, &mut self.name, "my_pack");
        ui.horizontal(|ui| {
            let label = ui.label("In the folder");
            ui.add(TextEdit::singleline(&mut self.parent).desired_width(210.0)).labelled_by(label.id);
            if ui.button("Browse…").clicked() {
                editor.browse(Browsing::Folder);
            }
        });
        self.templates.iter_mut().for_each(|gallery| gallery.choose_template(ui, &mut self.template));
        if let Some(error) = &self.error {
            ui.colored_label(style::ERROR, error);
        }
        let folder = typed_path(&self.parent).join(self.name.trim().replace(' ', "_"));
        confirm(ui, "Create", !self.name.trim().is_empty(), || {
            match (create_pack_from(self.template, &folder), &self.then_copy) {
                (Ok(_), Some(level)) => copy_into(editor, &folder, level),
                (Ok(_), None) => Outcome::Runs(Command::OpenPack(folder)),
                (Err(failure), _) => {
                    self.error = Some(format!("{}: {failure}", folder.display()));
                    Outcome::Stays
                }
            }
        })
    }

    fn width(&self) -> f32 {
        640.0
    }

    fn take_path(&mut self, parent: &Path) {
        self.parent = parent.display().to_string();
    }
}

pub(super) struct CopyShipped {
    gallery: Gallery,
    /// `None` for a new pack.
    into: Option<PathBuf>,
}

impl CopyShipped {
    pub fn new(workspace: Option<&Workspace>) -> Self {
        Self { gallery: Gallery::of_shipped_levels(), into: workspace.map(|open| open.project.root().into()) }
    }

    fn destination_picker(&mut self, ui: &mut Ui, editor: &Editor) {
        let label =
            |pack: &Option<PathBuf>| pack.as_ref().map_or("A new pack".into(), |pack| pack.display().to_string());
        ComboBox::from_label("Where to").selected_text(label(&self.into)).width(320.0).show_ui(ui, |ui| {
            for pack in [None].into_iter().chain(editor.preferences.recent_packs().cloned().map(Some)) {
                ui.selectable_value(&mut self.into, pack.clone(), label(&pack));
            }
        });
    }
}

impl Dialog for CopyShipped {
    fn show(&mut self, ui: &mut Ui, editor: &mut Editor) -> Outcome {
        ui.heading("Copy a shipped level");
        if editor.workspace.is_none() {
            self.destination_picker(ui, editor);
        }
        match (self.gallery.show(ui), &self.into) {
            (None, _) if ui.button("Cancel").clicked() => Outcome::Closes,
            (None, _) => Outcome::Stays,
            (Some(level), Some(pack)) => copy_into(editor, pack, &level),
            (level, None) => {
                editor.ask(NewPack::new(level));
                Outcome::Closes
            }
        }
    }

    fn width(&self) -> f32 {
        640.0
    }
}

/// `pack` is the one that is open, if any is.
fn copy_into(editor: &mut Editor, pack: &Path, level: &Definition) -> Outcome {
    if editor.workspace.is_none()
        && let Err(message) = editor.open(pack)
    {
        return Outcome::Fails(message);
    }
    if let Some(workspace) = &mut editor.workspace {
        workspace.project.begin(format!("Copy {}", level.id));
        let copy = workspace.project.duplicate(level, level.name());
        workspace.visit(&copy);
    }
    Outcome::Closes
}
