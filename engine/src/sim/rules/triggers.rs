//! Finds the rules that something sets off, and runs them in turn.

use super::Rules;
use crate::defs::{Seat, Trigger};
use crate::sim::space::EntityId;
use crate::sim::state::{Context, Cursor, Event, Firing, Inputs};

impl Rules<'_> {
    /// Queues an entity's rules for a trigger.
    pub fn trigger(&mut self, trigger: Trigger, context: Context) {
        let rules = self.entities.profile(context.me).rules.iter().filter(|(on, _)| *on == trigger);
        let player = self.agenda.locals.player.filter(|_| matches!(trigger, Trigger::Signal(_)));
        self.agenda.due.extend(rules.map(|&(_, rule)| Firing { player, ..Firing::new(rule, context) }));
    }

    /// The same for all entities or, given a player, for those that no other owns.
    pub(super) fn trigger_all(&mut self, trigger: Trigger, other: Option<EntityId>, player: Option<Seat>) {
        let is_concerned = |seat: Option<Seat>| seat.zip(player).is_none_or(|(owner, player)| owner == player);
        for archetype in self.entities.archetypes.iter().filter(|it| is_concerned(it.profile.seat)) {
            for &(_, rule) in
                archetype.profile.rules.iter().filter(|(on, rule)| *on == trigger && is_concerned(rule.owner.seat()))
            {
                let firing = |&id| Firing { player, ..Firing::new(rule, Context::of(id, other)) };
                self.agenda.due.extend(archetype.members.iter().map(firing));
            }
        }
    }

    /// Runs the queued rules, and those that they set off.
    pub fn run_due(&mut self) {
        while let Some(Firing { rule: key, context, timer, player }) = self.agenda.due.pop_front() {
            let Some(rule) = self.scenario.rules_of(key.owner).get(key.index as usize) else { continue };
            self.budget.blamed = key;
            if !self.spend(1) {
                self.agenda.due.clear();
                break;
            }
            self.agenda.locals.player = key.owner.seat().or(player);
            let trace = if self.tracing.is_some() { self.trace(rule, key, context) } else { None };
            let runs = match rule.on {
                Trigger::Every(_) | Trigger::After(_) | Trigger::Pressed(_) if !self.entities.is_alive(context.me) => {
                    false
                }
                Trigger::Ready(_) | Trigger::Whenever => self.poll(rule, key, timer as usize, context),
                _ => self.all_hold(&rule.when, context),
            };
            if let Some(trace) = trace {
                self.report(trace, runs);
            }
            if runs {
                if self.followed == Some(context.me) {
                    self.events.push(Event::RuleRan(Box::new(self.scenario.tree_of(key).clone())));
                }
                self.run_effects(&rule.then, context, &mut Cursor::start(key));
            }
        }
        self.agenda.locals.player = None;
    }

    /// `clicked` is by seat.
    pub fn hear_input(&mut self, before: &Inputs, clicked: [Option<EntityId>; crate::limits::PLAYERS]) {
        for seat in self.scenario.seats() {
            for (slot, &(action, _)) in self.scenario.mode.actions.iter().enumerate() {
                if self.inputs[seat].holds(slot) && !before[seat].holds(slot) {
                    self.trigger_all(Trigger::Pressed(action), None, Some(seat));
                }
            }
            if let Some(clicked) = clicked[seat.index()] {
                let known = self.agenda.due.len();
                self.trigger(Trigger::Clicked, Context::of(clicked, None));
                self.agenda.due.range_mut(known..).for_each(|firing| firing.player = Some(seat));
            }
        }
        self.run_due();
    }
}
