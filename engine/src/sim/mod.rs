//! The simulation: one world, advanced a tick at a time. It does no I/O and knows no genre.
//!
//! | Part | Files |
//! |---|---|
//! | state | `store`, `profile`, `counters`, `statuses`, `orders`, `shop`, `dice` |
//! | behaviour | `rules`, `conditions`, `effects`, `select`, `timers`, `budget` |
//! | births and deaths | `layout`, `spawn`, `spawners`, `life` |
//! | space | `motion`, `movement`, `rebound`, `touch`, `edges`, `geometry`, `grid`, `sieve` |
//! | from outside | `input`, `event`, `view`, `entity`, `hash`, `rebind`, `rehearsal` |

mod budget;
mod conditions;
mod counters;
mod dice;
mod edges;
mod effects;
mod entity;
mod event;
mod geometry;
mod grid;
mod hash;
mod input;
mod layout;
mod life;
mod motion;
mod movement;
mod orders;
mod profile;
mod rebind;
mod rebound;
mod rehearsal;
mod rules;
mod select;
mod shop;
mod sieve;
mod spawn;
mod spawners;
mod statuses;
mod store;
mod timers;
mod touch;
mod view;

use std::sync::Arc;

use glam::Vec2;

use self::{
    budget::Budget,
    counters::Counters,
    movement::Census,
    profile::Traits,
    rules::{Agenda, Context},
    shop::Shop,
    spawners::SpawnerState,
    store::{Body, Entities, Record},
    touch::Contacts,
};
pub(crate) use self::{
    counters::Carry,
    dice::Dice,
    geometry::{Outline, UP, angle_between, turned},
};
pub use self::{
    entity::Entity,
    event::{Event, Fate, Outcome, Subject},
    hash::StateHash,
    input::{Answer, Input},
    orders::Ticket,
    rebound::Leg,
    rehearsal::Rehearsal,
    shop::Offer,
    statuses::HeldStatus,
    store::EntityId,
};
use crate::{
    Content, TICKS_PER_SECOND,
    defs::{Id, Level, Mode, WordType},
};

/// The length of a tick in seconds.
pub(crate) const TICK: f32 = 1.0 / TICKS_PER_SECOND as f32;

/// How many of a crowd are sieved together, for a bit each.
const BATCH: usize = u64::BITS as usize;
/// How many turns ahead a loop over a crowd asks for memory. Their work lasts longer than the wait for it.
const LEAD: usize = 8;

/// One level in play. The same content, seed and input always lead to the same state, and a clone carries on alike.
#[derive(Clone, Debug)]
pub struct World {
    content: Arc<Content>,
    level: Id<Level>,
    mode: Id<Mode>,
    field: Vec2,
    tick: u64,
    dice: Dice,
    input: Input,
    entities: Entities,
    counters: Counters,
    statuses: Vec<HeldStatus>,
    spawners: Vec<SpawnerState>,
    tickets: Vec<Ticket>,
    shop: Shop,
    agenda: Agenda,
    budget: Budget,
    contacts: Contacts,
    census: Census,
    restarting: bool,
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
        let mut world = Self::bare(content.clone(), level, 0, &Carry::default());
        world.place_things(&content);
        world
    }

    pub(crate) fn with_carry(content: Arc<Content>, level: Id<Level>, seed: u64, carry: &Carry) -> Self {
        let mut world = Self::bare(content.clone(), level, seed, carry);
        world.cue(world.mode().cues.began, EntityId::WORLD);
        world.lay_out(&content);
        world.entities.release();
        world
    }

    /// With its counters and statuses, and no entity but the world itself.
    fn bare(content: Arc<Content>, level: Id<Level>, seed: u64, carry: &Carry) -> Self {
        let mut world = Self::empty(content.clone(), level, seed);
        world.take_over(carry);
        let squad = world.squad_for(&content, Traits::default());
        let centre = Body { position: world.field / 2.0, ..Body::default() };
        world.entities.add(squad, centre, Record { facing: UP, ..Record::default() });
        world
    }

    fn empty(content: Arc<Content>, level: Id<Level>, seed: u64) -> Self {
        let mode = content[level].mode;
        let field = content[mode].field.0;
        Self {
            level,
            mode,
            field,
            tick: 0,
            dice: Dice::new(seed),
            input: Input::default(),
            entities: Entities::new(field, content.word_count(WordType::Tag)),
            counters: Counters::new(content.word_count(WordType::Counter)),
            statuses: Vec::new(),
            spawners: Vec::new(),
            tickets: Vec::new(),
            shop: Shop::default(),
            agenda: Agenda::default(),
            budget: Budget::new(&content[mode]),
            contacts: Contacts::default(),
            census: Census::new(field),
            restarting: false,
            outcome: None,
            events: Vec::new(),
            reported: false,
            followed: None,
            content,
        }
    }

    /// Advances one tick and reports what happened in it.
    ///
    /// Within a tick the order is: presses and clicks; the ends of statuses and orders; timed rules and waits;
    /// spawners; motion; rebounds; touches; finished orders; a restart; losing; winning. The rules that each of
    /// these sets off run before the next begins.
    ///
    /// While an offer is open, time stands still and only the answer counts. A level that is over stays as it is.
    pub fn step(&mut self, input: Input) -> &[Event] {
        if std::mem::replace(&mut self.reported, true) {
            self.events.clear();
        }
        if self.outcome.is_some() {
            return &self.events;
        }
        let content = &*self.content.clone();
        let before = std::mem::replace(&mut self.input, input);
        self.budget.refill();
        if self.shop.asking {
            self.hear_answer(content);
        } else {
            self.tick += 1;
            self.hear_input(content, before);
            self.age_statuses(content);
            self.age_orders(content);
            self.run_timers(content);
            self.run_spawners(content);
            self.move_entities(content);
            self.resolve_contacts(content);
            self.pay_orders(content);
            if std::mem::take(&mut self.restarting) {
                self.restart(content);
            }
            self.settle(content);
            self.judge(content);
        }
        self.entities.release();
        self.entities.drop_idle_squads(self.field);
        &self.events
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
        size_of::<Self>() + lists + self.entities.bytes() + self.census.movers.bytes()
    }

    fn judge(&mut self, content: &Content) {
        let (level, cues) = (self.level, content[self.mode].cues);
        let mut met = |outcome| {
            let conditions = content[level].ending(&content[content[level].mode], outcome);
            !conditions.is_empty() && self.all_hold(content, conditions, Context::WORLD)
        };
        let (outcome, cue) = if met(Outcome::Lost) {
            (Outcome::Lost, cues.lost)
        } else if met(Outcome::Won) {
            (Outcome::Won, cues.won)
        } else {
            return;
        };
        self.outcome = Some(outcome);
        self.shop.asking = false;
        self.cue(cue, EntityId::WORLD);
        self.events.push(Event::Ended(outcome));
    }
}
