//! In a mode that takes turns: when a move may be made, and undoing one.

use glam::Vec2;

use super::{Earlier, Restored, Snapshot, World};
use crate::limits;
use crate::sim::space::EntityId;
use crate::sim::state::{Event, Inputs};

impl World {
    /// Whether the players might make a move with this input.
    pub(super) fn may_move(&self, inputs: &Inputs) -> bool {
        let is_asked = || {
            self.seats().any(|seat| inputs[seat].axes != [0; limits::AXES])
                || self.steppers().any(|id| self.entities.stance(id).stride.queued_direction != Vec2::ZERO)
        };
        self.mode().takes_turns && self.is_at_rest() && is_asked()
    }

    pub(crate) fn is_at_rest(&self) -> bool {
        self.entities.are_at_rest()
    }

    /// The same, but an undo is only reported, so that a search can leave that way.
    pub(crate) fn forgetful(self) -> Self {
        Self { remembers_moves: false, ..self }
    }

    pub(super) fn remember(&mut self, before: Snapshot) {
        self.history.push(Earlier::of(before));
        let most = limits::UNDO_MOVES.min(limits::UNDO_ENTITIES / self.entities.slot_count()).max(1);
        self.history.drain(..self.history.len().saturating_sub(most));
    }

    pub(super) fn undo(&mut self) {
        if !self.remembers_moves {
            return self.events.push(Event::Undone);
        }
        let earlier = self.history.pop().and_then(|earlier| earlier.restore(self.content(), self.simulation()));
        let Some(Restored { world, .. }) = earlier else { return };
        let Self { inputs, history, budget, events, reported, followed, ruleset, .. } = std::mem::replace(self, world);
        (self.inputs, self.history, self.budget, self.events) = (inputs, history, budget, events);
        (self.reported, self.followed, self.ruleset) = (reported, followed, ruleset);
        // A tap that was waiting for its turn would make the same move again.
        Vec::from_iter(self.steppers())
            .into_iter()
            .for_each(|id| self.entities.stance_mut(id).stride.queued_direction = Vec2::ZERO);
        self.events.push(Event::Undone);
    }

    fn steppers(&self) -> impl Iterator<Item = EntityId> {
        self.entities.occupied().filter(|it| it.profile.step.is_some()).flat_map(|it| &it.members).copied()
    }
}
