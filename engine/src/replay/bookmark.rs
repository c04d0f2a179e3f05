//! A moment of a run, in a form that holds in any content.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::{
    Content, Phase, Run, Setup, Snapshot,
    run::Entry,
    sim::{Carry, Restored, SavedStatus, Shares, Simulation, texts_in},
};

#[derive(Clone, Debug)]
pub(super) struct Bookmark {
    pub level_start: LevelStart,
    /// Without this, the moment is the one at which the level begins.
    pub midway: Option<(Midway, Snapshot)>,
}

/// What a level of a run began with.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct LevelStart {
    /// The level's place in the run, and its id.
    pub index: usize,
    level: String,
    /// The steps that the run had taken before it.
    steps: u64,
    counters: Vec<(String, f64)>,
    #[serde(default)]
    player_counters: Vec<(String, Vec<f64>)>,
    statuses: Vec<SavedStatus>,
    purchases: Vec<String>,
}

/// Where a run stands, apart from its world.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Midway {
    steps: u64,
    /// The ticks until the next level begins.
    pub interlude: Option<u32>,
}

/// So that counting on cannot overflow.
const MOST_STEPS: u64 = u64::MAX / 2;

impl Bookmark {
    pub fn of(run: &Run) -> Self {
        let interlude = if let Phase::Interlude(ticks) = run.phase() { Some(ticks) } else { None };
        let midway = || (Midway { steps: run.steps(), interlude }, run.world().snapshot());
        Self { level_start: LevelStart::of(run), midway: (run.steps() > run.entry().steps).then(midway) }
    }

    /// The steps that the run had taken by then.
    pub fn steps(&self) -> u64 {
        self.midway.as_ref().map_or(self.level_start.steps, |(midway, _)| midway.steps)
    }

    pub fn snapshot(&self) -> Option<&Snapshot> {
        self.midway.as_ref().map(|(_, snapshot)| snapshot)
    }

    /// The ids and words in it.
    pub fn names(&self) -> impl Iterator<Item = String> {
        texts_in(&self.level_start).chain(self.snapshot().into_iter().flat_map(Snapshot::names))
    }

    pub fn counters(&self) -> impl Iterator<Item = &str> {
        let carried = self.level_start.counters.iter().map(|(name, _)| name.as_str());
        carried.chain(self.snapshot().into_iter().flat_map(Snapshot::counters))
    }

    /// The run at that moment, without whatever the content lacks.
    pub fn run(&self, content: &Arc<Content>, setup: Setup, simulation: Simulation) -> Run {
        self.restore(content, setup, simulation).0
    }

    /// The same, if the content lacks nothing.
    pub fn whole_run(&self, content: &Arc<Content>, setup: Setup) -> Option<Run> {
        let (run, is_whole) = self.restore(content, setup, Simulation::LATEST);
        is_whole.then_some(run)
    }

    fn restore(&self, content: &Arc<Content>, setup: Setup, simulation: Simulation) -> (Run, bool) {
        let restored = self.snapshot().and_then(|snapshot| snapshot.restore_under(content, simulation));
        let Some(((midway, _), Restored { world, is_whole })) = self.midway.as_ref().zip(restored) else {
            return (self.level_start.run(content, setup, simulation), self.midway.is_none());
        };
        let entry = self.level_start.entry(content, &setup);
        (Run::midway(setup, entry, world, midway.steps.min(MOST_STEPS), midway.interlude), is_whole)
    }
}

impl LevelStart {
    pub fn of(run: &Run) -> Self {
        let (content, Entry { index, steps, carry }) = (run.world().content(), run.entry());
        Self {
            index: *index,
            level: content.about(run.world().level()).id.clone(),
            steps: *steps,
            counters: carry.counters.iter().map(|&(name, value)| (content.spelling(name).to_owned(), value)).collect(),
            player_counters: carry
                .shares
                .iter()
                .map(|&(name, shares)| (content.spelling(name).to_owned(), shares.to_vec()))
                .collect(),
            statuses: carry.statuses.iter().map(|held| SavedStatus::of(content, held)).collect(),
            purchases: carry.purchases.iter().map(|&upgrade| content.about(upgrade).id.clone()).collect(),
        }
    }

    /// The run as that level begins. What the content no longer has is dropped; if that is the level, the run goes on
    /// with the one in its place.
    pub fn run(&self, content: &Arc<Content>, setup: Setup, simulation: Simulation) -> Run {
        let entry = self.entry(content, &setup);
        Run::entering(content.clone(), setup, entry, simulation)
    }

    fn entry(&self, content: &Content, setup: &Setup) -> Entry {
        let counters = self.counters.iter().filter(|(_, value)| value.is_finite());
        let by_seat = |shares: &[f64]| -> Shares {
            std::array::from_fn(|seat| shares.get(seat).copied().filter(|it| it.is_finite()).unwrap_or(0.0))
        };
        let carry = Carry {
            shares: self
                .player_counters
                .iter()
                .filter_map(|(name, shares)| Some((content.word(name)?, by_seat(shares))))
                .collect(),
            counters: counters.filter_map(|(name, value)| Some((content.word(name)?, *value))).collect(),
            statuses: self.statuses.iter().filter_map(|saved| saved.find(content, false)).collect(),
            purchases: self.purchases.iter().filter_map(|id| content.find(id)).collect(),
        };
        let index = setup.place_of(content, content.find(&self.level), self.index);
        Entry { index, steps: self.steps.min(MOST_STEPS), carry }
    }
}
