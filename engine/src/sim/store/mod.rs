//! Stores entities. Those with the same traits form a squad, whose bodies lie side by side for the hot loops.

mod fetch;

use std::sync::Arc;

use fnv::FnvBuildHasher;
use glam::Vec2;
use indexmap::IndexSet;
use smallvec::SmallVec;

use super::{
    geometry::Bounds,
    grid::{Grid, Occupant},
    profile::{Profile, Traits},
    statuses::HeldStatus,
};
use crate::defs::{Id, Kind, PathName, Tag, Word};

/// Names one entity for as long as it lives, and never another after that.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct EntityId {
    pub(super) slot: u32,
    pub(super) generation: u32,
}

impl EntityId {
    /// The world itself, which holds the rules of the mode, the level and the shared statuses.
    pub(super) const WORLD: Self = Self { slot: 0, generation: 0 };
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Body {
    pub position: Vec2,
    /// Where it was before this tick's move.
    pub previous: Vec2,
    pub velocity: Vec2,
}

impl Body {
    /// Around a box of this half size as it flies on for a time.
    #[inline]
    pub fn way(&self, time: f32, half: Vec2) -> Bounds {
        Bounds::swept(self.position, self.position + self.velocity * time, half)
    }
}

/// What only rules and the rarer motions need to know about an entity.
#[derive(Clone, Debug, Default)]
pub(super) struct Record {
    /// Its heading while it has no velocity of its own, and a pilot's always.
    pub facing: Vec2,
    /// Where it appeared.
    pub origin: Vec2,
    /// From its parent, or from its path.
    pub offset: Vec2,
    pub parent: Option<EntityId>,
    pub has_parts: bool,
    pub path: Option<PathName>,
    pub travelled: f32,
    /// How far its swaying has taken it, and for how long it has swayed.
    pub sway: Vec2,
    pub swayed: f32,
    /// Health is kept as damage taken, so that a change of full health can come and go without a trace.
    pub wounds: f32,
    pub born: u64,
    pub drop: Option<Id<Kind>>,
    /// One for each timer of its profile.
    pub clocks: SmallVec<[u32; 4]>,
    pub statuses: Vec<HeldStatus>,
}

/// Small, since every contact looks up two of these.
#[derive(Clone, Copy, Debug)]
struct Slot {
    generation: u32,
    squad: u32,
    state: State,
}

#[derive(Clone, Copy, Debug)]
enum State {
    Alive {
        row: u32,
    },
    /// Kept until its last rules have run.
    Gone,
}

/// The rest of what is kept under an id.
#[derive(Clone, Debug)]
struct Annex {
    /// How many waiting effects need it, dead or alive.
    holds: u32,
    /// Its body, once it is gone.
    remains: Body,
    record: Record,
}

#[derive(Clone, Debug)]
pub(super) struct Squad {
    pub profile: Arc<Profile>,
    pub bodies: Vec<Body>,
    pub members: Vec<EntityId>,
    /// Whether it has coasted in this tick and, if so, the rows that passed through the watched part of the field.
    pub has_coasted: bool,
    pub passers: Vec<u32>,
}

#[derive(Clone, Debug)]
pub(super) struct Entities {
    slots: Vec<Slot>,
    /// In step with `slots`.
    annexes: Vec<Annex>,
    free: Vec<u32>,
    gone: Vec<u32>,
    /// In step with `squads`.
    traits: IndexSet<Traits, FnvBuildHasher>,
    pub squads: Vec<Squad>,
    /// How many were left when idle ones were last dropped.
    squads_kept: usize,
    /// Everything that does not move.
    pub fixtures: Grid,
    tag_counts: Vec<u32>,
    alive: usize,
    /// Goes up whenever a squad fills, empties or changes its profile.
    pub revision: u64,
    /// Set whenever something may have come to lie inside something else without moving there.
    pub disturbed: bool,
}

impl Entities {
    pub fn new(field: Vec2, tags: usize) -> Self {
        Self {
            slots: Vec::new(),
            annexes: Vec::new(),
            free: Vec::new(),
            gone: Vec::new(),
            traits: IndexSet::default(),
            squads: Vec::new(),
            squads_kept: 0,
            fixtures: Grid::new(field),
            tag_counts: vec![0; tags],
            alive: 0,
            revision: 0,
            disturbed: false,
        }
    }

    /// How many are alive, the world aside.
    pub fn population(&self) -> usize {
        self.alive - 1
    }

    pub fn bytes(&self) -> usize {
        let slots = self.slots.len() * size_of::<(Slot, Annex, Body, EntityId)>();
        let squads = self.squads.len() * (size_of::<Squad>() + 2 * size_of::<Traits>());
        slots + squads + size_of_val(&self.tag_counts[..]) + self.fixtures.bytes()
    }

