//! Which player a rule concerns, and what that one holds and has.

use super::{Query, Rules};
use crate::defs::{Action, Counter, Id, Seat, Status};
use crate::sim::state::{Context, HeldStatus, Input, Locals};

impl Query<'_> {
    /// The owner of the entity, or else the player that the effects run for, or else the owner of the other.
    #[inline]
    pub fn seat(&self, Context { me, other, .. }: Context) -> Option<Seat> {
        self.entities.profile(me).seat.or(self.locals.player).or_else(|| self.entities.profile(other?).seat)
    }

    #[inline]
    pub fn counter(&self, counter: Counter, context: Context) -> f64 {
        self.counters.value_for(counter, || self.seat(context))
    }

    /// Where no player is concerned, any will do.
    pub fn input<T>(&self, context: Context, read: impl Fn(&Input) -> Option<T>) -> Option<T> {
        self.inputs.find(self.seat(context), read)
    }

    pub fn is_held(&self, action: Action, context: Context) -> bool {
        let slot = self.scenario.mode.actions.position(action);
        slot.and_then(|slot| self.input(context, |input| input.holds(slot).then_some(()))).is_some()
    }

    /// One of the world's. Where no player is concerned, any will do.
    pub fn held_status(&self, status: Id<Status>, context: Context) -> Option<&HeldStatus> {
        let seat = self.seat(context);
        self.statuses.iter().find(|held| held.status == status && (seat.is_none() || held.concerns(seat)))
    }

    pub fn for_player<T>(&self, player: Option<Seat>, ask: impl FnOnce(&Query) -> T) -> T {
        ask(&Query { locals: &Locals { player, ..Locals::default() }, ..*self })
    }
}

impl Rules<'_> {
    pub(super) fn seat(&self, context: Context) -> Option<Seat> {
        self.query().seat(context)
    }

    pub(super) fn for_player<T>(&mut self, player: Option<Seat>, run: impl FnOnce(&mut Self) -> T) -> T {
        let outer = std::mem::replace(&mut self.agenda.locals.player, player);
        let result = run(self);
        self.agenda.locals.player = outer;
        result
    }
}
