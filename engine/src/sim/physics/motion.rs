//! Steers entities by their motions.

use std::f32::consts::TAU;

use glam::{BVec2, Vec2};

use super::Physics;
use crate::defs::{Axis, Control, Degrees, Motion, Path, Pilot, Tag};
use crate::sim::math::{UP, angle_between, turned};
use crate::sim::space::EntityId;
use crate::sim::state::{Body, Correction, Profile, Record};

pub const TOP_SPEED: f32 = 1e5;

impl Physics<'_> {
    /// Applies the motions of an entity that is not attached, over `time` seconds.
    pub(super) fn steer(&mut self, id: EntityId, profile: &Profile, body: &mut Body, time: f32) {
        let speed = profile.stats.speed;
        if let Some(path) = self.entities.path_of(self.scenario.level, id, profile) {
            follow(self.entities.record_mut(id), body, path, speed, time);
        }
        for motion in &profile.motion {
            let heading = |world: &Self, velocity: Vec2| velocity.normalize_or(world.entities.record(id).facing);
            match *motion {
                Motion::Cruise => body.velocity = heading(self, body.velocity) * speed,
                Motion::Control(control) => {
                    let is_kept = control.freedom().cmpeq(Vec2::ZERO)
                        & BVec2::splat(self.scenario.simulation.has(Correction::ControlLeavesOtherAxis));
                    let steered = self.controlled(control, body.position, speed, time);
                    body.velocity = Vec2::select(is_kept, body.velocity, steered);
                }
                Motion::Pilot(pilot) => self.pilot(id, pilot, body, speed, time),
                Motion::Accelerate { rate, to } => {
                    let now = body.velocity.length();
                    body.velocity =
                        heading(self, body.velocity) * (now + (to.0 - now).clamp(-rate.0 * time, rate.0 * time));
                }
                Motion::Gravity(x, y) => body.velocity += Vec2::new(x.0, y.0) * time,
                Motion::Drag(share) => body.velocity /= 1.0 + share.0 * time,
                Motion::Curve(rate) => body.velocity = turned(body.velocity, Degrees(rate.0 * time)),
                Motion::Home { to, turn_rate } => {
                    if let Some(way) = self.way_to(to, id, body.position) {
                        let (wanted, most) = (angle_between(body.velocity, way).0, turn_rate.0 * time);
                        body.velocity = turned(body.velocity, Degrees(wanted.clamp(-most, most)));
                    }
                }
                Motion::Drift { to, speed } => {
                    let gap = self.way_to(to, id, body.position).map_or(0.0, |way| way.x);
                    body.position.x += gap.abs().min(speed.0 * time) * gap.signum();
                }
                Motion::Orbit { radius, rate } => {
                    let Record { origin, sway, .. } = *self.entities.record(id);
                    let arm = body.position - sway - origin;
                    body.velocity = (orbited(arm, radius.0, rate.0, time) - arm) / time;
                }
                Motion::Follow(_) | Motion::Sway { .. } => {}
            }
            if let Some(direction) = body.velocity.try_normalize().filter(|_| !profile.is_the_players()) {
                self.entities.record_mut(id).facing = direction;
            }
        }
        body.position += sway(self.entities.record_mut(id), profile, time);
        body.velocity = body.velocity.clamp_length_max(TOP_SPEED);
    }

    /// Where an attached entity belongs, from its parent, after `time` seconds.
    pub(super) fn swing(&mut self, id: EntityId, profile: &Profile, time: f32) -> Vec2 {
        let record = self.entities.record_mut(id);
        for motion in &profile.motion {
            if let Motion::Orbit { radius, rate } = motion {
                record.offset = orbited(record.offset, radius.0, rate.0, time);
            }
        }
        sway(record, profile, time);
        record.offset + record.sway
    }

    fn way_to(&mut self, tag: Tag, seeker: EntityId, from: Vec2) -> Option<Vec2> {
        self.spend_on_search(self.entities.count(tag)).then(|| self.entities.way_to(tag, seeker, from))?
    }

    fn pushed(&self, axis: Axis) -> f32 {
        self.scenario.mode.axes.position(axis).map_or(0.0, |slot| self.input.axis(slot))
    }

    fn controlled(&self, control: Control, position: Vec2, speed: f32, time: f32) -> Vec2 {
        let push = Vec2::from([control.x, control.y].map(|axis| axis.map_or(0.0, |axis| self.pushed(axis))));
        match self.input.pointer().filter(|_| push == Vec2::ZERO && control.pointer.0 > 0.0) {
            Some(pointer) => {
                let goal = if control.mirrored { self.field - pointer } else { pointer };
                let way = (goal - position) * control.freedom();
                (way / time).clamp_length_max(speed * control.pointer.0)
            }
            None => push.clamp_length_max(1.0) * if control.mirrored { -speed } else { speed },
        }
    }

    fn pilot(&mut self, id: EntityId, pilot: Pilot, body: &mut Body, top_speed: f32, time: f32) {
        let turn = self.pushed(pilot.axis);
        let thrusting = self.scenario.mode.actions.position(pilot.thrust).is_some_and(|slot| self.input.holds(slot));
        let facing = &mut self.entities.record_mut(id).facing;
        *facing = turned(*facing, Degrees(turn * pilot.turn_rate.0 * time)).normalize_or(UP);
        if thrusting {
            body.velocity = (body.velocity + *facing * pilot.power.0 * time).clamp_length_max(top_speed);
        }
    }
}

/// Moves along the path if it is on it, and otherwise towards the place where it should be.
fn follow(record: &mut Record, body: &mut Body, path: &Path, speed: f32, time: f32) {
    let step = speed * time;
    let way = record.place_on(path, record.travelled + step) - (body.position - record.sway);
    if way.length() <= 2.0 * step + 0.1 {
        record.travelled = path.lap().map_or(record.travelled + step, |lap| (record.travelled + step) % lap);
        body.velocity = way / time;
    } else {
        body.velocity = way.normalize_or_zero() * speed;
    }
}

/// An arm swung round for a time, and eased towards its proper length.
fn orbited(arm: Vec2, radius: f32, rate: f32, time: f32) -> Vec2 {
    let (length, easing) = (arm.length(), 4.0 * radius * time);
    turned(arm.normalize_or(UP), Degrees(rate * time)) * (length + (radius - length).clamp(-easing, easing))
}

/// Advances an entity's swaying, and returns how far that moves it.
fn sway(record: &mut Record, profile: &Profile, time: f32) -> Vec2 {
    let swings = profile.motion.iter().filter_map(|motion| match *motion {
        Motion::Sway { by, period } if period.ticks > 0 => {
            Some(by.0 * libm::sinf(TAU * ((record.swayed + time) / period.get()).fract()))
        }
        _ => None,
    });
    let Some(sway) = swings.reduce(|sum, swing| sum + swing) else { return Vec2::ZERO };
    record.swayed += time;
    sway - std::mem::replace(&mut record.sway, sway)
}
