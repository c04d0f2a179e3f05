//! Runs a level's spawners.

use serde::{Deserialize, Serialize};

use super::{Query, Rules};
use crate::defs::{Argument, Spawner, Tag};
use crate::sim::state::{Context, Cursor, RuleKey, RuleOwner};

/// The names are part of the snapshot's format.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub enum SpawnerState {
    Asleep,
    Awake { next: u64, spawns: u32 },
    Done,
}

impl SpawnerState {
    pub fn is_done(self) -> bool {
        matches!(self, Self::Done)
    }
}

impl Rules<'_> {
    pub fn run_spawners(&mut self) {
        for (index, spawner) in self.scenario.level.spawners.iter().enumerate() {
            self.budget.blamed = RuleKey { owner: RuleOwner::Spawner, index: index as u32 };
            self.spawners[index] = self.run_spawner(spawner, self.spawners[index]);
        }
        self.run_due();
    }

    fn run_spawner(&mut self, spawner: &Spawner, state: SpawnerState) -> SpawnerState {
        if state.is_done() || !spawner.until.is_empty() && self.all_hold(&spawner.until, Context::WORLD) {
            return SpawnerState::Done;
        }
        if matches!(state, SpawnerState::Asleep) && !self.all_hold(&spawner.when, Context::WORLD) {
            return state;
        }
        // Its expressions are worked out as it wakes, and for each spawn.
        let is_waiting = matches!(state, SpawnerState::Awake { next, .. } if self.tick < next);
        let Some(given) = (!is_waiting).then(|| self.given(&spawner.computed, Context::WORLD)).flatten() else {
            return state;
        };
        let (mut next, mut spawns) = match state {
            SpawnerState::Awake { next, spawns } => (next, spawns),
            _ => (self.tick + u64::from(given.or(Argument::Start, spawner.start).ticks), 0),
        };
        let is_finished = |spawns| given.or(Argument::Times, spawner.times).is_some_and(|times| spawns >= times.0);
        if self.tick >= next && !is_finished(spawns) {
            next = self.tick + u64::from(given.or(Argument::Every, spawner.every).ticks);
            if spawner.cap.is_none_or(|(tag, cap)| self.entities.count(tag) < given.or(Argument::Cap, cap).0 as usize) {
                self.spawn_pattern(&spawner.pattern, &given, Context::WORLD, &mut Cursor::start(self.budget.blamed));
                spawns = spawns.saturating_add(1);
            }
        }
        if is_finished(spawns) { SpawnerState::Done } else { SpawnerState::Awake { next, spawns } }
    }
}

impl Query<'_> {
    /// How many entities with a tag the running spawners can be expected to bring within a time.
    pub(super) fn supply(&self, tag: Tag, ticks: u32) -> f32 {
        let expected = |(spawner, state): (&Spawner, &SpawnerState)| {
            let SpawnerState::Awake { next, spawns } = *state else { return None };
            let rounds = (self.tick + u64::from(ticks)).checked_sub(next)? / u64::from(spawner.every.ticks.max(1)) + 1;
            let rounds = spawner.times.map_or(rounds, |times| rounds.min(times.0.saturating_sub(spawns).into()));
            let kinds = spawner.pattern.candidates(self.content);
            let total: f32 = kinds.clone().map(|(_, weight)| weight).sum();
            let wanted: f32 =
                kinds.filter(|(kind, _)| self.content[*kind].tags.contains(&tag)).map(|(_, weight)| weight).sum();
            // Where chance picks the kind, only half of what is likely is counted on.
            let share = if wanted == total { 1.0 } else { wanted / total / 2.0 };
            (total > 0.0).then_some(rounds as f32 * spawner.pattern.count.0 as f32 * share)
        };
        self.scenario.level.spawners.iter().zip(self.spawners).filter_map(expected).sum()
    }
}
