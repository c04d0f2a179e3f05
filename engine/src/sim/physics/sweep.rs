//! Finds what lies in the way of an entity that rebounds. It changes nothing.

use std::cell::Cell;

use glam::Vec2;

use super::{MovingSolids, Wall, edges};
use crate::defs::{Degrees, Edge, Side};
use crate::limits;
use crate::sim::math::{Bounds, Impact, Obstacle, UP, turned};
use crate::sim::space::{Bins, EntityId, Occupant};
use crate::sim::state::{Body, Correction, Entities, Profile, ROUNDING, Simulation};

/// The gap left between an entity and what it hits, which absorbs rounding.
const SKIN: f32 = 0.01;
/// An entity that rebounds more often than this in one tick loses the rest of the tick's travel.
pub const MOST_REBOUNDS: usize = 32;

/// What a sweep ran into: a solid, or an edge of the field.
#[derive(Clone, Copy)]
pub struct Hit {
    pub impact: Impact,
    pub solid: Option<Occupant>,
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

/// All that there is to rebound from.
#[derive(Clone, Copy)]
pub struct Solids<'w> {
    pub entities: &'w Entities,
    /// Without these, what moves is looked for where it is now.
    pub moving: Option<&'w [MovingSolids]>,
    pub field: Vec2,
    pub simulation: Simulation,
    pub overlaps_left: &'w Cell<usize>,
}

