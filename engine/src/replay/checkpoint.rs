//! What a level of a run began with, in a form that holds in any content.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::{
    Content, Definition, HeldStatus, Run, Setup,
    defs::{DefType, Status},
    limits,
    run::Entry,
    sim::Carry,
};

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Checkpoint {
    /// The level's place in the run, and its id.
    index: usize,
    level: String,
    /// The steps that the run had taken before it.
    pub steps: u64,
    counters: Vec<(String, f64)>,
    statuses: Vec<Held>,
    purchases: Vec<String>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Held {
    status: String,
    stacks: u32,
    ticks_left: Option<u32>,
    ticks_in_all: u32,
}

impl Checkpoint {
    pub fn of(run: &Run) -> Self {
        let (content, Entry { index, steps, carry }) = (run.world().content(), run.entry());
        let held = |&HeldStatus { status, stacks, ticks_left, ticks_in_all }: &HeldStatus| Held {
            status: content.about(status).id.clone(),
            stacks,
            ticks_left,
            ticks_in_all,
        };
        Self {
            index: *index,
            level: content.about(run.world().level()).id.clone(),
            steps: *steps,
            counters: carry
                .counters
                .iter()
                .map(|&(counter, value)| (content.spelling(counter).to_owned(), value))
                .collect(),
            statuses: carry.statuses.iter().map(held).collect(),
            purchases: carry.purchases.iter().map(|&upgrade| content.about(upgrade).id.clone()).collect(),
        }
    }

    /// The statuses and upgrades that the run brought into that level.
    pub fn carried<'c>(&self, content: &'c Content) -> impl Iterator<Item = &'c Arc<Definition>> {
        let statuses = self.statuses.iter().filter_map(|held| content.definition(DefType::Status, &held.status));
        statuses.chain(self.purchases.iter().filter_map(|id| content.definition(DefType::Upgrade, id)))
    }

    /// The run as that level begins. What the content no longer has is dropped; if that is the level, the run goes on
    /// with the one in its place.
    pub fn run(&self, content: &Arc<Content>, setup: Setup) -> Run {
        let held = |&Held { ref status, stacks, ticks_left, ticks_in_all }: &Held| {
            let status = content.find::<Status>(status).filter(|&status| !content[status].personal)?;
            Some(HeldStatus { status, stacks: stacks.clamp(1, limits::STACKS), ticks_left, ticks_in_all })
        };
        let counters = self.counters.iter().filter(|(_, value)| value.is_finite());
        let carry = Carry {
            counters: counters.filter_map(|(name, value)| Some((content.word(name)?, *value))).collect(),
            statuses: self.statuses.iter().filter_map(held).collect(),
            purchases: self.purchases.iter().filter_map(|id| content.find(id)).collect(),
        };
        let index = setup.place_of(content, content.find(&self.level), self.index);
        Run::entering(content.clone(), setup, Entry { index, steps: self.steps.min(u64::MAX / 2), carry })
    }
}
