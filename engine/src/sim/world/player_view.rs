//! The players of a world, and what it is like for each.

use super::{Entity, World};
use crate::content::AsWord;
use crate::defs::{Condition, Counter, Expression, Seat, Tag};
use crate::sim::state::{Context, HeldStatus};

/// A world as it is for one player, or for none in particular. Asking changes nothing.
#[derive(Clone, Copy)]
pub struct PlayerView<'w> {
    world: &'w World,
    seat: Option<Seat>,
}

impl World {
    /// Its players.
    pub fn seats(&self) -> impl Iterator<Item = Seat> + Clone + use<> {
        self.scenario().seats()
    }

    /// The player who has won, if it is over and there is one.
    pub fn winner(&self) -> Option<Seat> {
        let winner =
            self.scenario().level.script.winner.or(self.mode().script.winner).filter(|_| self.outcome.is_some())?;
        Seat::numbered(self.number(winner) as usize)
    }

    /// As it is for one player, or for none in particular.
    pub fn seen_by(&self, seat: Option<Seat>) -> PlayerView<'_> {
        PlayerView { world: self, seat }
    }

    /// The entities that one player steers. What nobody owns is player one's.
    pub fn controlled_by(&self, seat: Seat) -> impl Iterator<Item = Entity<'_>> {
        self.controlled_entities().filter(move |entity| entity.owner().unwrap_or(Seat::FIRST) == seat)
    }
}

impl<'w> PlayerView<'w> {
    /// As [`World::counter`].
    pub fn counter(self, counter: impl AsWord<Counter>) -> f64 {
        counter.find(self.world.content()).map_or(0.0, |counter| self.world.counters.value_for(counter, || self.seat))
    }

    /// As [`World::holds`].
    pub fn holds(self, conditions: &[Condition]) -> bool {
        self.world.query().for_player(self.seat, |query| {
            query.look(&self.world.dice, |query, tally| query.test_all(conditions, Context::WORLD, tally))
        })
    }

    /// As [`World::number`].
    pub fn number(self, expression: Expression) -> f64 {
        self.world.query().for_player(self.seat, |query| {
            query.look(&self.world.dice, |query, tally| query.compute(expression, Context::WORLD, tally).x)
        })
    }

    /// The statuses that the world holds for that player; for none, all of them.
    pub fn statuses(self) -> impl Iterator<Item = &'w HeldStatus> {
        self.world.statuses.iter().filter(move |held| self.seat.is_none() || held.player == self.seat)
    }

    /// The entities with a tag that the player owns; for none, all of them.
    pub fn tagged(self, tag: Tag) -> impl Iterator<Item = Entity<'w>> {
        self.world.tagged(tag).filter(move |entity| self.seat.is_none() || entity.owner() == self.seat)
    }
}
