//! Sweeps entities through the solids that they rebound from, so that no speed takes them through one.

use std::ops::Range;

use glam::Vec2;

use super::{Hit, Incident, MOST_REBOUNDS, Physics, edges, just_short_of};
use crate::sim::math::{Bounds, Impact, TICK, UP};
use crate::sim::space::{BATCH, EntityId, LEAD, Occupant};
use crate::sim::state::{Body, Event, Profile};

impl Physics<'_> {
    pub(super) fn fly_archetype(&mut self, archetype: usize) {
        self.entities.archetypes[archetype].locator.all_moved();
        let profile = self.entities.archetypes[archetype].profile.clone();
        let moving = self.solids().extent_of_moving(&profile);
        // Only a solid that moves, or a sway or drift of its own, can have put it inside something since the last tick.
        let may_be_inside = moving.meets(moving) || !profile.motion.is_empty();
        let rows = self.entities.archetypes[archetype].members.len();
        if rows >= BATCH {
            self.entities.statics.expect_crowd();
        }
        // Two passes, so that each has the cache to itself.
        let mut hindered = std::mem::take(&mut self.broad_phase.spare.rows);
        for first in (0..rows).step_by(BATCH) {
            let batch = self.fly_unhindered(archetype, first..rows.min(first + BATCH), &profile, moving);
            hindered.extend(bits(batch).map(|bit| (first + bit) as u32));
        }
        for (turn, &row) in hindered.iter().enumerate() {
            let own = &self.entities.archetypes[archetype];
            if let Some(&later) = hindered.get(turn + 2 * LEAD) {
                own.fetch(later as usize);
            }
            if let Some(&soon) = hindered.get(turn + LEAD) {
                self.entities
                    .statics
                    .fetch(own.bodies[soon as usize].way(TICK * profile.stats.tempo, profile.outline.half()));
            }
            let (id, mut body) = (own.members[row as usize], own.bodies[row as usize]);
            if may_be_inside {
                self.push_clear(id, &profile, &mut body);
            }
            self.fly(id, &profile, &mut body);
            if !edges::is_clear(body.position, profile.outline.half(), self.field) {
                edges::meet(id, &mut body, &profile, self.field, &mut self.contacts.incidents);
            }
            self.entities.archetypes[archetype].bodies[row as usize] = body;
        }
        hindered.clear();
        self.broad_phase.spare.rows = hindered;
        self.report_pile(archetype);
    }

    /// Moves those with nothing in their way, and returns a bit for each of the others. Who is hindered cannot be
    /// predicted, so this does without branches.
    fn fly_unhindered(&mut self, archetype: usize, rows: Range<usize>, profile: &Profile, movers: Bounds) -> u64 {
        let (time, half, statics) = (TICK * profile.stats.tempo, profile.outline.half(), &self.entities.statics);
        let clear = Bounds::new(half, self.field - half);
        let bodies = &mut self.entities.archetypes[archetype].bodies[rows];
        let mut hindered = statics.may_meet_each(bodies.iter().map(|body| body.way(time, half)));
        for (bit, body) in bodies.iter_mut().enumerate() {
            let to = body.position + body.velocity * time;
            let is_hindered = (hindered >> bit & 1 == 1) | body.way(time, half).meets(movers) | !clear.holds(to);
            body.position = [to, body.position][usize::from(is_hindered)];
            hindered |= u64::from(is_hindered) << bit;
        }
        hindered
    }

    /// Pushes entities out of solids that appeared, grew or closed on them in this tick.
    pub fn settle(&mut self) {
        if !std::mem::take(&mut self.entities.disturbed) {
            return;
        }
        self.broad_phase.update(self.entities);
        self.broad_phase.file_solids(self.entities);
        for turn in 0..self.broad_phase.rebounding.len() {
            let archetype = self.broad_phase.rebounding[turn];
            let profile = self.entities.archetypes[archetype].profile.clone();
            let moving = self.solids().extent_of_moving(&profile);
            let (rows, half) = (self.entities.archetypes[archetype].members.len(), profile.outline.half());
            for first in (0..rows).step_by(BATCH) {
                let bodies = &self.entities.archetypes[archetype].bodies[first..rows.min(first + BATCH)];
                let boxes = bodies.iter().map(|body| Bounds::swept(body.position, body.position, half));
                let near_moving = boxes.clone().rfold(0, |bits, bounds| bits << 1 | u64::from(bounds.meets(moving)));
                for row in bits(self.entities.statics.may_meet_each(boxes) | near_moving).map(|bit| first + bit) {
                    let own = &self.entities.archetypes[archetype];
                    let (id, mut body) = (own.members[row], own.bodies[row]);
                    self.push_clear(id, &profile, &mut body);
                    self.entities.archetypes[archetype].bodies[row] = body;
                    self.entities.archetypes[archetype].locator.row_changed(row);
                }
            }
            self.report_pile(archetype);
        }
    }

    fn fly(&mut self, id: EntityId, profile: &Profile, body: &mut Body) {
        let mut time = TICK * profile.stats.tempo;
        for _ in 0..MOST_REBOUNDS {
            let step = body.velocity * time;
            let Some(hit) = self.solids().first_hit(id, profile, body.position, step) else {
                body.position += step;
                return;
            };
            body.position += step * just_short_of(hit.impact, step);
            body.velocity = self.solids().deflected(profile, body, &hit);
            time *= 1.0 - hit.impact.time;
            let (at, normal) = (body.position, hit.impact.normal);
            match hit.solid {
                Some(solid) => self.note_rebound(id, solid, at, normal),
                None => self.contacts.incidents.push(Incident::Rebounded { entity: id, at, normal }),
            }
        }
    }

    fn note_rebound(&mut self, id: EntityId, solid: Occupant, at: Vec2, normal: Vec2) {
        let other = solid.id;
        // A solid that moves can keep pressing on an entity, and that is one contact, not one for each tick.
        if !self.entities.archetypes[solid.archetype as usize].profile.moves || self.contacts.is_new(id, other) {
            self.events.push(Event::Rebounded { entity: id, from: Some(other), at, normal });
            self.contacts.add_mutual(id, other, normal);
        }
    }

    /// Moves an entity that is inside a solid to the nearest free place, and sends it on its way.
    fn push_clear(&mut self, id: EntityId, profile: &Profile, body: &mut Body) {
        let Some(solid) = self.solids().deepest_overlap(id, profile, body.position) else { return };
        let other = &self.entities.archetypes[solid.archetype as usize].profile;
        let offset = body.position - solid.centre;
        let exit = |direction| Some((self.solids().way_out(id, profile, body.position, direction)?, direction));
        // A steering surface is the player's: pushed off its end, the entity would only be hit again in the next tick.
        let face = if solid.half.x >= solid.half.y { Vec2::Y * offset.y.signum() } else { Vec2::X * offset.x.signum() };
        let preferred = other.surface.steer.and_then(|_| exit(face));
        let nearest = || {
            let directions =
                [self.solids().obstacle(&solid, other, profile).normal(body.position), UP, -UP, Vec2::X, -Vec2::X];
            let distance = |(place, _): &(Vec2, Vec2)| place.distance_squared(body.position);
            directions.into_iter().filter_map(exit).min_by(|a, b| distance(a).total_cmp(&distance(b)))
        };
        let Some((place, normal)) = preferred.or_else(nearest) else { return };
        body.position = place;
        let hit = Hit { impact: Impact { time: 0.0, normal, on_corner: false }, solid: Some(solid) };
        body.velocity = self.solids().deflected(profile, body, &hit);
        self.note_rebound(id, solid, place, normal);
    }
}

fn bits(mut set: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (set != 0).then(|| set.trailing_zeros() as usize);
        set &= set.wrapping_sub(1);
        lowest
    })
}
