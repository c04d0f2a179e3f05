//! Moves a world in play over to new content, matching everything by id.

use std::sync::Arc;

use super::{Restored, World};
use crate::content::{Content, Definition};
use crate::sim::state::Body;

/// The fields of a level or its mode that decide what stands where.
const LAYOUT: [&str; 10] =
    ["mode", "field", "lattice", "legend", "grid", "drops", "layers", "things", "paths", "spawners"];

impl World {
    /// This world on other content, or `None` if that has no such level.
    ///
    /// Entities stay where they are and take on their new definitions. If the layout has changed, the level is laid
    /// out afresh, as by `RestartLevel`. Whatever the new content no longer has is dropped.
    pub fn on_content(&self, content: &Arc<Content>) -> Option<Self> {
        let Restored { mut world, .. } = self.snapshot().restore_under(content, self.simulation())?;
        world.trace(self.tracing().cloned());
        world.take_on_new_speeds(self);
        world.fit_damage_taken();
        if !world.has_layout_of(self) {
            (world.history, world.agenda.checkpoint) = Default::default();
            world.restart();
        }
        Some(world)
    }

    pub(crate) fn has_layout_of(&self, other: &Self) -> bool {
        let layout = |world: &Self| {
            let written = |it: &Definition| LAYOUT.map(|field| it.tree.field(field).map(ToString::to_string));
            [written(world.content().about(world.level())), written(world.content().about(world.scenario().level.mode))]
        };
        layout(self) == layout(other)
    }

    /// Brings each entity's damage and stage into line with a full health that may have changed.
    pub(crate) fn fit_damage_taken(&mut self) {
        let ids: Vec<_> = self.entities().map(|entity| entity.id()).collect();
        let mut rules = self.rules();
        ids.into_iter().for_each(|id| rules.set_damage_taken(id, rules.entities.record(id).damage_taken));
        rules.run_due();
    }

    /// What is still going at the speed that it set off with takes on the new one.
    fn take_on_new_speeds(&mut self, old: &Self) {
        for archetype in &mut self.entities.archetypes {
            let Some(&first) = archetype.members.first() else { continue };
            let (before, after) = (old.entities.profile(first).stats.speed, archetype.profile.stats.speed);
            let is_coasting = |body: &&mut Body| after != before && (body.velocity.length() - before).abs() < 0.01;
            let coasting = archetype.bodies.iter_mut().filter(is_coasting);
            coasting.for_each(|body| body.velocity = body.velocity.normalize_or_zero() * after);
        }
    }
}
