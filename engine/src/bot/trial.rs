//! Has the bot play a level many times over.

use std::sync::{
    Arc,
    atomic::{AtomicBool, Ordering},
};

#[cfg(feature = "parallel")]
use rayon::prelude::*;

use super::{Attempt, Bot, BotPreferences, LevelReport, RunReport, Skill, attempt::Observer};
use crate::{Content, Inputs, Recorder, Replay, Run, Setup, World, defs::Seat};

/// How the bot is to be tried on a level. A clone shares the cancelling of the original.
#[derive(Clone, Debug)]
pub struct Trial {
    runs: u32,
    preferences: BotPreferences,
    cancelled: Arc<AtomicBool>,
}

impl Trial {
    /// One of this many runs.
    pub fn new(runs: u32) -> Self {
        Self { runs, preferences: BotPreferences::default(), cancelled: Arc::default() }
    }

    /// The same with preferences among upgrades.
    #[must_use]
    pub fn with_preferences(self, preferences: BotPreferences) -> Self {
        Self { preferences, ..self }
    }

    /// Stops it, from any thread, within a tick.
    pub fn cancel(&self) {
        self.cancelled.store(true, Ordering::Relaxed);
    }

    /// Plays the first level of a setup once for each seed, counting up from its own, on all the cores of the current
    /// `rayon` pool. The report does not depend on how many there are. `progress` is called after each run.
    ///
    /// Returns `None` if it was cancelled.
    pub fn play(
        &self,
        content: &Arc<Content>,
        setup: &Setup,
        skill: Skill,
        progress: impl Fn() + Sync,
    ) -> Option<LevelReport> {
        let setup = setup.clone().only(setup.levels[0]);
        let start = |seed| Run::new(content.clone(), setup.clone().with_seed(seed));
        let places = Observer::places(start(setup.seed).world());
        let attempt = |number: u32| {
            let mut run = start(setup.seed.wrapping_add(number.into()));
            let (mut team, mut observer) = (Team::of(&run, skill, &self.preferences), Observer::new(&run, &places));
            while observer.has_patience(&run) {
                if self.cancelled.load(Ordering::Relaxed) {
                    return None;
                }
                run.step_all(team.decide(run.world()));
                observer.note(&run);
            }
            progress();
            Some(observer.finish(&run))
        };
        let (attempts, preferences) = (self.each_run(attempt)?, self.preferences.clone());
        Some(LevelReport { attempts, skill, preferences, places, content: content.clone(), setup })
    }

    /// The same for all the levels of a setup in a row. Cancelling takes effect between runs.
    pub fn play_runs(
        &self,
        content: &Arc<Content>,
        setup: &Setup,
        skill: Skill,
        progress: impl Fn() + Sync,
    ) -> Option<Vec<RunReport>> {
        self.each_run(|number| {
            let setup = setup.clone().with_seed(setup.seed.wrapping_add(number.into()));
            let run = (!self.cancelled.load(Ordering::Relaxed))
                .then(|| RunReport::play(content, setup, skill, &self.preferences));
            progress();
            run
        })
    }

    fn each_run<T: Send>(&self, play: impl Fn(u32) -> Option<T> + Sync + Send) -> Option<Vec<T>> {
        #[cfg(feature = "parallel")]
        let numbers = (0..self.runs).into_par_iter();
        #[cfg(not(feature = "parallel"))]
        let numbers = 0..self.runs;
        numbers.map(play).collect()
    }
}

/// A bot in each seat.
pub(super) struct Team(Vec<Bot>);

impl Team {
    pub fn of(run: &Run, skill: Skill, preferences: &BotPreferences) -> Self {
        let seed = |seat: Seat| run.setup().seed ^ (seat.index() as u64) << 32;
        let bot = |seat: Seat| Bot::new(skill, seed(seat)).in_seat(seat).with_preferences(preferences.clone());
        Self(run.world().seats().map(bot).collect())
    }

    pub fn decide(&mut self, world: &World) -> Inputs {
        self.0.iter_mut().map(|bot| bot.decide(world)).collect()
    }
}

impl LevelReport {
    /// The replay of one of its attempts, which is played again to make it.
    pub fn replay(&self, attempt: &Attempt) -> Replay {
        let mut recorder = Recorder::new(self.content.clone(), self.setup.clone().with_seed(attempt.seed));
        let mut team = Team::of(recorder.run(), self.skill, &self.preferences);
        for _ in 0..attempt.steps {
            recorder.step_all(team.decide(recorder.run().world()));
        }
        recorder.replay()
    }
}
