//! Judges how dangerous a move is.

use glam::Vec2;

use crate::{Entity, World, sim::Outline};

/// How far ahead it looks, in seconds.
const HORIZON: f32 = 1.1;

struct Threat {
    /// From the controlled entity.
    offset: Vec2,
    velocity: Vec2,
    outline: Outline,
}

/// The things to avoid that are near enough to matter, taken to fly straight on.
pub(super) struct Threats(Vec<Threat>);

impl Threats {
    pub fn around(world: &World, me: Entity, speed: f32) -> Self {
        let near = |other: &Entity| me.gap_to(other) < (speed + other.velocity().length()) * HORIZON;
        let threat = |other: Entity| Threat {
            offset: other.position() - me.position(),
            velocity: other.velocity(),
            outline: me.outline().plus(other.outline()),
        };
        Self(world.with_any_tag(&world.mode().autoplay.avoid).filter(near).map(threat).collect())
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// The danger of going a way at a speed and then waiting there. A hit that comes sooner counts for more, and a
    /// near miss counts for a little.
    pub fn danger(&self, way: Vec2, speed: f32) -> f32 {
        let moving = (way.length() / speed.max(1.0)).min(HORIZON);
        let velocity = way.normalize_or_zero() * speed;
        let danger = |threat: &Threat, margin: f32| {
            let outline = Outline { radius: threat.outline.radius + margin, ..threat.outline };
            let (first, waiting) = ((threat.velocity - velocity) * moving, HORIZON - moving);
            let on_the_way = outline.first_overlap(threat.offset, first).map(|impact| impact.time * moving);
            let later = || {
                outline
                    .first_overlap(threat.offset + first, threat.velocity * waiting)
                    .map(|i| moving + i.time * waiting)
            };
            on_the_way.or_else(later).map_or(0.0, |time| (HORIZON - time) / (time + 0.2))
        };
        self.0
            .iter()
            .map(|threat| danger(threat, 1.5) + 0.15 * danger(threat, 10.0) + 0.04 * danger(threat, 28.0))
            .sum()
    }
}
