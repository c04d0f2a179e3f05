//! Follows one entity of a play-test, and notes the rules that run on it.

use glam::Vec2;
use mortar_engine::{Entity, EntityId, Event, Run, TICKS_PER_SECOND, Timeline, text::Node};

/// How far back it looks, and how many rules it lists.
const MEMORY: u64 = 120 * TICKS_PER_SECOND as u64;
const MOST_LISTED: usize = 100;

pub struct Probe {
    pub entity: EntityId,
    pub kind: String,
    /// Where it last was.
    at: Vec2,
    /// The oldest first.
    pub firings: Vec<Firing>,
}

pub struct Firing {
    pub rule: Node,
    /// The last step, and how many times in a row it ran.
    pub step: u64,
    pub times: u32,
}

impl Probe {
    /// For the smallest entity within reach of a place.
    pub fn at(timeline: &mut Timeline, place: Vec2, reach: f32) -> Option<Self> {
        let is_there =
            |entity: &Entity| ((entity.position() - place).abs() - entity.size() / 2.0).max_element() <= reach;
        let rank = |entity: &Entity| (entity.size().element_product(), entity.position().distance(place));
        let found = timeline
            .run()
            .world()
            .entities()
            .filter(is_there)
            .min_by(|a, b| rank(a).partial_cmp(&rank(b)).unwrap_or(std::cmp::Ordering::Equal))?;
        let kind = timeline.run().world().content().about(found.kind()).id.clone();
        Some(Self { entity: found.id(), kind, at: found.position(), firings: Vec::new() }.again(timeline))
    }

    /// As of another moment.
    pub fn again(mut self, timeline: &mut Timeline) -> Self {
        timeline.follow(Some(self.entity));
        self.firings.clear();
        timeline.scan(timeline.position().saturating_sub(MEMORY)..timeline.position(), |step, run, events| {
            self.note(step, run, events)
        });
        self
    }

    /// After an edit, entities may be numbered differently. The nearest of its kind is taken to be the same.
    pub fn moved_over(self, timeline: &mut Timeline) -> Option<Self> {
        let world = timeline.run().world();
        let alike = world.entities().filter(|entity| world.content().about(entity.kind()).id == self.kind);
        let entity =
            alike.min_by(|a, b| a.position().distance(self.at).total_cmp(&b.position().distance(self.at)))?.id();
        Some(Self { entity, ..self }.again(timeline))
    }

    pub fn note(&mut self, step: u64, run: &Run, events: &[Event]) {
        self.at = run.world().entity(self.entity).map_or(self.at, |entity| entity.position());
        for event in events {
            let Event::RuleRan(rule) = event else { continue };
            let is_same = |last: &mut Firing| {
                last.rule.span.source().name == rule.span.source().name && last.rule.span.range() == rule.span.range()
            };
            let times = self.firings.pop_if(is_same).map_or(1, |last| last.times + 1);
            self.firings.push(Firing { rule: (**rule).clone(), step, times });
        }
        self.firings.drain(..self.firings.len().saturating_sub(MOST_LISTED));
    }
}
