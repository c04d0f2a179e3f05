//! Travel from cell to cell.

use glam::{IVec2, Vec2};

use super::{Incident, Physics, edges};
use crate::defs::Step;
use crate::sim::math::TICK;
use crate::sim::space::EntityId;
use crate::sim::state::{Body, Maze, Profile, Stance, WAYS};

/// No longer row of things can be pushed.
const LONGEST_ROW: usize = 32;

impl Physics<'_> {
    /// All set off before any moves, so that what is pushed keeps pace. The players are last, so that in a mode that
    /// takes turns the rules hear of their move before the others answer it.
    pub(super) fn take_steps(&mut self) {
        for of_players in [false, true] {
            self.for_each_stepper(|physics, id, profile, step| {
                if profile.is_the_players() == of_players && profile.stats.tempo > 0.0 {
                    if of_players { physics.steer_player(id, profile, step) } else { physics.steer_other(id, step) }
                }
            });
        }
        self.for_each_stepper(|physics, id, profile, _| physics.glide(id, profile));
    }

    fn for_each_stepper(&mut self, act: impl Fn(&mut Self, EntityId, &Profile, Step)) {
        for turn in 0..self.broad_phase.stepping.len() {
            let archetype = self.broad_phase.stepping[turn];
            let profile = self.entities.archetypes[archetype].profile.clone();
            for row in 0..self.entities.archetypes[archetype].members.len() {
                if let Some(step) = profile.step.filter(|_| self.overlaps_left.get() > 0) {
                    act(self, self.entities.archetypes[archetype].members[row], &profile, step);
                }
            }
            self.report_pile(archetype);
        }
    }

    fn steer_other(&mut self, id: EntityId, step: Step) {
        let Stance { stride, .. } = self.entities.stance(id);
        if stride.to.is_some() || step.keeps_going && self.scenario.mode.takes_turns && !stride.has_turn {
            return;
        }
        self.entities.stance_mut(id).stride.has_turn = false;
        if !self.follow_course(id, step) && step.keeps_going {
            let ahead = main_way(self.entities.record(id).facing);
            let aside = WAYS.into_iter().filter(|way| way.dot(ahead) == 0);
            _ = [ahead].into_iter().chain(aside).chain([-ahead]).any(|way| self.set_off(id, way, None, 0));
        }
    }

    fn steer_player(&mut self, id: EntityId, profile: &Profile, step: Step) {
        let firmly = |axis| Some(self.pushed(profile, axis)).filter(|push| push.abs() > 0.5).map_or(0.0, f32::signum);
        let (push, ahead) = (Vec2::new(firmly(step.x), firmly(step.y)), main_way(self.entities.record(id).facing));
        let (takes_turns, stride) = (self.scenario.mode.takes_turns, &mut self.entities.stance_mut(id).stride);
        let fresh = Vec2::select(push.cmpeq(std::mem::replace(&mut stride.last_axes, push)), Vec2::ZERO, push);
        if fresh != Vec2::ZERO {
            stride.queued_direction = main_way(fresh).as_vec2();
        }
        let (queued_direction, is_on_its_way, has_turn) =
            (main_way(stride.queued_direction), stride.to.is_some(), stride.has_turn);
        if is_on_its_way {
            if queued_direction == -ahead
                && step.keeps_going
                && step.reverses
                && !takes_turns
                && self.set_off(id, queued_direction, None, 0)
            {
                self.entities.stance_mut(id).stride.queued_direction = Vec2::ZERO;
            }
            return;
        }
        if self.follow_course(id, step) {
            return;
        }
        if !takes_turns || self.may_move {
            // Of two ways that are held, the one that turns a corner comes first.
            let held = [ahead.perp().abs(), ahead.abs()].map(|axis| push.as_ivec2() * axis);
            let mut ways = [queued_direction].into_iter().chain(held).filter(|&way| step.reverses || way != -ahead);
            let taken = ways.find(|&way| self.set_off(id, way, None, 0));
            let is_dead_end =
                taken.is_none() && queued_direction == -ahead && !step.reverses && self.is_dead_end(id, ahead);
            let taken = taken
                .or_else(|| (is_dead_end && self.set_off(id, queued_direction, None, 0)).then_some(queued_direction));
            if taken == Some(queued_direction) || !step.keeps_going || takes_turns {
                self.entities.stance_mut(id).stride.queued_direction = Vec2::ZERO;
            }
            if taken.is_some() {
                return if takes_turns {
                    self.begin_turn(id)
                };
            }
        }
        if step.keeps_going && (has_turn || !takes_turns) {
            self.entities.stance_mut(id).stride.has_turn = self.set_off(id, ahead, None, 0) && takes_turns;
        }
    }

    fn is_dead_end(&self, id: EntityId, ahead: IVec2) -> bool {
        let maze = Maze::new(self.entities, self.scenario, id);
        let mut onward = WAYS.into_iter().filter(|&way| way != -ahead).map(|way| maze.cell_of(id) + way);
        onward.all(|cell| maze.is_shut_out(cell) || maze.blocker_in(maze.wrapped(cell)).is_some())
    }

    fn begin_turn(&mut self, mover: EntityId) {
        self.may_move = false;
        self.contacts.incidents.push(Incident::Turn(mover));
        self.for_each_stepper(|physics, id, profile, step| {
            physics.entities.stance_mut(id).stride.has_turn =
                step.keeps_going && (id == mover || !profile.is_the_players());
        });
    }

    /// One that keeps going remembers a course that it cannot take yet.
    fn follow_course(&mut self, id: EntityId, step: Step) -> bool {
        let sets_off = self.set_off(id, main_way(self.entities.stance(id).course), None, 0);
        if sets_off || !step.keeps_going {
            self.entities.stance_mut(id).course = Vec2::ZERO;
        }
        sets_off
    }

    /// For the next cell, if that is free or can be made so. `push_speed` is that of the first of a row that pushes it.
    fn set_off(&mut self, id: EntityId, way: IVec2, push_speed: Option<f32>, in_row: usize) -> bool {
        if way == IVec2::ZERO {
            return false;
        }
        self.overlaps_left.update(|left| left.saturating_sub(16));
        let maze = Maze::new(self.entities, self.scenario, id);
        let next = maze.cell_at(self.entities.stance(id).stride.to.unwrap_or(self.entities.body(id).position)) + way;
        let (to, cell) = (maze.centre_of(next), maze.wrapped(next));
        if maze.is_shut_out(next) {
            return false;
        }
        while let Some(other) = Maze::new(self.entities, self.scenario, id).blocker_in(cell) {
            if self.contacts.is_new(id, other) {
                self.contacts.add_mutual(id, other, -way.as_vec2());
            }
            let (own, theirs) = (self.entities.profile(id), self.entities.profile(other));
            let is_pushed = own.step.and_then(|step| step.pushes).is_some_and(|tag| theirs.tags.has(tag))
                && theirs.step.is_some()
                && self.entities.stance(other).stride.to.is_none();
            let push_speed = push_speed.or(Some(own.stats.speed * own.stats.tempo));
            let is_gone = |physics: &Self| Maze::new(physics.entities, physics.scenario, other).cell_of(other) != cell;
            if !(is_pushed && in_row < LONGEST_ROW && self.set_off(other, way, push_speed, in_row + 1) && is_gone(self))
            {
                return false;
            }
        }
        self.entities.record_mut(id).facing = way.as_vec2();
        let stride = &mut self.entities.stance_mut(id).stride;
        (stride.to, stride.push_speed) = (Some(to), push_speed);
        true
    }

    fn glide(&mut self, id: EntityId, profile: &Profile) {
        let (mut stride, mut body) = (self.entities.stance(id).stride, self.entities.body(id));
        let speed = stride.push_speed.unwrap_or(profile.stats.speed * profile.stats.tempo);
        let distance = speed * TICK + std::mem::take(&mut stride.spare_distance);
        body.velocity = Vec2::ZERO;
        if let Some(to) = stride.to {
            let (way, left) = ((to - body.position).normalize_or_zero(), body.position.distance(to));
            body.velocity = way * profile.stats.speed;
            if left <= distance {
                (body.position, stride.to, stride.spare_distance) = (to, None, (distance - left).min(speed * TICK));
                self.contacts.incidents.push(Incident::Arrived(id));
            } else {
                body.position += way * distance;
            }
            let maze = Maze::new(self.entities, self.scenario, id);
            let cell = maze.cell_at(body.position);
            let across = maze.centre_of(maze.wrapped(cell)) - maze.centre_of(cell);
            body = Body { position: body.position + across, previous: body.previous + across, ..body };
            stride.to = stride.to.map(|to| to + across);
            if !edges::is_clear(body.position, -profile.outline.half(), self.field) {
                edges::meet(id, &mut body, profile, self.field, &mut self.contacts.incidents);
            }
        }
        self.entities.stance_mut(id).stride = stride;
        self.entities.move_body(id, body);
    }
}

/// Along the axis that a direction is nearest to; of two, sideways.
fn main_way(direction: Vec2) -> IVec2 {
    match direction {
        Vec2::ZERO => IVec2::ZERO,
        Vec2 { x, y } if x.abs() >= y.abs() => IVec2::X * x.signum() as i32,
        Vec2 { y, .. } => IVec2::Y * y.signum() as i32,
    }
}
