//! Has what a crowd is about to need brought into the cache, while other work goes on.

use std::slice;

use prefetch_index::prefetch_index;

use super::{Archetype, ColdData, Entities, Slot, State};
use crate::sim::space::{EntityId, LEAD};

impl Entities {
    /// Where it is kept.
    #[inline]
    pub fn fetch_slot(&self, id: EntityId) {
        prefetch_index(&self.slots, id.slot as usize);
    }

    /// All that removing it will read. That is found through its slot, so fetch the slot earlier.
    #[inline]
    pub fn fetch_whole(&self, id: EntityId) {
        self.cold[id.slot as usize].fetch();
        if let Slot { state: State::Alive { row }, archetype, .. } = *self.slot(id) {
            self.archetypes[archetype as usize].fetch(row as usize);
        }
    }

    /// A slot that is soon to be reused.
    #[inline]
    pub(super) fn fetch_free(&self) {
        if let Some(&slot) = self.free.iter().nth_back(LEAD) {
            self.cold[slot as usize].fetch();
        }
    }
}

impl Archetype {
    #[inline]
    pub fn fetch(&self, row: usize) {
        prefetch_index(&self.bodies, row);
        prefetch_index(&self.members, row);
    }
}

impl ColdData {
    /// A field in each of its cache lines.
    #[inline]
    fn fetch(&self) {
        let Self { holds, record, .. } = self;
        prefetch_index(slice::from_ref(&record.statuses), 0);
        prefetch_index(slice::from_ref(&record.born), 0);
        prefetch_index(slice::from_ref(&record.clocks), 0);
        prefetch_index(slice::from_ref(holds), 0);
    }
}
