//! What many runs by the bot add up to.

use std::sync::Arc;

use glam::Vec2;

use super::{Attempt, BotPreferences, Skill, attempt::Place};
use crate::{Content, Outcome, Setup, StateHash};

/// How the bot fared in several runs. These are the bot's figures: that it failed does not mean that a person must.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct LevelReport {
    /// How well it played.
    pub skill: Skill,
    /// One for each seed, in order.
    pub attempts: Vec<Attempt>,
    pub(super) preferences: BotPreferences,
    pub(super) places: Vec<Place>,
    pub(super) content: Arc<Content>,
    pub(super) setup: Setup,
}

/// What became of a target that is there as the level starts.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct TargetReport {
    /// Its centre at the start.
    pub at: Vec2,
    /// Its width and height.
    pub size: Vec2,
    /// In how many runs it was harmed.
    pub hit_in: usize,
    /// When it was last harmed, on average over those runs: from 0 at the start of a run to 1 at its end.
    pub lateness: Option<f32>,
}

impl LevelReport {
    /// The runs that it won.
    pub fn won(&self) -> impl Iterator<Item = &Attempt> {
        self.attempts.iter().filter(|attempt| attempt.outcome == Some(Outcome::Won))
    }

    /// How many runs it won.
    pub fn wins(&self) -> usize {
        self.won().count()
    }

    /// The share of the runs that it won.
    pub fn win_rate(&self) -> f64 {
        self.mean(|attempt| f64::from(attempt.outcome == Some(Outcome::Won)))
    }

    /// How many runs it gave up, since they got nowhere.
    pub fn gave_up(&self) -> usize {
        self.attempts.iter().filter(|attempt| attempt.outcome.is_none()).count()
    }

    /// The time within which this share of its wins came: 0.5 gives the median.
    pub fn clear_seconds(&self, share: f64) -> Option<f64> {
        quantile(self.won().map(Attempt::seconds).collect(), share)
    }

    /// How many lives a run cost, on average.
    pub fn lives_lost(&self) -> f64 {
        self.mean(|attempt| attempt.losses.len() as f64)
    }

    /// How many upgrades it bought in a run, on average.
    pub fn purchases(&self) -> f64 {
        self.mean(|attempt| attempt.purchases.into())
    }

    /// The median of the runs' [tails](Attempt::tail).
    pub fn tail_share(&self) -> Option<f64> {
        quantile(self.attempts.iter().filter_map(|attempt| attempt.tail.map(f64::from)).collect(), 0.5)
    }

    /// Each target that is there at the start.
    pub fn targets(&self) -> Vec<TargetReport> {
        let target = |(index, &Place { at, size }): (usize, &Place)| {
            let harms = self.attempts.iter().map(|attempt| attempt.harmed[index]).filter(|&when| when > 0);
            let (hit_in, sum) =
                harms.fold((0, 0.0), |(count, sum), when| (count + 1, sum + f32::from(when - 1) / 254.0));
            TargetReport { at, size, hit_in, lateness: (hit_in > 0).then(|| sum / hit_in as f32) }
        };
        self.places.iter().enumerate().map(target).collect()
    }

    /// One fingerprint for all the runs.
    pub fn hash(&self) -> StateHash {
        StateHash::of_all(self.attempts.iter().map(|attempt| attempt.hash))
    }

    fn mean(&self, of: impl Fn(&Attempt) -> f64) -> f64 {
        self.attempts.iter().map(of).sum::<f64>() / self.attempts.len().max(1) as f64
    }
}

fn quantile(mut values: Vec<f64>, share: f64) -> Option<f64> {
    values.sort_by(f64::total_cmp);
    let place = share.clamp(0.0, 1.0) * values.len().checked_sub(1)? as f64;
    let [below, above] = [place.floor(), place.ceil()].map(|index| values[index as usize]);
    Some(below + (above - below) * place.fract())
}
