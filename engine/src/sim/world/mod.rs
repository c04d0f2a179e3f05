//! A level in play: it owns the state, and lends physics and rules their parts of it.

mod carry;
mod entity;
mod forecast;
mod hash;
mod inquiry;
mod layout;
mod moves;
mod player_view;
mod rebind;
mod rehearsal;
mod snapshot;
mod step;
mod view;

use std::{fmt, sync::Arc};

use glam::Vec2;

pub use self::{carry::*, entity::*, hash::*, player_view::*, rehearsal::*, snapshot::*};
use crate::content::Content;
use crate::defs::outcome::Outcome;
use crate::defs::{Id, Level, WordType};
use crate::limits;
use crate::sim::math::{Dice, UP};
use crate::sim::physics::{BroadPhase, Contacts, Physics};
use crate::sim::rules::{Economy, Query, Rules, SpawnerState};
use crate::sim::space::EntityId;
use crate::sim::state::{
    Agenda, Body, Budget, CameraState, Counters, Entities, Event, HeldStatus, Inputs, Record, Ruleset, Scenario,
    Simulation, Traits,
};

/// One level in play. The same content, seed and input always lead to the same state, and a clone carries on alike.
#[derive(Clone)]
pub struct World {
    ruleset: Ruleset,
    field: Vec2,
    tick: u64,
    dice: Dice,
    inputs: Inputs,
    camera: Option<CameraState>,
    /// How it was before each of the moves that can be undone.
    history: Vec<Earlier>,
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
    /// Whether it keeps what it would take to undo a move, for which a search has no use.
    remembers_moves: bool,
}

impl World {
    /// Lays out a level. What happens as it starts is reported with the first step.
    pub fn new(content: Arc<Content>, level: Id<Level>, seed: u64) -> Self {
        Self::with_carry(Ruleset::new(content, level, Simulation::LATEST, 1), seed, &Carry::default())
    }

    /// A level as it starts, but with its grids left empty: for an editor, which draws those itself.
    pub fn without_grids(content: Arc<Content>, level: Id<Level>) -> Self {
        let mut world =
            Self::bare(Ruleset::new(content, level, Simulation::LATEST, limits::PLAYERS), 0, &Carry::default());
        world.place_things();
        world.physics().place_camera();
        world
    }

    pub(crate) fn with_carry(ruleset: Ruleset, seed: u64, carry: &Carry) -> Self {
        let mut world = Self::bare(ruleset, seed, carry);
        let began = world.mode().cues.began;
        world.rules().cue(began, EntityId::WORLD);
        world.lay_out();
        world.entities.release();
        world
    }

    /// With its counters and statuses, and no entity but the world itself.
    fn bare(ruleset: Ruleset, seed: u64, carry: &Carry) -> Self {
        let mut world = Self::empty(ruleset, Dice::new(seed));
        world.take_over(carry);
        let archetype = world.rules().archetype_for(Traits::default());
        let centre = Body { position: world.field / 2.0, ..Body::default() };
        world.entities.add(archetype, centre, Record { facing: UP, ..Record::default() });
        world.reset_variables();
        world
    }

    fn empty(ruleset: Ruleset, dice: Dice) -> Self {
        let (Scenario { content, mode, .. }, field) = (ruleset.scenario(), ruleset.scenario().field());
        Self {
            field,
            tick: 0,
            dice,
            inputs: Inputs::default(),
            camera: None,
            history: Vec::new(),
            entities: Entities::new(field, content.word_count(WordType::Tag)),
            counters: Counters::new(content.word_count(WordType::Counter)),
            statuses: Vec::new(),
            spawners: Vec::new(),
            economy: Economy::default(),
            agenda: Agenda::default(),
            budget: Budget::new(mode),
            contacts: Contacts::default(),
            broad_phase: BroadPhase::default(),
            outcome: None,
            events: Vec::new(),
            reported: false,
            followed: None,
            remembers_moves: true,
            ruleset,
        }
    }

    pub(crate) fn simulation(&self) -> Simulation {
        self.ruleset.simulation
    }

    /// About how much memory a clone of it takes.
    pub(crate) fn bytes(&self) -> usize {
        let lists = size_of_val(&self.events[..]) + self.counters.bytes() + size_of_val(self.agenda.waiting.as_slice());
        size_of::<Self>() + lists + size_of_val(&self.history[..]) + self.entities.bytes()
    }

    fn scenario(&self) -> Scenario<'_> {
        self.ruleset.scenario()
    }

    fn physics(&mut self) -> Physics<'_> {
        let Self { inputs, camera, entities, broad_phase, contacts, budget, events, .. } = self;
        let (scenario, field) = (self.ruleset.scenario(), self.field);
        let overlaps_left = (budget.steps() * limits::ENTITIES_PER_STEP).into();
        Physics {
            scenario,
            field,
            inputs,
            may_move: false,
            camera,
            entities,
            broad_phase,
            contacts,
            budget,
            events,
            overlaps_left,
        }
    }

    fn rules(&mut self) -> Rules<'_> {
        Rules {
            content: &self.ruleset.content,
            scenario: self.ruleset.scenario(),
            tick: self.tick,
            inputs: &self.inputs,
            camera: &self.camera,
            followed: self.followed,
            tracing: self.ruleset.tracing.as_ref(),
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
        let Self {
            inputs,
            camera,
            entities,
            counters,
            statuses,
            spawners,
            economy,
            budget,
            agenda: Agenda { locals, .. },
            ..
        } = self;
        let (content, scenario, tick) = (&*self.ruleset.content, self.scenario(), self.tick);
        Query {
            content,
            scenario,
            tick,
            inputs,
            camera,
            locals,
            entities,
            counters,
            statuses,
            spawners,
            economy,
            budget,
        }
    }
}

/// All that decides how it goes on, and nothing else. A test holds snapshots against this.
impl fmt::Debug for World {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Self {
            ruleset,
            tick,
            dice,
            inputs: _,
            camera,
            history,
            entities,
            counters,
            statuses,
            spawners,
            economy,
            agenda,
            contacts,
            outcome,
            field: _,
            budget: _,
            broad_phase: _,
            events: _,
            reported: _,
            followed: _,
            remembers_moves: _,
        } = self;
        f.debug_struct("World")
            .field("level", &ruleset.content.about(ruleset.id).id)
            .field("tick", tick)
            .field("dice", dice)
            .field("held", &Vec::from_iter(self.seats().map(|seat| Vec::from_iter(self.held_actions(seat)))))
            .field("camera", camera)
            .field("history", history)
            .field("outcome", outcome)
            .field("counters", counters)
            .field("statuses", statuses)
            .field("spawners", spawners)
            .field("economy", economy)
            .field("agenda", agenda)
            .field("contacts", contacts)
            .field("entities", entities)
            .finish()
    }
}
