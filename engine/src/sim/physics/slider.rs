//! One entity on its way among what blocks it. Every move is a sweep, so that nothing passes through anything.

use glam::Vec2;
use smallvec::SmallVec;

use super::{
    TOP_SPEED,
    blockers::{Blocker, Blockers},
};
use crate::defs::{Side, Trigger};
use crate::sim::math::{Bounds, Outline, TICK, UP};
use crate::sim::space::EntityId;
use crate::sim::state::Footing;

/// It is taken to be smaller by this, and stays this far from solids. So it seems to touch them, fits a passage of just
/// its own width, and clears the seams between tiles.
pub const GAP: f32 = 0.05;
/// What is pressed into a solid by more than this is squashed.
const GIVE: f32 = 1.0;
/// A slower blow than this does not bounce, so that things come to rest.
const RESTING_SPEED: f32 = 30.0;
const MOST_HITS: usize = 8;

pub struct Slider<'w> {
    pub blockers: Blockers<'w>,
    pub position: Vec2,
    pub velocity: Vec2,
    pub footing: Footing,
    pub passes_one_way: bool,
    /// What it has met in this tick, with the direction out of that.
    pub met: SmallVec<[(EntityId, Vec2); 8]>,
}

#[derive(Clone, Copy)]
pub struct Stop<'w> {
    pub blocker: Blocker<'w>,
    pub normal: Vec2,
    /// Of the step, that it can make.
    pub share: f32,
}

/// Whether something can stand on a surface: up to about 53°.
pub fn is_floor(normal: Vec2) -> bool {
    normal.y < -0.6
}

pub fn shrunk(Outline { core, radius }: Outline) -> Outline {
    if radius > 0.0 { Outline { core, radius: radius - GAP } } else { Outline { core: core - GAP, radius } }
}

impl<'w> Slider<'w> {
    pub fn half(&self) -> Vec2 {
        self.blockers.profile.outline.half()
    }

