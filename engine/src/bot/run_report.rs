//! Has the bot play a campaign from end to end.

use std::sync::Arc;

use super::{BotPreferences, Skill, attempt::Observer, trial::Team};
use crate::{
    Content, Event, Outcome, Phase, Run, Setup, StateHash,
    defs::{Counter, Id, Level, Upgrade},
};

/// An endless campaign is left after this many.
const MOST_LEVELS: usize = 200;

/// How the bot fared in levels played in a row, with no second try.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct RunReport {
    /// What it was played with.
    pub seed: u64,
    /// `None` if the bot gave up.
    pub outcome: Option<Outcome>,
    /// Those that it played, the last of which it ended in.
    pub levels: Vec<Id<Level>>,
    /// How long it took.
    pub steps: u64,
    /// What it took or bought, in order.
    pub upgrades: Vec<Id<Upgrade>>,
    /// If the mode has one.
    pub score: Option<f64>,
    /// The counters at the end.
    pub counters: Vec<(Counter, f64)>,
    /// The state at the end.
    pub hash: StateHash,
}

impl RunReport {
    pub(super) fn play(content: &Arc<Content>, setup: Setup, skill: Skill, preferences: &BotPreferences) -> Self {
        let (mut run, mut levels, mut upgrades) = (Run::new(content.clone(), setup), Vec::new(), Vec::new());
        while run.phase() == Phase::Playing && levels.len() < MOST_LEVELS {
            levels.push(run.level());
            let (mut team, mut observer) = (Team::of(&run, skill, preferences), Observer::new(&run, &[]));
            while observer.has_patience(&run) {
                let bought = |event: &Event| if let Event::Bought(upgrade) = *event { Some(upgrade) } else { None };
                upgrades.extend(run.step_all(team.decide(run.world())).iter().filter_map(bought));
                observer.note(&run);
            }
            if run.phase() == Phase::Playing {
                break;
            }
            while let Phase::Interlude(_) = run.phase() {
                run.step(Default::default());
            }
        }
        let outcome = if let Phase::Over(outcome) = run.phase() { Some(outcome) } else { None };
        let score = run.world().mode().score.map(|counter| run.world().counter(counter));
        let counters = run.world().counters().collect();
        Self {
            seed: run.setup().seed,
            outcome,
            levels,
            steps: run.steps(),
            upgrades,
            score,
            counters,
            hash: run.hash(),
        }
    }
}
