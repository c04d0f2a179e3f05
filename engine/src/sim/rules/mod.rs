//! Runs what content says should happen. [`Rules`] may change a world, and a [`Query`] only reads one.

mod assignments;
mod batches;
mod compute;
mod conditions;
mod contacts;
mod economy;
mod effects;
mod explain;
mod life;
mod players;
mod redirect;
mod select;
mod sleep;
mod spawn;
mod spawners;
mod statuses;
mod timers;
mod tracing;
mod triggers;

pub use self::{compute::*, economy::*, spawn::*, spawners::*};
use crate::sim::math::Dice;
use crate::sim::physics::Contacts;
use crate::sim::space::EntityId;
use crate::sim::state::{
    Agenda, Budget, CameraState, Counters, Entities, Event, HeldStatus, Inputs, Locals, Scenario, Tracing,
};
use crate::{content::Content, limits};

/// The parts of a world that rules may touch.
pub struct Rules<'w> {
    pub content: &'w Content,
    pub scenario: Scenario<'w>,
    pub tick: u64,
    pub inputs: &'w Inputs,
    pub camera: &'w Option<CameraState>,
    pub followed: Option<EntityId>,
    pub tracing: Option<&'w Tracing>,
    pub dice: &'w mut Dice,
    pub entities: &'w mut Entities,
    pub counters: &'w mut Counters,
    pub statuses: &'w mut Vec<HeldStatus>,
    pub spawners: &'w mut [SpawnerState],
    pub economy: &'w mut Economy,
    pub agenda: &'w mut Agenda,
    pub contacts: &'w mut Contacts,
    pub budget: &'w mut Budget,
    pub events: &'w mut Vec<Event>,
}

/// The parts of a world that conditions may read.
pub struct Query<'w> {
    pub content: &'w Content,
    pub scenario: Scenario<'w>,
    pub tick: u64,
    pub inputs: &'w Inputs,
    pub camera: &'w Option<CameraState>,
    pub locals: &'w Locals,
    pub entities: &'w Entities,
    pub counters: &'w Counters,
    pub statuses: &'w [HeldStatus],
    pub spawners: &'w [SpawnerState],
    pub economy: &'w Economy,
    pub budget: &'w Budget,
}

impl Rules<'_> {
    fn query(&self) -> Query<'_> {
        let Self { content, scenario, tick, inputs, camera, .. } = *self;
        let Self { entities, counters, statuses, spawners, economy, budget, agenda: Agenda { locals, .. }, .. } = self;
        Query {
            content,
            scenario,
            tick,
            inputs,
            camera,
            locals,
            entities,
            counters,
            statuses,
            spawners,
            economy,
            budget,
        }
    }

    #[inline]
    fn query_and_tally(&mut self) -> (Query<'_>, Tally<'_>) {
        let Self { content, scenario, tick, inputs, camera, .. } = *self;
        let Self { dice, entities, counters, statuses, spawners, economy, budget, agenda, .. } = self;
        let Agenda { locals, spare_lists: lists, .. } = agenda;
        let query = Query {
            content,
            scenario,
            tick,
            inputs,
            camera,
            locals,
            entities,
            counters,
            statuses,
            spawners,
            economy,
            budget,
        };
        (query, Tally { dice, lists, looks: 0, fault: None })
    }

    fn spend(&mut self, steps: usize) -> bool {
        self.budget.spend(steps, self.scenario, self.events)
    }

    /// Pays for looking through this many entities.
    fn spend_on_search(&mut self, entities: usize) -> bool {
        self.spend(entities / limits::ENTITIES_PER_STEP)
    }
}
