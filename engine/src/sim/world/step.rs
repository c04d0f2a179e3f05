//! One tick, from its input to its outcome.

use super::{Snapshot, World};
use crate::defs::{Trigger, outcome::Outcome};
use crate::sim::space::EntityId;
use crate::sim::state::{Context, Event, Input, Inputs, Scenario};

impl World {
    /// Advances one tick and reports what happened in it.
    ///
    /// Within a tick the order is: presses and clicks; the ends of statuses and orders; timed rules and waits;
    /// spawners; motion; rebounds; touches; finished orders; a restart; an undo; losing; winning. The rules that each of
    /// these sets off run before the next begins.
    ///
    /// While an offer or a shop is open, time stands still and only the answer counts. A level that is over stays as it is.
    ///
    /// The input is player one's, and any others do nothing.
    pub fn step(&mut self, input: Input) -> &[Event] {
        self.step_all(input.into())
    }

    /// The same with the input of each player.
    pub fn step_all(&mut self, inputs: Inputs) -> &[Event] {
        if std::mem::replace(&mut self.reported, true) {
            self.events.clear();
        }
        if self.outcome.is_some() {
            return &self.events;
        }
        let (inputs, may_move) = (self.seats().map(|seat| inputs[seat]).collect(), self.may_move(&inputs));
        let before_move = (may_move && self.remembers_moves).then(|| self.snapshot_without_history());
        let before = std::mem::replace(&mut self.inputs, inputs);
        self.budget.refill();
        if !self.rules().economy_takes_step() && !self.agenda.is_won {
            self.advance(&before, may_move, before_move);
        } else if self.agenda.is_won && !self.economy.is_shopping() {
            self.end(Outcome::Won);
        }
        self.entities.release();
        self.entities.drop_idle_archetypes(self.field, self.simulation());
        &self.events
    }

    /// Whether the level has been won, even if a shop that this opened keeps it from being over.
    pub fn is_won(&self) -> bool {
        self.agenda.is_won || self.outcome == Some(Outcome::Won)
    }

    fn advance(&mut self, before: &Inputs, may_move: bool, before_move: Option<Snapshot>) {
        self.tick += 1;
        let clicked = self.inputs.0.each_ref().map(|input| Some(self.clickable_at(input.click()?)?.id()));
        let mut rules = self.rules();
        rules.hear_input(before, clicked);
        rules.age_statuses();
        rules.age_orders();
        rules.run_timers();
        rules.run_spawners();
        let has_moved = self.physics().move_entities(may_move);
        if let Some(before) = before_move.filter(|_| has_moved) {
            self.remember(before);
        }
        self.rules().resolve_contacts();
        self.rules().pay_orders();
        if std::mem::take(&mut self.agenda.restarting) {
            self.restart();
        }
        if std::mem::take(&mut self.agenda.undoing) {
            self.undo();
        }
        self.rules().wake_and_sleep();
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
        if outcome == Outcome::Won {
            rules.trigger(Trigger::Won, Context::WORLD);
            rules.run_due();
            self.agenda.is_won = self.economy.is_shopping();
        }
        if !self.agenda.is_won {
            self.end(outcome);
        }
    }

    fn end(&mut self, outcome: Outcome) {
        self.economy.close();
        self.outcome = Some(outcome);
        self.events.push(Event::Ended(outcome));
    }
}
