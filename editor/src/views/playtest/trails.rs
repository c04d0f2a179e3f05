//! Draws a play-test's trails, and lets them be chosen.

use std::collections::BTreeSet;

use egui::{Color32, DragValue, Painter, Pos2, Shape, Stroke, Ui};
use glam::Vec2;
use mortar_engine::{TICKS_PER_SECOND, Timeline, World};
use mortar_player::Scene;

use crate::{
    session::{Lens, Track, Trails},
    ui::{kind_label, style},
};

const STEPS_BETWEEN_GHOSTS: u64 = TICKS_PER_SECOND as u64 / 2;

pub fn menu(trails: &mut Trails, ui: &mut Ui, world: &World) {
    let reach = DragValue::new(&mut trails.seconds).range(0.5..=20.0).speed(0.1).suffix(" s each way");
    let mut changed = ui.add(reach).changed();
    let content = world.content();
    let present = world
        .entities()
        .filter(|entity| entity.velocity() != Vec2::ZERO)
        .map(|entity| content.about(entity.kind()).id.clone());
    // Tracks that are out of date may be of other content.
    let seen =
        trails.tracks.values().filter(|_| trails.known.is_some()).map(|track| content.about(track.kind).id.clone());
    let players = world.controlled_entities().map(|player| content.about(player.kind()).id.clone());
    for id in present.chain(seen).chain(players).collect::<BTreeSet<_>>() {
        if ui.checkbox(&mut trails.kinds.contains(&id), kind_label(content, &id)).changed() {
            changed = trails.kinds.remove(&id) || trails.kinds.insert(id);
        }
    }
    changed.then(|| trails.forget_comparison());
}

pub fn draw(trails: &mut Trails, timeline: &Timeline, painter: &Painter, lens: Lens, scene: &mut Scene) {
    let now = timeline.position();
    trails.trace(timeline);
    let lines = |track: &Track, is_past: bool, stroke: Stroke| {
        let points = track.points.iter().filter(|(step, _)| if is_past { *step <= now } else { *step >= now });
        let points: Vec<Pos2> = points.map(|&(_, at)| lens.to_screen(at)).collect();
        // What wraps round the field, or is put elsewhere, has not been in between.
        let stretches = points.chunk_by(|a, b| a.distance(*b) < 0.25 * lens.rect.height());
        painter.extend(stretches.map(|stretch| Shape::line(stretch.to_vec(), stroke)));
    };
    for track in &trails.earlier {
        [true, false]
            .into_iter()
            .for_each(|is_past| lines(track, is_past, Stroke::new(1.0, Color32::from_white_alpha(50))));
    }
    for track in trails.tracks.values() {
        lines(track, true, Stroke::new(1.0, style::SPAWNER));
        lines(track, false, Stroke::new(2.0, style::ACCENT));
        for &(_, at) in
            track.points.iter().filter(|(step, _)| *step != now && step.abs_diff(now) % STEPS_BETWEEN_GHOSTS == 0)
        {
            scene.kind(timeline.run().world(), lens.viewport(), track.kind, at, 1.0, 0.25);
        }
    }
}
