//! Moves entities, and reports their [`Contacts`]. It runs no rule.

mod blockers;
mod broad_phase;
mod camera;
mod contacts;
mod edges;
mod motion;
mod movement;
mod rebound;
mod slider;
mod sliding;
mod stepping;
mod sweep;
mod touch;
mod walking;

use std::cell::Cell;

use glam::Vec2;

pub use self::{broad_phase::*, contacts::*, edges::*, motion::*, sweep::*};
use crate::defs::{Action, Axis, Seat};
use crate::sim::state::{
    Budget, CameraState, Entities, Event, Input, Inputs, Limit, Profile, RuleKey, RuleOwner, Scenario,
};

/// The parts of a world that moving its entities may touch.
pub struct Physics<'w> {
    pub scenario: Scenario<'w>,
    pub field: Vec2,
    pub inputs: &'w Inputs,
    /// In a mode that takes turns, whether the players may still make a move in this tick.
    pub may_move: bool,
    pub camera: &'w mut Option<CameraState>,
    pub entities: &'w mut Entities,
    pub broad_phase: &'w mut BroadPhase,
    pub contacts: &'w mut Contacts,
    pub budget: &'w mut Budget,
    pub events: &'w mut Vec<Event>,
    /// How many more pairs whose boxes overlap may be looked into. Only a pile that collides with itself uses them up.
    pub overlaps_left: Cell<usize>,
}

impl Physics<'_> {
    fn solids(&self) -> Solids<'_> {
        let Self { entities, field, overlaps_left, .. } = self;
        let (moving, simulation) = (Some(self.broad_phase.solids()), self.scenario.simulation);
        Solids { entities, moving, field: *field, simulation, overlaps_left }
    }

    /// What nobody owns is player one's to steer.
    fn input_for(&self, profile: &Profile) -> &Input {
        &self.inputs[profile.seat.unwrap_or(Seat::FIRST)]
    }

    fn pushed(&self, profile: &Profile, axis: Option<Axis>) -> f32 {
        axis.and_then(|axis| self.scenario.mode.axes.position(axis))
            .map_or(0.0, |slot| self.input_for(profile).axis(slot))
    }

    fn holds(&self, profile: &Profile, action: Option<Action>) -> bool {
        action
            .and_then(|action| self.scenario.mode.actions.position(action))
            .is_some_and(|slot| self.input_for(profile).holds(slot))
    }

    /// If the overlaps have run out, lays that at the door of an archetype's kind.
    fn report_pile(&mut self, archetype: usize) {
        if self.overlaps_left.get() == 0 {
            let owner = self.entities.traits_of(archetype).kind.map_or(RuleOwner::Level, RuleOwner::Kind);
            self.budget.blamed = RuleKey::whole(owner);
            self.budget.overrun(Limit::Overlaps, self.scenario, self.events);
        }
    }
}
