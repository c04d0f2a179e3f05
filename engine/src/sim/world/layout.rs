//! Puts a level's entities in place, at its start and at a restart.

use super::World;
use crate::defs::{Placement, Shape, Trigger};
use crate::sim::math::{UP, turned};
use crate::sim::rules::{Birth, Rules, SpawnerState};
use crate::sim::space::EntityId;
use crate::sim::state::{Binding, Context, Event, RuleKey, RuleOwner, pivot_of};

impl World {
    pub(super) fn lay_out(&mut self) {
        self.budget.blamed = RuleKey::whole(RuleOwner::Level);
        self.spawners = vec![SpawnerState::Asleep; self.scenario().level.spawners.len()];
        let timers = self.entities.profile(EntityId::WORLD).timers.len();
        self.entities.record_mut(EntityId::WORLD).clocks = std::iter::repeat_n(0, timers).collect();
        self.rules().trigger(Trigger::Started, Context::WORLD);
        self.fill_grids();
        self.place_things();
        self.physics().place_camera();
        self.rules().wake_and_sleep();
    }

    pub(super) fn reset_variables(&mut self) {
        self.entities.give_variables(EntityId::WORLD, self.ruleset.scenario().variables());
    }

    fn fill_grids(&mut self) {
        let mut rules = self.rules();
        let (content, level, lattice) = (rules.content, rules.scenario.level, rules.scenario.lattice());
        let mut lay = |birth| rules.spawn(birth).into_iter().for_each(|id| move_to_checkpoint(&mut rules, id));
        let mut drops = level.cells(&level.drops).peekable();
        for (cell, kind) in level.cells(&level.grid) {
            while drops.next_if(|(at, _)| *at < cell).is_some() {}
            let drop = drops.next_if(|(at, _)| *at == cell).map(|(_, drop)| drop);
            lay(Birth { drop, ..Birth::of(content, kind, lattice.center(cell)) });
        }
        for (cell, kind) in
            level.layers.iter().filter(|layer| !layer.decoration).flat_map(|layer| level.cells(&layer.grid))
        {
            lay(Birth::of(content, kind, lattice.center(cell)));
        }
    }

    pub(super) fn place_things(&mut self) {
        let mut rules = self.rules();
        let scenario = rules.scenario;
        for (index, placement) in (0..).zip(scenario.placements()) {
            let Placement { kind, at, heading, rotation, player, drop, path, along, ref with, .. } = *placement;
            if player.is_some_and(|seat| seat.number() > scenario.players) {
                continue;
            }
            let mut birth = Birth { drop, path, along: along.0, seat: player, ..Birth::of(rules.content, kind, at.0) };
            birth.direction = heading.map_or(birth.direction, |heading| turned(UP, heading));
            let is_chain = matches!(rules.content[kind].shape, Shape::Chain(_));
            if is_chain {
                birth.position =
                    birth.path.take().and_then(|name| pivot_of(scenario.level.paths.get(name)?)).unwrap_or(at.0);
            }
            let Some(id) = rules.spawn(Birth { placement: (is_chain || with.is_some()).then_some(index), ..birth })
            else {
                continue;
            };
            Binding::initial(&placement.vars)
                .for_each(|binding| _ = binding.assign_to(rules.entities.variables_mut(id)));
            if rotation.0 != 0.0 {
                rules.entities.stance_mut(id).turning.rotation = rotation.0;
            }
            move_to_checkpoint(&mut rules, id);
        }
        rules.run_due();
    }

    pub(super) fn restart(&mut self) {
        for index in 0..self.entities.archetypes.len() {
            while let Some(&id) = self.entities.archetypes[index].members.last().filter(|&&id| id != EntityId::WORLD) {
                self.entities.remove(id);
            }
        }
        self.rules().cancel_waits();
        self.reset_variables();
        self.budget.refill();
        self.events.push(Event::Restarted);
        self.lay_out();
    }
}

fn move_to_checkpoint(rules: &mut Rules, id: EntityId) {
    if let Some(place) = rules.agenda.checkpoint.filter(|_| rules.entities.profile(id).is_the_players()) {
        rules.alter(id, |_, body| (body.position, body.previous) = (place, place));
    }
}
