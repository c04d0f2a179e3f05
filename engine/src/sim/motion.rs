//! What steers entities: their motions, and the effects that redirect them.

use std::f32::consts::TAU;

use glam::Vec2;

use super::{
    EntityId, World,
    geometry::{UP, angle_between, turned},
    profile::{Gait, Profile},
    rules::Context,
    store::{Body, Record},
};
use crate::{
    Content,
    defs::{Control, Degrees, Launch, Motion, Path, Pilot, Tag},
};

pub(super) const TOP_SPEED: f32 = 1e5;

impl Record {
    pub fn place_on(&self, path: &Path, distance: f32) -> Vec2 {
        path.point_at(distance) + if path.relative { self.origin } else { self.offset }
    }
}

impl World {
    /// Applies the motions of an entity that is not attached, over `time` seconds.
    pub(super) fn steer(&mut self, content: &Content, id: EntityId, profile: &Profile, body: &mut Body, time: f32) {
        let speed = profile.stats.speed;
        if let Some(path) = self.path_of(content, id, profile) {
            follow(self.entities.record_mut(id), body, path, speed, time);
        }
        for motion in &profile.motion {
            let heading = |world: &Self, velocity: Vec2| velocity.normalize_or(world.entities.record(id).facing);
            match *motion {
                Motion::Cruise => body.velocity = heading(self, body.velocity) * speed,
                Motion::Control(control) => body.velocity = self.controlled(control, body.position, speed, time),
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
                    if let Some(way) = self.way_to(content, to, id, body.position) {
                        let (wanted, most) = (angle_between(body.velocity, way).0, turn_rate.0 * time);
                        body.velocity = turned(body.velocity, Degrees(wanted.clamp(-most, most)));
                    }
                }
                Motion::Drift { to, speed } => {
                    let gap = self.way_to(content, to, id, body.position).map_or(0.0, |way| way.x);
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

    pub(super) fn path_of<'a>(&self, content: &'a Content, id: EntityId, profile: &'a Profile) -> Option<&'a Path> {
        self.entities.record(id).path.and_then(|name| content[self.level].paths.get(name)).or(profile.path())
    }

    /// From a place to the nearest entity with a tag.
    pub(super) fn way_to(&mut self, content: &Content, tag: Tag, seeker: EntityId, from: Vec2) -> Option<Vec2> {
        if !self.spend_on_search(content, self.entities.count(tag)) {
            return None;
        }
        Some(self.entities.body(self.nearest(tag, from, |other| other != seeker)?).position - from)
    }

    fn controlled(&self, control: Control, position: Vec2, speed: f32, time: f32) -> Vec2 {
        let axes = [control.x, control.y];
        let push = Vec2::from(
            axes.map(|axis| axis.and_then(|axis| self.axis(axis)).map_or(0.0, |slot| self.input.axis(slot))),
        );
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
        let turn = self.axis(pilot.axis).map_or(0.0, |slot| self.input.axis(slot));
        let thrusting = self.action(pilot.thrust).is_some_and(|slot| self.input.holds(slot));
        let facing = &mut self.entities.record_mut(id).facing;
        *facing = turned(*facing, Degrees(turn * pilot.turn_rate.0 * time)).normalize_or(UP);
        if thrusting {
            body.velocity = (body.velocity + *facing * pilot.power.0 * time).clamp_length_max(top_speed);
        }
    }

    /// The way an entity is heading. What the player moves directly keeps the heading that it was made with.
    pub(super) fn facing(&self, id: EntityId) -> Vec2 {
        let own = self.entities.record(id).facing;
        if self.entities.profile(id).is_the_players() || self.entities.traits(id).gait == Gait::Attached {
            return own;
        }
        self.entities.body(id).velocity.normalize_or(own)
    }

    pub(super) fn launch(&mut self, content: &Content, launch: Launch, context: Context) {
        let (id, body) = (context.me, self.entities.body(context.me));
        let angle = Degrees(launch.turn.0 + self.dice.either_way(launch.scatter.0));
        let direction = turned(self.direction(content, launch.aim, body.position, context), angle);
        let at_rest = self.entities.traits(id).gait == Gait::Attached || body.velocity == Vec2::ZERO;
        let own_speed = if at_rest { self.entities.profile(id).stats.speed } else { body.velocity.length() };
        let speed = launch.speed.map_or(own_speed, |speed| self.dice.between(speed.0.0, speed.1.0));
        self.entities.record_mut(id).facing = direction;
        self.set_free(content, id, direction * speed);
    }

    /// Gives an entity a velocity of its own, taking it off its parent or the level's path.
    pub(super) fn set_free(&mut self, content: &Content, id: EntityId, velocity: Vec2) {
        if self.is_in_play(id) {
            let record = self.entities.record_mut(id);
            if record.parent.take().is_some() {
                record.offset = Vec2::ZERO;
            }
            record.path = None;
            self.alter(content, id, |traits, body| (traits.gait, body.velocity) = (Gait::Free, velocity));
        }
    }

    pub(super) fn reverse_x(&mut self, content: &Content, id: EntityId) {
        if self.is_in_play(id) {
            self.alter(content, id, |_, body| body.velocity.x = -body.velocity.x);
        }
    }

    pub(super) fn attach(&mut self, content: &Content, id: EntityId, parent: EntityId, offset: Option<Vec2>) {
        if !self.is_in_play(id) || !self.entities.is_alive(parent) || id == parent {
            return;
        }
        let (anchor, facing) = (self.entities.body(parent).position, self.facing(id));
        let offset = offset.unwrap_or(self.entities.body(id).position - anchor);
        self.entities.record_mut(parent).has_parts = true;
        let record = self.entities.record_mut(id);
        (record.parent, record.offset, record.facing, record.path) = (Some(parent), offset, facing, None);
        self.alter(content, id, |traits, body| {
            traits.gait = Gait::Attached;
            *body = Body { position: anchor + offset, previous: anchor + offset, velocity: Vec2::ZERO };
        });
    }

    pub(super) fn move_to(&mut self, content: &Content, id: EntityId, destination: EntityId) {
        if self.is_in_play(id) {
            let place = self.entities.body(destination).position;
            self.alter(content, id, |_, body| (body.position, body.previous) = (place, place));
            self.contacts.excuse(id, destination);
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
