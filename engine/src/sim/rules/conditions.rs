//! Tests conditions.

use std::cell::Cell;

use glam::Vec2;

use super::{Query, Rules, select};
use crate::defs::{Condition, Side, Who};
use crate::limits;
use crate::sim::math::Dice;
use crate::sim::state::{Context, MoveMode, Selection};

impl Rules<'_> {
    pub fn all_hold(&mut self, conditions: &[Condition], context: Context) -> bool {
        if conditions.is_empty() {
            return true;
        }
        let mut tally = Tally { dice: self.dice.clone(), steps: 0 };
        let hold = self.query().test_all(conditions, context, &mut tally);
        *self.dice = tally.dice;
        (tally.steps == 0 || self.spend(tally.steps)) && hold
    }
}

impl Query<'_> {
    /// Tests conditions for an onlooker, leaving the world's dice as they are.
    pub fn would_hold(&self, conditions: &[Condition], context: Context) -> bool {
        self.test_all(conditions, context, &mut Tally { dice: self.dice.clone(), steps: 0 })
    }

    /// The same on the world, for an effect. It owes the steps, which are added to `cost`.
    pub(super) fn would_hold_at(&self, cost: &Cell<usize>, conditions: &[Condition]) -> bool {
        let mut tally = Tally { dice: self.dice.clone(), steps: cost.get() };
        let hold = self.test_all(conditions, Context::WORLD, &mut tally);
        cost.set(tally.steps);
        hold
    }

    fn test_all(&self, conditions: &[Condition], context: Context, tally: &mut Tally) -> bool {
        conditions.iter().all(|condition| self.test(condition, context, tally))
    }

    fn test(&self, condition: &Condition, context: Context, tally: &mut Tally) -> bool {
        let (entities, me) = (self.entities, context.me);
        match *condition {
            Condition::Chance(share) => tally.dice.unit() < share.0,
            Condition::AtLeast(counter, amount) => self.counters.value(counter) >= amount.0,
            Condition::AtMost(counter, amount) => self.counters.value(counter) <= amount.0,
            Condition::NoneLeft(tag) => entities.count(tag) == 0,
            Condition::AnyLeft(tag) => entities.count(tag) > 0,
            Condition::Fewer(tag, count) => entities.count(tag) < count.0 as usize,
            Condition::SpawnersDone => self.spawners.iter().all(|spawner| spawner.is_done()),
            Condition::Elapsed(time) => self.tick >= time.ticks.into(),
            Condition::Held(action) => {
                self.scenario.mode.actions.position(action).is_some_and(|slot| self.input.holds(slot))
            }
            Condition::Has(status) => {
                let held = if self.content[status].personal { &entities.record(me).statuses } else { self.statuses };
                held.iter().any(|held| held.status == status && held.stacks > 0)
            }
            Condition::Tagged(tag) => entities.profile(me).tags.has(tag),
            Condition::Attached => entities.traits(me).move_mode == MoveMode::Attached,
            Condition::Moving => entities.body(me).position.distance_squared(entities.body(me).previous) > 1e-4,
            Condition::Inside => {
                let position = entities.body(me).position;
                position.cmpge(Vec2::ZERO).all() && position.cmple(self.scenario.mode.field.0).all()
            }
            Condition::HasDrop => entities.record(me).drop.is_some(),
            Condition::From(side) => entities.normal(context).is_some_and(|normal| Side::facing(-normal) == side),
            Condition::Offering => self.economy.offer().is_some(),
            Condition::Affordable => self.can_afford_offer(),
            Condition::Check(who, ref conditions) => {
                let mut found = Selection::new();
                // However many they are, all with a tag need no list.
                let all = if let Who::All(tag) = who { Some(tag) } else { None };
                if all.is_none() {
                    select(entities, who, context, &mut tally.dice, &mut found);
                }
                tally.steps += all.map_or(found.len(), |tag| entities.count(tag))
                    + entities.breadth(who, entities.profile(me).outline) / limits::ENTITIES_PER_STEP;
                let mut ids =
                    found.iter().copied().chain(all.into_iter().flat_map(|tag| entities.others_with(tag, me)));
                tally.steps <= self.budget.steps()
                    && ids.any(|id| self.test_all(conditions, context.seen_by(id), tally))
            }
            Condition::Any(ref conditions) => conditions.iter().any(|one| self.test(one, context, tally)),
            Condition::Not(ref condition) => !self.test(condition, context, tally),
        }
    }
}

/// What testing conditions uses up.
struct Tally {
    dice: Dice,
    steps: usize,
}
