//! Stores entities. Those with the same traits form an archetype, whose bodies lie side by side for the hot loops.

mod fetch;
mod locator;
mod rebuild;

use std::{ops::Range, sync::Arc};

use fnv::FnvBuildHasher;
use glam::Vec2;
use indexmap::IndexSet;
use smallvec::SmallVec;

use self::locator::Locator;
use crate::defs::{Id, Kind, Path, PathName, Tag, Word};
use crate::sim::math::Bounds;
use crate::sim::space::{EntityId, Grid, Occupant};
use crate::sim::state::{Binding, HeldStatus, MoveMode, Profile, Stance, Traits};

#[derive(Clone, Copy, Debug, Default)]
pub struct Body {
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
pub struct Record {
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
    pub sway_seconds: f32,
    /// Health is kept as damage taken, so that a change of full health can come and go without a trace.
    pub damage_taken: f32,
    pub born: u64,
    pub drop: Option<Id<Kind>>,
    /// One for each timer of its profile.
    pub clocks: SmallVec<[u32; 4]>,
    pub statuses: Vec<HeldStatus>,
}

impl Record {
    pub fn place_on(&self, path: &Path, distance: f32) -> Vec2 {
        path.point_at(distance) + if path.relative { self.origin } else { self.offset }
    }
}

/// Small, since every contact looks up two of these.
#[derive(Clone, Copy, Debug)]
struct Slot {
    generation: u32,
    archetype: u32,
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
#[derive(Clone, Debug, Default)]
struct ColdData {
    /// How many waiting effects need it, dead or alive.
    holds: u32,
    /// Its body, once it is gone.
    remains: Body,
    record: Record,
}

#[derive(Clone, Debug, Default)]
pub struct Archetype {
    pub profile: Arc<Profile>,
    pub bodies: Vec<Body>,
    pub members: Vec<EntityId>,
    /// Whoever moves a body has to tell it.
    pub locator: Locator,
    /// Whether it has coasted in this tick and, if so, the rows that passed through the watched part of the field.
    pub has_coasted: bool,
    pub passers: Vec<u32>,
}

#[derive(Clone, Default)]
pub struct Entities {
    slots: Vec<Slot>,
    /// In step with `slots`.
    cold: Vec<ColdData>,
    /// By slot, but only as far as the last that has had any. Each keeps its room for the next entity there.
    variables: Vec<Vec<Binding>>,
    /// Likewise.
    stances: Vec<Stance>,
    free: Vec<u32>,
    gone: Vec<u32>,
    /// In step with `archetypes`.
    traits: IndexSet<Traits, FnvBuildHasher>,
    pub archetypes: Vec<Archetype>,
    /// How many were left when idle ones were last dropped, which only the first simulation goes by.
    archetypes_kept: usize,
    /// Everything that does not move.
    pub statics: Grid,
    tag_counts: Vec<u32>,
    alive: usize,
    /// Goes up whenever an archetype fills, empties or changes its profile.
    pub revision: u64,
    /// Set whenever something may have come to lie inside something else without moving there.
    pub disturbed: bool,
}

impl Entities {
    pub fn new(field: Vec2, tags: usize) -> Self {
        Self { statics: Grid::new(field), tag_counts: vec![0; tags], ..Self::default() }
    }

    /// How many are alive, the world aside.
    pub fn population(&self) -> usize {
        self.alive - 1
    }

    pub fn slot_count(&self) -> usize {
        self.slots.len()
    }

