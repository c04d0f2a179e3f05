//! Offers and purchases.

use std::cell::Cell;

use super::{
    Answer, EntityId, Event, World,
    effects::Cursor,
    rules::{Context, RuleKey, RuleOwner},
};
use crate::{
    Content,
    defs::{Counter, Group, Id, Upgrade},
    limits,
};

#[derive(Clone, Debug, Default)]
pub(super) struct Shop {
    pub offer: Option<Id<Upgrade>>,
    /// Whether time stands still for an answer.
    pub asking: bool,
    /// One entry for each purchase, in this run, of an upgrade that has a limit.
    pub purchases: Vec<Id<Upgrade>>,
    /// The upgrades whose effects are running, so that one cannot buy itself without end.
    buying: Vec<Id<Upgrade>>,
}

/// The question that the player has to answer before time goes on.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Offer {
    /// What is offered.
    pub upgrade: Id<Upgrade>,
    /// What it would take, with the statuses in force.
    pub price: Vec<(Counter, f64)>,
    /// The counter that falls short, if any does.
    pub lacking: Option<Counter>,
}

impl World {
    /// The open offer. While there is one, only [`Input::answering`](crate::Input::answering) has any effect.
    pub fn offer(&self) -> Option<Offer> {
        let upgrade = self.shop.offer.filter(|_| self.shop.asking)?;
        Some(Offer {
            upgrade,
            price: self.price(&self.content, upgrade).collect(),
            lacking: self.lack(&self.content, upgrade),
        })
    }

    pub(super) fn draw_offer(&mut self, content: &Content, group: Group) {
        let cost = Cell::new(0);
        let stock = content
            .all::<Upgrade>()
            .filter(|&id| content[id].groups.contains(&group) && self.is_for_sale(content, id, &cost));
        let mut dice = self.dice.clone();
        self.shop.offer = dice.weighted(stock.map(|id| (id, content[id].weight.0)));
        self.shop.asking &= self.shop.offer.is_some();
        self.dice = dice;
        self.spend(content, cost.get());
    }

    pub(super) fn hear_answer(&mut self, content: &Content) {
        let Some(answer) = self.input.answer() else { return };
        self.shop.asking = false;
        if let Some(upgrade) = self.shop.offer.filter(|_| answer == Answer::Yes) {
            self.buy(content, upgrade);
            self.run_due(content);
        }
    }

    pub(super) fn buy(&mut self, content: &Content, upgrade: Id<Upgrade>) {
        let cues = content[self.mode].cues;
        let nested_too_far = self.shop.buying.contains(&upgrade) || self.shop.buying.len() >= 8;
        let cost = Cell::new(0);
        let is_for_sale = !nested_too_far && self.is_for_sale(content, upgrade, &cost);
        if !self.spend(content, cost.get()) || !is_for_sale {
            return;
        }
        if let Some(lacking) = self.lack(content, upgrade) {
            self.events.push(Event::Refused { upgrade, lacking });
            return self.cue(cues.refused, EntityId::WORLD);
        }
        for (counter, price) in self.price(content, upgrade).collect::<smallvec::SmallVec<[_; 4]>>() {
            self.set_counter(counter, self.counter(counter) - price);
        }
        if self.shop.offer == Some(upgrade) {
            (self.shop.offer, self.shop.asking) = (None, false);
        }
        self.shop.purchases.extend(content[upgrade].limit.map(|_| upgrade));
        self.events.push(Event::Bought(upgrade));
        self.cue(cues.bought, EntityId::WORLD);
        self.give_upgrade(content, upgrade);
    }

    pub(super) fn give_upgrade(&mut self, content: &Content, upgrade: Id<Upgrade>) {
        self.shop.buying.push(upgrade);
        self.resume(
            content,
            Context::WORLD,
            &mut Cursor::start(RuleKey { owner: RuleOwner::Upgrade(upgrade), index: 0 }),
        );
        self.shop.buying.pop();
    }

    /// The first counter that is too low for a purchase.
    pub(super) fn lack(&self, content: &Content, upgrade: Id<Upgrade>) -> Option<Counter> {
        let floor = |counter| self.counter_spec(counter).map_or(0.0, |spec| spec.min.0);
        let prices = self.price(content, upgrade).map(|(counter, price)| (counter, price + floor(counter)));
        let needs = content[upgrade].needs.iter().map(|&(counter, amount)| (counter, amount.0));
        prices.chain(needs).find(|&(counter, least)| self.counter(counter) < least).map(|(counter, _)| counter)
    }

    fn price<'c>(&self, content: &'c Content, upgrade: Id<Upgrade>) -> impl Iterator<Item = (Counter, f64)> + use<'c> {
        let factor = self.factor(content, |status| status.prices.0);
        let adjusted = move |price: f64| if factor == 1.0 { price } else { (price * factor).round() };
        content[upgrade].price.iter().map(move |&(counter, price)| (counter, adjusted(price.0)))
    }

    fn is_for_sale(&self, content: &Content, upgrade: Id<Upgrade>, cost: &Cell<usize>) -> bool {
        cost.update(|steps| steps + self.shop.purchases.len() / limits::ENTITIES_PER_STEP);
        let bought = self.shop.purchases.iter().filter(|&&bought| bought == upgrade).count();
        content[upgrade].limit.is_none_or(|limit| bought < limit.0 as usize)
            && self.would_hold_at(cost, &content[upgrade].when)
    }
}
