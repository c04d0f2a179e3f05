//! Bounds the work of a tick, and names the rule that asked for more.

use super::{
    Event, World,
    rules::{RuleKey, RuleOwner},
};
use crate::{Content, Diagnostic, defs::Mode, limits};

/// The limits that content can run into.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Limit {
    Steps,
    Entities,
    Waits,
}

#[derive(Clone, Debug)]
pub(super) struct Budget {
    /// The rule to blame for whatever happens now.
    pub blamed: RuleKey,
    pub max_entities: usize,
    steps_left: usize,
    /// By [`Limit`].
    reported: [bool; 3],
}

impl Budget {
    pub fn new(mode: &Mode) -> Self {
        let (blamed, max_entities) = (RuleKey::whole(RuleOwner::Level), mode.max_entities.0 as usize);
        let mut budget = Self { blamed, max_entities, steps_left: 0, reported: [false; 3] };
        budget.refill();
        budget
    }

    pub fn refill(&mut self) {
        self.steps_left = self.steps();
    }

    /// For a whole tick.
    pub fn steps(&self) -> usize {
        limits::RULE_STEPS + limits::STEPS_PER_ENTITY * self.max_entities
    }
}

impl World {
    /// Takes steps from this tick's budget, or says that it has run out.
    pub(super) fn spend(&mut self, content: &Content, steps: usize) -> bool {
        let affordable = self.budget.steps_left >= steps;
        self.budget.steps_left = self.budget.steps_left.saturating_sub(steps);
        if !affordable {
            self.overrun(content, Limit::Steps);
        }
        affordable
    }

    /// Pays for looking through this many entities.
    pub(super) fn spend_on_search(&mut self, content: &Content, entities: usize) -> bool {
        self.spend(content, entities / limits::ENTITIES_PER_STEP)
    }

    /// Lays whatever happens next at the door of a squad's kind.
    pub(super) fn blame(&mut self, squad: usize) {
        let owner = self.entities.squad_traits(squad).kind.map_or(RuleOwner::Level, RuleOwner::Kind);
        self.budget.blamed = RuleKey::whole(owner);
    }

    #[cold]
    pub(super) fn overrun(&mut self, content: &Content, limit: Limit) {
        if std::mem::replace(&mut self.budget.reported[limit as usize], true) {
            return;
        }
        let (message, help) = match limit {
            Limit::Steps => (
                format!(
                    "rules took more than the limit of {} steps in one tick, and were stopped here",
                    self.budget.steps()
                ),
                "look for rules that set each other off without a `Wait`, or a crowd that searches itself",
            ),
            Limit::Entities => (
                format!("this spawns more than the limit of {} live entities", self.budget.max_entities),
                "spawn fewer, let them leave the field, or raise the mode's `max_entities`",
            ),
            Limit::Waits => {
                ("too many effects are waiting, and this one was dropped".into(), "wait less often, or less long")
            }
        };
        let problem = Diagnostic::warning(&self.tree_of(content, self.budget.blamed).head(), message).with_help(help);
        self.events.push(Event::Overrun(Box::new(problem)));
    }
}
