//! Head starts for a designer who is trying a level out.

use glam::Vec2;

use super::World;
use crate::defs::{Id, Motion, Upgrade};
use crate::sim::physics::confined;
use crate::sim::rules::SpawnerState;

/// Where to begin a level, other than at its beginning.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Rehearsal {
    /// Where the player starts, as far as the controls could take them there.
    pub place: Option<Vec2>,
    /// A place among the level's spawners. That one spawns at once, and what would have come before it is skipped.
    pub spawner: Option<usize>,
    /// Upgrades that the player gets for nothing.
    pub upgrades: Vec<Id<Upgrade>>,
}

impl World {
    /// Gives a level that has not been stepped yet a head start. No replay could hold this.
    pub fn rehearse(&mut self, rehearsal: &Rehearsal) {
        let player = self.controlled_entities().next();
        if let Some((place, player)) = rehearsal.place.zip(player) {
            let freedom = player.motion().iter().find_map(|motion| match motion {
                Motion::Control(control) => Some(control.freedom()),
                _ => None,
            });
            let (id, from) = (player.id(), player.position());
            let to =
                confined(from + (place - from) * freedom.unwrap_or(Vec2::ONE), self.entities.profile(id), self.field);
            self.rules().alter(id, |_, body| (body.position, body.previous) = (to, to));
            self.physics().place_camera();
        }
        if let Some(chosen) = rehearsal.spawner.filter(|&chosen| chosen < self.spawners.len()) {
            let spawners = &self.ruleset.scenario().level.spawners;
            let (skipped, waits) = (spawners[chosen].start.ticks, !spawners[chosen].when.is_empty());
            for (index, (spawner, state)) in spawners.iter().zip(&mut self.spawners).enumerate() {
                let is_earlier =
                    if waits { index < chosen } else { spawner.when.is_empty() && spawner.start.ticks < skipped };
                let next = spawner.start.ticks.saturating_sub(skipped).into();
                *state = if is_earlier && spawner.times.is_some() {
                    SpawnerState::Done
                } else if index == chosen || spawner.when.is_empty() {
                    SpawnerState::Awake { next, spawns: 0 }
                } else {
                    SpawnerState::Asleep
                };
            }
        }
        rehearsal.upgrades.iter().for_each(|&upgrade| self.rules().give_upgrade(upgrade));
        self.rules().run_due();
    }
}
