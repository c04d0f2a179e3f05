//! Reads ahead what a crowd is about to need. A short loop has many waits for memory overlap; the real work would not.

use std::hint::black_box;

use super::{Annex, Entities, EntityId, Slot, Squad, State};
use crate::sim::BATCH;

impl Entities {
    /// Where these are kept.
    pub fn fetch_slots(&self, ids: impl Iterator<Item = EntityId>) {
        black_box(ids.fold(0, |all, id| all ^ self.slot(id).generation));
    }

    /// All that removing these will read.
    pub fn fetch_whole(&self, ids: impl Iterator<Item = EntityId> + Clone) {
        self.fetch_slots(ids.clone());
        ids.clone().for_each(|id| self.annexes[id.slot as usize].fetch());
        for id in ids {
            if let Slot { state: State::Alive { row }, squad, .. } = *self.slot(id) {
                let Squad { bodies, members, .. } = &self.squads[squad as usize];
                black_box((bodies[row as usize], members[row as usize]));
            }
        }
    }

    /// The slots that are reused next, once for each batch of them.
    pub(super) fn fetch_free(&self) {
        if self.free.len().is_multiple_of(BATCH) {
            self.free.iter().rev().take(BATCH).for_each(|&slot| self.annexes[slot as usize].fetch());
        }
    }
}

impl Annex {
    /// A field in each of its cache lines.
    fn fetch(&self) {
        let Self { holds, record, .. } = self;
        black_box((record.statuses.capacity(), record.born, record.clocks.spilled(), *holds));
    }
}