impl Solids<'_> {
    /// Around the moving ones that something rebounds from.
    pub fn extent_of_moving(&self, profile: &Profile) -> Bounds {
        self.moving.unwrap_or_default().iter().fold(Bounds::NONE, |extent, MovingSolids { archetype, bins }| {
            let solid = &self.entities.archetypes[*archetype].profile;
            let own = bins.extent().grown(solid.outline.half() + ROUNDING);
            if profile.rebounds_from.meets(&solid.tags) { extent.join(own) } else { extent }
        })
    }

    #[inline]
    fn visit(&self, id: EntityId, profile: &Profile, bounds: Bounds, mut visit: impl FnMut(&Occupant, &Profile)) {
        if self.overlaps_left.get() == 0 {
            return;
        }
        let mut consider = |occupant: &Occupant| {
            let solid = &*self.entities.archetypes[occupant.archetype as usize].profile;
            if occupant.id != id && profile.rebounds_from.meets(&solid.tags) {
                self.overlaps_left.update(|left| left.saturating_sub(1));
                visit(occupant, solid);
            }
        };
        self.entities.statics.visit(bounds, &mut consider);
        let mut search = |archetype: usize, bins: Option<&Bins>| {
            let solids = &self.entities.archetypes[archetype];
            if !profile.rebounds_from.meets(&solids.profile.tags) {
                return;
            }
            let half = solids.profile.outline.half();
            let offer = |row: usize, centre| {
                let occupant = Occupant { centre, half, id: solids.members[row], archetype: archetype as u32 };
                occupant.bounds().meets(bounds).then(|| consider(&occupant));
                false
            };
            match bins {
                Some(bins) => bins.any_in(bounds.grown(half + ROUNDING), offer),
                None => solids.located(1).any_in(bounds.grown(half + ROUNDING), offer),
            };
        };
        match self.moving {
            Some(moving) => moving.iter().for_each(|solids| search(solids.archetype, Some(&solids.bins))),
            None => {
                let moving = self.entities.archetypes.iter().enumerate().filter(|(_, it)| it.profile.moves);
                moving.for_each(|(archetype, _)| search(archetype, None));
            }
        }
    }

    #[inline]
    pub fn obstacle<'p>(&self, occupant: &Occupant, solid: &'p Profile, mover: &Profile) -> Obstacle<'p> {
        solid.obstacle(occupant.centre, || self.entities.stance(occupant.id).turning.rotation, mover.outline)
    }

    /// Between two solids that a search of a box has met alike.
    #[cold]
    fn wins_tie(&self, later: Option<Occupant>, earlier: Option<Occupant>, bounds: Bounds) -> bool {
        let Some((later, earlier)) = later.zip(earlier) else { return false };
        if self.simulation.has(Correction::HistoryLeavesNoTrace) {
            return later.id < earlier.id;
        }
        // The first simulation went by the order of two grids: of what stands still, and then of what moves.
        let turn = |it: Occupant| {
            let archetype = it.archetype as usize;
            let place =
                (self.entities.statics.first_meeting(&it, bounds), archetype, self.entities.row_in(archetype, it.id));
            self.entities.archetypes[archetype].profile.moves.then_some(place)
        };
        turn(later) < turn(earlier)
    }

    pub fn first_hit(&self, id: EntityId, profile: &Profile, from: Vec2, step: Vec2) -> Option<Hit> {
        let (half, to) = (profile.outline.half(), from + step);
        let bounds = Bounds::swept(from, to, half);
        let mut first: Option<(f32, Hit)> = None;
        let mut consider = |impact: Impact, solid: Option<Occupant>| {
            // Where a corner and a face are met together, the corner is a seam in a flat row, and the face counts.
            let rank = impact.time + if impact.on_corner { SKIN / step.length() } else { 0.0 };
            if first.is_none_or(|(best, hit)| rank < best || rank == best && self.wins_tie(solid, hit.solid, bounds)) {
                first = Some((rank, Hit { impact, solid }));
            }
        };
        self.visit(id, profile, bounds, |occupant, solid| {
            let obstacle = self.obstacle(occupant, solid, profile);
            let stops = |impact: &Impact| {
                solid.surface.only.is_empty()
                    || solid.surface.only.contains(&Side::facing(impact.normal)) && obstacle.gap(from) > -SKIN
            };
            if let Some(impact) = obstacle.sweep(from, step).filter(stops) {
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
    pub fn deflected(&self, profile: &Profile, body: &Body, hit: &Hit) -> Vec2 {
        let normal = hit.impact.normal;
        let steer = |solid: Occupant| self.entities.archetypes[solid.archetype as usize].profile.surface.steer;
        let Some((solid, widest)) = hit.solid.zip(hit.solid.and_then(steer)) else {
            let mirrored = if body.velocity.dot(normal) < 0.0 { body.velocity.reflect(normal) } else { body.velocity };
            return profile.steepened(mirrored, normal);
        };
        let offset = (body.position - solid.centre) / (solid.half + profile.outline.half());
        let (along, across) = if solid.half.x >= solid.half.y { (Vec2::X, Vec2::Y) } else { (Vec2::Y, Vec2::X) };
        let slant = turned(UP, Degrees(widest.0 * offset.dot(along).clamp(-1.0, 1.0)));
        (along * slant.x - across * slant.y * offset.dot(across).signum()) * body.velocity.length()
    }

    /// The solid that an entity at this place would be deepest in.
    pub fn deepest_overlap(&self, id: EntityId, profile: &Profile, at: Vec2) -> Option<Occupant> {
        let (mut deepest, bounds) = ((-SKIN, None), Bounds::swept(at, at, profile.outline.half()));
        self.visit(id, profile, bounds, |occupant, solid| {
            let gap = self.obstacle(occupant, solid, profile).gap(at);
            if (gap < deepest.0 || gap == deepest.0 && self.wins_tie(Some(*occupant), deepest.1, bounds))
                && solid.surface.only.is_empty()
            {
                deepest = (gap, Some(*occupant));
            }
        });
        deepest.1
    }

    /// The first free place in a direction, if there is one within the entity's closed edges.
    pub fn way_out(&self, id: EntityId, profile: &Profile, mut place: Vec2, direction: Vec2) -> Option<Vec2> {
        for _ in 0..limits::GRID_SIDE {
            let Some(solid) = self.deepest_overlap(id, profile, place) else {
                return (edges::confined(place, profile, self.field).distance(place) < SKIN).then_some(place);
            };
            let theirs = &self.entities.archetypes[solid.archetype as usize].profile;
            if theirs.figure.is_some() {
                let obstacle = self.obstacle(&solid, theirs, profile);
                place += obstacle.normal(place) * (SKIN - obstacle.gap(place));
                continue;
            }
            // The way out is found by coming back at the solid from beyond it.
            let sum = profile.outline.plus(theirs.outline);
            let span = direction * (2.0 * sum.half().length() + 1.0);
            place += span * (1.0 - sum.sweep(place + span - solid.centre, -span)?.time) + direction * SKIN;
        }
        None
    }

    /// The next stretch of a forecast that has this much length left, if nothing else moved or broke.
    pub fn next_leg(&self, id: EntityId, body: &mut Body, length: &mut f32) -> Option<Leg> {
        const STRIDE: f32 = 96.0;
        let (profile, from) = (self.entities.profile(id), body.position);
        while *length > 0.0 {
            let step = body.velocity * length.min(STRIDE);
            let hit = self.first_hit(id, profile, body.position, step);
            body.position += step * hit.map_or(1.0, |hit| just_short_of(hit.impact, step));
            *length -= STRIDE * hit.map_or(1.0, |hit| hit.impact.time);
            if let Some(hit) = hit {
                body.velocity = self.deflected(profile, body, &hit);
                return Some(Leg { from, to: body.position, hit: hit.solid.map(|solid| solid.id) });
            }
            if !edges::is_clear(body.position, -profile.outline.half(), self.field) {
                *length = 0.0;
            }
        }
        (from != body.position).then_some(Leg { from, to: body.position, hit: None })
    }
}

/// The share of a step that stops a skin short of an impact. Backing up, unlike stepping aside, stays on ground
/// that the sweep has found free.
pub fn just_short_of(impact: Impact, step: Vec2) -> f32 {
    (impact.time + SKIN / step.dot(impact.normal)).max(0.0)
}
