//! Offers and purchases.

use std::cell::Cell;

use smallvec::SmallVec;

use crate::defs::{Counter, Group, Id, Upgrade};
use crate::sim::math::Dice;
use crate::sim::rules::{Query, Rules};
use crate::sim::space::EntityId;
use crate::sim::state::{Answer, Context, Cursor, Event, Input, Locals, RuleKey, RuleOwner, rounded, status_factor};

/// How deep upgrades may buy each other.
const NESTED_PURCHASES: usize = 8;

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
    /// By how much.
    pub shortfall: f64,
}

impl Rules<'_> {
    pub fn draw_offer(&mut self, group: Group) {
        let (cost, query) = (Cell::new(0), self.query());
        let is_stocked =
            |&id: &Id<Upgrade>| self.content[id].groups.contains(&group) && query.is_for_sale(id, self.dice, &cost);
        let stock = self.content.all().filter(is_stocked);
        let mut dice = self.dice.clone();
        self.economy.offer = dice.weighted(stock.map(|id| (id, self.content[id].weight.0)));
        self.economy.asking &= self.economy.offer.is_some();
        *self.dice = dice;
        self.spend_on_search(cost.get());
    }

    /// Whether the economy takes this step for itself, so that no time passes in it.
    pub fn economy_takes_step(&mut self) -> bool {
        if self.economy.is_shopping() {
            self.hear_choice();
            return true;
        }
        let asking = self.economy.asking;
        if let Some(answer) = self.inputs.find(None, Input::answer).filter(|_| asking) {
            self.hear_answer(answer);
        }
        asking
    }

    fn hear_answer(&mut self, answer: Answer) {
        self.economy.asking = false;
        if let Some(upgrade) = self.economy.offer.filter(|_| answer == Answer::Yes) {
            self.buy(upgrade);
            self.run_due();
        }
    }

    /// For the player that the effects run for. Says whether it was bought.
    pub fn buy(&mut self, upgrade: Id<Upgrade>) -> bool {
        let cues = self.scenario.mode.cues;
        let nested_too_far = self.economy.buying.contains(&upgrade) || self.economy.buying.len() >= NESTED_PURCHASES;
        let cost = Cell::new(0);
        let is_for_sale = !nested_too_far && self.query().is_for_sale(upgrade, self.dice, &cost);
        if !self.spend_on_search(cost.get()) || !is_for_sale {
            return false;
        }
        if let Some((lacking, _)) = self.query().lack(upgrade) {
            self.events.push(Event::Refused { upgrade, lacking });
            self.cue(cues.refused, EntityId::WORLD);
            return false;
        }
        for (counter, price) in self.query().price(upgrade).collect::<SmallVec<[_; 4]>>() {
            self.counters.change(self.scenario, counter, self.agenda.locals.player, |old, _| rounded(old - price));
        }
        if self.economy.offer == Some(upgrade) {
            (self.economy.offer, self.economy.asking) = (None, false);
        }
        self.economy.purchases.extend(self.content[upgrade].limit.map(|_| upgrade));
        self.events.push(Event::Bought(upgrade));
        self.cue(cues.bought, EntityId::WORLD);
        self.give_upgrade(upgrade);
        true
    }

    pub fn give_upgrade(&mut self, upgrade: Id<Upgrade>) {
        self.economy.buying.push(upgrade);
        self.resume(
            Context::WORLD,
            Locals { player: self.agenda.locals.player, ..Locals::default() },
            &mut Cursor::start(RuleKey { owner: RuleOwner::Upgrade(upgrade), index: 0 }),
        );
        self.economy.buying.pop();
    }
}

impl Query<'_> {
    pub fn offer(&self) -> Option<Offer> {
        match self.shop() {
            Some(shop_view) => shop_view.offers.get(shop_view.likeliest()).cloned(),
            None => self.economy.offer.filter(|_| self.economy.asking).map(|upgrade| self.offer_of(upgrade)),
        }
    }

    pub(super) fn offer_of(&self, upgrade: Id<Upgrade>) -> Offer {
        let (lacking, shortfall) = self.lack(upgrade).unzip();
        Offer { upgrade, price: self.price(upgrade).collect(), lacking, shortfall: shortfall.unwrap_or(0.0) }
    }

    pub fn can_afford_offer(&self) -> bool {
        self.economy.offer.is_some_and(|offer| self.lack(offer).is_none())
    }

    /// The first counter that is too low for a purchase, and by how much.
    fn lack(&self, upgrade: Id<Upgrade>) -> Option<(Counter, f64)> {
        let floor = |counter| self.scenario.counter_spec(counter).map_or(0.0, |spec| spec.min.0);
        let prices = self.price(upgrade).map(|(counter, price)| (counter, price + floor(counter)));
        let needs = self.content[upgrade].needs.iter().map(|&(counter, amount)| (counter, amount.0));
        prices
            .chain(needs)
            .map(|(counter, least)| (counter, least - self.counter(counter, Context::WORLD)))
            .find(|&(_, shortfall)| shortfall > 0.0)
    }

    fn price(&self, upgrade: Id<Upgrade>) -> impl Iterator<Item = (Counter, f64)> {
        let shop = self.economy.visits.first().and_then(|visit| self.scenario.mode.shops.get(visit.group));
        let factor = status_factor(self.content, self.statuses, self.locals.player, |status| status.prices.0)
            * shop.map_or(1.0, |shop| f64::from(shop.prices.0));
        let adjusted = move |price: f64| if factor == 1.0 { price } else { (price * factor).round() };
        self.content[upgrade].price.iter().map(move |&(counter, price)| (counter, adjusted(price.0)))
    }

    pub(super) fn is_for_sale(&self, upgrade: Id<Upgrade>, dice: &Dice, cost: &Cell<usize>) -> bool {
        cost.update(|looks| looks + self.economy.purchases.len());
        let bought = self.economy.purchases.iter().filter(|&&bought| bought == upgrade).count();
        self.content[upgrade].limit.is_none_or(|limit| bought < limit.0 as usize)
            && self.would_hold(dice, cost, &self.content[upgrade].when)
    }
}
