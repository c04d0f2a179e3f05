//! Levels played in a row.

use std::sync::Arc;

use crate::{
    Content, Event, HeldStatus, Input, Outcome, Rehearsal, StateHash, World,
    defs::{Campaign, DefType, Difficulty, Id, Level},
    limits,
    sim::{Carry, Dice},
    text::{fold, printable},
};

/// What to play.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Setup {
    /// The campaign that gives the difficulties, if any.
    pub campaign: Option<Id<Campaign>>,
    /// The levels, in order. There must be at least one.
    pub levels: Vec<Id<Level>>,
    /// The place among them of the one to start with.
    pub first: usize,
    /// A place among the campaign's difficulties.
    pub difficulty: usize,
    /// Decides everything that is left to chance.
    pub seed: u64,
}

/// Why a name leads to nothing that can be played.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum TargetError {
    /// No pack, campaign or level has the id.
    #[error("there is no pack, campaign or level `{}`{}", printable(.0), suggestion(.1.as_deref()))]
    Unknown(String, Option<String>),
    /// The pack has no levels.
    #[error("the pack `{0}` has no levels")]
    NoLevels(String),
}

fn suggestion(near: Option<&str>) -> String {
    near.map_or(String::new(), |near| format!("; did you mean `{near}`?"))
}

impl Setup {
    /// A whole campaign at its usual difficulty.
    pub fn campaign(content: &Content, id: Id<Campaign>) -> Self {
        Self {
            campaign: Some(id),
            levels: content[id].levels.clone(),
            first: 0,
            difficulty: content[id].usual_difficulty(),
            seed: 0,
        }
    }

    /// One level, at the usual difficulty of a campaign that has it.
    pub fn level(content: &Content, level: Id<Level>) -> Self {
        let foreign = |&id: &Id<Campaign>| {
            (content.about(id).pack() != content.about(level).pack(), content[id].endless.is_some())
        };
        let campaign = content.all::<Campaign>().filter(|&id| content[id].levels.contains(&level)).min_by_key(foreign);
        let difficulty = campaign.map_or(0, |id| content[id].usual_difficulty());
        Self { campaign, levels: vec![level], first: 0, difficulty, seed: 0 }
    }

    /// What a pack id, campaign id or level id stands for. A pack stands for each of its campaigns, the highest
    /// ranked first, and then for its levels that are in none of them.
    pub fn find(content: &Content, target: &str) -> Result<Vec<Self>, TargetError> {
        if let Some(campaign) = content.find(target) {
            return Ok(vec![Self::campaign(content, campaign)]);
        }
        if let Some(level) = content.find(target) {
            return Ok(vec![Self::level(content, level)]);
        }
        let pack = fold(target);
        if content.packs().iter().all(|loaded| loaded.id() != pack) {
            let near = crate::diagnostic::nearest(target, content.packs().iter().map(|pack| pack.id()));
            let near = near.or_else(|| content.suggest(target, &[DefType::Campaign, DefType::Level]));
            return Err(TargetError::Unknown(target.to_owned(), near.map(str::to_owned)));
        }
        let mut campaigns: Vec<_> = content.all::<Campaign>().filter(|&id| content.about(id).pack() == pack).collect();
        campaigns.sort_by_key(|&id| std::cmp::Reverse(content[id].rank.0));
        let is_loose = |level: &Id<Level>| campaigns.iter().all(|&id| !content[id].levels.contains(level));
        let levels: Vec<_> =
            content.all::<Level>().filter(|&id| content.about(id).pack() == pack).filter(is_loose).collect();
        let mut setups: Vec<_> = campaigns.iter().map(|&id| Self::campaign(content, id)).collect();
        setups.extend((!levels.is_empty()).then_some(Self {
            campaign: None,
            levels,
            first: 0,
            difficulty: 0,
            seed: 0,
        }));
        if setups.is_empty() { Err(TargetError::NoLevels(pack)) } else { Ok(setups) }
    }

    /// The same with another seed.
    #[must_use]
    pub fn with_seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// The same with one level in the place of all.
    #[must_use]
    pub fn only(self, level: Id<Level>) -> Self {
        Self { levels: vec![level], first: 0, ..self }
    }

    /// The same in other content, if that still has all of its levels.
    pub fn translate(&self, old: &Content, new: &Content) -> Option<Self> {
        let campaign = self.campaign.and_then(|id| old.translate(id, new));
        // A whole campaign stays whole when levels are added to it or taken away.
        let levels = match (self.campaign, campaign) {
            (Some(before), Some(after)) if old[before].levels == self.levels => new[after].levels.clone(),
            _ => self.levels.iter().map(|&id| old.translate(id, new)).collect::<Option<_>>()?,
        };
        Some(Self { campaign, levels, ..*self })
    }

