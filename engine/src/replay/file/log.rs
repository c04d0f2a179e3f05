//! `replay.ron`, which says what was played.

use serde::{Deserialize, Serialize, de::DeserializeOwned};

use super::{Cause, REPLAY_FORMAT};
use crate::{
    Content, Replay, Setup, StateHash,
    defs::{Def, Id},
    replay::bookmark::{LevelStart, Midway},
    sim::Simulation,
};

pub const LOG: &str = "replay.ron";

#[derive(Serialize, Deserialize)]
#[serde(rename = "Replay", deny_unknown_fields)]
pub struct Log {
    pub format: u32,
    #[serde(default = "first_simulation")]
    pub simulation: Simulation,
    pub campaign: Option<String>,
    pub levels: Vec<String>,
    pub first: usize,
    pub difficulty: usize,
    pub seed: u64,
    #[serde(default = "one")]
    pub players: usize,
    pub start: LevelStart,
    /// Each of these comes with a snapshot.
    #[serde(default)]
    pub start_snapshot: Option<Midway>,
    pub latest: LevelStart,
    #[serde(default)]
    pub latest_snapshot: Option<Midway>,
    /// Only format 1 has its input here.
    #[serde(default, skip_serializing)]
    pub inputs: Vec<(u32, super::first::FirstInput)>,
    pub checks: Vec<StateHash>,
    pub last: StateHash,
}

fn one() -> usize {
    1
}

fn first_simulation() -> Simulation {
    Simulation::FIRST
}

impl Log {
    pub fn of(Replay { content, setup, simulation, start, latest, checks, last, tape: _ }: &Replay) -> Self {
        Self {
            format: REPLAY_FORMAT,
            simulation: *simulation,
            campaign: setup.campaign.map(|id| content.about(id).id.clone()),
            levels: setup.levels.iter().map(|&id| content.about(id).id.clone()).collect(),
            first: setup.first,
            difficulty: setup.difficulty,
            seed: setup.seed,
            players: setup.players,
            start: start.level_start.clone(),
            start_snapshot: start.midway.as_ref().map(|(midway, _)| *midway),
            latest: latest.level_start.clone(),
            latest_snapshot: latest.midway.as_ref().map(|(midway, _)| *midway),
            inputs: Vec::new(),
            checks: checks.hashes.clone(),
            last: *last,
        }
    }

    pub fn setup_in(&self, content: &Content) -> Result<Setup, Cause> {
        fn find<T: Def>(content: &Content, id: &str) -> Result<Id<T>, Cause> {
            content.find(id).ok_or_else(|| Cause::Damaged(format!("it lacks the definition of `{id}`")))
        }
        if self.levels.is_empty() {
            return Err(Cause::Damaged("it names no level".into()));
        }
        Ok(Setup {
            campaign: self.campaign.as_ref().map(|id| find(content, id)).transpose()?,
            levels: self.levels.iter().map(|id| find(content, id)).collect::<Result<_, _>>()?,
            first: self.first,
            difficulty: self.difficulty,
            seed: self.seed,
            players: self.players,
            // `start` has them.
            statuses: Vec::new(),
        })
    }
}

/// All that can be read of a log in any format.
pub fn format_of(log: &[u8]) -> Result<u32, Cause> {
    #[derive(Deserialize)]
    #[serde(rename = "Replay")]
    struct Header {
        format: u32,
    }
    parse(log).map(|Header { format }| format)
}

pub fn parse<T: DeserializeOwned>(log: &[u8]) -> Result<T, Cause> {
    ron::de::from_bytes(log).map_err(|error| Cause::Damaged(format!("{LOG}:{error}")))
}
