//! The rules that are due to run, and the effects that wait.

use std::{
    cmp::{Ordering, Reverse},
    collections::{BinaryHeap, VecDeque},
};

use glam::Vec2;
use smallvec::SmallVec;

use super::RuleKey;
use crate::sim::space::EntityId;

#[derive(Clone, Debug, Default)]
pub struct Agenda {
    pub due: VecDeque<Firing>,
    pub waiting: BinaryHeap<Waiting>,
    pub waits_made: u64,
    /// Whether the level is to be laid out afresh at the end of this tick.
    pub restarting: bool,
    /// Empty ones that have room, so that selecting a crowd in every tick allocates only once.
    pub spare_selections: Vec<Selection>,
}

pub type Selection = SmallVec<[EntityId; 32]>;

/// A rule that is due to run.
#[derive(Clone, Copy, Debug)]
pub struct Firing {
    pub rule: RuleKey,
    pub context: Context,
}

/// Who a rule runs on.
#[derive(Clone, Copy, Debug)]
pub struct Context {
    pub me: EntityId,
    pub other: Option<EntityId>,
    /// At a contact, the direction out of the other's surface.
    pub normal: Option<Vec2>,
}

impl Context {
    pub const WORLD: Self = Self::of(EntityId::WORLD, None);

    pub const fn of(me: EntityId, other: Option<EntityId>) -> Self {
        Self { me, other, normal: None }
    }

    /// The same moment as another entity sees it.
    pub fn seen_by(self, entity: EntityId) -> Self {
        let normal = self.normal.filter(|_| self.other == Some(entity)).map(|normal| -normal);
        Self { me: entity, other: Some(self.me), normal }
    }
}

/// A place among a rule's effects, from which they can be taken up again after a wait.
#[derive(Clone, Debug)]
pub struct Cursor {
    pub rule: RuleKey,
    /// For each list that has been entered: the effect that holds it, and which of that effect's lists it is.
    pub lists: SmallVec<[(u32, u32); 3]>,
    /// The first effect of the innermost list that is still to run.
    pub next: u32,
}

impl Cursor {
    pub fn start(rule: RuleKey) -> Self {
        Self { rule, lists: SmallVec::new(), next: 0 }
    }
}

/// The rest of a list of effects, put off until a later tick.
#[derive(Clone, Debug)]
pub struct Waiting {
    pub due: u64,
    /// Keeps waits for the same tick in the order in which they were made.
    pub serial: u64,
    pub cursor: Cursor,
    pub context: Context,
    pub was_alive: bool,
}

impl Ord for Waiting {
    fn cmp(&self, other: &Self) -> Ordering {
        Reverse((self.due, self.serial)).cmp(&Reverse((other.due, other.serial)))
    }
}

impl PartialOrd for Waiting {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Waiting {
    fn eq(&self, other: &Self) -> bool {
        self.serial == other.serial
    }
}

impl Eq for Waiting {}
