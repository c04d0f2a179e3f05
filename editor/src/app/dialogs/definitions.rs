//! Making, copying, renaming and deleting definitions.

use std::sync::Arc;

use egui::{ScrollArea, TextEdit, Ui};
use egui_phosphor::regular as icon;
use mortar_engine::{
    Definition, PackFile,
    defs::DefType,
    text::{Node, quote},
};

use super::{
    Fate,
    widgets::{confirm, name_field},
};
use crate::{
    app::{Workspace, templates},
    form::Slot,
    panes::uses::{self, Mention},
    project::{Project, Subject, stem_of},
    widgets::{picture_choice, search_field, sign, style},
};

pub struct Creation {
    def_type: DefType,
    folder: &'static str,
    name: String,
    parents: Vec<(Arc<Definition>, usize)>,
    /// The id of the one that it is to be like.
    like: Option<String>,
    was_shown: bool,
}

impl Creation {
    pub fn new(project: &Project, def_type: DefType, folder: &'static str) -> Self {
        let parents =
            if def_type == DefType::Campaign { Vec::new() } else { templates::parents(project, def_type, folder) };
        // A template is what several others are like.
        let like = parents
            .first()
            .filter(|(_, heirs)| *heirs >= 3 && def_type == DefType::Kind)
            .map(|(parent, _)| parent.id.clone());
        Self { def_type, folder, name: String::new(), parents, like, was_shown: false }
    }

    pub(super) fn show(&mut self, ui: &mut Ui, workspace: &mut Workspace) -> Result<Fate, String> {
        ui.heading(format!("New in {}", self.folder));
        name_field(ui, &mut self.name, "");
        if !self.parents.is_empty() {
            ui.label("It starts out like this, and says only what differs:");
            self.parent_picker(ui, workspace);
        }
        confirm(ui, "Create", !self.name.trim().is_empty(), || {
            let project = &mut workspace.project;
            if self.def_type == DefType::Campaign
                && project.usable(DefType::Level).all(|level| level.pack() != project.id())
            {
                return Err("A campaign needs a level, and this pack has none yet.".to_owned());
            }
            project.begin(format!("Make {}", self.name.trim()));
            let file = templates::create(project, self.folder, self.name.trim(), self.like.as_deref());
            workspace.open(&file);
            Ok(Fate::Closes)
        })
    }

    fn parent_picker(&mut self, ui: &mut Ui, workspace: &mut Workspace) {
        let memory = egui::Id::new("parents");
        // The last search could hide the template that is chosen now.
        if !std::mem::replace(&mut self.was_shown, true) {
            ui.data_mut(|data| data.remove::<String>(memory));
        }
        let (field, search) = search_field(ui, memory, "Search templates");
        let content = workspace.project.content();
        let matches = || self.parents.iter().filter(|(parent, _)| parent.id.contains(&search));
        if field.changed() {
            self.like =
                matches().min_by_key(|(parent, _)| parent.name() != search).map(|(parent, _)| parent.id.clone());
        }
        ScrollArea::vertical().max_height(250.0).min_scrolled_height(250.0).auto_shrink(false).show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 1.0;
            let (row, picture) = picture_choice(ui, "nothing", "Start from the defaults.", self.like.is_none());
            sign(ui.painter(), picture, icon::FILE, style::SPAWNER);
            self.like.take_if(|_| row.clicked());
            for (parent, heirs) in matches() {
                let note = match (parent.tree.field("description").and_then(Node::text), heirs) {
                    (Some(description), _) => description.to_owned(),
                    (None, 0) => parent.pack().to_owned(),
                    (None, heirs) => format!("The template of {heirs} in {}.", parent.pack()),
                };
                let (row, picture) = picture_choice(ui, parent.name(), &note, self.like.as_ref() == Some(&parent.id));
                if ui.is_rect_visible(picture) {
                    workspace.pictures.definition(ui.painter(), picture, content, parent);
                }
                if row.clicked() {
                    self.like = Some(parent.id.clone());
                }
            }
        });
    }
}

/// Gives a definition, or a copy of it, a name.
pub struct Naming {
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

    pub(super) fn show(&mut self, ui: &mut Ui, workspace: &mut Workspace) -> Result<Fate, String> {
        let verb = if self.is_copy { "Duplicate" } else { "Rename" };
        ui.heading(format!("{verb} {}", self.subject.id));
        match &mut self.name {
            None => drop(name_field(ui, &mut self.stem, "")),
            Some(name) => {
                if name_field(ui, name, "") && !name.trim().is_empty() {
                    self.stem = stem_of(name);
                }
                ui.horizontal(|ui| {
                    let label = ui.label("File name");
                    ui.add(TextEdit::singleline(&mut self.stem).desired_width(f32::INFINITY)).labelled_by(label.id);
                });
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

    fn apply(&self, workspace: &mut Workspace, stem: Option<&String>) -> Result<Fate, String> {
        let project = &mut workspace.project;
        let before = project.file_for(&self.subject);
        let subject = match (stem, project.definition(&before).cloned()) {
            (None, _) => self.subject.clone(),
            (Some(stem), _) if !self.is_copy => project.rename(&self.subject, stem),
            (Some(stem), Some(original)) => project.duplicate(&original, stem),
            (Some(_), None) => return Err("It has errors. Mend those first.".to_owned()),
        };
        let file = project.file_for(&subject);
        let slot = Slot::of_field(project, &file, "name");
        if let Some((slot, name)) = slot.zip(self.name.as_ref()).filter(|(slot, name)| slot.summary() != **name) {
            slot.set(project, &quote(name));
        }
        workspace
            .tabs
            .iter_mut()
            .filter(|tab| tab.file == before && !self.is_copy)
            .for_each(|tab| tab.move_to(file.clone()));
        workspace.open(&file);
        Ok(Fate::Closes)
    }
}

pub struct Deletion {
    file: String,
    uses: Vec<Mention>,
}

impl Deletion {
    pub fn new(project: &mut Project, file: &str) -> Self {
        let subject = project.subject(file).filter(|_| !PackFile::is_patch_at(file));
        Self { file: file.to_owned(), uses: subject.map_or(Vec::new(), |subject| uses::find(project, &subject)) }
    }

    pub(super) fn show(&self, ui: &mut Ui, workspace: &mut Workspace) -> Result<Fate, String> {
        let name = workspace.name_of(&self.file);
        let what = if PackFile::is_patch_at(&self.file) { format!("the patch of {name}") } else { name };
        ui.heading(format!("Delete {what}?"));
        if self.uses.is_empty() {
            ui.label("Nothing names it. Undo brings it back.");
        } else {
            ui.colored_label(style::ACCENT, "These name it, and would break:");
            if let Some(open) = ScrollArea::vertical().max_height(240.0).show(ui, |ui| uses::list(ui, &self.uses)).inner
            {
                return Ok(Fate::Runs(open));
            }
        }
        confirm(ui, "Delete", true, || {
            workspace.project.begin(format!("Delete {what}"));
            workspace.project.delete(&self.file);
            Ok(Fate::Closes)
        })
    }
}
