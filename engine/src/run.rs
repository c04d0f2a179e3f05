//! Levels played in a row.

use std::sync::Arc;

use indexmap::IndexSet;

use crate::{
    Content, EntityId, Event, HeldStatus, Input, Inputs, Outcome, Rehearsal, Setup, StateHash, Tracing, World,
    defs::{Id, Level, Mode},
    limits,
    sim::{Carry, Dice, Ruleset, Simulation},
};

/// Where a run stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Phase {
    /// A level is in play.
    Playing,
    /// A level has been won, and the next begins in this many ticks.
    Interlude(u32),
    /// A level was lost, or the last one won.
    Over(Outcome),
}

/// A game from its first level to its end. Like a [`World`], it is deterministic and can be cloned.
#[derive(Clone, Debug)]
pub struct Run {
    setup: Setup,
    /// Among the setup's levels: the one in play or, in an interlude, the one to come.
    index: usize,
    level: Id<Level>,
    entry: Entry,
    world: World,
    phase: Phase,
    steps: u64,
}

/// What the run was like as the level of its world began.
#[derive(Clone, Debug)]
pub(crate) struct Entry {
    pub index: usize,
    pub steps: u64,
    pub carry: Carry,
}

impl Run {
    /// Starts the first level.
    ///
    /// # Panics
    /// If the setup has no levels.
    pub fn new(content: Arc<Content>, setup: Setup) -> Self {
        let counters = setup.difficulty(&content).map_or(&[][..], |difficulty| &difficulty.counters);
        let carry = Carry {
            counters: counters.iter().map(|&(counter, start)| (counter, start.0)).collect(),
            statuses: IndexSet::<_>::from_iter(&setup.statuses)
                .into_iter()
                .map(|&it| HeldStatus::lasting(it))
                .collect(),
            ..Carry::default()
        };
        let index = setup.place_of(&content, None, setup.first);
        Self::entering(content, setup, Entry { index, steps: 0, carry }, Simulation::LATEST)
    }

    pub(crate) fn entering(content: Arc<Content>, setup: Setup, entry: Entry, simulation: Simulation) -> Self {
        Self::entering_traced(content, setup, entry, simulation, None)
    }

    fn entering_traced(
        content: Arc<Content>,
        setup: Setup,
        entry: Entry,
        simulation: Simulation,
        tracing: Option<Tracing>,
    ) -> Self {
        let Entry { index, steps, mut carry } = entry.clone();
        for status in setup.lasting_statuses(&content) {
            if carry.statuses.iter().all(|held| held.status != status) {
                carry.statuses.insert(0, HeldStatus::lasting(status));
            }
        }
        let (level, seed) = (
            setup.level_at(&content, index).unwrap_or(setup.levels[0]),
            (0..index).fold(setup.seed, |seed, _| Dice::new(seed).bits()),
        );
        let mut ruleset = Ruleset::new(content, level, simulation, setup.players);
        ruleset.tracing = tracing;
        let world = World::with_carry(ruleset, seed, &carry);
        Self { world, setup, index, level, entry, phase: Phase::Playing, steps }
    }

    /// With a world that is under way or over. `interlude` is what is left of one that has begun.
    pub(crate) fn midway(setup: Setup, entry: Entry, world: World, steps: u64, interlude: Option<u32>) -> Self {
        let mut run =
            Self { index: entry.index, level: world.level(), phase: Phase::Playing, setup, entry, world, steps };
        run.follow_outcome();
        if let (Phase::Interlude(ticks), Some(left)) = (&mut run.phase, interlude) {
            *ticks = left;
        }
        run
    }

    /// The level of its world from the beginning, with what was carried into it, but with no score and with the
    /// difficulty's counters made up to their starting values.
    pub(crate) fn retried(&self) -> Self {
        let (content, mut entry) = (self.world.content(), self.entry.clone());
        entry.carry.counters.retain(|&(counter, _)| Some(counter) != self.world.mode().score);
        entry.carry.shares.retain(|&(counter, _)| Some(counter) != self.world.mode().score);
        for &(counter, start) in self.setup.difficulty(content).map_or(&[][..], |difficulty| &difficulty.counters) {
            let carried = entry.carry.counters.iter_mut().filter(|(other, _)| *other == counter);
            carried.for_each(|(_, value)| *value = value.max(start.0));
            let shared = entry.carry.shares.iter_mut().filter(|(other, _)| *other == counter);
            shared.flat_map(|(_, shares)| shares).for_each(|value| *value = value.max(start.0));
        }
        Self::entering(content.clone(), self.setup.clone(), entry, self.world.simulation())
    }

    pub(crate) fn entry(&self) -> &Entry {
        &self.entry
    }

    /// Advances one tick and reports what happened in it. A run that is over stays as it is.
    pub fn step(&mut self, input: Input) -> &[Event] {
        self.step_all(input.into())
    }

