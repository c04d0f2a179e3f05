//! Deals orders, follows their progress and pays for them.

use std::cell::Cell;

use super::{EntityId, Event, TICK, World, rules::Context};
use crate::{
    Content,
    defs::{Counter, Group, Id, Order, Task, Trigger},
};

/// An open order.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Ticket {
    /// Which one.
    pub order: Id<Order>,
    /// How much of its `count` is done.
    pub progress: f64,
    pub(super) ticks_left: f64,
}

impl Ticket {
    /// The time left on its countdown, in seconds.
    pub fn seconds_left(&self) -> f32 {
        self.ticks_left as f32 * TICK
    }
}

impl World {
    /// The open orders, oldest first.
    pub fn tickets(&self) -> &[Ticket] {
        &self.tickets
    }

    /// What finishing an order now would pay, before any status multiplies the gains of a counter.
    pub fn reward(&self, order: Id<Order>) -> impl Iterator<Item = (Counter, f64)> {
        let pay = self.factor(&self.content, |status| status.order_pay.0);
        self.content[order].reward.iter().map(move |&(counter, amount)| (counter, amount.0 * pay))
    }

    pub(super) fn deal_order(&mut self, content: &Content, group: Group) {
        if self.tickets.len() >= content[self.mode].order_slots.0 as usize {
            return;
        }
        let cost = Cell::new(0);
        let eligible = content.all::<Order>().filter(|&id| {
            let order = &content[id];
            order.groups.contains(&group)
                && self.tickets.iter().all(|ticket| ticket.order != id)
                && self.can_fulfil(content, order)
                && self.would_hold_at(&cost, &order.when)
        });
        let mut dice = self.dice.clone();
        let dealt = dice.weighted(eligible.map(|id| (id, 1.0)));
        self.dice = dice;
        self.spend(content, cost.get());
        if let Some(order) = dealt {
            self.tickets.push(Ticket { order, progress: 0.0, ticks_left: content[order].time.ticks.into() });
            self.events.push(Event::OrderDealt(order));
            self.cue(content[self.mode].cues.dealt, EntityId::WORLD);
        }
    }

    fn can_fulfil(&self, content: &Content, order: &Order) -> bool {
        match order.task {
            Task::Destroy(tag) => {
                self.entities.count(tag) as f32 + self.supply(content, tag, order.time.ticks) >= order.count.0 as f32
            }
            Task::Gain(counter) => self.counter_spec(counter).is_some(),
        }
    }

    pub(super) fn note_death(&mut self, content: &Content, id: EntityId) {
        for ticket in &mut self.tickets {
            if matches!(content[ticket.order].task, Task::Destroy(tag) if self.entities.profile(id).tags.has(tag)) {
                ticket.progress += 1.0;
            }
        }
    }

    pub(super) fn note_gain(&mut self, content: &Content, counter: Counter, amount: f64) {
        for ticket in self.tickets.iter_mut().filter(|ticket| content[ticket.order].task == Task::Gain(counter)) {
            ticket.progress += amount;
        }
    }

    pub(super) fn age_orders(&mut self, content: &Content) {
        if self.tickets.is_empty() {
            return;
        }
        let pace = self.factor(content, |status| status.order_pace.0);
        self.tickets.iter_mut().for_each(|ticket| ticket.ticks_left -= pace);
        while let Some(at) =
            self.tickets.iter().position(|ticket| ticket.ticks_left <= 0.0 && !is_done(content, ticket))
        {
            self.events.push(Event::OrderExpired(self.tickets.remove(at).order));
            self.trigger(Trigger::OrderExpired, Context::WORLD);
        }
    }

    pub(super) fn pay_orders(&mut self, content: &Content) {
        while let Some(at) = self.tickets.iter().position(|ticket| is_done(content, ticket)) {
            let order = self.tickets.remove(at).order;
            for (counter, amount) in self.reward(order).collect::<smallvec::SmallVec<[_; 4]>>() {
                self.add_to_counter(content, counter, amount);
            }
            self.events.push(Event::OrderFinished(order));
            self.trigger(Trigger::OrderFinished, Context::WORLD);
        }
        self.run_due(content);
    }
}

fn is_done(content: &Content, ticket: &Ticket) -> bool {
    ticket.progress >= content[ticket.order].count.0.into()
}
