//! Sweeps entities through the solids that they rebound from, so that no speed takes them through one.

use std::ops::Range;

use glam::Vec2;

use super::{
    BATCH, EntityId, Event, LEAD, TICK, World,
    edges::{self, Crossing, Wall},
    geometry::{Bounds, Impact, UP, turned},
    grid::Occupant,
    profile::Profile,
    store::Body,
};
use crate::{
    Content,
    defs::{Degrees, Edge, Side},
};

/// The gap left between an entity and what it hits, which absorbs rounding.
const SKIN: f32 = 0.01;
/// An entity that rebounds more often than this in one tick loses the rest of the tick's travel.
const MOST_REBOUNDS: usize = 32;

/// What a sweep ran into: a solid, or an edge of the field.
#[derive(Clone, Copy)]
struct Hit {
    impact: Impact,
    solid: Option<Occupant>,
}

/// One straight stretch of a forecast.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Leg {
    /// Where it starts.
    pub from: Vec2,
    /// Where it ends.
    pub to: Vec2,
    /// The entity that it ends at, if any.
    pub hit: Option<EntityId>,
}

impl World {
    pub(super) fn fly_squad(&mut self, content: &Content, squad: usize, crossings: &mut Vec<Crossing>) {
        if !self.rebounds(squad) || !self.can_search(content, squad) {
            return;
        }
        let profile = self.entities.squads[squad].profile.clone();
        // Only a solid that moves, or a sway or drift of its own, can have put it inside something since the last tick.
        let may_be_inside = profile.rebounds_from.meets(&self.census.moving_tags) || !profile.motion.is_empty();
        let rows = self.entities.squads[squad].members.len();
        if rows >= BATCH {
            self.entities.fixtures.expect_crowd();
        }
        // Two passes, so that each has the cache to itself.
        let mut hindered = std::mem::take(&mut self.census.hindered);
        for first in (0..rows).step_by(BATCH) {
            let batch = self.fly_unhindered(squad, first..rows.min(first + BATCH), &profile);
            hindered.extend(bits(batch).map(|bit| (first + bit) as u32));
        }
        for (turn, &row) in hindered.iter().enumerate() {
            let own = &self.entities.squads[squad];
            if let Some(&later) = hindered.get(turn + 2 * LEAD) {
                own.fetch(later as usize);
            }
            if let Some(&soon) = hindered.get(turn + LEAD) {
                let way = own.bodies[soon as usize].way(TICK * profile.stats.tempo, profile.outline.half());
                self.entities.fixtures.fetch(way);
            }
            let (id, mut body) = (own.members[row as usize], own.bodies[row as usize]);
            let cost = self.cost_of_step(body.velocity * TICK * profile.stats.tempo);
            if cost > 0 && !self.spend_on_search(content, cost) {
                continue;
            }
            if may_be_inside {
                self.push_clear(id, &profile, &mut body);
            }
            self.fly(id, &profile, &mut body, crossings);
            if !edges::is_clear(body.position, profile.outline.half(), self.field) {
                edges::meet(id, &mut body, &profile, self.field, crossings);
            }
            self.entities.squads[squad].bodies[row as usize] = body;
        }
        hindered.clear();
        self.census.hindered = hindered;
    }

    /// Moves those with nothing in their way, and returns a bit for each of the others. Who is hindered cannot be
    /// predicted, so this does without branches.
    fn fly_unhindered(&mut self, squad: usize, rows: Range<usize>, profile: &Profile) -> u64 {
        let (time, half, fixtures) = (TICK * profile.stats.tempo, profile.outline.half(), &self.entities.fixtures);
        let (clear, movers) = (Bounds::new(half, self.field - half), self.census.movers.extent());
        let bodies = &mut self.entities.squads[squad].bodies[rows];
        let mut hindered = fixtures.may_meet_each(bodies.iter().map(|body| body.way(time, half)));
        for (bit, body) in bodies.iter_mut().enumerate() {
            let to = body.position + body.velocity * time;
            let is_hindered = (hindered >> bit & 1 == 1) | body.way(time, half).meets(movers) | !clear.holds(to);
            body.position = [to, body.position][usize::from(is_hindered)];
            hindered |= u64::from(is_hindered) << bit;
        }
        hindered
    }

    /// Pushes entities out of solids that appeared, grew or closed on them in this tick.
    pub(super) fn settle(&mut self, content: &Content) {
        if !std::mem::take(&mut self.entities.disturbed)
            || !(0..self.entities.squads.len()).any(|squad| self.rebounds(squad))
        {
            return;
        }
        self.file_movers();
        for squad in 0..self.entities.squads.len() {
            let rows = if self.rebounds(squad) && self.can_search(content, squad) {
                self.entities.squads[squad].members.len()
            } else {
                0
            };
            let Some(profile) = (rows > 0).then(|| self.entities.squads[squad].profile.clone()) else { continue };
            for row in 0..rows {
                let own = &self.entities.squads[squad];
                let (id, mut body) = (own.members[row], own.bodies[row]);
                let bounds = Bounds::swept(body.position, body.position, profile.outline.half());
                if self.entities.fixtures.may_meet(bounds) || bounds.meets(self.census.movers.extent()) {
                    self.push_clear(id, &profile, &mut body);
                    self.entities.squads[squad].bodies[row] = body;
                }
            }
        }
    }

