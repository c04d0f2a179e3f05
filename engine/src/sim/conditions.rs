//! Tests conditions.

use std::cell::Cell;

use glam::Vec2;

use super::{Dice, World, profile::Gait, rules::Context, select::Selection};
use crate::{
    Content,
    defs::{Condition, Side, Who},
};

impl World {
    pub(super) fn all_hold(&mut self, content: &Content, conditions: &[Condition], context: Context) -> bool {
        if conditions.is_empty() {
            return true;
        }
        let mut trial = Trial { dice: self.dice.clone(), steps: 0 };
        let hold = self.test_all(content, conditions, context, &mut trial);
        self.dice = trial.dice;
        (trial.steps == 0 || self.spend(content, trial.steps)) && hold
    }

    /// Tests conditions for an onlooker, leaving the world's dice as they are.
    pub(super) fn would_hold(&self, conditions: &[Condition], context: Context) -> bool {
        self.test_all(&self.content, conditions, context, &mut Trial { dice: self.dice.clone(), steps: 0 })
    }

    /// The same on the world, for an effect. It owes the steps, which are added to `cost`.
    pub(super) fn would_hold_at(&self, cost: &Cell<usize>, conditions: &[Condition]) -> bool {
        let mut trial = Trial { dice: self.dice.clone(), steps: cost.get() };
        let hold = self.test_all(&self.content, conditions, Context::WORLD, &mut trial);
        cost.set(trial.steps);
        hold
    }

    fn test_all(&self, content: &Content, conditions: &[Condition], context: Context, trial: &mut Trial) -> bool {
        conditions.iter().all(|condition| self.test(content, condition, context, trial))
    }

    fn test(&self, content: &Content, condition: &Condition, context: Context, trial: &mut Trial) -> bool {
        let (entities, me) = (&self.entities, context.me);
        match *condition {
            Condition::Chance(share) => trial.dice.unit() < share.0,
            Condition::AtLeast(counter, amount) => self.counter(counter) >= amount.0,
            Condition::AtMost(counter, amount) => self.counter(counter) <= amount.0,
            Condition::NoneLeft(tag) => entities.count(tag) == 0,
            Condition::AnyLeft(tag) => entities.count(tag) > 0,
            Condition::Fewer(tag, count) => entities.count(tag) < count.0 as usize,
            Condition::SpawnersDone => self.spawners.iter().all(|spawner| spawner.is_done()),
            Condition::Elapsed(time) => self.tick >= time.ticks.into(),
            Condition::Held(action) => self.action(action).is_some_and(|slot| self.input.holds(slot)),
            Condition::Has(status) => self.stacks(content, status, me) > 0,
            Condition::Tagged(tag) => entities.profile(me).tags.has(tag),
            Condition::Attached => entities.traits(me).gait == Gait::Attached,
            Condition::Moving => entities.body(me).position.distance_squared(entities.body(me).previous) > 1e-4,
            Condition::Inside => {
                let position = entities.body(me).position;
                position.cmpge(Vec2::ZERO).all() && position.cmple(self.field).all()
            }
            Condition::HasDrop => entities.record(me).drop.is_some(),
            Condition::From(side) => self.normal(context).is_some_and(|normal| Side::facing(-normal) == side),
            Condition::Offering => self.shop.offer.is_some(),
            Condition::Affordable => self.shop.offer.is_some_and(|offer| self.lack(content, offer).is_none()),
            Condition::Check(who, ref conditions) => {
                let mut found = Selection::new();
                // However many they are, all with a tag need no list.
                let all = if let Who::All(tag) = who { Some(tag) } else { None };
                if all.is_none() {
                    self.select(who, context, &mut trial.dice, &mut found);
                }
                trial.steps += all.map_or(found.len(), |tag| entities.count(tag))
                    + self.breadth(who, entities.profile(me).outline) / crate::limits::ENTITIES_PER_STEP;
                let mut ids = found.iter().copied().chain(all.into_iter().flat_map(|tag| self.others_with(tag, me)));
                trial.steps <= self.budget.steps()
                    && ids.any(|id| self.test_all(content, conditions, context.seen_by(id), trial))
            }
            Condition::Any(ref conditions) => conditions.iter().any(|one| self.test(content, one, context, trial)),
            Condition::Not(ref condition) => !self.test(content, condition, context, trial),
        }
    }

    /// The direction out of the other entity, at the contact or else towards this one.
    pub(super) fn normal(&self, context: Context) -> Option<Vec2> {
        context.normal.or_else(|| {
            let other = context.other?;
            let offset = self.entities.body(context.me).position - self.entities.body(other).position;
            Some(self.entities.profile(other).outline.normal(offset))
        })
    }
}

/// What testing conditions uses up.
struct Trial {
    dice: Dice,
    steps: usize,
}
