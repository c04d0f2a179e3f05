//! Carries out effects.

use glam::Vec2;

use super::{Given, Rules};
use crate::defs::{
    Argument::{self, First, Second},
    Counter, Cue, Effect, Id, Seat, Trigger,
};
use crate::sim::space::EntityId;
use crate::sim::state::{Context, Cursor, Event, Fate, Locals, Subject, rounded};

impl Rules<'_> {
    pub(super) fn resume(&mut self, context: Context, locals: Locals, cursor: &mut Cursor) {
        let outer = std::mem::replace(&mut self.agenda.locals, locals);
        let caller = std::mem::replace(&mut self.budget.blamed, cursor.rule);
        self.run_effects(cursor.list_in(self.scenario).unwrap_or_default(), context, cursor);
        (self.agenda.locals, self.budget.blamed) = (outer, caller);
    }

    pub(super) fn run_effects(&mut self, effects: &[Effect], context: Context, cursor: &mut Cursor) {
        for (at, effect) in (0..).zip(effects).skip(std::mem::take(&mut cursor.next) as usize) {
            if !self.spend(1) {
                return;
            }
            let (effect, given) = match effect {
                Effect::Let(target, expression) => {
                    self.assign(*target, *expression, context);
                    continue;
                }
                Effect::Computed(computed) => match self.given(&computed.arguments, context) {
                    Some(given) => (&computed.word, given),
                    None => return,
                },
                _ => (effect, Given::default()),
            };
            match *effect {
                Effect::Wait(time) => {
                    let rest = Cursor { next: at + 1, ..cursor.clone() };
                    return self.put_off(given.or(First, time).ticks.max(1).into(), rest, context);
                }
                Effect::If { ref when, ref then, ref otherwise } => {
                    let (branch, list) = if self.all_hold(when, context) { (0, then) } else { (1, otherwise) };
                    cursor.within(at, branch, |cursor| self.run_effects(list, context, cursor));
                }
                Effect::For(who, ref list) => cursor.within(at, 0, |cursor| {
                    let found = self.select(given.who(First, who), context);
                    for (&id, index) in found.iter().zip(0..) {
                        if self.spend(1) {
                            self.with_index(index, |rules| rules.run_effects(list, context.seen_by(id), cursor));
                        }
                    }
                    self.hand_back(found);
                }),
                Effect::ForPlayers(ref list) => cursor.within(at, 0, |cursor| {
                    let context = Context::of(EntityId::WORLD, Some(context.me));
                    for seat in self.scenario.seats() {
                        self.for_player(Some(seat), |rules| rules.run_effects(list, context, cursor));
                    }
                }),
                Effect::Repeat { times, every, ref then } => cursor.within(at, 0, |cursor| {
                    let every = u64::from(given.or(Argument::Every, every).ticks);
                    for round in 0..given.or(Argument::Times, times).0 {
                        match u64::from(round) * every {
                            _ if !self.spend(1) => break,
                            0 => self.with_index(round, |rules| rules.run_effects(then, context, cursor)),
                            delay => self.with_index(round, |rules| rules.put_off(delay, cursor.clone(), context)),
                        }
                    }
                }),
                Effect::Spawn(ref pattern) => {
                    cursor.within(at, 0, |cursor| self.spawn_pattern(pattern, &given, context, cursor))
                }
                _ => self.apply(effect, &given, context),
            }
        }
    }

    pub(super) fn with_index(&mut self, index: u32, run: impl FnOnce(&mut Self)) {
        let outer = std::mem::replace(&mut self.agenda.locals.index, index);
        run(self);
        self.agenda.locals.index = outer;
    }

    fn apply(&mut self, effect: &Effect, given: &Given, context: Context) {
        let me = context.me;
        match *effect {
            Effect::Add(counter, amount) => {
                let before = self.counters.value(counter);
                self.add_to_counter(counter, given.or(Second, amount).0, self.seat(context));
                let gain = (self.counters.value(counter) - before) as f32;
                let cue = self.scenario.counter_spec(counter).and_then(|spec| spec.cue);
                self.cue_of(cue.filter(|_| gain > 0.0), me, gain);
            }
            Effect::Set(counter, amount) => {
                let (seat, value) = (self.seat(context), rounded(given.or(Second, amount).0));
                self.counters.change(self.scenario, counter, seat, |_, _| value);
            }
            Effect::Strike => self.strike(context),
            Effect::Damage(amount) => self.damage(context, given.or(First, amount).0),
            Effect::Heal(amount) => {
                self.set_damage_taken(me, self.entities.record(me).damage_taken - given.or(First, amount).0)
            }
            Effect::SetHealth(health) => {
                self.set_damage_taken(me, self.entities.profile(me).stats.health - given.or(First, health).0)
            }
            Effect::Destroy => self.take_out(context, Fate::Died),
            Effect::Remove => self.take_out(context, Fate::Removed),
            Effect::Become(kind) => self.change_kind(me, kind),
            Effect::Grant(status) => self.grant(status, context),
            Effect::Revoke(status) => self.unstack(status, context, u32::MAX),
            Effect::Unstack(status) => self.unstack(status, context, 1),
            Effect::RevokeAll(group) => self.revoke_group(group, self.seat(context)),
            Effect::Prolong(group, time) => self.prolong_group(group, given.or(Second, time), self.seat(context)),
            Effect::Launch(launch) => self.launch(launch, given, context),
            // A path that the level drew comes before the way in which its kind usually moves.
            Effect::SetVelocity(..) if self.entities.record(me).path.is_some() => {}
            Effect::SetVelocity(x, y) => {
                let (x, y) = (given.or(First, x), given.or(Second, y));
                let velocity = Vec2::new(self.dice.between(x.0.0, x.1.0), self.dice.between(y.0.0, y.1.0));
                self.set_free(me, velocity);
            }
            Effect::ReverseX => self.reverse_x(me),
            Effect::Attach { to, offset } => {
                if let Some(parent) = self.select_first(given.who(Argument::To, to), context) {
                    self.attach(me, parent, given.or(Argument::Offset, offset).map(|offset| offset.0));
                }
            }
            Effect::MoveTo(who) => {
                if let Some(destination) = self.select_first(given.who(First, who), context) {
                    self.move_to(me, destination);
                }
            }
            Effect::MoveBy(x, y) => {
                self.place(me, self.entities.body(me).position + Vec2::new(given.or(First, x).0, given.or(Second, y).0))
            }
            Effect::Rotate { to, rate } => {
                self.rotate(me, given.or(Argument::To, to).map(|to| to.0), given.or(Argument::Rate, rate).0)
            }
            Effect::Checkpoint => self.agenda.checkpoint = Some(self.entities.body(me).position),
            Effect::Undo => self.agenda.undoing = true,
            Effect::OpenShop(group) => self.open_shop(group, self.seat(context)),
            Effect::Log(ref text) => self.log(text, context),
            Effect::Snap => self.snap(me),
            Effect::Do { routine, ref with } => self.run_routine(routine, with, context),
            Effect::Signal(signal) => self.trigger(Trigger::Signal(signal), context),
            Effect::ResetTimers => self.reset_timers(me),
            Effect::Cue(cue) => self.cue(Some(cue), me),
            Effect::RestartLevel => self.agenda.restarting = true,
            Effect::DealOrder(group) => self.deal_order(group),
            Effect::DrawOffer(group) => self.draw_offer(group),
            Effect::OpenOffer => self.economy.open_offer(),
            Effect::Buy(upgrade) => _ = self.for_player(self.seat(context), |rules| rules.buy(upgrade)),
            Effect::Wait(_)
            | Effect::If { .. }
            | Effect::For(..)
            | Effect::ForPlayers(_)
            | Effect::Repeat { .. }
            | Effect::Spawn(_)
            | Effect::Let(..)
            | Effect::Computed(_) => {
                unreachable!("the list that these are in runs them")
            }
        }
    }

    pub(super) fn add_to_counter(&mut self, counter: Counter, amount: f64, seat: Option<Seat>) {
        let shared = &self.entities.profile(EntityId::WORLD).shared;
        let gained =
            |own: Option<Seat>| if amount > 0.0 { amount * shared.gain(counter, own.or(seat)) } else { amount };
        if amount > 0.0 {
            self.economy.note_gain(self.content, counter, gained(None));
        }
        self.counters.change(self.scenario, counter, seat, |old, own| rounded(old + gained(own)));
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
