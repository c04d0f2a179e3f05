//! Finds the rules that something sets off, and runs them in turn.

use super::Rules;
use crate::defs::Trigger;
use crate::sim::space::EntityId;
use crate::sim::state::{Context, Cursor, Event, Firing, Input};

impl Rules<'_> {
    /// Queues an entity's rules for a trigger.
    pub fn trigger(&mut self, trigger: Trigger, context: Context) {
        let rules = self.entities.profile(context.me).rules.iter().filter(|(on, _)| *on == trigger);
        self.agenda.due.extend(rules.map(|&(_, rule)| Firing::new(rule, context)));
    }

    /// Runs the queued rules, and those that they set off.
    pub fn run_due(&mut self) {
        while let Some(Firing { rule: key, context, timer }) = self.agenda.due.pop_front() {
            let Some(rule) = self.scenario.rules_of(key.owner).get(key.index as usize) else { continue };
            self.budget.blamed = key;
            if !self.spend(1) {
                return self.agenda.due.clear();
            }
            let runs = match rule.on {
                Trigger::Every(_) | Trigger::After(_) | Trigger::Pressed(_) if !self.entities.is_alive(context.me) => {
                    false
                }
                Trigger::Ready(_) | Trigger::Whenever => self.poll(rule, key, timer as usize, context),
                _ => self.all_hold(&rule.when, context),
            };
            if runs {
                if self.followed == Some(context.me) {
                    self.events.push(Event::RuleRan(Box::new(self.scenario.tree_of(key).clone())));
                }
                self.run_effects(&rule.then, context, &mut Cursor::start(key));
            }
        }
    }

    pub fn hear_input(&mut self, before: Input, clicked: Option<EntityId>) {
        for (slot, &(action, _)) in self.scenario.mode.actions.iter().enumerate() {
            if !self.input.holds(slot) || before.holds(slot) {
                continue;
            }
            for archetype in &self.entities.archetypes {
                for &(_, rule) in archetype.profile.rules.iter().filter(|(on, _)| *on == Trigger::Pressed(action)) {
                    let firing = |&id| Firing::new(rule, Context::of(id, None));
                    self.agenda.due.extend(archetype.members.iter().map(firing));
                }
            }
        }
        if let Some(clicked) = clicked {
            self.trigger(Trigger::Clicked, Context::of(clicked, None));
        }
        self.run_due();
    }
}
