//! Making a definition that is like another.

use egui::{ScrollArea, Ui};
use egui_phosphor::regular as icon;
use mortar_engine::{defs::DefType, text::Node};

use super::{Outcome, PackDialog, confirm, name_field};
use crate::{
    app::Workspace,
    project::{Folder, Project},
    ui::{
        picture_choice, search_field, sign, style,
        templates::{self, Parent},
    },
};

pub(super) struct Creation {
    folder: Folder,
    name: String,
    parents: Vec<Parent>,
    /// The id of the one that it is to be like.
    like: Option<String>,
    was_shown: bool,
}

impl Creation {
    pub fn new(project: &Project, folder: Folder) -> Self {
        let parents =
            if folder.def_type == DefType::Campaign { Vec::new() } else { templates::parents(project, folder) };
        // A template is what several others are like.
        let like = parents
            .first()
            .filter(|parent| parent.heirs >= 3 && folder.def_type == DefType::Kind)
            .map(|parent| parent.definition.id.clone());
        Self { folder, name: String::new(), parents, like, was_shown: false }
    }

    fn parent_picker(&mut self, ui: &mut Ui, workspace: &mut Workspace) {
        let memory = egui::Id::new("parents");
        // The last search could hide the template that is chosen now.
        if !std::mem::replace(&mut self.was_shown, true) {
            ui.data_mut(|data| data.remove::<String>(memory));
        }
        let (field, search) = search_field(ui, memory, "Search templates");
        let content = workspace.project.content();
        let matches = || self.parents.iter().filter(|parent| parent.definition.id.contains(&search));
        if field.changed() {
            self.like = matches()
                .min_by_key(|parent| parent.definition.name() != search)
                .map(|parent| parent.definition.id.clone());
        }
        ScrollArea::vertical().max_height(250.0).min_scrolled_height(250.0).auto_shrink(false).show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 1.0;
            let (row, picture) = picture_choice(ui, "nothing", "Start from the defaults.", self.like.is_none());
            sign(ui.painter(), picture, icon::FILE, style::SPAWNER);
            self.like.take_if(|_| row.clicked());
            for Parent { definition: parent, heirs } in matches() {
                let note = match (parent.tree.field("description").and_then(Node::text), heirs) {
                    (Some(description), _) => description.to_owned(),
                    (None, 0) => parent.pack().to_owned(),
                    (None, heirs) => format!("From {}. Others that start from it: {heirs}.", parent.pack()),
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

impl PackDialog for Creation {
    fn show(&mut self, ui: &mut Ui, workspace: &mut Workspace) -> Outcome {
        ui.heading(format!("New in {}", self.folder.name));
        name_field(ui, &mut self.name, "");
        if !self.parents.is_empty() {
            ui.label("It starts out like this, and says only what differs:");
            self.parent_picker(ui, workspace);
        }
        confirm(ui, "Create", !self.name.trim().is_empty(), || {
            let project = &mut workspace.project;
            if self.folder.def_type == DefType::Campaign
                && project.usable(DefType::Level).all(|level| level.pack() != project.id())
            {
                return Outcome::Fails("A campaign needs a level, and this pack has none yet.".to_owned());
            }
            project.begin(format!("Make {}", self.name.trim()));
            let file = templates::create(project, self.folder, self.name.trim(), self.like.as_deref());
            workspace.open(&file);
            Outcome::Closes
        })
    }
}
