//! Puts a level's entities in place, at its start and at a restart.

use super::{
    EntityId, Event, World,
    geometry::{UP, turned},
    rules::{Context, RuleKey, RuleOwner},
    spawn::Birth,
    spawners::SpawnerState,
};
use crate::{
    Content,
    defs::{Changes, Placement, Trigger},
};

impl World {
    pub(super) fn lay_out(&mut self, content: &Content) {
        let (level, lattice) = (&content[self.level], self.lattice());
        self.budget.blamed = RuleKey::whole(RuleOwner::Level);
        self.spawners = vec![SpawnerState::Asleep; level.spawners.len()];
        let timers = self.entities.profile(EntityId::WORLD).timers.len();
        self.entities.record_mut(EntityId::WORLD).clocks = std::iter::repeat_n(0, timers).collect();
        self.trigger(Trigger::Started, Context::WORLD);

        let mut drops = level.cells(&level.drops).peekable();
        for (cell, kind) in level.cells(&level.grid) {
            while drops.next_if(|(at, _)| *at < cell).is_some() {}
            let drop = drops.next_if(|(at, _)| *at == cell).map(|(_, drop)| drop);
            self.spawn(content, Birth { drop, ..Birth::of(content, kind, lattice.center(cell)) });
        }
        for (cell, kind) in level.layers.iter().flat_map(|layer| level.cells(&layer.grid)) {
            self.spawn(content, Birth::of(content, kind, lattice.center(cell)));
        }
        self.place_things(content);
    }

    pub(super) fn place_things(&mut self, content: &Content) {
        for (index, placement) in (0..).zip(self.placements(content)) {
            let Placement { kind, at, heading, drop, path, along, ref with, .. } = *placement;
            let mut birth = Birth { drop, path, along: along.0, ..Birth::of(content, kind, at.0) };
            birth.direction = heading.map_or(birth.direction, |heading| turned(UP, heading));
            self.spawn(content, Birth { placement: with.as_ref().map(|_| index), ..birth });
        }
        self.run_due(content);
    }

    pub(super) fn restart(&mut self, content: &Content) {
        for squad in 0..self.entities.squads.len() {
            while let Some(&id) = self.entities.squads[squad].members.last().filter(|&&id| id != EntityId::WORLD) {
                self.entities.remove(id);
            }
        }
        self.cancel_waits();
        self.budget.refill();
        self.events.push(Event::Restarted);
        self.lay_out(content);
    }

    /// The mode's placements and then the level's, which is how they are numbered.
    fn placements<'c>(&self, content: &'c Content) -> impl Iterator<Item = &'c Placement> + use<'c> {
        content[self.mode].script.things.iter().chain(&content[self.level].script.things)
    }

    pub(super) fn placement_changes<'c>(&self, content: &'c Content, index: u32) -> Option<&'c Changes> {
        self.placements(content).nth(index as usize)?.with.as_deref()
    }
}
