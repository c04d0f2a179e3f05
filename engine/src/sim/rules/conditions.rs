//! Tests conditions.

use std::cell::Cell;

use glam::Vec2;

use super::{Query, Rules, select};
use crate::defs::{Condition, Side, Who};
use crate::limits;
use crate::sim::math::Dice;
use crate::sim::space::EntityId;
use crate::sim::state::{Context, MoveMode, Selection};

impl Rules<'_> {
    pub fn all_hold(&mut self, conditions: &[Condition], context: Context) -> bool {
        if conditions.is_empty() {
            return true;
        }
        let mut tally = Tally { dice: self.dice.clone(), looks: 0 };
        let hold = self.query().test_all(conditions, context, &mut tally);
        *self.dice = tally.dice;
        self.spend_on_search(tally.looks) && hold
    }
}

impl Query<'_> {
    /// Tests conditions for an onlooker, leaving the world's dice as they are.
    pub fn would_hold(&self, conditions: &[Condition], context: Context) -> bool {
        self.test_all(conditions, context, &mut Tally { dice: self.dice.clone(), looks: 0 })
    }

    /// The same on the world, for an effect. The entities that it looks at are added to `cost`.
    pub(super) fn would_hold_at(&self, cost: &Cell<usize>, conditions: &[Condition]) -> bool {
        let mut tally = Tally { dice: self.dice.clone(), looks: cost.get() };
        let hold = self.test_all(conditions, Context::WORLD, &mut tally);
        cost.set(tally.looks);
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
            Condition::Has(status) if self.content[status].personal => {
                entities.record(me).statuses.iter().any(|held| held.status == status && held.stacks > 0)
            }
            Condition::Has(status) => entities.profile(EntityId::WORLD).shared.holds(status),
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
            Condition::Check(who, ref conditions) => self.any_meets(who, conditions, context, tally),
            Condition::Any(ref conditions) => conditions.iter().any(|one| self.test(one, context, tally)),
            Condition::Not(ref condition) => !self.test(condition, context, tally),
        }
    }

    /// It stops at the first that does.
    fn any_meets(&self, who: Who, conditions: &[Condition], context: Context, tally: &mut Tally) -> bool {
        let (entities, me) = (self.entities, context.me);
        let meets = |id, tally: &mut Tally| {
            tally.looks += 1;
            // Once the budget is spent, any answer will do.
            tally.looks / limits::ENTITIES_PER_STEP > self.budget.steps()
                || self.test_all(conditions, context.seen_by(id), tally)
        };
        match who {
            Who::All(tag) => entities.others_with(tag, me).any(|id| meets(id, tally)),
            Who::Near(tag, distance) if conditions.iter().all(is_plain) => {
                let before = tally.looks;
                let is_met =
                    entities.any_near(entities.vicinity_of(me, distance.0), &[tag], |id| id != me && meets(id, tally));
                // How soon a match is found depends on the search, which must not show in the budget.
                tally.looks = if is_met && tally.looks / limits::ENTITIES_PER_STEP <= self.budget.steps() {
                    before + 1
                } else {
                    tally.looks
                };
                is_met
            }
            _ => {
                let mut found = Selection::new();
                tally.looks += select(entities, who, context, &mut tally.dice, &mut found);
                found.iter().any(|&id| meets(id, tally))
            }
        }
    }
}

/// Whether it draws no dice and makes no search, so that the order in which entities are tested cannot matter.
fn is_plain(condition: &Condition) -> bool {
    match condition {
        Condition::Chance(_) | Condition::Check(..) => false,
        Condition::Any(conditions) => conditions.iter().all(is_plain),
        Condition::Not(condition) => is_plain(condition),
        _ => true,
    }
}

/// What testing conditions uses up.
struct Tally {
    dice: Dice,
    /// How many entities have been looked at.
    looks: usize,
}
