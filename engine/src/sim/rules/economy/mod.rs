//! The shop and the orders. The rest of the simulation tells them of deaths and gains, hands them their effects and
//! conditions, and gives them their turns in a step. Only they can change their state.

mod orders;
mod shop;

pub use self::{orders::*, shop::*};
use crate::content::Content;
use crate::defs::{Id, Upgrade};

#[derive(Clone, Debug, Default)]
pub struct Economy {
    tickets: Vec<Ticket>,
    offer: Option<Id<Upgrade>>,
    /// Whether time stands still for an answer.
    asking: bool,
    /// One entry for each purchase, in this run, of an upgrade that has a limit.
    purchases: Vec<Id<Upgrade>>,
    /// The upgrades whose effects are running, so that one cannot buy itself without end.
    buying: Vec<Id<Upgrade>>,
}

impl Economy {
    pub fn new(purchases: &[Id<Upgrade>]) -> Self {
        Self { purchases: purchases.to_vec(), ..Self::default() }
    }

    /// The same on other content, without whatever that lacks.
    pub fn translated(&self, old: &Content, new: &Content) -> Self {
        let ticket = |ticket: &Ticket| Some(Ticket { order: old.translate(ticket.order, new)?, ..*ticket });
        let tickets = self.tickets.iter().filter_map(ticket).collect();
        let purchases = self.purchases.iter().filter_map(|&id| old.translate(id, new)).collect();
        let offer = self.offer.and_then(|id| old.translate(id, new));
        Self { tickets, offer, asking: self.asking && offer.is_some(), purchases, buying: Vec::new() }
    }

    pub fn tickets(&self) -> &[Ticket] {
        &self.tickets
    }

    pub fn purchases(&self) -> &[Id<Upgrade>] {
        &self.purchases
    }

    /// What has been drawn, whether or not the player is being asked about it.
    pub fn offer(&self) -> Option<Id<Upgrade>> {
        self.offer
    }

    pub fn is_asking(&self) -> bool {
        self.asking
    }

    pub fn open_offer(&mut self) {
        self.asking = self.offer.is_some();
    }

    pub fn close_offer(&mut self) {
        self.asking = false;
    }
}
