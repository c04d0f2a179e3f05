//! An entity's health, its changes of profile, and its end.

use glam::Vec2;
use smallvec::SmallVec;

use super::{Birth, Rules, timers::carry_clocks};
use crate::defs::{Id, Kind, Side, Trigger};
use crate::sim::space::EntityId;
use crate::sim::state::{Binding, Body, Context, Correction, Event, Fate, Firing, MoveMode, Profile, Traits};

/// Less health than this is none, so that rounding never leaves a sliver.
const SLIVER: f32 = 1e-3;

impl Rules<'_> {
    pub fn archetype_for(&mut self, traits: Traits) -> usize {
        self.entities.find_archetype(&traits).unwrap_or_else(|| {
            let profile = Profile::new(self.scenario, self.statuses, &traits);
            self.entities.add_archetype(traits, profile)
        })
    }

    /// Changes the traits and body of an entity that is in play.
    pub fn alter(&mut self, id: EntityId, change: impl FnOnce(&mut Traits, &mut Body)) {
        let (mut traits, mut body) = (self.entities.traits(id).clone(), self.entities.body(id));
        change(&mut traits, &mut body);
        // What was set moving by a status coasts on when that ends.
        if traits.move_mode == MoveMode::Still && body.velocity != Vec2::ZERO {
            traits.move_mode = MoveMode::Free;
        }
        let old = self.entities.profile(id).clone();
        let archetype = self.archetype_for(traits);
        self.pay_for_unfiling(id);
        self.entities.reassign(id, archetype, body);
        self.adjust_to_profile(id, &old);
    }

    pub(super) fn change_kind(&mut self, id: EntityId, kind: Id<Kind>) {
        if self.entities.is_in_play(id) {
            self.alter(id, |traits, _| (traits.kind, traits.stage, traits.placement) = (Some(kind), None, None));
            let old: SmallVec<[_; 8]> = self.entities.variables(id).into();
            self.entities.give_variables(id, Binding::initial(&self.content[kind].vars));
            old.into_iter().for_each(|binding| _ = binding.assign_to(self.entities.variables_mut(id)));
            self.set_damage_taken(id, 0.0);
        }
    }

    /// What stands still has to be found among whatever is piled on the same place.
    fn pay_for_unfiling(&mut self, id: EntityId) {
        self.spend_on_search(self.entities.pile_at(id));
    }

    /// Starts and ends rules to match an entity's new profile.
    pub(super) fn adjust_to_profile(&mut self, id: EntityId, old: &Profile) {
        let new = self.entities.profile(id).clone();
        if std::ptr::eq(old, &*new) {
            return;
        }
        let record = self.entities.record_mut(id);
        if !(old.timers.is_empty() && new.timers.is_empty()) {
            record.clocks = carry_clocks(old, &record.clocks, &new).collect();
        }
        if record.path.is_none() && old.path().map(|path| &path.points) != new.path().map(|path| &path.points) {
            record.travelled = 0.0;
        }
        if record.has_parts && old.outline != new.outline && self.scenario.simulation.has(Correction::PartsFollowSize) {
            self.move_parts_with_outline(id, old.outline.half(), new.outline.half());
        }
        let changed = old.rules_not_in(&new, Trigger::Ended).chain(new.rules_not_in(old, Trigger::Started));
        self.agenda.due.extend(changed.map(|rule| Firing::new(rule, Context::of(id, None))));
    }

    pub(super) fn strike(&mut self, context: Context) {
        let (Some(target), Some(normal)) = (context.other, self.entities.normal(context)) else { return };
        if !self.entities.profile(target).surface.guarded.contains(&Side::facing(normal)) {
            self.damage(context.seen_by(target), self.entities.profile(context.me).stats.damage);
        }
    }

    pub(super) fn damage(&mut self, context: Context, blow: f32) {
        let stats = self.entities.profile(context.me).stats;
        let amount = (blow - stats.armor) * stats.vulnerability;
        if amount <= 0.0 || stats.health == 0.0 || !self.entities.is_in_play(context.me) {
            return;
        }
        let damage_taken = self.entities.record(context.me).damage_taken + amount;
        if damage_taken + SLIVER >= stats.health {
            return self.take_out(context, Fate::Died);
        }
        self.events.push(Event::Hurt { entity: context.me, amount });
        self.set_damage_taken(context.me, damage_taken);
        self.trigger(Trigger::Hurt, context);
    }

    /// Sets the damage that an entity has taken, and with that its stage.
    pub fn set_damage_taken(&mut self, id: EntityId, damage_taken: f32) {
        let Some(kind) = self.entities.traits(id).kind.filter(|_| self.entities.is_in_play(id)) else { return };
        let (kind, full) = (&self.content[kind], self.entities.profile(id).stats.health);
        let damage_taken = damage_taken.min(full - SLIVER).max(0.0);
        self.entities.record_mut(id).damage_taken = damage_taken;
        let health = if full > 0.0 { (full - damage_taken) / full * kind.stats.health } else { f32::INFINITY };
        let reached = (0..).zip(&kind.stages).filter(|(_, stage)| health <= stage.health.0 + SLIVER);
        let stage = reached.min_by(|a, b| a.1.health.0.total_cmp(&b.1.health.0)).map(|(at, _)| at);
        if stage != self.entities.traits(id).stage {
            self.alter(id, |traits, _| traits.stage = stage);
        }
    }

    /// Takes an entity out of the world, and its parts with it.
    pub(super) fn take_out(&mut self, context: Context, fate: Fate) {
        let (mut first, mut doomed) = (Some((context, fate)), SmallVec::<[_; 4]>::new());
        while let Some((context, fate)) = first.take().or_else(|| doomed.pop()) {
            let id = context.me;
            let Some(kind) = self.entities.traits(id).kind.filter(|_| self.entities.is_in_play(id)) else { continue };
            let at = self.entities.body(id).position;
            self.pay_for_unfiling(id);
            self.entities.remove(id);
            self.events.push(Event::Gone { entity: id, kind, at, fate });
            match fate {
                Fate::Died => {
                    self.trigger(Trigger::Died, context);
                    self.economy.note_death(self.content, &self.entities.profile(id).tags);
                    if let Some(drop) = self.entities.record(id).drop {
                        self.spawn(Birth { maker: Some(id), ..Birth::of(self.content, drop, at) });
                    }
                }
                Fate::Left => self.trigger(Trigger::LeftField, context),
                Fate::Removed => {}
            }
            let shared = if fate == Fate::Died { fate } else { Fate::Removed };
            self.entities.parts_of(id).for_each(|part| doomed.push((context.seen_by(part), shared)));
        }
    }
}
