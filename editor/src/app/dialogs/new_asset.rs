//! Making a sprite or a tune.

use egui::{DragValue, Ui};
use image::RgbaImage;
use mortar_engine::{defs::DefType, text::quote};

use super::{Outcome, PackDialog, confirm, name_field};
use crate::{
    app::Workspace,
    picture::{LARGEST_FRAME, png},
    project::{Place, Subject},
    session::Command,
    ui::{recipes, title_of},
};

pub(super) struct NewSprite {
    name: String,
    size: [u32; 2],
}

impl Default for NewSprite {
    fn default() -> Self {
        Self { name: String::new(), size: [16; 2] }
    }
}

impl PackDialog for NewSprite {
    fn show(&mut self, ui: &mut Ui, workspace: &mut Workspace) -> Outcome {
        ui.heading("New sprite");
        name_field(ui, &mut self.name, "");
        ui.horizontal(|ui| {
            for (label, side) in ["Width", "Height"].into_iter().zip(&mut self.size) {
                let label = ui.label(label);
                ui.add(DragValue::new(side).range(1..=LARGEST_FRAME).suffix(" px")).labelled_by(label.id);
            }
        });
        if ui.link("Add pictures that you have instead…").clicked() {
            return Outcome::Runs(Command::ChooseAssets);
        }
        confirm(ui, "Create", !self.name.trim().is_empty(), || {
            workspace.project.begin(format!("Make {}", self.name.trim()));
            let clear = png(&RgbaImage::new(self.size[0], self.size[1]));
            let sprite = workspace.project.create_asset(DefType::Sprite, &self.name, "png", clear);
            workspace.visit(&sprite);
            Outcome::Closes
        })
    }
}

pub(super) struct NewTune {
    name: String,
    /// The mode or the level that could have it as its music.
    home: Option<Subject>,
    plays_there: bool,
}

impl NewTune {
    pub fn new(workspace: &Workspace) -> Self {
        let project = &workspace.project;
        let home = recipes::Game::of(project, workspace.level_to_play().as_deref()).own_script(project);
        let has_music =
            home.as_ref().and_then(|it| it.find(project.content())).is_some_and(|it| it.tree.field("music").is_some());
        Self { name: String::new(), home, plays_there: !has_music }
    }
}

impl PackDialog for NewTune {
    fn show(&mut self, ui: &mut Ui, workspace: &mut Workspace) -> Outcome {
        ui.heading("New tune");
        name_field(ui, &mut self.name, "");
        if let Some(home) = &self.home {
            ui.checkbox(&mut self.plays_there, format!("Play it in {}", title_of(&workspace.project, home)));
        }
        if ui.link("Add recordings that you have instead…").clicked() {
            return Outcome::Runs(Command::ChooseAssets);
        }
        confirm(ui, "Create", !self.name.trim().is_empty(), || {
            let project = &mut workspace.project;
            project.begin(format!("Make {}", self.name.trim()));
            let tune = recipes::tune(project, &self.name);
            if let Some(file) = self.home.as_ref().filter(|_| self.plays_there).map(|home| project.file_for(home)) {
                project.set(&file, &Place::field("music"), &quote(tune.name()));
            }
            workspace.visit(&tune);
            Outcome::Closes
        })
    }
}
