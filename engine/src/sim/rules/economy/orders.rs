//! Deals orders, follows their progress and pays for them.

use std::cell::Cell;

use smallvec::SmallVec;

use super::Economy;
use crate::content::Content;
use crate::defs::{Counter, Group, Id, Order, TagSet, Task, Trigger};
use crate::sim::math::TICK;
use crate::sim::rules::{Query, Rules};
use crate::sim::space::EntityId;
use crate::sim::state::{Context, Event, status_factor};

/// An open order.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Ticket {
    /// Which one.
    pub order: Id<Order>,
    /// How much of its `count` is done.
    pub progress: f64,
    pub(crate) ticks_left: f64,
}

impl Ticket {
    /// The time left on its countdown, in seconds.
    pub fn seconds_left(&self) -> f32 {
        self.ticks_left as f32 * TICK
    }
}

impl Rules<'_> {
    pub fn deal_order(&mut self, group: Group) {
        if self.economy.tickets.len() >= self.scenario.mode.order_slots.0 as usize {
            return;
        }
        let (cost, query) = (Cell::new(0), self.query());
        let eligible = self.content.all::<Order>().filter(|&id| {
            let order = &self.content[id];
            order.groups.contains(&group)
                && self.economy.tickets.iter().all(|ticket| ticket.order != id)
                && query.can_fulfil(order)
                && query.would_hold(self.dice, &cost, &order.when)
        });
        let mut dice = self.dice.clone();
        let dealt = dice.weighted(eligible.map(|id| (id, 1.0)));
        *self.dice = dice;
        self.spend_on_search(cost.get());
        if let Some(order) = dealt {
            let ticks_left = self.content[order].time.ticks.into();
            self.economy.tickets.push(Ticket { order, progress: 0.0, ticks_left });
            self.events.push(Event::OrderDealt(order));
            self.cue(self.scenario.mode.cues.dealt, EntityId::WORLD);
        }
    }

    pub fn age_orders(&mut self) {
        if self.economy.tickets.is_empty() {
            return;
        }
        let pace = status_factor(self.content, self.statuses, None, |status| status.order_pace.0);
        self.economy.tickets.iter_mut().for_each(|ticket| ticket.ticks_left -= pace);
        let is_late = |ticket: &Ticket| ticket.ticks_left <= 0.0 && !is_done(self.content, ticket);
        while let Some(at) = self.economy.tickets.iter().position(is_late) {
            self.events.push(Event::OrderExpired(self.economy.tickets.remove(at).order));
            self.trigger(Trigger::OrderExpired, Context::WORLD);
        }
    }

    pub fn pay_orders(&mut self) {
        while let Some(at) = self.economy.tickets.iter().position(|ticket| is_done(self.content, ticket)) {
            let order = self.economy.tickets.remove(at).order;
            for (counter, amount) in self.query().reward(order).collect::<SmallVec<[_; 4]>>() {
                self.add_to_counter(counter, amount, None);
            }
            self.events.push(Event::OrderFinished(order));
            self.trigger(Trigger::OrderFinished, Context::WORLD);
        }
        self.run_due();
    }
}

impl<'w> Query<'w> {
    pub fn reward(&self, order: Id<Order>) -> impl Iterator<Item = (Counter, f64)> + use<'w> {
        let pay = status_factor(self.content, self.statuses, None, |status| status.order_pay.0);
        self.content[order].reward.iter().map(move |&(counter, amount)| (counter, amount.0 * pay))
    }

    fn can_fulfil(&self, order: &Order) -> bool {
        match order.task {
            Task::Destroy(tag) => {
                self.entities.count(tag) as f32 + self.supply(tag, order.time.ticks) >= order.count.0 as f32
            }
            Task::Gain(counter) => self.scenario.counter_spec(counter).is_some(),
        }
    }
}

impl Economy {
    pub fn note_death(&mut self, content: &Content, tags: &TagSet) {
        for ticket in &mut self.tickets {
            if matches!(content[ticket.order].task, Task::Destroy(tag) if tags.has(tag)) {
                ticket.progress += 1.0;
            }
        }
    }

    pub fn note_gain(&mut self, content: &Content, counter: Counter, amount: f64) {
        for ticket in self.tickets.iter_mut().filter(|ticket| content[ticket.order].task == Task::Gain(counter)) {
            ticket.progress += amount;
        }
    }
}

fn is_done(content: &Content, ticket: &Ticket) -> bool {
    ticket.progress >= content[ticket.order].count.0.into()
}
