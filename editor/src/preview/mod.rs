//! Shows what the open definition does: in the real simulation, as frames or as sound.

#[cfg(test)]
mod every_definition;
mod guides;
mod script;
mod sheet;
mod sound;
mod stage;

use egui::Ui;
use mortar_engine::defs::DefType;

use crate::{app::Workspace, playtest, project::Subject};

#[derive(Default)]
pub struct Preview {
    stage: stage::Stage,
    sheet: sheet::Sheet,
    sound: sound::Audition,
}

pub fn show(ui: &mut Ui, workspace: &mut Workspace) {
    let Some(file) = workspace.tab().filter(|tab| tab.level.is_none()).map(|tab| tab.file.clone()) else {
        return note(ui, "The canvas shows the level.");
    };
    let Some(definition) = workspace.project.definition(&file).cloned() else {
        let has_subject = workspace.project.subject(&file).is_some();
        return note(
            ui,
            if has_subject { "There is a preview once it loads." } else { "Open a definition to see it at work." },
        );
    };
    match definition.def_type {
        DefType::Sprite => sheet::show(ui, workspace, &definition),
        DefType::Sound => sound::show(ui, workspace, &file, &definition),
        _ if workspace.playtest.is_some() => playtest::show(ui, workspace).unwrap_or_default(),
        _ => stage::show(ui, workspace, &file, &Subject::of(&definition)),
    }
}

fn note(ui: &mut Ui, text: &str) {
    ui.centered_and_justified(|ui| ui.weak(text));
}
