//! Runs self-contained rules for many members of an archetype at a time. None of those can tell in which order.

use glam::DVec2;
use smallvec::SmallVec;

use super::{Column, Rules};
use crate::defs::{Condition, Effect, Expression, Target};
use crate::limits;
use crate::sim::space::{BATCH, EntityId};
use crate::sim::state::{Context, Event, RuleKey};

pub type Rows = SmallVec<[u32; BATCH]>;

impl Rules<'_> {
    pub(super) fn run_batch(&mut self, key: RuleKey, archetype: usize, rows: &[u32]) {
        let rule = &self.scenario.rules_of(key.owner)[key.index as usize];
        self.budget.blamed = key;
        let is_traced = self.tracing.is_some();
        if self.spend(rows.len()) {
            for &row in if is_traced { rows } else { &[] } {
                if let Some(trace) = self.trace(rule, key, Context::of(self.member(archetype, row), None)) {
                    let runs = trace.unmet.is_none();
                    self.report(trace, runs);
                }
            }
            let (meeting, _) = self.divide(&rule.when, archetype, rows);
            if self.followed.is_some_and(|id| meeting.iter().any(|&row| self.member(archetype, row) == id)) {
                self.events.push(Event::RuleRan(Box::new(self.scenario.tree_of(key).clone())));
            }
            self.run_on_rows(&rule.then, archetype, &meeting);
        }
    }

    fn run_on_rows(&mut self, effects: &[Effect], archetype: usize, rows: &[u32]) {
        for effect in effects {
            if rows.is_empty() || !self.spend(rows.len()) {
                return;
            }
            match *effect {
                Effect::Let(target, expression) => self.assign_rows(target, expression, archetype, rows),
                Effect::If { ref when, ref then, ref otherwise } => {
                    let (meeting, others) = self.divide(when, archetype, rows);
                    self.run_on_rows(then, archetype, &meeting);
                    self.run_on_rows(otherwise, archetype, &others);
                }
                _ => unreachable!("a self-contained rule has no other effects"),
            }
        }
    }

    fn assign_rows(&mut self, target: Target, expression: Expression, archetype: usize, rows: &[u32]) {
        let mut values = [DVec2::ZERO; BATCH];
        if self.column(expression, archetype, rows, &mut values) {
            let value_type = self.content.program(expression).gives;
            for (&row, &value) in rows.iter().zip(&values) {
                self.assign_own(target, value_type, value, archetype, row as usize);
            }
        }
    }

    /// Those that meet all the conditions, and the others.
    fn divide(&mut self, conditions: &[Condition], archetype: usize, rows: &[u32]) -> (Rows, Rows) {
        let (mut meeting, mut others) = (Rows::from_slice(rows), Rows::new());
        for condition in conditions {
            let (&Condition::Holds(expression), mut values) = (condition, [DVec2::ZERO; BATCH]) else {
                unreachable!("a self-contained rule has no other conditions")
            };
            if !meeting.is_empty() && !self.column(expression, archetype, &meeting, &mut values) {
                return Default::default();
            }
            for (row, value) in std::mem::take(&mut meeting).into_iter().zip(&values) {
                if value.x != 0.0 { &mut meeting } else { &mut others }.push(row);
            }
        }
        (meeting, others)
    }

    /// Says whether the budget has allowed it.
    fn column(&mut self, expression: Expression, archetype: usize, rows: &[u32], out: &mut Column) -> bool {
        let (query, mut tally) = self.query_and_tally();
        if query.compute_column(expression, &query.entities.archetypes[archetype], rows, &mut tally, out) {
            return self.spend(rows.len() * (self.content.program(expression).size / limits::ENTITIES_PER_STEP));
        }
        rows.iter().zip(out).all(|(&row, out)| {
            self.compute(expression, Context::of(self.member(archetype, row), None)).map(|value| *out = value).is_some()
        })
    }

    fn member(&self, archetype: usize, row: u32) -> EntityId {
        self.entities.archetypes[archetype].members[row as usize]
    }
}