    /// The same with the input of each player.
    pub fn step_all(&mut self, inputs: Inputs) -> &[Event] {
        self.steps += u64::from(!matches!(self.phase, Phase::Over(_)));
        match self.phase {
            Phase::Over(_) => {}
            Phase::Interlude(0 | 1) => {
                let entry = Entry { index: self.index, steps: self.steps, carry: self.world.carry() };
                self.enter(entry, self.world.tracing().cloned());
            }
            Phase::Interlude(ticks) => self.phase = Phase::Interlude(ticks - 1),
            Phase::Playing => {
                self.world.step_all(inputs);
                self.follow_outcome();
                return self.world.events();
            }
        }
        &[]
    }

    fn enter(&mut self, entry: Entry, tracing: Option<Tracing>) {
        let (content, simulation) = (self.world.content().clone(), self.world.simulation());
        *self = Self::entering_traced(content, self.setup.clone(), entry, simulation, tracing);
    }

    /// Has this level and the later ones report their rules. One that has not been stepped is laid out again, so that
    /// nothing is missed, which takes any head start from it.
    pub fn trace(&mut self, tracing: Option<Tracing>) {
        if tracing.is_some() && self.steps == self.entry.steps && self.world.tick() == 0 {
            self.enter(self.entry.clone(), tracing);
        } else {
            self.world.trace(tracing);
        }
    }

    fn follow_outcome(&mut self) {
        let goes_on = self.world.outcome() == Some(Outcome::Won) && self.index < limits::ENDLESS_LEVELS;
        let place = goes_on.then(|| self.setup.place_after(self.index, &self.world)).flatten();
        self.phase = match place.and_then(|place| Some((place, self.setup.level_at(self.world.content(), place)?))) {
            Some(next) => {
                (self.index, self.level) = next;
                Phase::Interlude(self.upcoming_mode().interlude.ticks)
            }
            None => self.world.outcome().map_or(Phase::Playing, Phase::Over),
        };
    }

    /// What is being played.
    pub fn setup(&self) -> &Setup {
        &self.setup
    }

    /// The level in play or, in an interlude, the one just won.
    pub fn world(&self) -> &World {
        &self.world
    }

    /// Gives the level in play a head start.
    pub fn rehearse(&mut self, rehearsal: &Rehearsal) {
        self.world.rehearse(rehearsal);
    }

    pub(crate) fn fit_damage_taken(&mut self) {
        self.world.fit_damage_taken();
    }

    pub(crate) fn listen(&mut self, followed: Option<EntityId>, tracing: Option<Tracing>) {
        self.world.follow(followed);
        self.world.trace(tracing);
    }

    pub(crate) fn listen_as(&mut self, other: &Self) {
        self.listen(other.world.followed(), other.world.tracing().cloned());
    }

    /// Where it stands.
    pub fn phase(&self) -> Phase {
        self.phase
    }

    /// The level in play or, in an interlude, the one to come.
    pub fn level(&self) -> Id<Level> {
        self.level
    }

    /// The level that would come next if the upgrade at a place in the open shop were taken, unless this one would go on.
    pub fn level_after_choosing(&self, place: usize) -> Option<Id<Level>> {
        let mut tried = self.world.is_won().then(|| self.clone())?;
        tried.step(Input::default().choosing(place));
        matches!(tried.phase, Phase::Interlude(_)).then_some(tried.level)
    }

    /// That level's number, from 1: in its campaign if it is played on its own.
    pub fn level_number(&self) -> usize {
        self.number_of(self.level, self.index)
    }

    /// The same for the level of its world, which in an interlude is the one just won.
    #[doc(hidden)]
    pub fn world_level_number(&self) -> usize {
        self.number_of(self.world.level(), self.entry.index)
    }

    fn number_of(&self, level: Id<Level>, index: usize) -> usize {
        let campaign = self.setup.campaign.filter(|_| self.setup.levels.len() == 1);
        let place = campaign.and_then(|id| self.world.content()[id].levels.iter().position(|&other| other == level));
        place.unwrap_or(index) + 1
    }

    /// The steps taken until it was over, in all levels.
    pub fn steps(&self) -> u64 {
        self.steps
    }

    /// The fingerprint of its state.
    pub fn hash(&self) -> StateHash {
        self.world.hash()
    }

    /// This run on other content, or `None` if that lacks its levels. See [`World::on_content`].
    pub fn on_content(&self, content: &Arc<Content>) -> Option<Self> {
        let setup = self.setup.translate(self.world.content(), content)?;
        let level = self.world.content().translate(self.level(), content)?;
        let (index, world) = (setup.place_of(content, Some(level), self.index), self.world.on_content(content)?);
        Some(Self {
            entry: Entry { index, steps: self.steps, carry: world.carry() },
            setup,
            index,
            level,
            world,
            ..*self
        })
    }

    fn upcoming_mode(&self) -> &Mode {
        let content = self.world.content();
        &content[content[self.level()].mode]
    }
}