    fn fly(&mut self, id: EntityId, profile: &Profile, body: &mut Body, crossings: &mut Vec<Crossing>) {
        let mut time = TICK * profile.stats.tempo;
        for _ in 0..MOST_REBOUNDS {
            let step = body.velocity * time;
            let Some(hit) = self.first_hit(id, profile, body.position, step) else {
                body.position += step;
                return;
            };
            body.position += step * just_short_of(hit.impact, step);
            body.velocity = self.deflected(profile, body, &hit);
            time *= 1.0 - hit.impact.time;
            match hit.solid {
                Some(solid) => self.note_rebound(id, solid, body.position, hit.impact.normal),
                None => {
                    crossings.push(Crossing::Rebounded { entity: id, at: body.position, normal: hit.impact.normal })
                }
            }
        }
    }

    fn note_rebound(&mut self, id: EntityId, solid: Occupant, at: Vec2, normal: Vec2) {
        let other = solid.id;
        // A solid that moves can keep pressing on an entity, and that is one contact, not one for each tick.
        if !self.entities.squads[solid.squad as usize].profile.moves || self.contacts.is_new(id, other) {
            self.events.push(Event::Rebounded { entity: id, from: Some(other), at, normal });
            self.contacts.add_mutual(id, other, normal);
        }
    }

    #[inline]
    fn visit_solids(
        &self,
        id: EntityId,
        profile: &Profile,
        bounds: Bounds,
        mut visit: impl FnMut(&Occupant, &Profile),
    ) {
        let mut consider = |occupant: &Occupant| {
            let solid = &*self.entities.squads[occupant.squad as usize].profile;
            if occupant.id != id && profile.rebounds_from.meets(&solid.tags) {
                visit(occupant, solid);
            }
        };
        for grid in [&self.entities.fixtures, &self.census.movers] {
            grid.visit(bounds, &mut consider);
        }
    }

    fn first_hit(&self, id: EntityId, profile: &Profile, from: Vec2, step: Vec2) -> Option<Hit> {
        let (half, to) = (profile.outline.half(), from + step);
        let mut first: Option<(f32, Hit)> = None;
        let mut consider = |impact: Impact, solid| {
            // Where a corner and a face are met together, the corner is a seam in a flat row, and the face counts.
            let rank = impact.time + if impact.on_corner { SKIN / step.length() } else { 0.0 };
            if first.is_none_or(|(best, _)| rank < best) {
                first = Some((rank, Hit { impact, solid }));
            }
        };
        self.visit_solids(id, profile, Bounds::swept(from, to, half), |occupant, solid| {
            let stops = |impact: &Impact| {
                solid.surface.only.is_empty()
                    || solid.surface.only.contains(&Side::facing(impact.normal))
                        && profile.outline.plus(solid.outline).gap(from - occupant.centre) > -SKIN
            };
            if let Some(impact) = profile.outline.plus(solid.outline).sweep(from - occupant.centre, step).filter(stops)
            {
                consider(impact, Some(*occupant));
            }
        });
        if !edges::is_clear(to, half, self.field) {
            for wall in Wall::all(profile.edges, self.field).iter().filter(|wall| wall.edge == Edge::Bounce) {
                let closing = -step.dot(wall.normal);
                if closing > 0.0 && wall.gap(to, half) < 0.0 {
                    let time = (wall.gap(from, half) / closing).clamp(0.0, 1.0);
                    consider(Impact { time, normal: wall.normal, on_corner: false }, None);
                }
            }
        }
        first.map(|(_, hit)| hit)
    }

    /// The velocity after a hit.
    fn deflected(&self, profile: &Profile, body: &Body, hit: &Hit) -> Vec2 {
        let normal = hit.impact.normal;
        let steering = hit
            .solid
            .and_then(|solid| Some((solid, self.entities.squads[solid.squad as usize].profile.surface.steer?)));
        let Some((solid, widest)) = steering else {
            let mirrored = if body.velocity.dot(normal) < 0.0 { body.velocity.reflect(normal) } else { body.velocity };
            return steepened(mirrored, normal, profile.min_climb);
        };
        let offset = (body.position - solid.centre) / (solid.half + profile.outline.half());
        let (along, across) = if solid.half.x >= solid.half.y { (Vec2::X, Vec2::Y) } else { (Vec2::Y, Vec2::X) };
        let slant = turned(UP, Degrees(widest.0 * offset.dot(along).clamp(-1.0, 1.0)));
        (along * slant.x - across * slant.y * offset.dot(across).signum()) * body.velocity.length()
    }

