//! Moves entities, and reports their [`Contacts`]. It runs no rule.

mod broad_phase;
mod contacts;
mod edges;
mod motion;
mod movement;
mod rebound;
mod sweep;
mod touch;

use std::cell::Cell;

use glam::Vec2;

pub use self::{broad_phase::*, contacts::*, edges::*, motion::*, sweep::*};
use crate::sim::state::{Budget, Entities, Event, Input, Limit, RuleKey, RuleOwner, Scenario};

/// The parts of a world that moving its entities may touch.
pub struct Physics<'w> {
    pub scenario: Scenario<'w>,
    pub field: Vec2,
    pub input: &'w Input,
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

    /// If the overlaps have run out, lays that at the door of an archetype's kind.
    fn report_pile(&mut self, archetype: usize) {
        if self.overlaps_left.get() == 0 {
            let owner = self.entities.traits_of(archetype).kind.map_or(RuleOwner::Level, RuleOwner::Kind);
            self.budget.blamed = RuleKey::whole(owner);
            self.budget.overrun(Limit::Overlaps, self.scenario, self.events);
        }
    }
}
