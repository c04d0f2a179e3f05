//! Tests conditions.

use std::cell::Cell;

use glam::Vec2;

use super::{Given, Query, Rules, Tally};
use crate::defs::{
    Argument::{First, Second},
    Condition, Side, Who,
};
use crate::sim::math::Dice;
use crate::sim::space::EntityId;
use crate::sim::state::{Context, MoveMode, Selection};

impl Rules<'_> {
    #[inline]
    pub fn all_hold(&mut self, conditions: &[Condition], context: Context) -> bool {
        conditions.is_empty() || self.ask(|query, tally| query.test_all(conditions, context, tally)) == Some(true)
    }
}

impl Query<'_> {
    /// Tests conditions on the world and leaves its dice as they are. What it looks at is added to `cost`.
    pub(super) fn would_hold(&self, dice: &Dice, cost: &Cell<usize>, conditions: &[Condition]) -> bool {
        self.look(dice, |query, tally| {
            tally.looks = cost.get();
            let hold = query.test_all(conditions, Context::WORLD, tally);
            cost.set(tally.looks);
            hold
        })
    }

    pub fn test_all(&self, conditions: &[Condition], context: Context, tally: &mut Tally) -> bool {
        conditions.iter().all(|condition| self.test(condition, &Given::default(), context, tally))
    }

    pub(super) fn test(&self, condition: &Condition, given: &Given, context: Context, tally: &mut Tally) -> bool {
        let (entities, me) = (self.entities, context.me);
        match *condition {
            Condition::Holds(expression) => self.compute(expression, context, tally).x != 0.0,
            Condition::Computed(ref it) => {
                self.test(&it.word, &self.given(&it.arguments, context, tally), context, tally)
            }
            Condition::Chance(share) => tally.dice.unit() < given.or(First, share).0,
            Condition::AtLeast(counter, amount) => self.counter(counter, context) >= given.or(Second, amount).0,
            Condition::AtMost(counter, amount) => self.counter(counter, context) <= given.or(Second, amount).0,
            Condition::NoneLeft(tag) => entities.count(tag) == 0,
            Condition::AnyLeft(tag) => entities.count(tag) > 0,
            Condition::Fewer(tag, count) => entities.count(tag) < given.or(Second, count).0 as usize,
            Condition::SpawnersDone => self.spawners.iter().all(|spawner| spawner.is_done()),
            Condition::Elapsed(time) => self.tick >= given.or(First, time).ticks.into(),
            Condition::Held(action) => self.is_held(action, context),
            Condition::Has(status) if self.content[status].personal => {
                entities.record(me).statuses.iter().any(|held| held.status == status && held.stacks > 0)
            }
            Condition::Has(status) if self.content[status].per_player => self.held_status(status, context).is_some(),
            Condition::Has(status) => entities.profile(EntityId::WORLD).shared.holds(status),
            Condition::Tagged(tag) => entities.profile(me).tags.has(tag),
            Condition::Attached => entities.traits(me).move_mode == MoveMode::Attached,
            Condition::Moving => entities.body(me).position.distance_squared(entities.body(me).previous) > 1e-4,
            Condition::Inside => {
                let position = entities.body(me).position;
                position.cmpge(Vec2::ZERO).all() && position.cmple(self.scenario.field()).all()
            }
            Condition::HasDrop => entities.record(me).drop.is_some(),
            Condition::From(side) => entities.normal(context).is_some_and(|normal| Side::facing(-normal) == side),
            Condition::Offering => self.economy.offer().is_some(),
            Condition::Affordable => self.can_afford_offer(),
            Condition::Check(who, ref conditions) => self.any_meets(given.who(First, who), conditions, context, tally),
            Condition::Any(ref conditions) => {
                conditions.iter().any(|one| self.test(one, &Given::default(), context, tally))
            }
            Condition::Not(ref condition) => !self.test(condition, &Given::default(), context, tally),
        }
    }

    /// It stops at the first that does.
    fn any_meets(&self, who: Who, conditions: &[Condition], context: Context, tally: &mut Tally) -> bool {
        let (entities, me) = (self.entities, context.me);
        let meets = |id, tally: &mut Tally| {
            tally.looks += 1;
            self.is_spent(tally) || self.test_all(conditions, context.seen_by(id), tally)
        };
        match who {
            Who::All(tag) => entities.others_with(tag, me).any(|id| meets(id, tally)),
            Who::Near(tag, distance) if conditions.iter().all(|condition| self.is_plain(condition)) => {
                let before = tally.looks;
                let is_met =
                    entities.any_near(entities.vicinity_of(me, distance.0), &[tag], |id| id != me && meets(id, tally));
                // How soon a match is found depends on the search, which must not show in the budget.
                if is_met && !self.is_spent(tally) {
                    tally.looks = before + 1;
                }
                is_met
            }
            _ => {
                let mut found = Selection::new();
                self.select(who, context, tally, &mut found);
                found.iter().any(|&id| meets(id, tally))
            }
        }
    }

    /// Whether it draws no dice and makes no search, so that the order in which entities are tested cannot matter.
    fn is_plain(&self, condition: &Condition) -> bool {
        match condition {
            Condition::Chance(_) | Condition::Check(..) | Condition::Computed(_) => false,
            Condition::Holds(expression) => self.content.program(*expression).is_plain,
            Condition::Any(conditions) => conditions.iter().all(|condition| self.is_plain(condition)),
            Condition::Not(condition) => self.is_plain(condition),
            _ => true,
        }
    }
}
