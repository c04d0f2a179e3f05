//! Where chosen entities have been and will be, around the present moment.

use std::collections::{BTreeMap, BTreeSet};

use glam::Vec2;
use mortar_engine::{
    EntityId, TICKS_PER_SECOND, Timeline, World,
    defs::{Id, Kind},
};

const MOST_TRACKS: usize = 200;
const STEPS_BETWEEN_POINTS: u64 = 2;

pub struct Trails {
    /// The ids of the kinds that leave one.
    pub kinds: BTreeSet<String>,
    /// How far they reach each way.
    pub seconds: f32,
    /// The moment and the end of the timeline that the tracks are for.
    pub known: Option<(u64, u64)>,
    pub tracks: BTreeMap<EntityId, Track>,
    /// As they were before the edits made at this moment.
    pub earlier: Vec<Track>,
}

pub struct Track {
    pub kind: Id<Kind>,
    pub points: Vec<(u64, Vec2)>,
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

    /// Brings the tracks up to date.
    pub fn trace(&mut self, timeline: &Timeline) {
        if self.known.replace((timeline.position(), timeline.end())) == self.known {
            return;
        }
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
