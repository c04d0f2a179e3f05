//! The movement of one tick: solids first, then whatever slides along them or rebounds from them.

use super::{Physics, edges};
use crate::sim::math::{Bounds, TICK};
use crate::sim::state::{Archetype, Body, Correction, MoveMode};

impl Physics<'_> {
    /// In a mode that takes turns, says whether the players have made the move that they may.
    pub fn move_entities(&mut self, may_move: bool) -> bool {
        self.may_move = may_move;
        if self.scenario.simulation.has(Correction::MovedEntitiesTouch) {
            self.contacts.honour_excuses();
        }
        self.broad_phase.update(self.entities);
        for turn in 0..self.broad_phase.moving.len() {
            self.move_freely(self.broad_phase.moving[turn]);
        }
        self.take_steps();
        self.carry_all_parts(false);
        if !self.broad_phase.sliding.is_empty() {
            self.slide_all();
            self.carry_all_parts(true);
        }
        self.broad_phase.file_solids(self.entities);
        for turn in 0..self.broad_phase.rebounding.len() {
            self.fly_archetype(self.broad_phase.rebounding[turn]);
        }
        self.move_camera();
        self.find_touches();
        may_move && !self.may_move
    }

    /// Steers those that move by themselves, and moves them unless solids are in their way.
    fn move_freely(&mut self, archetype: usize) {
        if self.entities.archetypes[archetype].profile.rotates {
            self.turn(archetype);
        }
        let Archetype { profile, bodies, has_coasted, .. } = &mut self.entities.archetypes[archetype];
        *has_coasted = false;
        if profile.move_mode == MoveMode::Attached {
            return;
        }
        let is_steered = profile.step.is_none()
            && TICK * profile.stats.tempo >= 1e-6
            && (!profile.motion.is_empty() || profile.move_mode == MoveMode::OnPath);
        let moves_later = !profile.rebounds_from.is_empty() || profile.slides || profile.step.is_some();
        if !is_steered && !moves_later {
            return self.coast(archetype, |body| body.previous = body.position);
        }
        bodies.iter_mut().for_each(|body| body.previous = body.position);
        if is_steered {
            self.steer(archetype);
        }
        if !moves_later {
            self.coast(archetype, |_| {});
        }
    }

    /// A crowd does not fit in the cache, so this one pass also finds those who may touch something that moves.
    fn coast(&mut self, archetype: usize, first: impl Fn(&mut Body)) {
        let (own, field, watched) = (&mut self.entities.archetypes[archetype], self.field, self.broad_phase.watched());
        let (time, half) = (TICK * own.profile.stats.tempo, own.profile.outline.half());
        let clear = Bounds::new(half, field - half);
        own.has_coasted = true;
        own.passers.clear();
        own.locator.all_moved();
        for (row, body) in own.bodies.iter_mut().enumerate() {
            first(body);
            body.position += body.velocity * time;
            if !clear.holds(body.position) {
                edges::meet(own.members[row], body, &own.profile, field, &mut self.contacts.incidents);
            }
            if Bounds::swept(body.previous, body.position, half).meets(watched) {
                own.passers.push(row as u32);
            }
        }
    }

    fn turn(&mut self, archetype: usize) {
        let time = TICK * self.entities.archetypes[archetype].profile.stats.tempo;
        for row in 0..self.entities.archetypes[archetype].members.len() {
            self.entities.stance_mut(self.entities.archetypes[archetype].members[row]).turning.advance(time);
        }
    }

    /// Those of the entities that slide, or those of all others.
    fn carry_all_parts(&mut self, of_sliders: bool) {
        for turn in 0..self.broad_phase.moving.len() {
            self.carry_parts(self.broad_phase.moving[turn], of_sliders);
        }
    }

    fn carry_parts(&mut self, archetype: usize, of_sliders: bool) {
        let own = &mut self.entities.archetypes[archetype];
        if own.profile.move_mode != MoveMode::Attached {
            return;
        }
        own.locator.all_moved();
        let profile = own.profile.clone();
        for row in 0..own.members.len() {
            let own = &self.entities.archetypes[archetype];
            let (id, previous) = (own.members[row], own.bodies[row].position);
            let is_due =
                |&parent: &_| self.entities.is_alive(parent) && self.entities.profile(parent).slides == of_sliders;
            let Some(parent) = self.entities.record(id).parent.filter(is_due) else {
                continue;
            };
            let Body { position: anchor, velocity, .. } = self.entities.body(parent);
            let position = anchor + self.swing(id, &profile, TICK * profile.stats.tempo);
            let position = edges::confined(position, &profile, self.field);
            self.entities.archetypes[archetype].bodies[row] = Body { position, previous, velocity };
        }
    }
}
