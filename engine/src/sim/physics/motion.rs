//! Steers entities by their motions.

use std::{f32::consts::TAU, ops::Range};

use glam::{BVec2, Vec2};

use super::Physics;
use crate::defs::{Control, Degrees, Motion, Path, Pilot, Tag};
use crate::sim::math::{TICK, UP, angle_between, turned};
use crate::sim::space::{EntityId, Nearest};
use crate::sim::state::{Body, Correction, MoveMode, Profile, Record};

pub const TOP_SPEED: f32 = 1e5;

/// Some members of an archetype, steered together.
#[derive(Clone)]
struct Batch<'p> {
    archetype: usize,
    rows: Range<usize>,
    profile: &'p Profile,
    /// The seconds that pass for them.
    time: f32,
}

impl Physics<'_> {
    /// Applies the motions of an archetype that is not attached.
    pub(super) fn steer(&mut self, archetype: usize) {
        let own = &self.entities.archetypes[archetype];
        let (profile, count) = (own.profile.clone(), own.bodies.len());
        let is_displaced =
            profile.motion.iter().any(|motion| matches!(motion, Motion::Drift { .. } | Motion::Sway { .. }));
        let seeks_itself = profile.motion.iter().any(|motion| match *motion {
            Motion::Home { to, .. } | Motion::Drift { to, .. } => profile.tags.has(to),
            _ => false,
        });
        // Then each sees where those before it have gone.
        let one_by_one = is_displaced && seeks_itself;
        let size = if one_by_one { 1 } else { count };
        for first in (0..count).step_by(size) {
            let batch =
                Batch { archetype, rows: first..first + size, profile: &profile, time: TICK * profile.stats.tempo };
            self.follow_paths(batch.clone());
            profile.motion.iter().for_each(|motion| self.apply(motion, batch.clone()));
            self.entities.change_rows(archetype, batch.rows, |body, record| {
                body.position += if is_displaced { sway(record, &profile, batch.time) } else { Vec2::ZERO };
                body.velocity = body.velocity.clamp_length_max(TOP_SPEED);
            });
            let locator = &mut self.entities.archetypes[archetype].locator;
            match one_by_one {
                true => locator.row_changed(first),
                false if is_displaced => locator.all_moved(),
                false => {}
            }
        }
    }

    fn follow_paths(&mut self, Batch { archetype, rows, profile, time }: Batch) {
        let (level, usual) = (self.scenario.level, profile.path());
        if usual.is_some() || profile.move_mode == MoveMode::OnPath {
            self.entities.change_rows(archetype, rows, |body, record| {
                if let Some(path) = record.path.and_then(|name| level.paths.get(name)).or(usual) {
                    follow(record, body, path, profile.stats.speed, time);
                }
            });
        }
    }

    fn apply(&mut self, motion: &Motion, batch: Batch) {
        let (speed, time) = (batch.profile.stats.speed, batch.time);
        match *motion {
            Motion::Cruise => {
                self.each(batch, |body, record| body.velocity = body.velocity.normalize_or(record.facing) * speed)
            }
            Motion::Control(control) => {
                let controlled = self.controlled(control, batch.profile, time);
                self.each(batch, |body, _| body.velocity = controlled(body));
            }
            Motion::Pilot(pilot) => {
                let piloted = self.piloted(pilot, batch.profile, time);
                self.each(batch, piloted);
            }
            Motion::Accelerate { rate, to } => self.each(batch, |body, record| {
                let now = body.velocity.length();
                let next = now + (to.0 - now).clamp(-rate.0 * time, rate.0 * time);
                body.velocity = body.velocity.normalize_or(record.facing) * next;
            }),
            Motion::Gravity(x, y) => self.each(batch, |body, _| body.velocity += Vec2::new(x.0, y.0) * time),
            Motion::Drag(share) => self.each(batch, |body, _| body.velocity /= 1.0 + share.0 * time),
            Motion::Curve(rate) => {
                self.each(batch, |body, _| body.velocity = turned(body.velocity, Degrees(rate.0 * time)))
            }
            Motion::Home { to, turn_rate } => self.each_seeking(batch, to, |body, way| {
                if let Some(way) = way {
                    let (wanted, most) = (angle_between(body.velocity, way).0, turn_rate.0 * time);
                    body.velocity = turned(body.velocity, Degrees(wanted.clamp(-most, most)));
                }
            }),
            Motion::Drift { to, speed, along } => self.each_seeking(batch, to, |body, way| {
                let gap = way.map_or(0.0, |way| way[along as usize]);
                body.position[along as usize] += gap.abs().min(speed.0 * time) * gap.signum();
            }),
            Motion::Orbit { radius, rate } => self.each(batch, |body, record| {
                let arm = body.position - record.sway - record.origin;
                body.velocity = (orbited(arm, radius.0, rate.0, time) - arm) / time;
            }),
            Motion::Walk(_) | Motion::Step(_) => {}
            Motion::Follow(_) | Motion::Sway { .. } => self.each(batch, |_, _| {}),
        }
    }

    /// Steers each, and has it face the way that it then goes.
    #[inline]
    fn each(&mut self, Batch { archetype, rows, profile, .. }: Batch, steer: impl FnMut(&mut Body, &mut Record)) {
        self.entities.change_rows(archetype, rows.clone(), steer);
        // A loop of its own, since a processor can then work on several square roots at once.
        if !profile.keeps_facing() {
            self.entities.change_rows(archetype, rows, |body, record| {
                body.velocity.try_normalize().into_iter().for_each(|direction| record.facing = direction)
            });
        }
    }

    /// The same, given the way to the nearest other entity with a tag.
    #[inline]
    fn each_seeking(&mut self, batch: Batch, tag: Tag, steer: impl Fn(&mut Body, Option<Vec2>)) {
        let mut goals = std::mem::take(&mut self.broad_phase.spare.goals);
        goals.resize(batch.rows.len(), (Nearest::NONE, Vec2::ZERO));
        let seekers = &self.entities.archetypes[batch.archetype].bodies[batch.rows.clone()];
        for (index, sought) in self.entities.tagged_with(&[tag]) {
            let located = sought.located(seekers.len());
            for ((row, seeker), goal) in batch.rows.clone().zip(seekers).zip(&mut goals) {
                let itself = if index == batch.archetype { row } else { usize::MAX };
                if let Some(nearer) = located.nearest(seeker.position, goal.0, |other| other != itself) {
                    *goal = (nearer, sought.bodies[nearer.number()].position);
                }
            }
        }
        let mut found = goals.drain(..).map(|(nearest, place)| (nearest != Nearest::NONE).then_some(place));
        self.each(batch, |body, _| steer(body, found.next().flatten().map(|place| place - body.position)));
        drop(found);
        self.broad_phase.spare.goals = goals;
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

    /// Gives a body's next velocity.
    fn controlled(&self, control: Control, profile: &Profile, time: f32) -> impl Fn(&Body) -> Vec2 + use<> {
        let (speed, push) =
            (profile.stats.speed, Vec2::from([control.x, control.y].map(|axis| self.pushed(profile, axis))));
        let pointer = self.input_for(profile).pointer().filter(|_| push == Vec2::ZERO && control.pointer.0 > 0.0);
        let goal = pointer.map(|pointer| if control.mirrored { self.field - pointer } else { pointer });
        let is_kept = control.freedom().cmpeq(Vec2::ZERO)
            & BVec2::splat(self.scenario.simulation.has(Correction::ControlLeavesOtherAxis));
        move |body| {
            let steered = match goal {
                Some(goal) => {
                    ((goal - body.position) * control.freedom() / time).clamp_length_max(speed * control.pointer.0)
                }
                None => push.clamp_length_max(1.0) * if control.mirrored { -speed } else { speed },
            };
            Vec2::select(is_kept, body.velocity, steered)
        }
    }

    fn piloted(&self, pilot: Pilot, profile: &Profile, time: f32) -> impl Fn(&mut Body, &mut Record) + use<> {
        let (turn, thrusting) = (self.pushed(profile, Some(pilot.axis)), self.holds(profile, Some(pilot.thrust)));
        let top_speed = profile.stats.speed;
        move |body, Record { facing, .. }| {
            *facing = turned(*facing, Degrees(turn * pilot.turn_rate.0 * time)).normalize_or(UP);
            if thrusting {
                body.velocity = (body.velocity + *facing * pilot.power.0 * time).clamp_length_max(top_speed);
            }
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
            Some(by.0 * libm::sinf(TAU * ((record.sway_seconds + time) / period.get()).fract()))
        }
        _ => None,
    });
    let Some(sway) = swings.reduce(|sum, swing| sum + swing) else { return Vec2::ZERO };
    record.sway_seconds += time;
    sway - std::mem::replace(&mut record.sway, sway)
}
