//! The effects that change where an entity is, or how it moves.

use glam::Vec2;

use super::{Given, Rules};
use crate::defs::{Argument, Degrees, Lattice, Launch, Motion};
use crate::sim::math::turned;
use crate::sim::space::EntityId;
use crate::sim::state::{Body, Context, Correction, MoveMode, Selection};

impl Rules<'_> {
    pub(super) fn launch(&mut self, launch: Launch, given: &Given, context: Context) {
        let (id, body) = (context.me, self.entities.body(context.me));
        let angle = Degrees(
            given.or(Argument::Turn, launch.turn).0
                + self.dice.either_way(given.or(Argument::Scatter, launch.scatter).0),
        );
        let direction = turned(self.direction(launch.aim, body.position, context), angle);
        let at_rest = self.entities.traits(id).move_mode == MoveMode::Attached || body.velocity == Vec2::ZERO;
        let own_speed = if at_rest { self.entities.profile(id).stats.speed } else { body.velocity.length() };
        let speed =
            given.or(Argument::Speed, launch.speed).map_or(own_speed, |speed| self.dice.between(speed.0.0, speed.1.0));
        self.entities.record_mut(id).facing = direction;
        self.set_free(id, direction * speed);
    }

    /// Gives an entity a velocity of its own, taking it off its parent or the level's path.
    pub(super) fn set_free(&mut self, id: EntityId, velocity: Vec2) {
        if self.entities.is_in_play(id) {
            let record = self.entities.record_mut(id);
            if record.parent.take().is_some() {
                record.offset = Vec2::ZERO;
            }
            record.path = None;
            self.alter(id, |traits, body| (traits.move_mode, body.velocity) = (MoveMode::Free, velocity));
        }
    }

    pub(super) fn reverse_x(&mut self, id: EntityId) {
        if self.entities.is_in_play(id) {
            self.alter(id, |_, body| body.velocity.x = -body.velocity.x);
        }
    }

    pub(super) fn attach(&mut self, id: EntityId, parent: EntityId, offset: Option<Vec2>) {
        if !self.entities.is_in_play(id) || !self.entities.is_alive(parent) || id == parent {
            return;
        }
        let (anchor, facing) = (self.entities.body(parent).position, self.entities.facing(id));
        let offset = offset.unwrap_or(self.entities.body(id).position - anchor);
        self.entities.record_mut(parent).has_parts = true;
        let record = self.entities.record_mut(id);
        (record.parent, record.offset, record.facing, record.path) = (Some(parent), offset, facing, None);
        self.alter(id, |traits, body| {
            traits.move_mode = MoveMode::Attached;
            *body = Body { position: anchor + offset, previous: anchor + offset, velocity: Vec2::ZERO };
        });
    }

    /// Keeps each part at its place on a parent whose half size has changed, and as far out from it as it was.
    pub(super) fn move_parts_with_outline(&mut self, parent: EntityId, old: Vec2, new: Vec2) {
        for part in self.entities.parts_of(parent).collect::<Selection>() {
            if !self.entities.profile(part).motion.iter().any(|motion| matches!(motion, Motion::Orbit { .. })) {
                let offset = &mut self.entities.record_mut(part).offset;
                *offset += offset.clamp(-old, old) * (new / old - 1.0);
            }
        }
    }

    pub(super) fn move_to(&mut self, id: EntityId, destination: EntityId) {
        if self.entities.is_in_play(id) {
            self.put(id, self.entities.body(destination).position);
            self.contacts.excuse(id, destination);
        }
    }

    pub(super) fn snap(&mut self, id: EntityId) {
        let Lattice { origin, cell, .. } = self.scenario.lattice();
        self.place(id, origin.0 + (((self.entities.body(id).position - origin.0) / cell.0).floor() + 0.5) * cell.0);
    }

    /// What is attached stays so, at its new place.
    pub(super) fn place(&mut self, id: EntityId, place: Vec2) {
        let way = place - self.entities.body(id).position;
        if self.entities.is_in_play(id) && way != Vec2::ZERO {
            let record = self.entities.record_mut(id);
            record.offset += if record.parent.is_some() { way } else { Vec2::ZERO };
            self.put(id, place);
        }
    }

    pub(super) fn rotate(&mut self, id: EntityId, goal: Option<f32>, rate: f32) {
        if self.entities.is_in_play(id) {
            let turning = &mut self.entities.stance_mut(id).turning;
            (turning.goal, turning.rate) = (goal, rate);
            if !self.entities.profile(id).rotates {
                self.alter(id, |traits, _| traits.rotates = true);
            }
        }
    }

    fn put(&mut self, id: EntityId, place: Vec2) {
        if self.entities.profile(id).has_course() {
            let stance = self.entities.stance_mut(id);
            (stance.stride.to, stance.footing.ground) = (None, None);
        }
        // Two things that stand still never touch.
        let wakes = !self.entities.profile(id).moves && self.scenario.simulation.has(Correction::MovedEntitiesTouch);
        self.alter(id, |traits, body| {
            traits.move_mode = if wakes { MoveMode::Free } else { traits.move_mode };
            (body.position, body.previous) = (place, place);
        });
    }
}
