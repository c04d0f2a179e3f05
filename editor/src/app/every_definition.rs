//! Opens the form and the preview of every shipped definition.

use std::sync::Arc;

use mortar_engine::defs::{DefType, Mode};
use mortar_game::{Home, packs::create_pack};
use rayon::prelude::*;

use super::Workspace;
use crate::{
    project::{Project, Subject},
    session::Pane,
    ui::style,
};

const SHARES: usize = 4;

#[test]
fn every_shipped_definition_opens_and_what_can_be_played_gets_a_scene() {
    (0..SHARES).into_par_iter().for_each(open_share);
}

fn open_share(share: usize) {
    let folder = tempfile::tempdir().unwrap();
    let pack = folder.path().join("mine");
    create_pack(&pack).unwrap();
    let (project, _) = Project::open(&pack, &Home::at(folder.path().join("home"))).unwrap();
    let (mut workspace, ctx) = (Workspace::new(project, Arc::new(|| {})), egui::Context::default());
    style::apply(&ctx);
    let (content, mut without_scene) = (workspace.project.content().clone(), Vec::new());
    for definition in content.definitions().skip(share).step_by(SHARES) {
        workspace.visit(&Subject::of(definition));
        let _ = ctx.run_ui(egui::RawInput::default(), |ui| {
            workspace.begin_frame(ui.ctx());
            egui::Panel::right("preview").exact_size(400.0).show(ui, |ui| workspace.show(ui, Pane::Preview));
            egui::Panel::left("text").exact_size(400.0).show(ui, |ui| workspace.show(ui, Pane::Text));
            egui::CentralPanel::default().show(ui, |ui| workspace.show(ui, Pane::Canvas));
        });
        let is_playable = match definition.def_type {
            DefType::Sprite | DefType::Sound | DefType::Test => false,
            // One without a name is only a template.
            DefType::Mode => content.find::<Mode>(&definition.id).is_some_and(|mode| !content[mode].name.is_empty()),
            _ => true,
        };
        if is_playable && workspace.session.canvas.scene.is_none() {
            without_scene.push(format!("{} {}", definition.def_type.noun(), definition.id));
        }
        workspace.close_tab(0);
    }
    assert!(without_scene.is_empty(), "{without_scene:#?}");
    assert_eq!(workspace.project.unsaved().next(), None);
}
