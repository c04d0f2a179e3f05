//! Asking a world why it does what it does. None of this changes play.

use glam::DVec2;

use super::World;
use crate::TICKS_PER_SECOND;
use crate::content::Formula;
use crate::defs::{Condition, Counter, Variable, outcome::Outcome};
use crate::sim::space::EntityId;
use crate::sim::state::{ConditionReport, Context, Event, ExpressionValue, Tracing};
use crate::text::Node;

impl World {
    /// Has the steps from now on report the rules that run on an entity, as [`Event::RuleRan`].
    pub fn follow(&mut self, entity: Option<EntityId>) {
        self.followed = entity;
    }

    pub(crate) fn followed(&self) -> Option<EntityId> {
        self.followed
    }

    /// Has the steps from now on report the rules that are set off, whether they run or not.
    pub fn trace(&mut self, tracing: Option<Tracing>) {
        self.ruleset.tracing = tracing;
    }

    /// What it reports.
    pub fn tracing(&self) -> Option<&Tracing> {
        self.ruleset.tracing.as_ref()
    }

    /// The line of a trace for one of its last step's events, if that is worth one.
    #[doc(hidden)]
    pub fn trace_line(&self, event: &Event) -> Option<String> {
        let text = match event {
            Event::Traced(trace) => trace.to_string(),
            Event::Logged(note) => note.to_string(),
            Event::Fault(problem) | Event::Overrun(problem) => {
                format!("{}: warning: {}", problem.span, problem.message)
            }
            Event::Ended(_) => format!("{}: the level is {}", self.ending_conditions().first()?.span, self.verdict()?),
            _ => return None,
        };
        Some(format!("{:7.2} s  {text}", self.tick as f64 / f64::from(TICKS_PER_SECOND)))
    }

    /// The conditions that have ended it, if it is over.
    pub fn ending_conditions(&self) -> Vec<ConditionReport> {
        let conditions = self.outcome.into_iter().flat_map(|outcome| self.scenario().ending(outcome));
        conditions.map(|(condition, node)| self.condition_report(condition, node)).collect()
    }

    /// The same in words, such as ``lost, since `lives <= 0` (lives = 0)``.
    #[doc(hidden)]
    pub fn verdict(&self) -> Option<String> {
        let reasons: Vec<_> = self.ending_conditions().iter().map(ConditionReport::to_string).collect();
        Some(format!("{}, since {}", if self.outcome? == Outcome::Won { "won" } else { "lost" }, reasons.join(" and ")))
    }

    /// The conditions for winning that do not hold.
    pub fn unmet_win_conditions(&self) -> Vec<ConditionReport> {
        let unmet = self.scenario().ending(Outcome::Won).filter(|(it, _)| !self.holds(std::slice::from_ref(it)));
        unmet.map(|(condition, node)| self.condition_report(condition, node)).collect()
    }

    /// What an expression comes to on an entity or, without one, on the world. `None` if that entity has gone.
    #[doc(hidden)]
    pub fn evaluate(&self, formula: &Formula, on: Option<EntityId>) -> Option<ExpressionValue> {
        let me = on.map_or(Some(EntityId::WORLD), |id| Some(self.entity(id)?.id()))?;
        Some(self.query().expression_value(&formula.0, Context::of(me, None), &self.dice))
    }

    /// The rules that apply to an entity or, without one, to the world, as they are written.
    #[doc(hidden)]
    pub fn rules_on(&self, entity: Option<EntityId>) -> impl Iterator<Item = &Node> {
        let me = entity.map_or(Some(EntityId::WORLD), |id| Some(self.entity(id)?.id()));
        me.into_iter().flat_map(|me| &self.entities.profile(me).rules).map(|&(_, rule)| self.scenario().tree_of(rule))
    }

    /// The counters that have a value.
    pub fn counters(&self) -> impl Iterator<Item = (Counter, f64)> {
        self.counters.iter()
    }

    pub(crate) fn variables(&self) -> impl Iterator<Item = (Variable, DVec2)> {
        self.entities.variables(EntityId::WORLD).iter().map(|binding| (binding.name, binding.value))
    }

    pub(crate) fn condition_report(&self, condition: &Condition, node: &Node) -> ConditionReport {
        self.query().condition_report(condition, node, Context::WORLD, &self.dice)
    }

    /// How far it is from being won.
    pub(crate) fn shortfall(&self) -> f64 {
        let conditions = self.scenario().level.ending(self.mode(), Outcome::Won);
        self.query().look(&self.dice, |query, tally| conditions.iter().map(|it| query.shortfall(it, tally)).sum())
    }
}