    pub fn count(&self, tag: Tag) -> usize {
        self.tag_counts.get(tag.index()).map_or(0, |&count| count as usize)
    }

    /// Whether it is alive or its remains are still kept. Everything below may be asked of such an entity.
    pub fn is_known(&self, id: EntityId) -> bool {
        self.slots.get(id.slot as usize).is_some_and(|slot| slot.generation == id.generation)
    }

    pub fn is_alive(&self, id: EntityId) -> bool {
        self.is_known(id) && matches!(self.slot(id).state, State::Alive { .. })
    }

    pub fn body(&self, id: EntityId) -> Body {
        match *self.slot(id) {
            Slot { state: State::Alive { row }, squad, .. } => self.squads[squad as usize].bodies[row as usize],
            Slot { state: State::Gone, .. } => self.annexes[id.slot as usize].remains,
        }
    }

    pub fn record(&self, id: EntityId) -> &Record {
        &self.annexes[id.slot as usize].record
    }

    pub fn record_mut(&mut self, id: EntityId) -> &mut Record {
        &mut self.annexes[id.slot as usize].record
    }

    pub fn profile(&self, id: EntityId) -> &Arc<Profile> {
        &self.squads[self.slot(id).squad as usize].profile
    }

    pub fn traits(&self, id: EntityId) -> &Traits {
        self.squad_traits(self.slot(id).squad as usize)
    }

    pub fn squad_traits(&self, squad: usize) -> &Traits {
        &self.traits[squad]
    }

    pub fn find_squad(&self, traits: &Traits) -> Option<usize> {
        self.traits.get_index_of(traits)
    }

    pub fn add_squad(&mut self, traits: Traits, profile: impl Into<Arc<Profile>>) -> usize {
        self.traits.insert(traits);
        self.squads.push(Squad {
            profile: profile.into(),
            bodies: Vec::new(),
            members: Vec::new(),
            has_coasted: false,
            passers: Vec::new(),
        });
        self.squads.len() - 1
    }

    pub fn with_tag(&self, tag: Tag) -> impl Iterator<Item = &Squad> + Clone {
        self.squads.iter().filter(move |squad| squad.profile.tags.has(tag))
    }

    pub fn add(&mut self, squad: usize, body: Body, record: Record) -> EntityId {
        let annex = Annex { holds: 0, remains: body, record };
        self.fetch_free();
        let slot = match self.free.pop() {
            Some(slot) => {
                self.annexes[slot as usize] = annex;
                slot
            }
            None => {
                self.slots.push(Slot { generation: 0, squad: 0, state: State::Gone });
                self.annexes.push(annex);
                self.slots.len() as u32 - 1
            }
        };
        let id = EntityId { slot, generation: self.slots[slot as usize].generation };
        self.enlist(id, squad, body);
        id
    }

    /// Takes a living entity out of the world, keeping its remains until they are [released](Self::release).
    pub fn remove(&mut self, id: EntityId) {
        self.discharge(id);
        self.gone.push(id.slot);
    }

    /// Gives a living entity another squad or another body.
    pub fn reassign(&mut self, id: EntityId, squad: usize, body: Body) {
        match *self.slot(id) {
            Slot { state: State::Alive { row }, squad: own, .. }
                if own as usize == squad && self.squads[squad].profile.moves =>
            {
                let own = &mut self.squads[squad].bodies[row as usize];
                self.disturbed |= own.position != body.position;
                *own = body;
            }
            _ => {
                self.discharge(id);
                self.enlist(id, squad, body);
            }
        }
    }

    /// Gives a squad a new profile, and returns the old one.
    pub fn reprofile(&mut self, squad: usize, profile: Profile) -> Arc<Profile> {
        let old = &self.squads[squad].profile;
        let same_filing = old.tags == profile.tags && old.outline == profile.outline && old.moves == profile.moves;
        let rows = if same_filing { 0 } else { self.squads[squad].members.len() };
        (0..rows).for_each(|row| self.unfile(squad, row));
        let old = std::mem::replace(&mut self.squads[squad].profile, Arc::new(profile));
        (0..rows).for_each(|row| self.file(squad, row));
        self.revision += 1;
        old
    }

    pub fn hold(&mut self, id: EntityId) {
        self.annexes[id.slot as usize].holds += 1;
    }

    pub fn let_go(&mut self, id: EntityId) {
        self.annexes[id.slot as usize].holds -= 1;
    }

