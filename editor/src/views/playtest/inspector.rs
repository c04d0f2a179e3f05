//! The picked entity of a play-test: its stats, its statuses and its rules.

use egui::{Grid, RichText, Sense, Ui, vec2};
use mortar_engine::{Entity, TICKS_PER_SECOND, defs::Kind};

use super::rules;
use crate::{
    project::Subject,
    session::Command,
    ui::{ViewContext, kind_label, style, title},
};

/// Shows the entity that is picked in the play-test, or the world, if either is.
pub fn inspect(ui: &mut Ui, cx: &mut ViewContext) -> Option<()> {
    let playtest = cx.session.playtest.as_mut()?;
    if let Some(probe) = playtest.probe.as_mut().filter(|it| it.is_stale && !ui.input(|it| it.pointer.any_down())) {
        probe.look_back(&playtest.timeline);
    }
    let (probe, world) = (playtest.probe.as_ref()?, playtest.timeline.run().world());
    let (content, commands) = (world.content(), &mut cx.session.commands);
    let mut link = |ui: &mut Ui, text: &str, file: &str| {
        if ui.link(text).on_hover_text(file).clicked() {
            let patch = || cx.project.own_file(file).map(|own| Command::Open(own.to_owned()));
            commands.extend(Subject::in_file(content, file).map(Command::Visit).or_else(patch));
        }
    };
    let is_closed = ui.horizontal(|ui| {
        if let Some(kind) = probe.picked.as_ref().and_then(|picked| content.find::<Kind>(&picked.kind)) {
            let ((picture, _), kind) = (ui.allocate_exact_size(vec2(30.0, 22.0), Sense::hover()), content.about(kind));
            cx.pictures.definition(ui.painter(), picture, content, kind);
            link(ui, &kind_label(content, &kind.id), &kind.file.name);
        } else {
            ui.strong("The level and its mode");
        }
        ui.small_button("Back to the level").clicked()
    });
    let entity = probe.entity().map(|id| world.entity(id));
    match entity {
        None => {}
        Some(None) => drop(ui.weak("It is not in play at this moment.")),
        Some(Some(entity)) => stats(ui, entity, &content[entity.kind()].stats),
    }
    let statuses = match entity {
        None => world.statuses().iter().collect(),
        Some(entity) => Vec::from_iter(entity.iter().flat_map(|it| it.statuses().iter().chain(it.shared_statuses()))),
    };
    for held in statuses {
        let left = held.ticks_left.map(|ticks| format!("{:.1} s left", ticks as f32 / TICKS_PER_SECOND as f32));
        let facts = [(held.stacks > 1).then(|| format!("× {}", held.stacks)), left];
        ui.horizontal(|ui| {
            ui.weak("Status");
            link(ui, content.about(held.status).name(), &content.about(held.status).file.name);
            ui.weak(facts.into_iter().flatten().collect::<Vec<_>>().join(", "));
        });
    }
    ui.separator();
    if let Some(rule) = rules::list(ui, probe, world, &playtest.stops, &mut link) {
        playtest.toggle_stop(&rule);
    }
    is_closed.inner.then(|| playtest.pick(None));
    Some(())
}

/// Those that a status or a stage has changed stand out, and those at a default that is still in force are left out.
fn stats(ui: &mut Ui, entity: Entity, usual: &mortar_engine::defs::Stats) {
    let (at, defaults) = (entity.position(), mortar_engine::defs::Stats::default());
    Grid::new("stats").num_columns(2).spacing([12.0, 2.0]).show(ui, |ui| {
        let mut row = |name: &str, text: RichText| {
            ui.weak(name);
            ui.label(text);
            ui.end_row();
        };
        row("At", format!("{:.0}, {:.0} px, moving at {:.0} px/s", at.x, at.y, entity.velocity().length()).into());
        if entity.stats().health > 0.0 {
            row("Has", format!("{} hp", entity.health()).into());
        }
        for (((name, value, unit), (_, usual, _)), (_, default, _)) in
            entity.stats().each().zip(usual.each()).zip(defaults.each())
        {
            match () {
                () if value != usual => {
                    row(&title(name), RichText::new(format!("{value} {unit}, from {usual}")).color(style::ACCENT))
                }
                () if value != default => row(&title(name), format!("{value} {unit}").into()),
                () => {}
            }
        }
    });
}
