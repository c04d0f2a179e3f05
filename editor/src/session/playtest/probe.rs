//! Follows one entity of a play-test, or its world, and notes how each of its rules has fared.

use glam::Vec2;
use mortar_engine::{ConditionReport, Entity, EntityId, Event, Run, TICKS_PER_SECOND, Timeline, World, text::Node};

/// How far back it looks.
const MEMORY: u64 = 120 * TICKS_PER_SECOND as u64;

pub struct Probe {
    /// `None` for the world.
    pub picked: Option<Picked>,
    /// The one that was set off last comes last.
    pub records: Vec<RuleRecord>,
    /// Whether the timeline has been wound since. Looking back is too slow for each frame of a drag.
    pub is_stale: bool,
}

pub struct Picked {
    pub entity: EntityId,
    pub kind: String,
    /// Where it last was.
    at: Vec2,
}

pub struct RuleRecord {
    pub rule: Node,
    pub runs: u32,
    pub last_run: u64,
    /// The step at which it was last set off and why it did not run then, unless it did.
    pub held_back: Option<(u64, ConditionReport)>,
}

impl RuleRecord {
    pub fn is_of(&self, rule: &Node) -> bool {
        self.rule.span.source().name == rule.span.source().name && self.rule.span.range() == rule.span.range()
    }
}

impl Probe {
    /// For the smallest entity within reach of a place or, without one, for the world.
    pub fn at(world: &World, place: Vec2, reach: f32) -> Self {
        let is_there =
            |entity: &Entity| ((entity.position() - place).abs() - entity.size() / 2.0).max_element() <= reach;
        let rank = |entity: &Entity| (entity.size().element_product(), entity.position().distance(place));
        let found = world
            .entities()
            .filter(is_there)
            .min_by(|a, b| rank(a).partial_cmp(&rank(b)).unwrap_or(std::cmp::Ordering::Equal));
        let pick = |it: Entity| Picked {
            entity: it.id(),
            kind: world.content().about(it.kind()).id.clone(),
            at: it.position(),
        };
        Self { picked: found.map(pick), records: Vec::new(), is_stale: false }
    }

    pub fn entity(&self) -> Option<EntityId> {
        Some(self.picked.as_ref()?.entity)
    }

    /// Up to the present moment of a timeline that traces its rules.
    pub fn look_back(&mut self, timeline: &Timeline) {
        self.records.clear();
        self.is_stale = false;
        timeline.scan(timeline.position().saturating_sub(MEMORY)..timeline.position(), |step, run, events| {
            self.note(step, run, events)
        });
    }

    /// After an edit, entities may be numbered differently. The nearest of its kind is taken to be the same.
    pub fn moved_over(mut self, world: &World) -> Option<Self> {
        if let Some(Picked { entity, kind, at }) = &mut self.picked {
            let alike = world.entities().filter(|entity| world.content().about(entity.kind()).id == *kind);
            *entity = alike.min_by(|a, b| a.position().distance(*at).total_cmp(&b.position().distance(*at)))?.id();
        }
        Some(self)
    }

    pub fn note(&mut self, step: u64, run: &Run, events: &[Event]) {
        if let Some(Picked { entity, at, .. }) = &mut self.picked {
            *at = run.world().entity(*entity).map_or(*at, |entity| entity.position());
        }
        for event in events {
            let Event::Traced(trace) = event else { continue };
            if trace.on.as_ref().map(|entity| entity.id) != self.entity() {
                continue;
            }
            let known = self.records.extract_if(.., |record| record.is_of(&trace.rule)).next();
            let mut record =
                known.unwrap_or(RuleRecord { rule: trace.rule.clone(), runs: 0, last_run: 0, held_back: None });
            record.held_back = trace.unmet.clone().map(|condition| (step, condition));
            if record.held_back.is_none() {
                (record.runs, record.last_run) = (record.runs + 1, step);
            }
            self.records.push(record);
        }
    }
}
