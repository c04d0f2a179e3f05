//! Making a level, or a mode with its first level.

use egui::{ScrollArea, Ui};
use egui_phosphor::regular as icon;
use mortar_engine::{
    defs::{DefType, Mode},
    text::quote,
};
use mortar_game::packs::{TEMPLATES, Template};

use super::{Dialog, Outcome, confirm, gallery::Gallery, name_field};
use crate::{
    app::{Editor, Workspace},
    project::{Place, Project, Subject},
    ui::{Slot, name_of, picture_tile, recipes, sign, style, templates, title_of},
};

const WIDTH: f32 = 640.0;

pub(super) struct NewLevel {
    name: String,
    /// The id of its mode.
    mode: String,
    is_copy: bool,
    joins_campaign: bool,
}

impl NewLevel {
    pub fn new(workspace: &Workspace) -> Self {
        let usual =
            recipes::Game::of(&workspace.project, workspace.level_to_play().as_deref()).mode.map(|mode| mode.id);
        let own = templates::modes(&workspace.project).into_iter().map(|(id, _)| id).next();
        let mode = usual.or(own.filter(|id| id.split(':').next() == Some(workspace.project.id())));
        let mut dialog = Self { name: String::new(), mode: String::new(), is_copy: false, joins_campaign: true };
        dialog.choose(&workspace.project, mode.unwrap_or("base:breaker".to_owned()));
        dialog
    }

    /// An empty level of a mode that places nothing would have no player.
    fn choose(&mut self, project: &Project, mode: String) {
        let content = project.content();
        self.is_copy = content.find::<Mode>(&mode).is_some_and(|mode| content[mode].script.things.is_empty());
        self.mode = mode;
    }

    fn offer(&mut self, ui: &mut Ui, workspace: &mut Workspace, modes: Vec<(String, String)>) {
        ui.horizontal_wrapped(|ui| {
            for (id, name) in modes {
                let ((tile, picture), project) = (picture_tile(ui, &name, id == self.mode), &workspace.project);
                match ui.is_rect_visible(picture).then(|| templates::model_level(project, &id)).flatten() {
                    Some(level) => workspace.pictures.definition(ui.painter(), picture, project.content(), &level),
                    None => sign(ui.painter(), picture, icon::JOYSTICK, style::SPAWNER),
                }
                tile.clicked().then(|| self.choose(project, id));
            }
        });
    }
}

impl Dialog for NewLevel {
    fn show(&mut self, ui: &mut Ui, editor: &mut Editor) -> Outcome {
        let Some(workspace) = &mut editor.workspace else { return Outcome::Closes };
        ui.heading("New level");
        name_field(ui, &mut self.name, "The Hive");
        let is_akin =
            |(id, _): &(String, String)| id.split(':').next().is_some_and(|it| workspace.project.is_same_game(it));
        let (near, far): (Vec<_>, Vec<_>) = templates::modes(&workspace.project).into_iter().partition(is_akin);
        ScrollArea::vertical().max_height(270.0).min_scrolled_height(270.0).show(ui, |ui| {
            self.offer(ui, workspace, near);
            ui.collapsing("Other games", |ui| self.offer(ui, workspace, far));
        });
        let (project, content) = (&workspace.project, workspace.project.content());
        content.find::<Mode>(&self.mode).map(|mode| ui.label(&content[mode].description));
        let model = templates::model_level(project, &self.mode);
        if let Some(model) = &model {
            ui.checkbox(&mut self.is_copy, format!("Start from a copy of {}", title_of(project, &Subject::of(model))));
        }
        let campaign = project.usable(DefType::Campaign).find(|campaign| campaign.pack() == project.id()).cloned();
        if let Some(campaign) = &campaign {
            ui.checkbox(
                &mut self.joins_campaign,
                format!("Add it to the campaign {}", name_of(project, &campaign.file.path)),
            );
        }
        confirm(ui, "Create", !self.name.trim().is_empty(), || {
            let (project, name) = (&mut workspace.project, self.name.trim());
            project.begin(format!("Make {name}"));
            let file = match model.filter(|_| self.is_copy) {
                Some(model) => {
                    let copy = project.duplicate(&model, name);
                    let file = project.file_for(&copy);
                    Slot::of_field(project, &file, "name").iter().for_each(|slot| slot.set(project, &quote(name)));
                    file
                }
                None => templates::create_level(project, name, &self.mode),
            };
            if let Some((campaign, level)) = campaign.filter(|_| self.joins_campaign).zip(project.subject(&file)) {
                project.push(&campaign.file.path, &Place::field("levels"), &[quote(level.name())]);
            }
            workspace.open(&file);
            Outcome::Closes
        })
    }

    fn width(&self) -> f32 {
        WIDTH
    }
}

pub(super) struct NewMode {
    name: String,
    template: &'static Template,
    gallery: Gallery,
}

impl Default for NewMode {
    fn default() -> Self {
        Self { name: String::new(), template: &TEMPLATES[0], gallery: Gallery::of_templates() }
    }
}

impl Dialog for NewMode {
    fn show(&mut self, ui: &mut Ui, editor: &mut Editor) -> Outcome {
        let Some(workspace) = &mut editor.workspace else { return Outcome::Closes };
        ui.heading("New mode");
        name_field(ui, &mut self.name, "");
        self.gallery.choose_template(ui, &mut self.template);
        ui.weak("It comes with a first level, and all that those need.");
        confirm(ui, "Create", !self.name.trim().is_empty(), || {
            workspace.project.begin(format!("Make {}", self.name.trim()));
            let level = recipes::mode_from(&mut workspace.project, self.template, self.name.trim());
            level.iter().for_each(|level| workspace.visit(level));
            Outcome::Closes
        })
    }

    fn width(&self) -> f32 {
        WIDTH
    }
}
