//! Shops: choices among several upgrades.

use std::cell::Cell;

use super::Offer;
use crate::defs::{Group, Id, Seat, Shop, Upgrade};
use crate::limits;
use crate::sim::rules::{Query, Rules};
use crate::sim::state::{Answer, Input, Limit};

/// A shop that is open, or waits to be.
#[derive(Clone, Debug)]
pub struct Visit {
    pub group: Group,
    pub player: Option<Seat>,
    /// Drawn once those before it have closed, so that it knows what was bought there.
    pub stock: Vec<Id<Upgrade>>,
    pub taken: u32,
}

/// The shop that has to close before time goes on.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ShopView {
    /// How the mode lays it out.
    pub shop: Shop,
    /// Whom it is for, unless it is for all. Any player's input chooses.
    pub player: Option<Seat>,
    /// What it has, in the order that [`Input::choosing`] goes by.
    pub offers: Vec<Offer>,
}

impl ShopView {
    /// Whether [`Answer::No`] closes it. Otherwise that takes the first that can be afforded, as [`Answer::Yes`] does.
    pub fn may_leave(&self) -> bool {
        !self.shop.must_pick || self.offers.iter().all(|offer| offer.lacking.is_some())
    }

    pub(super) fn likeliest(&self) -> usize {
        self.offers.iter().position(|offer| offer.lacking.is_none()).unwrap_or(0)
    }
}

impl Rules<'_> {
    pub fn open_shop(&mut self, group: Group, player: Option<Seat>) {
        if self.economy.visits.len() < limits::SHOP_ITEMS {
            self.economy.visits.push(Visit { group, player, stock: Vec::new(), taken: 0 });
            self.stock_up();
        } else {
            self.budget.overrun(Limit::Shops, self.scenario, self.events);
        }
    }

    pub(super) fn hear_choice(&mut self) {
        let Some(shop_view) = self.query().shop() else { return };
        let chosen = match (self.inputs.find(None, |input| input.choice), self.inputs.find(None, Input::answer)) {
            (Some(place), _) => usize::from(place),
            (None, Some(Answer::No)) if shop_view.may_leave() => return self.close_shop(),
            (None, Some(_)) => shop_view.likeliest(),
            (None, None) => return,
        };
        let Some(&Offer { upgrade, lacking, .. }) = shop_view.offers.get(chosen) else { return };
        let is_bought = self.for_player(shop_view.player, |rules| rules.buy(upgrade));
        self.run_due();
        // What could be afforded and yet was not bought is no longer for sale.
        let mut stock = std::mem::take(&mut self.economy.visits[0].stock);
        stock.retain(|&other| other != upgrade || is_bought || lacking.is_some());
        self.keep_for_sale(&mut stock, shop_view.player);
        let visit = &mut self.economy.visits[0];
        (visit.stock, visit.taken) = (stock, visit.taken.saturating_add(is_bought.into()));
        if visit.stock.is_empty() || shop_view.shop.picks.is_some_and(|picks| visit.taken >= picks.0) {
            self.close_shop();
        }
    }

    fn close_shop(&mut self) {
        self.economy.visits.remove(0);
        self.stock_up();
    }

    /// One that has nothing does not open.
    pub fn stock_up(&mut self) {
        while let Some(&Visit { group, player, .. }) =
            self.economy.visits.first().filter(|visit| visit.stock.is_empty())
        {
            let mut all: Vec<_> =
                self.content.all::<Upgrade>().filter(|&id| self.content[id].groups.contains(&group)).collect();
            self.keep_for_sale(&mut all, player);
            if let Some(count) = self.scenario.mode.shops.get(group).and_then(|shop| shop.count) {
                let draw = |_| {
                    let place = self
                        .dice
                        .weighted(all.iter().enumerate().map(|(place, &id)| (place, self.content[id].weight.0)))?;
                    Some(all.remove(place))
                };
                all = (0..count.0).map_while(draw).collect();
            }
            if all.len() > limits::SHOP_ITEMS {
                self.budget.overrun(Limit::Shops, self.scenario, self.events);
                all.truncate(limits::SHOP_ITEMS);
            }
            if all.is_empty() {
                self.economy.visits.remove(0);
            } else {
                self.economy.visits[0].stock = all;
            }
        }
    }

    fn keep_for_sale(&mut self, stock: &mut Vec<Id<Upgrade>>, player: Option<Seat>) {
        let cost = Cell::new(stock.len() * limits::ENTITIES_PER_STEP);
        self.query().for_player(player, |query| stock.retain(|&id| query.is_for_sale(id, self.dice, &cost)));
        self.spend_on_search(cost.get());
    }
}

impl Query<'_> {
    pub fn shop(&self) -> Option<ShopView> {
        let &Visit { group, player, ref stock, .. } = self.economy.visits.first()?;
        let offers = self.for_player(player, |query| stock.iter().map(|&upgrade| query.offer_of(upgrade)).collect());
        Some(ShopView { shop: self.scenario.mode.shops.get(group).cloned().unwrap_or_default(), player, offers })
    }
}
