//! The movement of one tick: solids first, then whatever rebounds from them.

use glam::Vec2;

use super::{Physics, edges};
use crate::sim::math::{Bounds, TICK};
use crate::sim::space::Grid;
use crate::sim::state::{Body, Correction, MoveMode, RuleKey, RuleOwner};

impl Physics<'_> {
    pub fn move_entities(&mut self) {
        let mut any_rebound = false;
        if self.scenario.simulation.has(Correction::MovedEntitiesTouch) {
            self.contacts.honour_excuses();
        }
        self.broad_phase.begin_tick();
        for archetype in 0..self.entities.archetypes.len() {
            self.entities.archetypes[archetype].has_coasted = false;
            if self.is_flying(archetype) {
                self.blame(archetype);
                let (is_steered, rebounds) = (self.is_steered(archetype), self.rebounds(archetype));
                if is_steered || rebounds {
                    let bodies = &mut self.entities.archetypes[archetype].bodies;
                    bodies.iter_mut().for_each(|body| body.previous = body.position);
                }
                if is_steered {
                    self.steer_archetype(archetype);
                }
                any_rebound |= rebounds;
                match (rebounds, is_steered) {
                    (true, _) => {}
                    (false, true) => self.coast(archetype, |_| {}),
                    (false, false) => self.coast(archetype, |body| body.previous = body.position),
                }
            }
        }
        self.carry_parts();
        if any_rebound {
            self.broad_phase.update(self.entities);
            (0..self.entities.archetypes.len()).for_each(|archetype| self.fly_archetype(archetype));
        }
        self.broad_phase.update(self.entities);
        self.find_touches();
    }

    /// Whether an archetype has members that move by themselves.
    fn is_flying(&self, archetype: usize) -> bool {
        let own = &self.entities.archetypes[archetype];
        own.profile.moves && !own.members.is_empty() && own.profile.move_mode != MoveMode::Attached
    }

    pub(super) fn rebounds(&self, archetype: usize) -> bool {
        self.is_flying(archetype) && !self.entities.archetypes[archetype].profile.rebounds_from.is_empty()
    }

    /// Pays for an archetype's search for what it runs into. One that cannot pay finds nothing, and must not move.
    pub(super) fn can_search(&mut self, archetype: usize) -> bool {
        let half = self.entities.archetypes[archetype].profile.outline.half();
        let crowding = self.entities.statics.crowding_within(half) + self.broad_phase.movers.crowding_within(half);
        self.blame(archetype);
        self.spend_on_search(self.entities.archetypes[archetype].members.len() * crowding)
    }

    /// What one entity's search costs on top of that, if its step is so long that it crosses many cells.
    #[inline]
    pub(super) fn cost_of_step(&self, step: Vec2) -> usize {
        const LONG: f32 = 256.0;
        let cost = |grid: &Grid| grid.crowding_within(step.abs() / 2.0);
        if step.abs().max_element() > LONG { cost(&self.entities.statics) + cost(&self.broad_phase.movers) } else { 0 }
    }

    /// Lays whatever happens next at the door of an archetype's kind.
    fn blame(&mut self, archetype: usize) {
        let owner = self.entities.traits_of(archetype).kind.map_or(RuleOwner::Level, RuleOwner::Kind);
        self.budget.blamed = RuleKey::whole(owner);
    }

    fn is_steered(&self, archetype: usize) -> bool {
        let profile = &self.entities.archetypes[archetype].profile;
        TICK * profile.stats.tempo >= 1e-6 && (!profile.motion.is_empty() || profile.move_mode == MoveMode::OnPath)
    }

    fn steer_archetype(&mut self, archetype: usize) {
        let own = &self.entities.archetypes[archetype];
        let (profile, rows) = (own.profile.clone(), own.bodies.len());
        let time = TICK * profile.stats.tempo;
        for row in 0..rows {
            let own = &self.entities.archetypes[archetype];
            let (id, mut body) = (own.members[row], own.bodies[row]);
            self.steer(id, &profile, &mut body, time);
            self.entities.archetypes[archetype].bodies[row] = body;
        }
    }

    /// A crowd does not fit in the cache, so this one pass also finds those who may touch something that moves.
    fn coast(&mut self, archetype: usize, first: impl Fn(&mut Body)) {
        let (own, field, watched) = (&mut self.entities.archetypes[archetype], self.field, self.broad_phase.watched);
        let (time, half) = (TICK * own.profile.stats.tempo, own.profile.outline.half());
        let clear = Bounds::new(half, field - half);
        own.has_coasted = true;
        own.passers.clear();
        for (row, body) in own.bodies.iter_mut().enumerate() {
            first(body);
            body.position += body.velocity * time;
            if !clear.holds(body.position) {
                edges::meet(own.members[row], body, &own.profile, field, &mut self.contacts.crossings);
            }
            if Bounds::swept(body.previous, body.position, half).meets(watched) {
                own.passers.push(row as u32);
            }
        }
    }

    fn carry_parts(&mut self) {
        for archetype in 0..self.entities.archetypes.len() {
            if self.entities.traits_of(archetype).move_mode != MoveMode::Attached {
                continue;
            }
            for row in 0..self.entities.archetypes[archetype].members.len() {
                let own = &self.entities.archetypes[archetype];
                let (id, previous, profile) = (own.members[row], own.bodies[row].position, own.profile.clone());
                let Some(parent) = self.entities.record(id).parent.filter(|&parent| self.entities.is_alive(parent))
                else {
                    continue;
                };
                let Body { position: anchor, velocity, .. } = self.entities.body(parent);
                let position = anchor + self.swing(id, &profile, TICK * profile.stats.tempo);
                let position = edges::confined(position, &profile, self.field);
                self.entities.archetypes[archetype].bodies[row] = Body { position, previous, velocity };
            }
        }
    }
}
