//! What physics reports, for rules to hear of once all movement is done.

use glam::Vec2;

use crate::sim::space::EntityId;

#[derive(Clone, Copy, Debug)]
pub struct Contact {
    pub mover: EntityId,
    pub other: EntityId,
    /// Out of the other.
    pub normal: Vec2,
    /// How far into the mover's move it happened.
    pub time: f32,
    /// Whether the other hears of it from this contact too. One that moves finds its own overlaps.
    pub mutual: bool,
}

#[derive(Clone, Debug, Default)]
pub struct Contacts {
    pub fresh: Vec<Contact>,
    pub incidents: Vec<Incident>,
    /// The pairs that touched in the last tick, sorted, and those found so far in this one.
    pub before: Vec<(EntityId, EntityId)>,
    pub now: Vec<(EntityId, EntityId)>,
}

/// Something that happened to one entity as it moved, other than a contact.
#[derive(Clone, Copy, Debug)]
pub enum Incident {
    Rebounded {
        entity: EntityId,
        at: Vec2,
        normal: Vec2,
    },
    Leaving(EntityId),
    Squashed {
        entity: EntityId,
        by: Option<EntityId>,
    },
    Arrived(EntityId),
    /// A player has started a move.
    Turn(EntityId),
}

impl Contacts {
    /// Notes that two entities touch, and says whether they did not in the last tick.
    pub fn is_new(&mut self, mover: EntityId, other: EntityId) -> bool {
        let repeated = self.now.last() == Some(&(mover, other));
        self.now.push((mover, other));
        !repeated && self.before.binary_search(&(mover, other)).is_err()
    }

    /// Counts two entities as touching already.
    pub fn excuse(&mut self, a: EntityId, b: EntityId) {
        self.now.extend([(a, b), (b, a)]);
    }

    /// Has those that were excused before this tick's movement count as touching in it.
    pub fn honour_excuses(&mut self) {
        if !self.now.is_empty() {
            self.before.append(&mut self.now);
            self.before.sort_unstable();
        }
    }

    pub fn add_mutual(&mut self, mover: EntityId, other: EntityId, normal: Vec2) {
        self.fresh.push(Contact { mover, other, normal, time: 0.0, mutual: true });
    }

    pub fn end_tick(&mut self) {
        std::mem::swap(&mut self.before, &mut self.now);
        self.before.sort_unstable();
        self.now.clear();
    }
}
