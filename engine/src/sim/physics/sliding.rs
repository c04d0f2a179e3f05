//! Takes each entity that slides through its tick.

use glam::Vec2;

use super::{Incident, Physics, TOP_SPEED, edges};
use super::{
    blockers::Blockers,
    slider::{GAP, Slider, shrunk},
    walking::Intent,
};
use crate::defs::Motion;
use crate::sim::math::{Bounds, TICK};
use crate::sim::space::EntityId;
use crate::sim::state::{Body, Footing, Profile, Stance};

/// A tick is cut into at most this many parts.
const MOST_PARTS: f32 = 64.0;

impl Physics<'_> {
    pub(super) fn slide_all(&mut self) {
        for (archetype, travel) in &mut self.broad_phase.blocking {
            let bodies = &self.entities.archetypes[*archetype].bodies;
            *travel = bodies.iter().map(|body| (body.position - body.previous).abs().max_element()).fold(0.0, f32::max);
        }
        for turn in 0..self.broad_phase.sliding.len() {
            let archetype = self.broad_phase.sliding[turn];
            let profile = self.entities.archetypes[archetype].profile.clone();
            for row in 0..self.entities.archetypes[archetype].members.len() {
                if self.overlaps_left.get() > 0 {
                    self.slide(archetype, row, &profile);
                }
            }
            self.report_pile(archetype);
        }
    }

    pub(super) fn slider<'s>(&'s self, id: EntityId, profile: &'s Profile, body: Body) -> Slider<'s> {
        let (entities, moving, overlaps_left) = (&*self.entities, &self.broad_phase.blocking[..], &self.overlaps_left);
        Slider {
            blockers: Blockers {
                entities,
                moving,
                overlaps_left,
                id,
                profile,
                outline: shrunk(profile.outline),
                moment: 1.0,
            },
            position: body.position,
            velocity: body.velocity,
            footing: entities.stance(id).footing,
            passes_one_way: false,
            met: Default::default(),
        }
    }

    fn slide(&mut self, archetype: usize, row: usize, profile: &Profile) {
        let (id, mut body) =
            (self.entities.archetypes[archetype].members[row], self.entities.archetypes[archetype].bodies[row]);
        let Stance { mut course, footing: before, .. } = self.entities.stance(id);
        let mut slider = self.slider(id, profile, Body { position: body.previous, ..body });
        // A sway or a drift has moved it without looking.
        slider.shove(body.position - body.previous, None);
        if let Some(walk) = profile.walk {
            if profile.is_the_players() {
                course = Vec2::new(self.pushed(profile, walk.axis), self.pushed(profile, walk.climb));
            }
            slider.apply_intent(
                walk,
                Intent { push: course.clamp(Vec2::NEG_ONE, Vec2::ONE), jumps: self.holds(profile, walk.jump) },
            );
        }
        let (squashed_by, mut wall) = slider.pass_tick();
        let turns_round = |wall| {
            profile.walk.is_some_and(|walk| !profile.is_the_players() && slider.should_turn(walk, course.x, wall))
        };
        let [turns_in_the_open, turns_at_wall] = [false, true].map(turns_round);
        let Slider { position, velocity, mut footing, met, .. } = slider;
        (body.position, body.velocity) = (position, velocity.clamp_length_max(TOP_SPEED));
        if !edges::is_clear(position, profile.outline.half(), self.field) {
            edges::meet(id, &mut body, profile, self.field, &mut self.contacts.incidents);
            footing.is_grounded |= velocity.y > 0.0 && body.velocity.y == 0.0;
            wall = if body.velocity.x != velocity.x { velocity.x.signum() } else { wall };
        }
        if turns_in_the_open || turns_at_wall && wall * course.x > 0.0 {
            (course.x, body.velocity.x) = (-course.x, 0.0);
        }
        for (other, normal) in met {
            if self.contacts.is_new(id, other) {
                self.contacts.add_mutual(id, other, normal);
            }
        }
        if squashed_by.is_some() && !before.is_squashed {
            self.contacts.incidents.push(Incident::Squashed { entity: id, by: squashed_by });
        }
        if profile.walk.is_some() && course.x != 0.0 {
            self.entities.record_mut(id).facing = Vec2::X * course.x.signum();
        }
        let stance = self.entities.stance_mut(id);
        (stance.course, stance.footing) = (course, Footing { is_squashed: squashed_by.is_some(), ..footing });
        self.entities.archetypes[archetype].bodies[row] = body;
        self.entities.archetypes[archetype].locator.row_changed(row);
    }
}

impl Slider<'_> {
    /// Returns what it ends up squashed by, and the side on which it has walked into a wall: -1, 1 or 0 for neither.
    fn pass_tick(&mut self) -> (Option<EntityId>, f32) {
        let profile = self.blockers.profile;
        let (time, parts) = (TICK * profile.stats.tempo, self.parts_needed());
        let (mut squashed_by, mut wall) = (None, 0.0);
        for part in 0..parts as u32 {
            self.blockers.moment = (part + 1) as f32 / parts;
            let ground =
                self.footing.ground.filter(|&ground| profile.walk.is_some() && self.blockers.entities.is_alive(ground));
            if let Some(ground) = ground.map(|ground| self.blockers.get(ground)) {
                self.shove(ground.shift_at(self.position) / parts, Some(ground.id));
            }
            squashed_by = self.make_way(part as f32 / parts);
            match profile.walk {
                Some(_) => wall += self.stride(time / parts),
                None => self.coast(time / parts),
            }
        }
        if profile.walk.is_none() {
            (self.footing.is_grounded, self.footing.ground) = (false, None);
            if profile.motion.iter().any(|motion| matches!(motion, Motion::Gravity(_, down) if down.0 > 0.0)) {
                self.find_footing(3.0 * GAP);
            }
        }
        (squashed_by, wall)
    }

    /// So many that no solid nearby moves by more than a quarter of its size in one, and so none can jump over it.
    fn parts_needed(&self) -> f32 {
        let (mut travel, way) = (0.0f32, self.velocity * TICK * self.blockers.profile.stats.tempo);
        if !self.blockers.moving.is_empty() {
            self.blockers.visit(Bounds::swept(self.position, self.position + way, self.half()), |blocker| {
                travel = travel.max(blocker.travel())
            });
        }
        (2.0 * travel / self.half().min_element()).ceil().clamp(1.0, MOST_PARTS)
    }
}
