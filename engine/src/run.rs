//! Levels played in a row.

use std::sync::Arc;

use crate::{
    Content, Event, HeldStatus, Input, Outcome, Rehearsal, StateHash, World,
    defs::{Campaign, DefType, Difficulty, Id, Level},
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
            difficulty: content[id].usual_difficulty(),
            seed: 0,
        }
    }

    /// One level, at the usual difficulty of a campaign that has it.
    pub fn level(content: &Content, level: Id<Level>) -> Self {
        let foreign = |&id: &Id<Campaign>| content.about(id).pack() != content.about(level).pack();
        let campaign = content.all::<Campaign>().filter(|&id| content[id].levels.contains(&level)).min_by_key(foreign);
        let difficulty = campaign.map_or(0, |id| content[id].usual_difficulty());
        Self { campaign, levels: vec![level], difficulty, seed: 0 }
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
        setups.extend((!levels.is_empty()).then_some(Self { campaign: None, levels, difficulty: 0, seed: 0 }));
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
        Self { levels: vec![level], ..self }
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
    world: World,
    phase: Phase,
    steps: u64,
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
        Self { world: begin(content, &setup, 0, carry), setup, index: 0, phase: Phase::Playing, steps: 0 }
    }

    /// Advances one tick and reports what happened in it. A run that is over stays as it is.
    pub fn step(&mut self, input: Input) -> &[Event] {
        self.steps += u64::from(!matches!(self.phase, Phase::Over(_)));
        match self.phase {
            Phase::Over(_) => {}
            Phase::Interlude(0 | 1) => {
                self.world = begin(self.world.content().clone(), &self.setup, self.index, self.world.carry());
                self.phase = Phase::Playing;
            }
            Phase::Interlude(ticks) => self.phase = Phase::Interlude(ticks - 1),
            Phase::Playing => {
                self.world.step(input);
                self.phase = match self.world.outcome() {
                    None => Phase::Playing,
                    Some(Outcome::Won) if self.index + 1 < self.setup.levels.len() => {
                        self.index += 1;
                        Phase::Interlude(self.upcoming_mode().interlude.ticks)
                    }
                    Some(outcome) => Phase::Over(outcome),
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
        self.setup.levels[self.index]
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
        let index =
            (0..setup.levels.len()).filter(|&at| setup.levels[at] == level).min_by_key(|at| at.abs_diff(self.index))?;
        Some(Self { setup, index, world: self.world.on_content(content)?, ..*self })
    }

    fn upcoming_mode(&self) -> &crate::defs::Mode {
        let content = self.world.content();
        &content[content[self.level()].mode]
    }
}

fn begin(content: Arc<Content>, setup: &Setup, index: usize, mut carry: Carry) -> World {
    for &status in setup.difficulty(&content).map_or(&[][..], |difficulty| &difficulty.statuses) {
        if carry.statuses.iter().all(|held| held.status != status) {
            carry.statuses.insert(0, HeldStatus::lasting(status));
        }
    }
    let seed = (0..index).fold(setup.seed, |seed, _| Dice::new(seed).bits());
    World::with_carry(content, setup.levels[index], seed, &carry)
}