    pub fn first_stop(&self, from: Vec2, step: Vec2, except: Option<EntityId>) -> Option<Stop<'w>> {
        let mut first = None;
        self.blockers.visit(Bounds::swept(from, from + step, self.half()), |blocker| {
            let impact = blocker.obstacle.sweep(from, step).filter(|_| Some(blocker.id) != except);
            let Some(impact) = impact.filter(|impact| self.is_solid(&blocker, impact.normal, from)) else { return };
            // A corner that is met together with a face is a seam. Of two faces, the nearer solid counts.
            let time = impact.time + if impact.on_corner { GAP / step.length() } else { 0.0 };
            let rank = (time, blocker.obstacle.centre.distance_squared(from), blocker.id);
            if first.is_none_or(|(best, _)| rank < best) {
                let share = (impact.time + GAP / step.dot(impact.normal)).max(0.0);
                first = Some((rank, Stop { blocker, normal: impact.normal, share }));
            }
        });
        first.map(|(_, stop)| stop)
    }

    /// One that is solid from only some sides has to be met from outside.
    fn is_solid(&self, blocker: &Blocker, normal: Vec2, from: Vec2) -> bool {
        let (only, side) =
            (&blocker.profile.surface.only, if is_floor(normal) { Side::Top } else { Side::facing(normal) });
        only.is_empty() || !self.passes_one_way && only.contains(&side) && blocker.obstacle.gap(from) > -GAP
    }

    /// Goes as far along a step as it can.
    pub fn advance(&mut self, step: Vec2, except: Option<EntityId>) -> Option<Stop<'w>> {
        let stop = (step != Vec2::ZERO).then(|| self.first_stop(self.position, step, except)).flatten();
        self.position += step * stop.map_or(1.0, |stop| stop.share);
        stop.inspect(|stop| self.meet(stop.blocker.id, stop.normal))
    }

    pub fn meet(&mut self, id: EntityId, normal: Vec2) {
        if self.met.iter().all(|&(known, _)| known != id) {
            self.met.push((id, normal));
        }
    }

    /// Is moved by something else, and slides along what is in the way. Its velocity stays as it is.
    pub fn shove(&mut self, mut step: Vec2, by: Option<EntityId>) {
        for _ in 0..3 {
            let Some(Stop { normal, share, .. }) = self.advance(step, by) else { return };
            step = (step * (1.0 - share)).reject_from_normalized(normal);
        }
    }

    /// Moves by its velocity, rebounding and sliding.
    pub fn coast(&mut self, mut time: f32) {
        let mut step = self.velocity * time;
        for _ in 0..MOST_HITS {
            let Some(Stop { blocker, normal, share }) = self.advance(step, None) else { return };
            self.respond(&blocker, normal);
            time *= 1.0 - share;
            // It may still be following a surface that gives way.
            step = (self.velocity - normal * self.velocity.dot(normal).min(0.0)) * time;
        }
    }

    /// How fast it moves as a solid sees it.
    pub fn velocity_over(&self, blocker: &Blocker) -> Vec2 {
        self.velocity - blocker.shift_at(self.position) / (TICK * self.blockers.profile.stats.tempo.max(0.01))
    }

    fn respond(&mut self, blocker: &Blocker, normal: Vec2) {
        let (own, surface, relative) = (self.blockers.profile, &blocker.profile.surface, self.velocity_over(blocker));
        if own.walk.is_some() {
            // On foot, a floor carries it and gives it no speed of its own.
            let across = if is_floor(normal) { UP } else { normal };
            return self.velocity -= across * self.velocity.dot(across).min(0.0);
        }
        let approach = (-relative.dot(normal)).max(0.0);
        let restitution = match approach {
            _ if own.rebounds_from.meets(&blocker.profile.tags) => 1.0,
            ..RESTING_SPEED => 0.0,
            _ => own.blocked.restitution.0.max(surface.restitution.0),
        };
        let blow = (1.0 + restitution) * approach;
        let grip = relative
            .reject_from_normalized(normal)
            .clamp_length_max(own.blocked.friction.0 * surface.friction.0 * blow);
        self.velocity = (self.velocity + normal * blow - grip).clamp_length_max(TOP_SPEED);
    }

    /// Stands on whatever floor is within a distance below it.
    pub fn find_footing(&mut self, reach: f32) {
        let stop = self.first_stop(self.position, Vec2::Y * reach, None).filter(|stop| is_floor(stop.normal));
        let is_leaving = |stop: &Stop| self.velocity_over(&stop.blocker).dot(stop.normal) > RESTING_SPEED;
        if let Some(stop) = stop.filter(|stop| self.blockers.profile.walk.is_some() || !is_leaving(stop)) {
            self.position.y += reach * stop.share;
            self.meet(stop.blocker.id, stop.normal);
            (self.footing.is_grounded, self.footing.ground) = (true, Some(stop.blocker.id));
        }
    }

    /// Is pushed out of the solids that have moved into it since an earlier moment. Returns one that it is squashed by.
    pub fn make_way(&mut self, earlier: f32) -> Option<EntityId> {
        for _ in 0..MOST_HITS {
            let (gap, blocker) = self.deepest(self.position, earlier)?;
            let normal = blocker.obstacle.normal(self.position);
            self.shove(normal * (GAP - gap), Some(blocker.id));
            self.meet(blocker.id, normal);
            self.respond(&blocker, normal);
        }
        let (_, blocker) = self.deepest(self.position, earlier).filter(|&(gap, _)| gap < -GIVE)?;
        let is_content_deciding = blocker.profile.moves && self.blockers.profile.listens_for(Trigger::Squashed);
        (is_content_deciding || !self.slip_out(&blocker)).then_some(blocker.id)
    }

    fn deepest(&self, place: Vec2, earlier: f32) -> Option<(f32, Blocker<'w>)> {
        let mut deepest: Option<(f32, Blocker)> = None;
        self.blockers.visit(Bounds::swept(place, place, self.half()), |blocker| {
            let gap = blocker.obstacle.gap(place);
            if gap < GAP / 2.0 && deepest.is_none_or(|(least, other)| (gap, blocker.id) < (least, other.id)) {
                let before = Blockers { moment: earlier, ..self.blockers }.get(blocker.id);
                if self.is_solid(&before, before.obstacle.normal(place), place) {
                    deepest = Some((gap, blocker));
                }
            }
        });
        deepest
    }

    /// To the nearest free place, if there is one. Only what was put inside a wall may pass through walls to get there.
    fn slip_out(&mut self, pressing: &Blocker) -> bool {
        let stride = (self.half().min_element() / 2.0).max(2.0);
        let steps = (1..=48).flat_map(|strides| [UP, -Vec2::X, Vec2::X, -UP].map(|way| way * stride * strides as f32));
        let is_free = |&step: &Vec2| {
            (!pressing.profile.moves || self.first_stop(self.position, step, Some(pressing.id)).is_none())
                && self.deepest(self.position + step, self.blockers.moment).is_none_or(|(gap, _)| gap >= 0.0)
        };
        let step = steps.into_iter().find(is_free);
        self.position += step.unwrap_or_default();
        step.is_some()
    }
}
