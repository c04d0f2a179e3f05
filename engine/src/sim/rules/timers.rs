//! Rules that go by the clock, and effects that wait.

use super::{Rules, batches::Rows};
use crate::defs::{Computable, Rule, Seconds, Trigger};
use crate::limits;
use crate::sim::space::{BATCH, EntityId};
use crate::sim::state::{Context, Cursor, Firing, Limit, Profile, RuleKey, Timer, Waiting};

/// The clock of an `After` rule that has run.
const SPENT: u32 = u32::MAX;

impl Rules<'_> {
    pub fn run_timers(&mut self) {
        for archetype in 0..self.entities.archetypes.len() {
            let own = &self.entities.archetypes[archetype];
            if own.members.is_empty() || own.profile.timers.is_empty() || own.profile.is_asleep {
                continue;
            }
            let (profile, rows) = (own.profile.clone(), own.members.len());
            let batched = profile.timers.iter().take_while(|timer| timer.is_self_contained).count();
            (0..batched).for_each(|place| self.run_at_once(archetype, place, &profile.timers[place]));
            let has_computed = profile.timers.iter().any(|timer| timer.computed.is_some());
            for row in 0..if batched < profile.timers.len() { rows } else { 0 } {
                let id = self.entities.archetypes[archetype].members[row];
                if has_computed {
                    self.wind_up(id, &profile);
                }
                let clocks = &mut self.entities.record_mut(id).clocks;
                for ((timer, clock), place) in profile.timers.iter().zip(clocks).zip(0..).skip(batched) {
                    if advance(timer, clock) {
                        self.agenda.due.push_back(Firing {
                            rule: timer.rule,
                            context: Context::of(id, None),
                            timer: place,
                            player: None,
                        });
                    }
                }
            }
        }
        self.run_due();
        while self.agenda.waiting.peek().is_some_and(|next| next.due <= self.tick) {
            let Some(Waiting { mut cursor, context, locals, was_alive, .. }) = self.agenda.waiting.pop() else { break };
            self.entities.let_go(context.me);
            if was_alive == self.entities.is_alive(context.me) {
                let other = context.other.filter(|&other| self.entities.is_known(other));
                self.resume(Context { other, ..context }, locals, &mut cursor);
            }
        }
        self.run_due();
    }

    /// A self-contained rule, for all the members whose turn it is.
    fn run_at_once(&mut self, archetype: usize, place: usize, timer: &Timer) {
        let (count, mut due) = (self.entities.archetypes[archetype].members.len(), Rows::new());
        for row in 0..count {
            let id = self.entities.archetypes[archetype].members[row];
            if advance(timer, &mut self.entities.record_mut(id).clocks[place]) {
                due.push(row as u32);
            }
            if due.len() == BATCH || row + 1 == count && !due.is_empty() {
                self.run_batch(timer.rule, archetype, &due);
                due.clear();
            }
        }
    }

    /// Works out the times of those of an entity's computed timers that begin a round.
    fn wind_up(&mut self, id: EntityId, profile: &Profile) {
        for (place, timer) in profile.timers.iter().enumerate() {
            if let Some(expression) =
                timer.computed.filter(|_| self.entities.record(id).clocks[place] == 0 && profile.stats.tempo > 0.0)
            {
                self.budget.blamed = timer.rule;
                let time = self.compute(expression, Context::of(id, None)).map(Seconds::computed);
                self.entities.record_mut(id).clocks[place] =
                    time.map_or(0, |time| profile.period(timer.trigger, time).min(SPENT - 2) + 1);
            }
        }
    }

    /// Whether a `Ready` or `Whenever` rule runs now, which its clock has to remember.
    pub(super) fn poll(&mut self, rule: &Rule, key: RuleKey, likely_timer: usize, context: Context) -> bool {
        let timer = self.entities.profile(context.me).timer_of(key, likely_timer);
        let Some(timer) = timer.filter(|_| self.entities.is_alive(context.me)) else { return false };
        let holds = self.all_hold(&rule.when, context);
        let clock = &mut self.entities.record_mut(context.me).clocks[timer];
        if rule.on == Trigger::Whenever {
            return std::mem::replace(clock, holds.into()) == 0 && holds;
        }
        if holds {
            *clock = 0;
        }
        holds
    }

    pub(super) fn reset_timers(&mut self, id: EntityId) {
        let profile = self.entities.profile(id).clone();
        for (timer, clock) in profile.timers.iter().zip(&mut self.entities.record_mut(id).clocks) {
            if matches!(timer.trigger, Trigger::Every(_) | Trigger::After(_)) {
                *clock = 0;
            }
        }
    }

    pub(super) fn put_off(&mut self, ticks: u64, cursor: Cursor, context: Context) {
        if self.agenda.waiting.len() >= limits::RULE_STEPS + self.budget.max_entities {
            return self.budget.overrun(Limit::Waits, self.scenario, self.events);
        }
        self.entities.hold(context.me);
        let was_alive = self.entities.is_alive(context.me);
        self.agenda.put_off(Waiting {
            due: self.tick + ticks,
            serial: 0,
            cursor,
            context,
            locals: self.agenda.locals.clone(),
            was_alive,
        });
    }

    pub fn cancel_waits(&mut self) {
        self.agenda.waiting.drain().for_each(|waiting| self.entities.let_go(waiting.context.me));
    }
}

/// Moves a clock on by a tick, and says whether its rule wants a look.
#[inline]
fn advance(timer: &Timer, clock: &mut u32) -> bool {
    if timer.trigger == Trigger::Whenever {
        return true;
    }
    if *clock == SPENT && matches!(timer.trigger, Trigger::After(_)) {
        return false;
    }
    let due = if timer.computed.is_some() {
        *clock -= u32::from(*clock > 1);
        *clock == 1
    } else {
        *clock = clock.saturating_add(1).min(timer.period);
        *clock == timer.period
    };
    match timer.trigger {
        Trigger::Every(_) if due => *clock = 0,
        Trigger::After(_) if due => *clock = SPENT,
        _ => {}
    }
    due
}

/// Clocks for a new set of timers: a rule that goes on applying keeps its time.
pub fn carry_clocks(from: &Profile, clocks: &[u32], to: &Profile) -> impl Iterator<Item = u32> {
    let old_places = to.timers.iter().enumerate().map(|(place, timer)| from.timer_of(timer.rule, place));
    old_places.map(|place| place.and_then(|place| clocks.get(place)).map_or(0, |&clock| clock))
}