    /// Frees the remains that nothing waits for.
    pub fn release(&mut self) {
        self.gone.retain(|&index| {
            let (slot, is_held) = (&mut self.slots[index as usize], self.annexes[index as usize].holds > 0);
            if !is_held {
                slot.generation = slot.generation.wrapping_add(1);
                self.free.push(index);
            }
            is_held
        });
    }

    /// Drops the squads that nothing belongs to, once they are many. Stacked statuses can make no end of them.
    pub fn drop_idle_squads(&mut self, field: Vec2) {
        const MANY: usize = 1024;
        if self.squads.len() < MANY + 2 * self.squads_kept {
            return;
        }
        let mut in_use: Vec<_> = self.squads.iter().map(|squad| !squad.members.is_empty()).collect();
        self.gone.iter().for_each(|&slot| in_use[self.slots[slot as usize].squad as usize] = true);
        let mut kept = Self { revision: self.revision + 1, ..Self::new(field, self.tag_counts.len()) };
        let mut keep = |index: usize| kept.add_squad(self.traits[index].clone(), self.squads[index].profile.clone());
        let places: Vec<_> = (0..self.squads.len()).map(|index| in_use[index].then(|| keep(index))).collect();
        kept.adopt(self, &places);
        *self = Self { squads_kept: kept.squads.len(), ..kept };
    }

    /// Takes over the entities of another store under the same ids. `squads` gives the new squad for each old
    /// one; the members of a squad that has none are dropped.
    pub fn adopt(&mut self, old: &Self, squads: &[Option<usize>]) {
        (self.slots, self.free, self.gone) = (old.slots.clone(), old.free.clone(), old.gone.clone());
        self.annexes.clone_from(&old.annexes);
        for slot in &mut self.slots {
            slot.squad = squads[slot.squad as usize].unwrap_or(0) as u32;
        }
        for (squad, new) in old.squads.iter().zip(squads) {
            for (&id, &body) in squad.members.iter().zip(&squad.bodies) {
                match new {
                    Some(new) => self.enlist(id, *new, body),
                    None => {
                        self.lay_to_rest(id, body);
                        self.gone.push(id.slot);
                    }
                }
            }
        }
    }

    pub fn records_mut(&mut self) -> impl Iterator<Item = &mut Record> {
        self.annexes.iter_mut().map(|annex| &mut annex.record)
    }

    fn slot(&self, id: EntityId) -> &Slot {
        &self.slots[id.slot as usize]
    }

    fn enlist(&mut self, id: EntityId, squad: usize, body: Body) {
        let Squad { bodies, members, .. } = &mut self.squads[squad];
        let row = members.len();
        bodies.push(body);
        members.push(id);
        let slot = &mut self.slots[id.slot as usize];
        (slot.squad, slot.state) = (squad as u32, State::Alive { row: row as u32 });
        self.revision += u64::from(row == 0);
        self.file(squad, row);
    }

    fn discharge(&mut self, id: EntityId) {
        let Slot { squad, state: State::Alive { row }, .. } = *self.slot(id) else { return };
        self.unfile(squad as usize, row as usize);
        let Squad { bodies, members, .. } = &mut self.squads[squad as usize];
        let remains = bodies.swap_remove(row as usize);
        members.swap_remove(row as usize);
        if let Some(moved) = members.get(row as usize) {
            self.slots[moved.slot as usize].state = State::Alive { row };
        }
        self.revision += u64::from(members.is_empty());
        self.lay_to_rest(id, remains);
    }

    fn lay_to_rest(&mut self, id: EntityId, remains: Body) {
        (self.slots[id.slot as usize].state, self.annexes[id.slot as usize].remains) = (State::Gone, remains);
    }

    fn file(&mut self, squad: usize, row: usize) {
        self.squads[squad].profile.tags.iter().for_each(|tag| self.tag_counts[tag.index()] += 1);
        self.alive += 1;
        self.disturbed = true;
        if !self.squads[squad].profile.moves {
            let body = &mut self.squads[squad].bodies[row];
            (body.previous, body.velocity) = (body.position, Vec2::ZERO);
            self.fixtures.insert(self.occupant(squad, row));
        }
    }

    fn unfile(&mut self, squad: usize, row: usize) {
        self.squads[squad].profile.tags.iter().for_each(|tag| self.tag_counts[tag.index()] -= 1);
        self.alive -= 1;
        if !self.squads[squad].profile.moves {
            self.fixtures.remove(self.occupant(squad, row));
        }
    }

    pub fn occupant(&self, squad: usize, row: usize) -> Occupant {
        let Squad { profile, bodies, members, .. } = &self.squads[squad];
        Occupant { centre: bodies[row].position, half: profile.outline.half(), id: members[row], squad: squad as u32 }
    }
}
