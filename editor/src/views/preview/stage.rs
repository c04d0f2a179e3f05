//! The bot at play with the open definition.

use std::time::Duration;

use egui::{ComboBox, Ui};
use egui_phosphor::regular as icon;
use mortar_engine::defs::{DefType, Kind, Mode};
use mortar_player::Rect;

use super::guides;
use crate::{
    project::{Project, Subject},
    session::Stage,
    ui::{ViewContext, style, templates, toggle, viewport},
};

pub(super) fn show(ui: &mut Ui, cx: &mut ViewContext, file: &str, subject: &Subject) {
    let edited = cx.session.tab().and_then(|tab| tab.last_edited.clone());
    let (content, stage) = (cx.project.content().clone(), &mut cx.session.preview.stage);
    toolbar(stage, ui, cx.project, subject);
    stage.follow_form(edited);
    stage.catch_up(&content);
    let Some(act) = &mut stage.act else { return super::note(ui, "There is no mode to show it in.") };
    let is_running = !stage.paused && ui.input(|input| input.focused);
    if is_running {
        for _ in 0..act.clock.ticks(Duration::from_secs_f32(ui.input(|input| input.unstable_dt).clamp(0.0, 0.1))) {
            act.step(true);
            act.loop_back();
        }
        ui.ctx().request_repaint();
    }
    let content = act.run.world().content();
    cx.session
        .sounds
        .extend(act.show.take_sounds().into_iter().filter(|_| stage.audible).map(|sound| (content.clone(), sound)));
    let (response, mut scene) = viewport::screen(ui, &cx.session.canvas);
    let shown = act.script.close_up.unwrap_or(Rect::of_view(act.run.world().mode()));
    let lens = viewport::fit(ui, shown, response.rect);
    let share = if is_running { act.clock.share() } else { 1.0 };
    match act.script.close_up {
        Some(_) => act.show.draw_field(&mut scene, act.run.world(), lens.viewport(), share),
        None => act.show.draw(&mut scene, &act.run, lens.viewport(), share),
    }
    cx.session.canvas.scene = Some(scene);
    let Some(kind) = content.find::<Kind>(&subject.id).filter(|_| subject.def_type == DefType::Kind && !stage.plain)
    else {
        return;
    };
    let shown = act
        .run
        .world()
        .entities()
        .filter(|entity| entity.kind() == kind && entity.look().scale.is_some() | entity.look().sprite.is_none());
    shown.take(50).for_each(|entity| viewport::outline(lens, &ui.painter_at(lens.rect), entity));
    if let Some(path) = guides::path_of(&content[kind], stage.choice.as_ref().and_then(|choice| choice.stage)) {
        let start = act.opening.world().entities().find(|entity| entity.kind() == kind).map(|entity| entity.position());
        guides::edit_path(ui, cx.project, file, &response, lens, path, start.unwrap_or_default());
    }
}

fn toolbar(stage: &mut Stage, ui: &mut Ui, project: &Project, subject: &Subject) {
    let content = project.content();
    stage.choose(content, subject);
    let Some(choice) = &mut stage.choice else { return };
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing.x = 2.0;
        stage.paused ^= toggle(ui, icon::PAUSE, "Pause the preview", stage.paused);
        if toggle(ui, style::UNDO, "Start the preview again", false) {
            (stage.source, stage.paused) = (None, false);
        }
        stage.audible ^= toggle(ui, icon::SPEAKER_HIGH, "Hear the preview", stage.audible);
        stage.plain ^= subject.def_type == DefType::Kind
            && toggle(ui, icon::BOUNDING_BOX, "Show its shape and path", !stage.plain);
        if ![DefType::Mode, DefType::Level, DefType::Campaign].contains(&subject.def_type) {
            let name = content.find::<Mode>(&choice.mode).map_or("", |mode| &content[mode].name);
            ComboBox::from_id_salt("mode").selected_text(format!("In {name}")).show_ui(ui, |ui| {
                templates::modes(project)
                    .into_iter()
                    .for_each(|(id, name)| drop(ui.selectable_value(&mut choice.mode, id, name)));
            });
        }
        let kind = content.find::<Kind>(&subject.id).filter(|_| subject.def_type == DefType::Kind);
        if let Some(stages) = kind.map(|kind| &content[kind].stages).filter(|stages| !stages.is_empty()) {
            let label = |stage: Option<usize>| {
                stage
                    .and_then(|at| stages.get(at))
                    .map_or("At full health".to_owned(), |stage| format!("At {} hp", stage.health.0))
            };
            ComboBox::from_id_salt("stage").selected_text(label(choice.stage)).show_ui(ui, |ui| {
                for stage in [None].into_iter().chain((0..stages.len()).map(Some)) {
                    ui.selectable_value(&mut choice.stage, stage, label(stage));
                }
            });
        }
    });
}