    /// The solid that an entity at this place would be deepest in.
    fn deepest_overlap(&self, id: EntityId, profile: &Profile, at: Vec2) -> Option<Occupant> {
        let mut deepest = (-SKIN, None);
        self.visit_solids(id, profile, Bounds::swept(at, at, profile.outline.half()), |occupant, solid| {
            let gap = profile.outline.plus(solid.outline).gap(at - occupant.centre);
            if gap < deepest.0 && solid.surface.only.is_empty() {
                deepest = (gap, Some(*occupant));
            }
        });
        deepest.1
    }

    /// Moves an entity that is inside a solid to the nearest free place, and sends it on its way.
    fn push_clear(&mut self, id: EntityId, profile: &Profile, body: &mut Body) {
        let Some(solid) = self.deepest_overlap(id, profile, body.position) else { return };
        let other = &self.entities.squads[solid.squad as usize].profile;
        let offset = body.position - solid.centre;
        let exit = |direction| Some((self.way_out(id, profile, body.position, direction)?, direction));
        // A steering surface is the player's: pushed off its end, the entity would only be hit again in the next tick.
        let face = if solid.half.x >= solid.half.y { Vec2::Y * offset.y.signum() } else { Vec2::X * offset.x.signum() };
        let preferred = other.surface.steer.and_then(|_| exit(face));
        let nearest = || {
            let directions = [profile.outline.plus(other.outline).normal(offset), UP, -UP, Vec2::X, -Vec2::X];
            let distance = |(place, _): &(Vec2, Vec2)| place.distance_squared(body.position);
            directions.into_iter().filter_map(exit).min_by(|a, b| distance(a).total_cmp(&distance(b)))
        };
        let Some((place, normal)) = preferred.or_else(nearest) else { return };
        body.position = place;
        body.velocity = self.deflected(
            profile,
            body,
            &Hit { impact: Impact { time: 0.0, normal, on_corner: false }, solid: Some(solid) },
        );
        self.note_rebound(id, solid, place, normal);
    }

    /// The first free place in a direction, if there is one within the entity's closed edges.
    fn way_out(&self, id: EntityId, profile: &Profile, mut place: Vec2, direction: Vec2) -> Option<Vec2> {
        for _ in 0..crate::limits::GRID_SIDE {
            let Some(solid) = self.deepest_overlap(id, profile, place) else {
                return (edges::confined(place, profile, self.field).distance(place) < SKIN).then_some(place);
            };
            // The way out is found by coming back at the solid from beyond it.
            let sum = profile.outline.plus(self.entities.squads[solid.squad as usize].profile.outline);
            let span = direction * (2.0 * sum.half().length() + 1.0);
            place += span * (1.0 - sum.sweep(place + span - solid.centre, -span)?.time) + direction * SKIN;
        }
        None
    }

    /// The way that an entity would take from a place in a direction, if nothing else moved or broke.
    pub(super) fn trace(&self, id: EntityId, mut body: Body, mut length: f32) -> impl Iterator<Item = Leg> {
        const STRIDE: f32 = 96.0;
        let profile = self.entities.profile(id);
        body.velocity = body.velocity.normalize_or(UP);
        let legs = std::iter::from_fn(move || {
            let from = body.position;
            while length > 0.0 {
                let step = body.velocity * length.min(STRIDE);
                let hit = self.first_hit(id, profile, body.position, step);
                body.position += step * hit.map_or(1.0, |hit| just_short_of(hit.impact, step));
                length -= STRIDE * hit.map_or(1.0, |hit| hit.impact.time);
                if let Some(hit) = hit {
                    body.velocity = self.deflected(profile, &body, &hit);
                    return Some(Leg { from, to: body.position, hit: hit.solid.map(|solid| solid.id) });
                }
                if !edges::is_clear(body.position, -profile.outline.half(), self.field) {
                    length = 0.0;
                }
            }
            (from != body.position).then_some(Leg { from, to: body.position, hit: None })
        });
        legs.take(MOST_REBOUNDS)
    }
}

fn bits(mut set: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (set != 0).then(|| set.trailing_zeros() as usize);
        set &= set.wrapping_sub(1);
        lowest
    })
}

/// The share of a step that stops a skin short of an impact. Backing up, unlike stepping aside, stays on ground
/// that the sweep has found free.
fn just_short_of(impact: Impact, step: Vec2) -> f32 {
    (impact.time + SKIN / step.dot(impact.normal)).max(0.0)
}

/// A velocity turned, if need be, so that it climbs or falls by at least this share of its speed.
pub(super) fn steepened(velocity: Vec2, normal: Vec2, min_climb: f32) -> Vec2 {
    let speed = velocity.length();
    if velocity.y.abs() >= min_climb * speed {
        return velocity;
    }
    let vertical = if normal.y == 0.0 { velocity.y } else { normal.y };
    Vec2::new((1.0 - min_climb * min_climb).sqrt().copysign(velocity.x), min_climb.copysign(vertical)) * speed
}
