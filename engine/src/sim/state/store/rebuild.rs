//! Takes the store apart and puts it together again, with every id and every turn as it was.

use std::fmt;

use glam::Vec2;

use super::{Body, ColdData, Entities, Record, Slot, State};
use crate::sim::space::EntityId;
use crate::sim::state::{Correction, Simulation};

impl Entities {
    /// Those whose remains are kept.
    pub fn gone(&self) -> impl Iterator<Item = EntityId> {
        self.gone.iter().map(|&slot| self.id_in(slot))
    }

    /// The ids that are to be given out again, the last one first.
    pub fn free_ids(&self) -> impl Iterator<Item = EntityId> {
        self.free.iter().map(|&slot| self.id_in(slot))
    }

    pub fn restore(&mut self, id: EntityId, archetype: usize, body: Body, record: Record) {
        self.claim(id, archetype, body, record);
        self.add_row(id, archetype, body);
    }

    pub fn restore_gone(&mut self, id: EntityId, archetype: usize, body: Body, record: Record) {
        self.claim(id, archetype, body, record);
        self.gone.push(id.slot);
    }

    pub fn restore_free(&mut self, id: EntityId) {
        self.claim(id, 0, Body::default(), Record::default());
        self.free.push(id.slot);
    }

    /// Drops the archetypes that nothing belongs to, once they are many. Stacked statuses can make no end of them.
    pub fn drop_idle_archetypes(&mut self, field: Vec2, simulation: Simulation) {
        const MANY: usize = 1024;
        if self.archetypes.len() < MANY {
            return;
        }
        let goes_by_history = !simulation.has(Correction::HistoryLeavesNoTrace);
        let needed = if goes_by_history { self.archetypes_kept } else { self.occupied().count() + self.gone.len() };
        if self.archetypes.len() < MANY + 2 * needed {
            return;
        }
        let mut in_use: Vec<_> = self.archetypes.iter().map(|archetype| !archetype.members.is_empty()).collect();
        self.gone().for_each(|id| in_use[self.archetype_of(id)] = true);
        let mut kept = Self { revision: self.revision + 1, ..Self::new(field, self.tag_counts.len()) };
        let mut keep = |at: usize| kept.add_archetype(self.traits[at].clone(), self.archetypes[at].profile.clone());
        let places: Vec<_> = (0..self.archetypes.len()).map(|at| if in_use[at] { keep(at) } else { 0 }).collect();
        (kept.slots, kept.cold) = (std::mem::take(&mut self.slots), std::mem::take(&mut self.cold));
        (kept.free, kept.gone) = (std::mem::take(&mut self.free), std::mem::take(&mut self.gone));
        (kept.variables, kept.stances) = (std::mem::take(&mut self.variables), std::mem::take(&mut self.stances));
        kept.slots.iter_mut().for_each(|slot| slot.archetype = places[slot.archetype as usize] as u32);
        for (archetype, &place) in self.archetypes.iter().zip(&places) {
            archetype.members.iter().zip(&archetype.bodies).for_each(|(&id, &body)| kept.add_row(id, place, body));
        }
        *self = Self { archetypes_kept: kept.archetypes.len(), ..kept };
    }

    fn id_in(&self, slot: u32) -> EntityId {
        EntityId { slot, generation: self.slots[slot as usize].generation }
    }

    fn claim(&mut self, EntityId { slot, generation }: EntityId, archetype: usize, remains: Body, record: Record) {
        let (place, slot) = (slot as usize, Slot { generation, archetype: archetype as u32, state: State::Gone });
        if self.slots.len() <= place {
            self.slots.resize(place + 1, slot);
            self.cold.resize_with(place + 1, ColdData::default);
        }
        (self.slots[place], self.cold[place]) = (slot, ColdData { holds: 0, remains, record });
    }
}

/// Without what only makes it quick.
impl fmt::Debug for Entities {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Self {
            traits,
            archetypes,
            cold,
            tag_counts,
            alive,
            disturbed,
            slots: _,
            variables: _,
            stances: _,
            free: _,
            gone: _,
            archetypes_kept: _,
            statics: _,
            revision: _,
        } = self;
        let whole = |id: EntityId| {
            let ColdData { holds, record, remains: _ } = &cold[id.slot as usize];
            (id, self.archetype_of(id), self.body(id), record, self.variables(id), self.stance(id), holds)
        };
        let living = archetypes.iter().flat_map(|archetype| &archetype.members).copied();
        f.debug_struct("Entities")
            .field("archetypes", traits)
            .field("living", &Vec::from_iter(living.map(whole)))
            .field("gone", &Vec::from_iter(self.gone().map(whole)))
            .field("free_ids", &Vec::from_iter(self.free_ids()))
            .field("counts", &(alive, tag_counts))
            .field("disturbed", disturbed)
            .finish()
    }
}
