//! One tick, from its input to its outcome.

use super::World;
use crate::defs::outcome::Outcome;
use crate::sim::space::EntityId;
use crate::sim::state::{Context, Event, Input, Scenario};

impl World {
    /// Advances one tick and reports what happened in it.
    ///
    /// Within a tick the order is: presses and clicks; the ends of statuses and orders; timed rules and waits;
    /// spawners; motion; rebounds; touches; finished orders; a restart; losing; winning. The rules that each of
    /// these sets off run before the next begins.
    ///
    /// While an offer is open, time stands still and only the answer counts. A level that is over stays as it is.
    pub fn step(&mut self, input: Input) -> &[Event] {
        if std::mem::replace(&mut self.reported, true) {
            self.events.clear();
        }
        if self.outcome.is_some() {
            return &self.events;
        }
        let before = std::mem::replace(&mut self.input, input);
        self.budget.refill();
        if !self.rules().economy_takes_step() {
            self.advance(before);
        }
        self.entities.release();
        self.entities.drop_idle_archetypes(self.field, self.simulation());
        &self.events
    }

    fn advance(&mut self, before: Input) {
        self.tick += 1;
        let clicked = self.input.click().and_then(|place| Some(self.clickable_at(place)?.id()));
        let mut rules = self.rules();
        rules.hear_input(before, clicked);
        rules.age_statuses();
        rules.age_orders();
        rules.run_timers();
        rules.run_spawners();
        self.physics().move_entities();
        self.rules().resolve_contacts();
        self.rules().pay_orders();
        if std::mem::take(&mut self.agenda.restarting) {
            self.restart();
        }
        self.physics().settle();
        self.judge();
    }

    fn judge(&mut self) {
        let mut rules = self.rules();
        let Scenario { level, mode, .. } = rules.scenario;
        let endings = [(Outcome::Lost, mode.cues.lost), (Outcome::Won, mode.cues.won)];
        let ending = endings.into_iter().find(|&(outcome, _)| {
            let conditions = level.ending(mode, outcome);
            !conditions.is_empty() && rules.all_hold(conditions, Context::WORLD)
        });
        let Some((outcome, cue)) = ending else { return };
        rules.cue(cue, EntityId::WORLD);
        self.economy.close_offer();
        self.outcome = Some(outcome);
        self.events.push(Event::Ended(outcome));
    }
}