    /// Its campaign, if it is the whole of one.
    pub fn whole<'c>(&self, content: &'c Content) -> Option<&'c Campaign> {
        self.campaign.map(|id| &content[id]).filter(|campaign| campaign.levels == self.levels)
    }

    /// The level at a place in the run, if the run is that long.
    fn level_at(&self, content: &Content, index: usize) -> Option<Id<Level>> {
        let Some(endless) = self.whole(content).and_then(|campaign| campaign.endless) else {
            return self.levels.get(index).copied();
        };
        let (round, count) = (index / self.levels.len(), self.levels.len());
        let mut dice = Dice::new(!self.seed ^ round as u64);
        let mut order: Vec<_> =
            (0..count).map(|place| (place as f32 + dice.between(0.0, endless.shuffle.0 as f32 + 1.0), place)).collect();
        order.sort_by(|a, b| a.0.total_cmp(&b.0));
        Some(self.levels[order[index % count].1])
    }

    /// Where a level that was at a place in the run is, now that the levels may have changed.
    pub(crate) fn place_of(&self, content: &Content, level: Option<Id<Level>>, was: usize) -> usize {
        if self.whole(content).is_some_and(|campaign| campaign.endless.is_some()) {
            return was.min(limits::ENDLESS_LEVELS);
        }
        let places = (0..self.levels.len()).filter(|&place| Some(self.levels[place]) == level);
        places.min_by_key(|place| place.abs_diff(was)).unwrap_or(was.min(self.levels.len() - 1))
    }

    fn difficulty<'c>(&self, content: &'c Content) -> Option<&'c Difficulty> {
        content[self.campaign?].difficulties.get(self.difficulty)
    }
}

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
            ..Carry::default()
        };
        let index = setup.place_of(&content, None, setup.first);
        Self::entering(content, setup, Entry { index, steps: 0, carry })
    }

    pub(crate) fn entering(content: Arc<Content>, setup: Setup, entry: Entry) -> Self {
        let Entry { index, steps, mut carry } = entry.clone();
        for &status in setup.difficulty(&content).map_or(&[][..], |difficulty| &difficulty.statuses) {
            if carry.statuses.iter().all(|held| held.status != status) {
                carry.statuses.insert(0, HeldStatus::lasting(status));
            }
        }
        let (level, seed) = (
            setup.level_at(&content, index).unwrap_or(setup.levels[0]),
            (0..index).fold(setup.seed, |seed, _| Dice::new(seed).bits()),
        );
        Self {
            world: World::with_carry(content, level, seed, &carry),
            setup,
            index,
            level,
            entry,
            phase: Phase::Playing,
            steps,
        }
    }

    /// The level of its world from the beginning, with what was carried into it, but with no score and with the
    /// difficulty's counters made up to their starting values.
    pub(crate) fn retried(&self) -> Self {
        let (content, mut entry) = (self.world.content(), self.entry.clone());
        entry.carry.counters.retain(|&(counter, _)| Some(counter) != self.world.mode().score);
        for &(counter, start) in self.setup.difficulty(content).map_or(&[][..], |difficulty| &difficulty.counters) {
            let carried = entry.carry.counters.iter_mut().filter(|(other, _)| *other == counter);
            carried.for_each(|(_, value)| *value = value.max(start.0));
        }
        Self::entering(content.clone(), self.setup.clone(), entry)
    }

    pub(crate) fn entry(&self) -> &Entry {
        &self.entry
    }

    /// Advances one tick and reports what happened in it. A run that is over stays as it is.
    pub fn step(&mut self, input: Input) -> &[Event] {
        self.steps += u64::from(!matches!(self.phase, Phase::Over(_)));
        match self.phase {
            Phase::Over(_) => {}
            Phase::Interlude(0 | 1) => {
                let entry = Entry { index: self.index, steps: self.steps, carry: self.world.carry() };
                *self = Self::entering(self.world.content().clone(), self.setup.clone(), entry);
            }
            Phase::Interlude(ticks) => self.phase = Phase::Interlude(ticks - 1),
            Phase::Playing => {
                self.world.step(input);
                let goes_on = self.world.outcome() == Some(Outcome::Won) && self.index < limits::ENDLESS_LEVELS;
                self.phase = match goes_on.then(|| self.setup.level_at(self.world.content(), self.index + 1)).flatten()
                {
                    Some(next) => {
                        (self.index, self.level) = (self.index + 1, next);
                        Phase::Interlude(self.upcoming_mode().interlude.ticks)
                    }
                    None => self.world.outcome().map_or(Phase::Playing, Phase::Over),
                };
                return self.world.events();
            }
        }
        &[]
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

    pub(crate) fn follow(&mut self, entity: Option<crate::EntityId>) {
        self.world.follow(entity);
    }

    /// Where it stands.
    pub fn phase(&self) -> Phase {
        self.phase
    }

    /// The level in play or, in an interlude, the one to come.
    pub fn level(&self) -> Id<Level> {
        self.level
    }

    /// That level's number, from 1: in its campaign if it is played on its own.
    pub fn level_number(&self) -> usize {
        let campaign = self.setup.campaign.filter(|_| self.setup.levels.len() == 1);
        let place =
            campaign.and_then(|id| self.world.content()[id].levels.iter().position(|&level| level == self.level()));
        place.unwrap_or(self.index) + 1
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

    fn upcoming_mode(&self) -> &crate::defs::Mode {
        let content = self.world.content();
        &content[content[self.level()].mode]
    }
}
