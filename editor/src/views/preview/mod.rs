//! Shows what the open definition does: in the real simulation, as frames or as sound.

mod detail;
mod guides;
mod sheet;
mod sound;
mod stage;

use egui::Ui;
use mortar_engine::defs::DefType;

use crate::{project::Subject, session::Page, ui::ViewContext};

/// A play-test that is under way takes the place of the bot.
pub fn show(ui: &mut Ui, cx: &mut ViewContext, show_playtest: fn(&mut Ui, &mut ViewContext) -> Option<()>) {
    let Some(file) = cx.session.tab().filter(|tab| tab.level.is_none()).map(|tab| tab.file.clone()) else {
        return note(ui, "The canvas shows the level.");
    };
    let Some(definition) = cx.project.definition(&file).cloned() else {
        let has_subject = cx.project.subject(&file).is_some();
        return note(
            ui,
            if has_subject { "There is a preview once it loads." } else { "Open a definition to see it at work." },
        );
    };
    match definition.def_type {
        _ if matches!(cx.session.page(cx.project), Some(Page::Notes | Page::Screen | Page::Map)) => {
            detail::show(ui, cx, &file).unwrap_or_else(|| note(ui, "Click something on the page to see its fields."));
        }
        DefType::Sprite => sheet::show(ui, cx, &definition),
        DefType::Sound => sound::show(ui, cx, &file, &definition),
        _ if cx.session.is_playing_on_canvas() => note(ui, "The canvas shows the test."),
        DefType::Test => note(ui, "Run it with Ctrl+T, and watch it from the Tests pane."),
        _ if cx.session.playtest.is_some() => show_playtest(ui, cx).unwrap_or_default(),
        _ => stage::show(ui, cx, &file, &Subject::of(&definition)),
    }
}

fn note(ui: &mut Ui, text: &str) {
    ui.centered_and_justified(|ui| ui.weak(text));
}