    pub fn bytes(&self) -> usize {
        let slots = self.slots.len() * size_of::<(Slot, ColdData, Body, EntityId)>();
        let archetypes = self.archetypes.len() * (size_of::<Archetype>() + 2 * size_of::<Traits>());
        let variables: usize = self.variables.iter().map(|own| size_of_val(own) + size_of_val(&own[..])).sum();
        slots
            + variables
            + size_of_val(&self.stances[..])
            + archetypes
            + size_of_val(&self.tag_counts[..])
            + self.statics.bytes()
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

    #[inline]
    pub fn body(&self, id: EntityId) -> Body {
        match *self.slot(id) {
            Slot { state: State::Alive { row }, archetype, .. } => {
                self.archetypes[archetype as usize].bodies[row as usize]
            }
            Slot { state: State::Gone, .. } => self.cold[id.slot as usize].remains,
        }
    }

    pub fn record(&self, id: EntityId) -> &Record {
        &self.cold[id.slot as usize].record
    }

    pub fn record_mut(&mut self, id: EntityId) -> &mut Record {
        &mut self.cold[id.slot as usize].record
    }

    #[inline]
    pub fn variables(&self, id: EntityId) -> &[Binding] {
        self.variables.get(id.slot as usize).map_or(&[], Vec::as_slice)
    }

    #[inline]
    pub fn variables_mut(&mut self, id: EntityId) -> &mut [Binding] {
        self.variables.get_mut(id.slot as usize).map_or(&mut [], Vec::as_mut_slice)
    }

    /// In the place of any that it has.
    pub fn give_variables(&mut self, id: EntityId, bindings: impl Iterator<Item = Binding>) {
        let (slot, mut bindings) = (id.slot as usize, bindings.peekable());
        if bindings.peek().is_some() && self.variables.len() <= slot {
            self.variables.resize_with(slot + 1, Vec::new);
        }
        if let Some(own) = self.variables.get_mut(slot) {
            own.clear();
            own.extend(bindings);
        }
    }

    pub fn stance(&self, id: EntityId) -> Stance {
        self.stances.get(id.slot as usize).copied().unwrap_or_default()
    }

    pub fn stance_mut(&mut self, id: EntityId) -> &mut Stance {
        self.stances.resize(self.stances.len().max(id.slot as usize + 1), Stance::default());
        &mut self.stances[id.slot as usize]
    }

    /// For one that is alive and moves, and so is filed nowhere by its velocity.
    #[inline]
    pub fn free_velocity_mut(&mut self, id: EntityId) -> Option<&mut Vec2> {
        let Slot { state: State::Alive { row }, archetype, .. } = *self.slot(id) else { return None };
        let Archetype { profile, bodies, .. } = &mut self.archetypes[archetype as usize];
        (profile.move_mode == MoveMode::Free).then(|| &mut bodies[row as usize].velocity)
    }

    #[inline]
    pub fn profile(&self, id: EntityId) -> &Arc<Profile> {
        &self.archetypes[self.slot(id).archetype as usize].profile
    }

    pub fn traits(&self, id: EntityId) -> &Traits {
        self.traits_of(self.archetype_of(id))
    }

    pub fn archetype_of(&self, id: EntityId) -> usize {
        self.slot(id).archetype as usize
    }

    pub fn traits_of(&self, archetype: usize) -> &Traits {
        &self.traits[archetype]
    }

    /// Its row, if it is a living member of this archetype.
    pub fn row_in(&self, archetype: usize, id: EntityId) -> Option<usize> {
        match *self.slots.get(id.slot as usize)? {
            Slot { generation, archetype: own, state: State::Alive { row } }
                if generation == id.generation && own as usize == archetype =>
            {
                Some(row as usize)
            }
            _ => None,
        }
    }

    #[inline]
    pub fn change_rows(
        &mut self,
        archetype: usize,
        rows: Range<usize>,
        mut change: impl FnMut(&mut Body, &mut Record),
    ) {
        let Archetype { bodies, members, .. } = &mut self.archetypes[archetype];
        for (body, id) in bodies[rows.clone()].iter_mut().zip(&members[rows]) {
            change(body, &mut self.cold[id.slot as usize].record);
        }
    }

    /// How many lie in a pile with one that stands still.
    pub fn pile_at(&self, id: EntityId) -> usize {
        let archetype = self.archetype_of(id);
        let row = self.row_in(archetype, id).filter(|_| !self.archetypes[archetype].profile.moves);
        row.map_or(0, |row| self.statics.pile_at(&self.occupant(archetype, row)))
    }

    pub fn find_archetype(&self, traits: &Traits) -> Option<usize> {
        self.traits.get_index_of(traits)
    }

    pub fn add_archetype(&mut self, traits: Traits, profile: impl Into<Arc<Profile>>) -> usize {
        self.traits.insert(traits);
        self.archetypes.push(Archetype { profile: profile.into(), ..Archetype::default() });
        self.archetypes.len() - 1
    }

    /// The archetypes that have members. The first is the world itself.
    pub fn occupied(&self) -> impl Iterator<Item = &Archetype> {
        self.archetypes.iter().filter(|archetype| !archetype.members.is_empty())
    }

    pub fn with_tag(&self, tag: Tag) -> impl Iterator<Item = &Archetype> + Clone {
        self.archetypes.iter().filter(move |archetype| archetype.profile.tags.has(tag))
    }

    pub fn add(&mut self, archetype: usize, body: Body, record: Record) -> EntityId {
        let cold = ColdData { holds: 0, remains: body, record };
        self.fetch_free();
        let slot = match self.free.pop() {
            Some(slot) => {
                self.cold[slot as usize] = cold;
                self.variables.get_mut(slot as usize).into_iter().for_each(Vec::clear);
                self.stances.get_mut(slot as usize).into_iter().for_each(|stance| *stance = Stance::default());
                slot
            }
            None => {
                self.slots.push(Slot { generation: 0, archetype: 0, state: State::Gone });
                self.cold.push(cold);
                self.slots.len() as u32 - 1
            }
        };
        let id = EntityId { slot, generation: self.slots[slot as usize].generation };
        self.add_row(id, archetype, body);
        id
    }

    /// Takes a living entity out of the world, keeping its remains until they are [released](Self::release).
    pub fn remove(&mut self, id: EntityId) {
        self.remove_row(id);
        self.gone.push(id.slot);
    }

    /// Gives a living entity another archetype or another body.
    pub fn reassign(&mut self, id: EntityId, archetype: usize, body: Body) {
        match *self.slot(id) {
            Slot { state: State::Alive { row }, archetype: own, .. }
                if own as usize == archetype && self.archetypes[archetype].profile.moves =>
            {
                let Archetype { bodies, locator, .. } = &mut self.archetypes[archetype];
                if std::mem::replace(&mut bodies[row as usize], body).position != body.position {
                    self.disturbed = true;
                    locator.row_changed(row as usize);
                }
            }
            _ => {
                self.remove_row(id);
                self.add_row(id, archetype, body);
            }
        }
    }

    /// For physics, of one that is alive and moves.
    pub fn move_body(&mut self, id: EntityId, body: Body) {
        if let Slot { state: State::Alive { row }, archetype, .. } = *self.slot(id) {
            let Archetype { bodies, locator, .. } = &mut self.archetypes[archetype as usize];
            if std::mem::replace(&mut bodies[row as usize], body).position != body.position {
                locator.row_changed(row as usize);
            }
        }
    }

    /// Gives an archetype a new profile, and returns the old one.
    pub fn reprofile(&mut self, archetype: usize, profile: Profile) -> Arc<Profile> {
        let old = &self.archetypes[archetype].profile;
        let same_filing = old.tags == profile.tags && old.outline == profile.outline && old.moves == profile.moves;
        let rows = if same_filing { 0 } else { self.archetypes[archetype].members.len() };
        (0..rows).for_each(|row| self.unfile(archetype, row));
        let old = std::mem::replace(&mut self.archetypes[archetype].profile, Arc::new(profile));
        (0..rows).for_each(|row| self.file(archetype, row));
        self.revision += 1;
        old
    }

    pub fn hold(&mut self, id: EntityId) {
        self.cold[id.slot as usize].holds += 1;
    }

    pub fn let_go(&mut self, id: EntityId) {
        self.cold[id.slot as usize].holds -= 1;
    }

    /// Frees the remains that nothing waits for.
    pub fn release(&mut self) {
        self.gone.retain(|&index| {
            let (slot, is_held) = (&mut self.slots[index as usize], self.cold[index as usize].holds > 0);
            if !is_held {
                slot.generation = slot.generation.wrapping_add(1);
                self.free.push(index);
            } else {
                self.cold[index as usize].record.clocks.clear();
            }
            is_held
        });
    }

    fn slot(&self, id: EntityId) -> &Slot {
        &self.slots[id.slot as usize]
    }

    fn add_row(&mut self, id: EntityId, archetype: usize, body: Body) {
        let Archetype { bodies, members, locator, .. } = &mut self.archetypes[archetype];
        let row = members.len();
        locator.row_changed(row);
        bodies.push(body);
        members.push(id);
        let slot = &mut self.slots[id.slot as usize];
        (slot.archetype, slot.state) = (archetype as u32, State::Alive { row: row as u32 });
        self.revision += u64::from(row == 0);
        self.file(archetype, row);
    }

    fn remove_row(&mut self, id: EntityId) {
        let Slot { archetype, state: State::Alive { row }, .. } = *self.slot(id) else { return };
        self.unfile(archetype as usize, row as usize);
        let Archetype { bodies, members, locator, .. } = &mut self.archetypes[archetype as usize];
        locator.row_changed(row as usize);
        locator.row_changed(members.len() - 1);
        let remains = bodies.swap_remove(row as usize);
        members.swap_remove(row as usize);
        if let Some(moved) = members.get(row as usize) {
            self.slots[moved.slot as usize].state = State::Alive { row };
        }
        self.revision += u64::from(members.is_empty());
        self.lay_to_rest(id, remains);
    }

    fn lay_to_rest(&mut self, id: EntityId, remains: Body) {
        (self.slots[id.slot as usize].state, self.cold[id.slot as usize].remains) = (State::Gone, remains);
    }

    fn file(&mut self, archetype: usize, row: usize) {
        self.archetypes[archetype].profile.tags.iter().for_each(|tag| self.tag_counts[tag.index()] += 1);
        self.alive += 1;
        self.disturbed = true;
        if !self.archetypes[archetype].profile.moves {
            let body = &mut self.archetypes[archetype].bodies[row];
            (body.previous, body.velocity) = (body.position, Vec2::ZERO);
            self.statics.insert(self.occupant(archetype, row));
        }
    }

    fn unfile(&mut self, archetype: usize, row: usize) {
        self.archetypes[archetype].profile.tags.iter().for_each(|tag| self.tag_counts[tag.index()] -= 1);
        self.alive -= 1;
        if !self.archetypes[archetype].profile.moves {
            self.statics.remove(self.occupant(archetype, row));
        }
    }

    pub fn occupant(&self, archetype: usize, row: usize) -> Occupant {
        let Archetype { profile, bodies, members, .. } = &self.archetypes[archetype];
        Occupant {
            centre: bodies[row].position,
            half: profile.outline.half(),
            id: members[row],
            archetype: archetype as u32,
        }
    }
}
