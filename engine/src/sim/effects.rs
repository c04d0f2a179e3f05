//! Carries out effects.

use glam::Vec2;
use smallvec::SmallVec;

use super::{
    EntityId, Event, Fate, Subject, World,
    rules::{Context, RuleKey},
    select::Selection,
};
use crate::{
    Content,
    defs::{Cue, Effect, Id, Trigger, Who},
};

/// A place among a rule's effects, from which they can be taken up again after a wait.
#[derive(Clone, Debug)]
pub(super) struct Cursor {
    pub rule: RuleKey,
    /// For each list that has been entered: the effect that holds it, and which of that effect's lists it is.
    pub lists: SmallVec<[(u32, u32); 3]>,
    /// The first effect of the innermost list that is still to run.
    pub next: u32,
}

impl Cursor {
    pub fn start(rule: RuleKey) -> Self {
        Self { rule, lists: SmallVec::new(), next: 0 }
    }
}

impl World {
    pub(super) fn resume(&mut self, content: &Content, context: Context, cursor: &mut Cursor) {
        let outermost = self.effects_of(content, cursor.rule);
        // The list can be gone if the rule was edited during the wait.
        let list = cursor
            .lists
            .iter()
            .try_fold(outermost, |list, &(at, branch)| list.get(at as usize)?.branch(branch as usize));
        self.budget.blamed = cursor.rule;
        self.run_effects(content, list.unwrap_or_default(), context, cursor);
    }

    pub(super) fn run_effects(&mut self, content: &Content, effects: &[Effect], context: Context, cursor: &mut Cursor) {
        for (at, effect) in (0..).zip(effects).skip(std::mem::take(&mut cursor.next) as usize) {
            if !self.spend(content, 1) {
                return;
            }
            match effect {
                Effect::Wait(time) => {
                    let rest = Cursor { next: at + 1, ..cursor.clone() };
                    return self.put_off(content, time.ticks.max(1).into(), rest, context);
                }
                Effect::If { when, then, otherwise } => {
                    let (branch, list) = if self.all_hold(content, when, context) { (0, then) } else { (1, otherwise) };
                    cursor.lists.push((at, branch));
                    self.run_effects(content, list, context, cursor);
                    cursor.lists.pop();
                }
                Effect::For(who, list) => {
                    cursor.lists.push((at, 0));
                    let mut found = self.select_rolling(content, *who, context);
                    for id in found.drain(..) {
                        if self.spend(content, 1) {
                            self.run_effects(content, list, context.seen_by(id), cursor);
                        }
                    }
                    self.agenda.spare_selections.extend(Some(found).filter(Selection::spilled));
                    cursor.lists.pop();
                }
                Effect::Repeat { times, every, then } => {
                    cursor.lists.push((at, 0));
                    for delay in (0..times.0).map(|round| u64::from(round) * u64::from(every.ticks)) {
                        match delay {
                            _ if !self.spend(content, 1) => break,
                            0 => self.run_effects(content, then, context, cursor),
                            _ => self.put_off(content, delay, cursor.clone(), context),
                        }
                    }
                    cursor.lists.pop();
                }
                _ => self.apply(content, effect, context),
            }
        }
    }

    fn apply(&mut self, content: &Content, effect: &Effect, context: Context) {
        let me = context.me;
        match *effect {
            Effect::Add(counter, amount) => {
                let before = self.counter(counter);
                self.add_to_counter(content, counter, amount.0);
                let gain = (self.counter(counter) - before) as f32;
                self.cue_of(
                    self.counter_spec(counter).and_then(|spec| spec.cue).filter(|_| gain > 0.0),
                    context.me,
                    gain,
                );
            }
            Effect::Set(counter, amount) => self.set_counter(counter, amount.0),
            Effect::Spawn(ref pattern) => self.spawn_pattern(content, pattern, context),
            Effect::Strike => self.strike(content, context),
            Effect::Damage(amount) => self.damage(content, context, amount.0),
            Effect::Heal(amount) => self.set_wounds(content, me, self.entities.record(me).wounds - amount.0),
            Effect::SetHealth(health) => {
                self.set_wounds(content, me, self.entities.profile(me).stats.health - health.0)
            }
            Effect::Destroy => self.take_out(content, context, Fate::Died),
            Effect::Remove => self.take_out(content, context, Fate::Removed),
            Effect::Grant(status) => self.grant(content, status, me),
            Effect::Revoke(status) => self.unstack(content, status, me, u32::MAX),
            Effect::Unstack(status) => self.unstack(content, status, me, 1),
            Effect::RevokeAll(group) => self.revoke_group(content, group),
            Effect::Prolong(group, time) => self.prolong_group(content, group, time),
            Effect::Launch(launch) => self.launch(content, launch, context),
            // A path that the level drew comes before the way in which its kind usually moves.
            Effect::SetVelocity(..) if self.entities.record(me).path.is_some() => {}
            Effect::SetVelocity(x, y) => {
                let velocity = Vec2::new(self.dice.between(x.0.0, x.1.0), self.dice.between(y.0.0, y.1.0));
                self.set_free(content, me, velocity);
            }
            Effect::ReverseX => self.reverse_x(content, me),
            Effect::Attach { to, offset } => {
                if let Some(&parent) = self.select_rolling(content, to, context).first() {
                    self.attach(content, me, parent, offset.map(|offset| offset.0));
                }
            }
            Effect::MoveTo(who) => {
                if let Some(&destination) = self.select_rolling(content, who, context).first() {
                    self.move_to(content, me, destination);
                }
            }
            Effect::Signal(signal) => self.trigger(Trigger::Signal(signal), context),
            Effect::ResetTimers => self.reset_timers(me),
            Effect::Cue(cue) => self.cue(Some(cue), me),
            Effect::RestartLevel => self.restarting = true,
            Effect::DealOrder(group) => self.deal_order(content, group),
            Effect::DrawOffer(group) => self.draw_offer(content, group),
            Effect::OpenOffer => self.shop.asking = self.shop.offer.is_some(),
            Effect::Buy(upgrade) => self.buy(content, upgrade),
            Effect::Wait(_) | Effect::If { .. } | Effect::For(..) | Effect::Repeat { .. } => {
                unreachable!("these steer the list that they are in")
            }
        }
    }

    fn select_rolling(&mut self, content: &Content, who: Who, context: Context) -> Selection {
        let breadth = self.breadth(who, self.entities.profile(context.me).outline);
        if !self.spend_on_search(content, breadth) {
            return Selection::new();
        }
        let mut dice = self.dice.clone();
        let is_large = breadth > Selection::new().capacity();
        let mut found = self.agenda.spare_selections.pop_if(|_| is_large).unwrap_or_default();
        self.select(who, context, &mut dice, &mut found);
        self.dice = dice;
        found
    }

    pub(super) fn cue(&mut self, cue: Option<Id<Cue>>, id: EntityId) {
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
            facing: self.facing(id),
            look: profile.look,
            amount,
        };
        self.events.push(Event::Cue(cue, subject));
    }
}
