//! Where chosen entities have been and will be, around the present moment.

use std::collections::{BTreeMap, BTreeSet};

use egui::{Color32, DragValue, Painter, Pos2, Shape, Stroke, Ui};
use glam::Vec2;
use mortar_engine::{
    EntityId, TICKS_PER_SECOND, Timeline, World,
    defs::{Id, Kind},
};
use mortar_player::Scene;

use crate::{
    canvas::Lens,
    widgets::{kind_label, style},
};

const MOST_TRACKS: usize = 200;
const STEPS_BETWEEN_POINTS: u64 = 2;
const STEPS_BETWEEN_GHOSTS: u64 = TICKS_PER_SECOND as u64 / 2;

pub(super) struct Trails {
    /// The ids of the kinds that leave one.
    kinds: BTreeSet<String>,
    /// How far they reach each way.
    seconds: f32,
    /// The moment and the end of the timeline that the tracks are for.
    known: Option<(u64, u64)>,
    tracks: BTreeMap<EntityId, Track>,
    /// As they were before the edits made at this moment.
    earlier: Vec<Track>,
}

struct Track {
    kind: Id<Kind>,
    points: Vec<(u64, Vec2)>,
}

impl Trails {
    /// At first, for the player and for what the player has to get in the way of.
    pub fn new(world: &World) -> Self {
        let (content, hints) = (world.content(), &world.mode().autoplay);
        let chased =
            content.all::<Kind>().filter(|&kind| content[kind].tags.iter().any(|tag| hints.intercept.contains(tag)));
        let kinds = world.controlled_entities().map(|player| player.kind()).chain(chased);
        let kinds = kinds.map(|kind| content.about(kind).id.clone()).collect();
        Self { kinds, seconds: 2.0, known: None, tracks: BTreeMap::new(), earlier: Vec::new() }
    }

    pub fn keep_for_comparison(&mut self) {
        if self.known.take().is_some() && self.earlier.is_empty() {
            self.earlier = std::mem::take(&mut self.tracks).into_values().collect();
        }
    }

    pub fn forget_comparison(&mut self) {
        (self.earlier, self.known) = Default::default();
    }

    pub fn menu(&mut self, ui: &mut Ui, world: &World) {
        let reach = DragValue::new(&mut self.seconds).range(0.5..=20.0).speed(0.1).suffix(" s each way");
        let mut changed = ui.add(reach).changed();
        let content = world.content();
        let present = world
            .entities()
            .filter(|entity| entity.velocity() != Vec2::ZERO)
            .map(|entity| content.about(entity.kind()).id.clone());
        // Tracks that are out of date may be of other content.
        let seen =
            self.tracks.values().filter(|_| self.known.is_some()).map(|track| content.about(track.kind).id.clone());
        let players = world.controlled_entities().map(|player| content.about(player.kind()).id.clone());
        for id in present.chain(seen).chain(players).collect::<BTreeSet<_>>() {
            if ui.checkbox(&mut self.kinds.contains(&id), kind_label(content, &id)).changed() {
                changed = self.kinds.remove(&id) || self.kinds.insert(id);
            }
        }
        changed.then(|| self.forget_comparison());
    }

    pub fn draw(&mut self, timeline: &Timeline, painter: &Painter, lens: Lens, scene: &mut Scene) {
        let now = timeline.position();
        if self.known.replace((now, timeline.end())) != self.known {
            self.trace(timeline);
        }
        let lines = |track: &Track, is_past: bool, stroke: Stroke| {
            let points = track.points.iter().filter(|(step, _)| if is_past { *step <= now } else { *step >= now });
            let points: Vec<Pos2> = points.map(|&(_, at)| lens.to_screen(at)).collect();
            // What wraps round the field, or is put elsewhere, has not been in between.
            let stretches = points.chunk_by(|a, b| a.distance(*b) < 0.25 * lens.rect.height());
            painter.extend(stretches.map(|stretch| Shape::line(stretch.to_vec(), stroke)));
        };
        for track in &self.earlier {
            [true, false]
                .into_iter()
                .for_each(|is_past| lines(track, is_past, Stroke::new(1.0, Color32::from_white_alpha(50))));
        }
        for track in self.tracks.values() {
            lines(track, true, Stroke::new(1.0, style::SPAWNER));
            lines(track, false, Stroke::new(2.0, style::ACCENT));
            for &(_, at) in
                track.points.iter().filter(|(step, _)| *step != now && step.abs_diff(now) % STEPS_BETWEEN_GHOSTS == 0)
            {
                scene.kind(timeline.run().world(), lens.viewport(), track.kind, at, 1.0, 0.25);
            }
        }
    }

    fn trace(&mut self, timeline: &Timeline) {
        let (now, reach) = (timeline.position(), (self.seconds * TICKS_PER_SECOND as f32) as u64);
        let kinds: Vec<Id<Kind>> =
            self.kinds.iter().filter_map(|id| timeline.run().world().content().find(id)).collect();
        self.tracks.clear();
        timeline.scan(now.saturating_sub(reach)..now + reach, |step, run, _| {
            let entities = (step.abs_diff(now) % STEPS_BETWEEN_POINTS == 0).then(|| run.world().entities());
            for entity in entities.into_iter().flatten().filter(|entity| kinds.contains(&entity.kind())) {
                if self.tracks.len() < MOST_TRACKS || self.tracks.contains_key(&entity.id()) {
                    let track =
                        self.tracks.entry(entity.id()).or_insert(Track { kind: entity.kind(), points: Vec::new() });
                    track.points.push((step, entity.position()));
                }
            }
        });
    }
}
