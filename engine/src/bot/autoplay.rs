//! Has the bot play levels many times over.

use std::sync::Arc;

use rayon::prelude::*;

use super::{Bot, Skill};
use crate::{Content, Diagnostic, Event, Outcome, Phase, Recorder, Replay, Run, Setup, StateHash, TICKS_PER_SECOND};

/// The bot gives up on a level after this many steps: twenty minutes.
const PATIENCE: u64 = 20 * 60 * TICKS_PER_SECOND as u64;

/// How one run by the bot went.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Attempt {
    /// `None` if the bot gave up.
    pub outcome: Option<Outcome>,
    /// How long it took.
    pub steps: u64,
    /// The state at the end.
    pub hash: StateHash,
    /// The limits that the content ran into.
    pub overruns: Vec<Diagnostic>,
}

/// How the bot fared in several runs. These are the bot's figures: that it failed does not mean that a person must.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct LevelReport {
    /// One for each seed, in order.
    pub attempts: Vec<Attempt>,
}

impl LevelReport {
    /// How many runs it won.
    pub fn wins(&self) -> usize {
        self.won().count()
    }

    /// The median time of the runs that it won.
    pub fn median_seconds(&self) -> Option<f64> {
        let mut steps: Vec<_> = self.won().map(|attempt| attempt.steps).collect();
        steps.sort_unstable();
        let middle = steps.get(steps.len() / 2)? + steps[(steps.len() - 1) / 2];
        Some(middle as f64 / 2.0 / f64::from(TICKS_PER_SECOND))
    }

    /// One fingerprint for all the runs.
    pub fn hash(&self) -> StateHash {
        StateHash::of_all(self.attempts.iter().map(|attempt| attempt.hash))
    }

    fn won(&self) -> impl Iterator<Item = &Attempt> {
        self.attempts.iter().filter(|attempt| attempt.outcome == Some(Outcome::Won))
    }
}

/// Plays a setup once for each of `runs` seeds, counting up from its own, on all cores. The report does not depend
/// on how many there are. `progress` is called after each run.
pub fn autoplay(
    content: &Arc<Content>,
    setup: &Setup,
    skill: Skill,
    runs: u32,
    progress: impl Fn() + Sync,
) -> LevelReport {
    let attempt = |number: u32| {
        let setup = setup.clone().with_seed(setup.seed.wrapping_add(number.into()));
        let (mut bot, mut run) = (Bot::new(skill, setup.seed), Run::new(content.clone(), setup));
        let mut overruns = Vec::new();
        while goes_on(&run) {
            for event in run.step(bot.decide(run.world())) {
                if let Event::Overrun(problem) = event {
                    overruns.push((**problem).clone());
                }
            }
        }
        progress();
        Attempt { outcome: run.world().outcome(), steps: run.steps(), hash: run.hash(), overruns }
    };
    LevelReport { attempts: (0..runs).into_par_iter().map(attempt).collect() }
}

impl Bot {
    /// Plays a setup once, as the first run of [`autoplay`] would, and returns the replay.
    pub fn record(content: Arc<Content>, setup: Setup, skill: Skill) -> Replay {
        let (mut bot, mut recorder) = (Bot::new(skill, setup.seed), Recorder::new(content, setup));
        while goes_on(recorder.run()) {
            recorder.step(bot.decide(recorder.run().world()));
        }
        recorder.replay()
    }
}

fn goes_on(run: &Run) -> bool {
    !matches!(run.phase(), Phase::Over(_)) && run.steps() < PATIENCE * run.setup().levels.len() as u64
}
