//! A level in play: it owns the state, and lends physics and rules their parts of it.

mod carry;
mod entity;
mod hash;
mod layout;
mod rebind;
mod rehearsal;
mod step;
mod view;

use std::sync::Arc;

use glam::Vec2;

pub use self::{carry::*, entity::*, hash::*, rehearsal::*};
use crate::content::Content;
use crate::defs::outcome::Outcome;
use crate::defs::{Id, Level, WordType};
use crate::sim::math::{Dice, UP};
use crate::sim::physics::{BroadPhase, Contacts, Physics};
use crate::sim::rules::{Economy, Query, Rules, SpawnerState};
use crate::sim::space::EntityId;
use crate::sim::state::{
    Agenda, Body, Budget, Counters, Entities, Event, HeldStatus, Input, LevelInMode, Record, Scenario, Traits,
};

/// One level in play. The same content, seed and input always lead to the same state, and a clone carries on alike.
#[derive(Clone, Debug)]
pub struct World {
    content: Arc<Content>,
    level: Id<Level>,
    definitions: LevelInMode,
    field: Vec2,
    tick: u64,
    dice: Dice,
    input: Input,
    entities: Entities,
    counters: Counters,
    statuses: Vec<HeldStatus>,
    spawners: Vec<SpawnerState>,
    economy: Economy,
    agenda: Agenda,
    budget: Budget,
    contacts: Contacts,
    broad_phase: BroadPhase,
    outcome: Option<Outcome>,
    events: Vec<Event>,
    /// Whether `events` has been handed out, and so is cleared by the next step.
    reported: bool,
    /// The entity whose rules are reported as they run.
    followed: Option<EntityId>,
}

impl World {
    /// Lays out a level. What happens as it starts is reported with the first step.
    pub fn new(content: Arc<Content>, level: Id<Level>, seed: u64) -> Self {
        Self::with_carry(content, level, seed, &Carry::default())
    }

    /// A level as it starts, but with its grids left empty: for an editor, which draws those itself.
    pub fn without_grids(content: Arc<Content>, level: Id<Level>) -> Self {
        let mut world = Self::bare(content, level, 0, &Carry::default());
        world.place_things();
        world
    }

    pub(crate) fn with_carry(content: Arc<Content>, level: Id<Level>, seed: u64, carry: &Carry) -> Self {
        let mut world = Self::bare(content, level, seed, carry);
        let began = world.mode().cues.began;
        world.rules().cue(began, EntityId::WORLD);
        world.lay_out();
        world.entities.release();
        world
    }

    /// With its counters and statuses, and no entity but the world itself.
    fn bare(content: Arc<Content>, level: Id<Level>, seed: u64, carry: &Carry) -> Self {
        let mut world = Self::empty(content, level, seed);
        world.take_over(carry);
        let archetype = world.rules().archetype_for(Traits::default());
        let centre = Body { position: world.field / 2.0, ..Body::default() };
        world.entities.add(archetype, centre, Record { facing: UP, ..Record::default() });
        world
    }

    fn empty(content: Arc<Content>, level: Id<Level>, seed: u64) -> Self {
        let mode = &content[content[level].mode];
        let field = mode.field.0;
        Self {
            level,
            definitions: LevelInMode::of(&content, level),
            field,
            tick: 0,
            dice: Dice::new(seed),
            input: Input::default(),
            entities: Entities::new(field, content.word_count(WordType::Tag)),
            counters: Counters::new(content.word_count(WordType::Counter)),
            statuses: Vec::new(),
            spawners: Vec::new(),
            economy: Economy::default(),
            agenda: Agenda::default(),
            budget: Budget::new(mode),
            contacts: Contacts::default(),
            broad_phase: BroadPhase::new(field),
            outcome: None,
            events: Vec::new(),
            reported: false,
            followed: None,
            content,
        }
    }

    /// Has the steps from now on report the rules that run on an entity, as [`Event::RuleRan`].
    pub fn follow(&mut self, entity: Option<EntityId>) {
        self.followed = entity;
    }

    pub(crate) fn followed(&self) -> Option<EntityId> {
        self.followed
    }

    /// About how much memory a clone of it takes.
    pub(crate) fn bytes(&self) -> usize {
        let lists = size_of_val(&self.events[..]) + self.counters.bytes() + size_of_val(self.agenda.waiting.as_slice());
        size_of::<Self>() + lists + self.entities.bytes() + self.broad_phase.movers.bytes()
    }

    fn scenario(&self) -> Scenario<'_> {
        Scenario::new(&self.content, self.level, &self.definitions)
    }

    fn physics(&mut self) -> Physics<'_> {
        let Self { input, entities, broad_phase, contacts, budget, events, .. } = self;
        let (scenario, field) = (Scenario::new(&self.content, self.level, &self.definitions), self.field);
        Physics { scenario, field, input, entities, broad_phase, contacts, budget, events }
    }

    fn rules(&mut self) -> Rules<'_> {
        Rules {
            content: &self.content,
            scenario: Scenario::new(&self.content, self.level, &self.definitions),
            tick: self.tick,
            input: &self.input,
            followed: self.followed,
            dice: &mut self.dice,
            entities: &mut self.entities,
            counters: &mut self.counters,
            statuses: &mut self.statuses,
            spawners: &mut self.spawners,
            economy: &mut self.economy,
            agenda: &mut self.agenda,
            contacts: &mut self.contacts,
            budget: &mut self.budget,
            events: &mut self.events,
        }
    }

    fn query(&self) -> Query<'_> {
        let Self { content, input, dice, entities, counters, statuses, spawners, economy, budget, .. } = self;
        let (scenario, tick) = (self.scenario(), self.tick);
        Query { content, scenario, tick, input, dice, entities, counters, statuses, spawners, economy, budget }
    }
}
