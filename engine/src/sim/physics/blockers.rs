//! Finds what blocks an entity that slides, as it is at some moment within the tick.

use std::cell::Cell;

use glam::Vec2;

use crate::sim::math::{Bounds, Obstacle, Outline, TICK};
use crate::sim::space::EntityId;
use crate::sim::state::{Entities, Profile, ROUNDING};

#[derive(Clone, Copy)]
pub struct Blocker<'w> {
    pub id: EntityId,
    pub profile: &'w Profile,
    pub obstacle: Obstacle<'w>,
    /// In the whole tick; the second in radians.
    moved: Vec2,
    turned: f32,
}

impl Blocker<'_> {
    /// How far the part of it at a place moves in the whole tick.
    pub fn shift_at(&self, place: Vec2) -> Vec2 {
        self.moved + (place - self.obstacle.centre).perp() * self.turned
    }

    /// The most that any part of it does.
    pub fn travel(&self) -> f32 {
        self.moved.length() + self.turned.abs() * self.profile.outline.half().max_element()
    }
}

#[derive(Clone, Copy)]
pub struct Blockers<'w> {
    pub entities: &'w Entities,
    /// The archetypes among them that move, and how far any member has.
    pub moving: &'w [(usize, f32)],
    pub overlaps_left: &'w Cell<usize>,
    /// The one that is blocked.
    pub id: EntityId,
    pub profile: &'w Profile,
    pub outline: Outline,
    /// The share of the tick that has passed.
    pub moment: f32,
}

impl<'w> Blockers<'w> {
    /// At least those that reach into a box, in no particular order and some more than once.
    pub fn visit(&self, bounds: Bounds, mut visit: impl FnMut(Blocker<'w>)) {
        let mut found = |blocker: Blocker<'w>| {
            self.overlaps_left.update(|left| left.saturating_sub(blocker.obstacle.cost()));
            visit(blocker);
        };
        self.entities.statics.visit(bounds, |occupant| {
            let profile = &*self.entities.archetypes[occupant.archetype as usize].profile;
            if self.profile.blocked_by.meets(&profile.tags) {
                let rotation = || self.entities.stance(occupant.id).turning.rotation;
                let obstacle = profile.obstacle(occupant.centre, rotation, self.outline);
                found(Blocker { id: occupant.id, profile, obstacle, moved: Vec2::ZERO, turned: 0.0 });
            }
        });
        for &(archetype, travel) in self.moving {
            let crowd = &self.entities.archetypes[archetype];
            if self.profile.blocked_by.meets(&crowd.profile.tags) {
                crowd.located(1).any_in(bounds.grown(crowd.profile.outline.half() + travel + ROUNDING), |row, _| {
                    (crowd.members[row] != self.id).then(|| found(self.get(crowd.members[row])));
                    false
                });
            }
        }
    }

    pub fn get(&self, id: EntityId) -> Blocker<'w> {
        let (profile, body, turning) =
            (&**self.entities.profile(id), self.entities.body(id), self.entities.stance(id).turning);
        // Those that slide take their turns one by one, so each is where it is, whether or not it has had its own.
        let (centre, moved) = match profile.slides {
            true => (body.position, body.velocity * TICK * profile.stats.tempo),
            false => (body.previous.lerp(body.position, self.moment), body.position - body.previous),
        };
        let turned = if profile.figure.as_ref().is_some_and(|figure| figure.turns) {
            turning.last_change.to_radians()
        } else {
            0.0
        };
        Blocker {
            id,
            profile,
            obstacle: profile.obstacle(centre, || turning.rotation_at(self.moment), self.outline),
            moved,
            turned,
        }
    }
}
