//! The rules that are due to run, and the effects that wait.

use std::{
    cmp::{Ordering, Reverse},
    collections::{BinaryHeap, VecDeque},
    fmt,
};

use glam::Vec2;
use smallvec::SmallVec;

use super::{Locals, Reached, RuleKey, Scenario};
use crate::defs::{Effect, Seat};
use crate::sim::space::EntityId;

#[derive(Clone, Default)]
pub struct Agenda {
    pub due: VecDeque<Firing>,
    pub waiting: BinaryHeap<Waiting>,
    waits_made: u64,
    /// Whether the level is to be laid out afresh at the end of this tick.
    pub restarting: bool,
    /// Whether the last move is to be undone then.
    pub undoing: bool,
    /// Whether the level ends once the shops have closed.
    pub is_won: bool,
    /// Where a restart puts what the players control.
    pub checkpoint: Option<Vec2>,
    /// Empty ones that have room, so that selecting a crowd in every tick allocates only once.
    pub spare_selections: Vec<Selection>,
    /// The same for the lists within an expression.
    pub spare_lists: Lists,
    /// Of the effects that are running, and how many routines those are within.
    pub locals: Locals,
    pub routine_depth: usize,
}

impl Agenda {
    /// Gives a wait its serial, and its place among the others.
    pub fn put_off(&mut self, waiting: Waiting) {
        self.waits_made += 1;
        self.waiting.push(Waiting { serial: self.waits_made, ..waiting });
    }

    /// Without their serials, of which only the order matters.
    pub fn waits_in_order(&self) -> impl Iterator<Item = Waiting> {
        self.waiting.clone().into_sorted_vec().into_iter().rev().map(|waiting| Waiting { serial: 0, ..waiting })
    }
}

impl fmt::Debug for Agenda {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Self {
            due,
            restarting,
            undoing,
            is_won,
            checkpoint,
            waiting: _,
            waits_made: _,
            spare_selections: _,
            spare_lists: _,
            locals,
            routine_depth,
        } = self;
        (due, restarting, undoing, is_won, checkpoint, locals, routine_depth, Vec::from_iter(self.waits_in_order()))
            .fmt(f)
    }
}

pub type Selection = SmallVec<[EntityId; 32]>;

/// Room for expressions to work in.
#[derive(Clone, Debug, Default)]
pub struct Lists {
    /// One list after another, the innermost last.
    pub stack: Vec<EntityId>,
    /// By slot. All are false between searches.
    pub is_reached: Vec<bool>,
    pub cells: Reached,
}

/// A rule that is due to run.
#[derive(Clone, Copy, Debug)]
pub struct Firing {
    pub rule: RuleKey,
    pub context: Context,
    /// For a timed rule, the place that its timer had.
    pub timer: u32,
    /// The one that it runs for, where the entity has no owner.
    pub player: Option<Seat>,
}

impl Firing {
    pub fn new(rule: RuleKey, context: Context) -> Self {
        Self { rule, context, timer: 0, player: None }
    }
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

    /// Runs one of the lists of the effect at a place.
    #[inline]
    pub fn within(&mut self, at: u32, branch: u32, run: impl FnOnce(&mut Self)) {
        self.lists.push((at, branch));
        run(self);
        self.lists.pop();
    }

    /// The innermost list. It can be gone if the rule was edited during a wait.
    pub fn list_in<'c>(&self, scenario: Scenario<'c>) -> Option<&'c [Effect]> {
        let enter = |list: &'c [Effect], &(at, branch): &(u32, u32)| list.get(at as usize)?.branch(branch as usize);
        self.lists.iter().try_fold(scenario.effects_of(self.rule), enter)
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
    pub locals: Locals,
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
