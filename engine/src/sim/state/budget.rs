//! Bounds the work of a tick, and names the rule that asked for more or that could not be worked out.

use super::{Event, RuleKey, RuleOwner, Scenario};
use crate::defs::{Expression, Mode, Variable};
use crate::{limits, text::diagnostic::Diagnostic};

/// The limits that content can run into.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Limit {
    Steps,
    Entities,
    Waits,
    Overlaps,
    Routines,
    Shops,
}

/// Why an expression had no answer.
#[derive(Clone, Copy, Debug)]
pub enum Fault {
    DividesByZero,
    NoNumber,
    NoEntity,
    NoVariable(Variable),
    NoParameter(Variable),
}

#[derive(Clone, Debug)]
pub struct Budget {
    /// The rule to blame for whatever happens now.
    pub blamed: RuleKey,
    pub max_entities: usize,
    steps_left: usize,
    /// By [`Limit`].
    reported: [bool; 6],
    faulty: Vec<Expression>,
}

impl Budget {
    pub fn new(mode: &Mode) -> Self {
        let (blamed, max_entities) = (RuleKey::whole(RuleOwner::Level), mode.max_entities.0 as usize);
        let mut budget = Self { blamed, max_entities, steps_left: 0, reported: [false; 6], faulty: Vec::new() };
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

    /// Takes steps from this tick's budget, or says that it has run out.
    #[inline]
    pub fn spend(&mut self, steps: usize, scenario: Scenario, events: &mut Vec<Event>) -> bool {
        let affordable = self.steps_left >= steps;
        self.steps_left = self.steps_left.saturating_sub(steps);
        if !affordable {
            self.overrun(Limit::Steps, scenario, events);
        }
        affordable
    }

    #[cold]
    pub fn report_fault(&mut self, expression: Expression, fault: Fault, scenario: Scenario, events: &mut Vec<Event>) {
        if self.faulty.contains(&expression) {
            return;
        }
        self.faulty.push(expression);
        let (cause, help) = match fault {
            Fault::DividesByZero => {
                ("divides by zero, which gives 0".to_owned(), "test the divisor first, or use `max`")
            }
            Fault::NoNumber => {
                ("comes to no number, or to too large a one, which gives 0".into(), "keep its parts within bounds")
            }
            Fault::NoEntity => {
                ("reads an entity that is not there, which gives 0".into(), "compare it with `none` first")
            }
            Fault::NoParameter(name) => (
                format!("is given for `{}`, which the routine does not have", scenario.content.spelling(name)),
                "add it to the routine's `vars`",
            ),
            Fault::NoVariable(name) => (
                format!("needs the variable `{}` of an entity that lacks it", scenario.content.spelling(name)),
                "add it to the `vars` of that kind, or test the entity's tag first",
            ),
        };
        let message = format!("`{}` {cause}", scenario.content.program(expression).text);
        events.push(Event::Fault(
            Diagnostic::warning(&scenario.tree_of(self.blamed).head(), message).with_help(help).into(),
        ));
    }

    #[cold]
    pub fn overrun(&mut self, limit: Limit, scenario: Scenario, events: &mut Vec<Event>) {
        if std::mem::replace(&mut self.reported[limit as usize], true) {
            return;
        }
        let (message, help) = match limit {
            Limit::Steps => (
                format!("rules took more than the limit of {} steps in one tick, and were stopped here", self.steps()),
                "look for rules that set each other off without a `Wait`, or a crowd that acts on itself",
            ),
            Limit::Overlaps => (
                "so many entities lie on top of each other that some of their contacts were left out".into(),
                "spread them out, or have them touch and rebound from fewer things",
            ),
            Limit::Routines => (
                format!("routines run more than the limit of {} deep here", limits::ROUTINE_DEPTH),
                "give a routine that runs itself a way to stop",
            ),
            Limit::Entities => (
                format!("this spawns more than the limit of {} live entities", self.max_entities),
                "spawn fewer, let them leave the field, or raise the mode's `max_entities`",
            ),
            Limit::Shops => (
                format!("shops that wait, or the upgrades in one, are past the limit of {}", limits::SHOP_ITEMS),
                "open fewer, or give the shop a `count`",
            ),
            Limit::Waits => {
                ("too many effects are waiting, and this one was dropped".into(), "wait less often, or less long")
            }
        };
        let problem = Diagnostic::warning(&scenario.tree_of(self.blamed).head(), message).with_help(help);
        events.push(Event::Overrun(Box::new(problem)));
    }
}
