//! Moves entities, and reports their [`Contacts`]. It runs no rule.

mod broad_phase;
mod contacts;
mod edges;
mod motion;
mod movement;
mod rebound;
mod sweep;
mod touch;

use glam::Vec2;

pub use self::{broad_phase::*, contacts::*, edges::*, motion::*, sweep::*};
use crate::limits;
use crate::sim::state::{Budget, Entities, Event, Input, Scenario};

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
}

impl Physics<'_> {
    fn solids(&self) -> Solids<'_> {
        Solids {
            entities: self.entities,
            movers: &self.broad_phase.movers,
            field: self.field,
            simulation: self.scenario.simulation,
        }
    }

    /// Pays for looking through this many entities.
    fn spend_on_search(&mut self, entities: usize) -> bool {
        self.budget.spend(entities / limits::ENTITIES_PER_STEP, self.scenario, self.events)
    }
}
