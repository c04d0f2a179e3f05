//! How far conditions are from holding, which gives a search its bearings.

use super::{Evaluation, Given, Query, Tally};
use crate::TICKS_PER_SECOND;
use crate::defs::{Argument, Condition};
use crate::expression::{Function, NO_ENTITY, Term};
use crate::sim::rules::SpawnerState;
use crate::sim::space::EntityId;
use crate::sim::state::Context;

/// A spawn that is still to come outweighs whatever it brings.
const SPAWN: f64 = 1000.0;

impl Query<'_> {
    /// 0 if it holds. Otherwise it is in the condition's own units, such as points, seconds or health, and 1 at least.
    pub fn shortfall(&self, condition: &Condition, tally: &mut Tally) -> f64 {
        if self.test(condition, &Given::default(), Context::WORLD, tally) {
            return 0.0;
        }
        let (word, given) = match condition {
            Condition::Computed(it) => (&it.word, self.given(&it.arguments, Context::WORLD, tally)),
            _ => (condition, Given::default()),
        };
        let gap = match *word {
            Condition::Holds(expression) => {
                let (mut evaluation, root) = Evaluation::new(self, expression, Context::WORLD, tally);
                evaluation.shortfall(root, true)
            }
            Condition::AtLeast(counter, amount) | Condition::AtMost(counter, amount) => {
                (self.counters.value(counter) - given.or(Argument::Second, amount).0).abs()
            }
            Condition::NoneLeft(tag) | Condition::Fewer(tag, _) => {
                self.bulk(self.entities.others_with(tag, EntityId::WORLD))
            }
            Condition::Elapsed(time) => self.seconds_until(given.or(Argument::First, time).ticks.into()),
            Condition::SpawnersDone => self.spawns_to_come(),
            // Not the least of them, since headway in any counts, and the nearest may never move.
            Condition::Any(ref conditions) => conditions.iter().map(|one| self.shortfall(one, tally)).sum(),
            _ => 1.0,
        };
        gap.max(1.0)
    }

    /// What it takes to be rid of some entities.
    fn bulk(&self, entities: impl Iterator<Item = EntityId>) -> f64 {
        let health = |id| self.entities.profile(id).stats.health - self.entities.record(id).damage_taken;
        entities.map(|id| f64::from(health(id).max(1.0))).sum()
    }

    fn spawns_to_come(&self) -> f64 {
        let each = self.scenario.level.spawners.iter().zip(self.spawners).map(|(spawner, state)| {
            let times = f64::from(spawner.times.map_or(1, |times| times.0));
            match *state {
                SpawnerState::Asleep => SPAWN * (times + 1.0),
                SpawnerState::Awake { next, spawns } => {
                    SPAWN * (times - f64::from(spawns)).max(1.0) + self.seconds_until(next)
                }
                SpawnerState::Done => 0.0,
            }
        });
        each.sum()
    }

    fn seconds_until(&self, tick: u64) -> f64 {
        tick.saturating_sub(self.tick) as f64 / f64::from(TICKS_PER_SECOND)
    }
}

impl Evaluation<'_, '_> {
    fn shortfall(&mut self, term: &Term, wanted: bool) -> f64 {
        use Function::{And, Any, AtLeast, AtMost, Equal, Less, More, Not, Or};
        if self.holds(term) == wanted {
            return 0.0;
        }
        let Term::Call(function, arguments) = term else { return 1.0 };
        let gap = match (function, &arguments[..]) {
            (Not, [inner]) => self.shortfall(inner, !wanted),
            (And | Or, [a, b]) => self.shortfall(a, wanted) + self.shortfall(b, wanted),
            (Any, [list]) => {
                let start = self.list(list);
                self.query.bulk(self.tally.lists.stack.drain(start..))
            }
            (Equal, [_, Term::Constant(value)]) if *value == NO_ENTITY => 1.0,
            (Less | AtMost | More | AtLeast | Equal, [a, b]) => (self.value(a) - self.value(b)).abs().max_element(),
            _ => 1.0,
        };
        gap.max(1.0)
    }
}
