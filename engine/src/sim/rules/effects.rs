//! Carries out effects.

use glam::Vec2;

use super::Rules;
use crate::defs::{Counter, Cue, Effect, Id, Trigger};
use crate::sim::space::EntityId;
use crate::sim::state::{Context, Cursor, Event, Fate, Selection, Subject};

impl Rules<'_> {
    pub(super) fn resume(&mut self, context: Context, cursor: &mut Cursor) {
        self.budget.blamed = cursor.rule;
        self.run_effects(cursor.list_in(self.scenario).unwrap_or_default(), context, cursor);
    }

    pub(super) fn run_effects(&mut self, effects: &[Effect], context: Context, cursor: &mut Cursor) {
        for (at, effect) in (0..).zip(effects).skip(std::mem::take(&mut cursor.next) as usize) {
            if !self.spend(1) {
                return;
            }
            match effect {
                Effect::Wait(time) => {
                    let rest = Cursor { next: at + 1, ..cursor.clone() };
                    return self.put_off(time.ticks.max(1).into(), rest, context);
                }
                Effect::If { when, then, otherwise } => {
                    let (branch, list) = if self.all_hold(when, context) { (0, then) } else { (1, otherwise) };
                    cursor.lists.push((at, branch));
                    self.run_effects(list, context, cursor);
                    cursor.lists.pop();
                }
                Effect::For(who, list) => {
                    cursor.lists.push((at, 0));
                    let mut found = self.select_rolling(*who, context);
                    for id in found.drain(..) {
                        if self.spend(1) {
                            self.run_effects(list, context.seen_by(id), cursor);
                        }
                    }
                    self.agenda.spare_selections.extend(Some(found).filter(Selection::spilled));
                    cursor.lists.pop();
                }
                Effect::Repeat { times, every, then } => {
                    cursor.lists.push((at, 0));
                    for delay in (0..times.0).map(|round| u64::from(round) * u64::from(every.ticks)) {
                        match delay {
                            _ if !self.spend(1) => break,
                            0 => self.run_effects(then, context, cursor),
                            _ => self.put_off(delay, cursor.clone(), context),
                        }
                    }
                    cursor.lists.pop();
                }
                _ => self.apply(effect, context),
            }
        }
    }

    fn apply(&mut self, effect: &Effect, context: Context) {
        let me = context.me;
        match *effect {
            Effect::Add(counter, amount) => {
                let before = self.counters.value(counter);
                self.add_to_counter(counter, amount.0);
                let gain = (self.counters.value(counter) - before) as f32;
                let cue = self.scenario.counter_spec(counter).and_then(|spec| spec.cue);
                self.cue_of(cue.filter(|_| gain > 0.0), me, gain);
            }
            Effect::Set(counter, amount) => self.counters.set(self.scenario, counter, amount.0),
            Effect::Spawn(ref pattern) => self.spawn_pattern(pattern, context),
            Effect::Strike => self.strike(context),
            Effect::Damage(amount) => self.damage(context, amount.0),
            Effect::Heal(amount) => self.set_wounds(me, self.entities.record(me).wounds - amount.0),
            Effect::SetHealth(health) => self.set_wounds(me, self.entities.profile(me).stats.health - health.0),
            Effect::Destroy => self.take_out(context, Fate::Died),
            Effect::Remove => self.take_out(context, Fate::Removed),
            Effect::Become(kind) => self.change_kind(me, kind),
            Effect::Grant(status) => self.grant(status, me),
            Effect::Revoke(status) => self.unstack(status, me, u32::MAX),
            Effect::Unstack(status) => self.unstack(status, me, 1),
            Effect::RevokeAll(group) => self.revoke_group(group),
            Effect::Prolong(group, time) => self.prolong_group(group, time),
            Effect::Launch(launch) => self.launch(launch, context),
            // A path that the level drew comes before the way in which its kind usually moves.
            Effect::SetVelocity(..) if self.entities.record(me).path.is_some() => {}
            Effect::SetVelocity(x, y) => {
                let velocity = Vec2::new(self.dice.between(x.0.0, x.1.0), self.dice.between(y.0.0, y.1.0));
                self.set_free(me, velocity);
            }
            Effect::ReverseX => self.reverse_x(me),
            Effect::Attach { to, offset } => {
                if let Some(&parent) = self.select_rolling(to, context).first() {
                    self.attach(me, parent, offset.map(|offset| offset.0));
                }
            }
            Effect::MoveTo(who) => {
                if let Some(&destination) = self.select_rolling(who, context).first() {
                    self.move_to(me, destination);
                }
            }
            Effect::Signal(signal) => self.trigger(Trigger::Signal(signal), context),
            Effect::ResetTimers => self.reset_timers(me),
            Effect::Cue(cue) => self.cue(Some(cue), me),
            Effect::RestartLevel => self.agenda.restarting = true,
            Effect::DealOrder(group) => self.deal_order(group),
            Effect::DrawOffer(group) => self.draw_offer(group),
            Effect::OpenOffer => self.economy.open_offer(),
            Effect::Buy(upgrade) => self.buy(upgrade),
            Effect::Wait(_) | Effect::If { .. } | Effect::For(..) | Effect::Repeat { .. } => {
                unreachable!("these steer the list that they are in")
            }
        }
    }

    pub(super) fn add_to_counter(&mut self, counter: Counter, mut amount: f64) {
        if amount > 0.0 {
            amount *= self.entities.profile(EntityId::WORLD).shared.gain(counter);
            self.economy.note_gain(self.content, counter, amount);
        }
        self.counters.set(self.scenario, counter, self.counters.value(counter) + amount);
    }

    pub fn cue(&mut self, cue: Option<Id<Cue>>, id: EntityId) {
        self.cue_of(cue, id, 0.0);
    }

    fn cue_of(&mut self, cue: Option<Id<Cue>>, id: EntityId, amount: f32) {
        let Some(cue) = cue else { return };
        let profile = self.entities.profile(id);
        let subject = Subject {
            kind: self.entities.traits(id).kind,
            at: self.entities.body(id).position,
            size: profile.outline.half() * 2.0,
            scale: profile.stats.size,
            facing: self.entities.facing(id),
            look: profile.look,
            amount,
        };
        self.events.push(Event::Cue(cue, subject));
    }
}
