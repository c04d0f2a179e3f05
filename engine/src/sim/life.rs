//! An entity's health, its changes of profile, and its end.

use smallvec::SmallVec;

use super::{
    EntityId, Event, Fate, World,
    profile::{Gait, Profile, Traits},
    rules::{Context, Firing},
    spawn::Birth,
    store::Body,
    timers::carry_clocks,
};
use crate::{
    Content,
    defs::{Side, Trigger},
};

/// Less health than this is none, so that rounding never leaves a sliver.
const SLIVER: f32 = 1e-3;

impl World {
    pub(super) fn squad_for(&mut self, content: &Content, traits: Traits) -> usize {
        self.entities.find_squad(&traits).unwrap_or_else(|| {
            let profile = self.work_out_profile(content, &traits);
            self.entities.add_squad(traits, profile)
        })
    }

    /// Whether rules may hurt, move or remove it.
    pub(super) fn is_in_play(&self, id: EntityId) -> bool {
        id != EntityId::WORLD && self.entities.is_alive(id)
    }

    /// Changes the traits and body of an entity that is in play.
    pub(super) fn alter(&mut self, content: &Content, id: EntityId, change: impl FnOnce(&mut Traits, &mut Body)) {
        let (mut traits, mut body) = (self.entities.traits(id).clone(), self.entities.body(id));
        change(&mut traits, &mut body);
        // What was set moving by a status coasts on when that ends.
        if traits.gait == Gait::Still && body.velocity != glam::Vec2::ZERO {
            traits.gait = Gait::Free;
        }
        let old = self.entities.profile(id).clone();
        let squad = self.squad_for(content, traits);
        self.pay_for_unfiling(content, id);
        self.entities.reassign(id, squad, body);
        self.adjust_to_profile(id, &old);
    }

    /// What stands still has to be found among whatever is piled on the same place.
    fn pay_for_unfiling(&mut self, content: &Content, id: EntityId) {
        if !self.entities.profile(id).moves {
            self.spend_on_search(content, self.entities.fixtures.crowding());
        }
    }

    /// Starts and ends rules to match an entity's new profile.
    pub(super) fn adjust_to_profile(&mut self, id: EntityId, old: &Profile) {
        let new = self.entities.profile(id).clone();
        if std::ptr::eq(old, &*new) {
            return;
        }
        let record = self.entities.record_mut(id);
        record.clocks = carry_clocks(&old.timers, &record.clocks, &new.timers).collect();
        if record.path.is_none() && old.path().map(|path| &path.points) != new.path().map(|path| &path.points) {
            record.travelled = 0.0;
        }
        let ended = old.rules.iter().filter(|&&(on, rule)| on == Trigger::Ended && !new.has_rule(rule));
        let started = new.rules.iter().filter(|&&(on, rule)| on == Trigger::Started && !old.has_rule(rule));
        self.agenda.due.extend(ended.chain(started).map(|&(_, rule)| Firing { rule, context: Context::of(id, None) }));
    }

    pub(super) fn strike(&mut self, content: &Content, context: Context) {
        let (Some(target), Some(normal)) = (context.other, self.normal(context)) else { return };
        if !self.entities.profile(target).surface.guarded.contains(&Side::facing(normal)) {
            self.damage(content, context.seen_by(target), self.entities.profile(context.me).stats.damage);
        }
    }

    pub(super) fn damage(&mut self, content: &Content, context: Context, blow: f32) {
        let stats = self.entities.profile(context.me).stats;
        let amount = (blow - stats.armor) * stats.vulnerability;
        if amount <= 0.0 || stats.health == 0.0 || !self.is_in_play(context.me) {
            return;
        }
        let wounds = self.entities.record(context.me).wounds + amount;
        if wounds + SLIVER >= stats.health {
            return self.take_out(content, context, Fate::Died);
        }
        self.events.push(Event::Hurt { entity: context.me, amount });
        self.set_wounds(content, context.me, wounds);
        self.trigger(Trigger::Hurt, context);
    }

    /// Sets the damage that an entity has taken, and with that its stage.
    pub(super) fn set_wounds(&mut self, content: &Content, id: EntityId, wounds: f32) {
        let Some(kind) = self.entities.traits(id).kind.filter(|_| self.is_in_play(id)) else { return };
        let (kind, full) = (&content[kind], self.entities.profile(id).stats.health);
        let wounds = wounds.min(full - SLIVER).max(0.0);
        self.entities.record_mut(id).wounds = wounds;
        let health = if full > 0.0 { (full - wounds) / full * kind.stats.health } else { f32::INFINITY };
        let reached = (0..).zip(&kind.stages).filter(|(_, stage)| health <= stage.health.0 + SLIVER);
        let stage = reached.min_by(|a, b| a.1.health.0.total_cmp(&b.1.health.0)).map(|(at, _)| at);
        if stage != self.entities.traits(id).stage {
            self.alter(content, id, |traits, _| traits.stage = stage);
        }
    }

    /// Takes an entity out of the world, and its parts with it.
    pub(super) fn take_out(&mut self, content: &Content, context: Context, fate: Fate) {
        let mut doomed: SmallVec<[_; 4]> = [(context, fate)].into_iter().collect();
        while let Some((context, fate)) = doomed.pop() {
            let id = context.me;
            let Some(kind) = self.entities.traits(id).kind.filter(|_| self.is_in_play(id)) else { continue };
            let at = self.entities.body(id).position;
            self.pay_for_unfiling(content, id);
            self.entities.remove(id);
            self.events.push(Event::Gone { entity: id, kind, at, fate });
            match fate {
                Fate::Died => {
                    self.trigger(Trigger::Died, context);
                    self.note_death(content, id);
                    if let Some(drop) = self.entities.record(id).drop {
                        self.spawn(content, Birth { maker: Some(id), ..Birth::of(content, drop, at) });
                    }
                }
                Fate::Left => self.trigger(Trigger::LeftField, context),
                Fate::Removed => {}
            }
            let shared = if fate == Fate::Died { fate } else { Fate::Removed };
            doomed.extend(self.parts_of(id).map(|part| (context.seen_by(part), shared)));
        }
    }
}
