//! The shop and the orders. The rest of the simulation tells them of deaths and gains, hands them their effects and
//! conditions, and gives them their turns in a step. Only they can change their state.

mod offer;
mod orders;
mod shop;

pub use self::{offer::*, orders::*, shop::*};
use crate::defs::{Id, Upgrade};

#[derive(Clone, Debug, Default)]
pub struct Economy {
    tickets: Vec<Ticket>,
    offer: Option<Id<Upgrade>>,
    /// Whether time stands still for an answer.
    asking: bool,
    /// The first is open, and time stands still for that too.
    visits: Vec<Visit>,
    /// One entry for each purchase, in this run, of an upgrade that has a limit.
    purchases: Vec<Id<Upgrade>>,
    /// The upgrades whose effects are running, so that one cannot buy itself without end.
    buying: Vec<Id<Upgrade>>,
}

impl Economy {
    pub fn new(purchases: &[Id<Upgrade>]) -> Self {
        Self { purchases: purchases.to_vec(), ..Self::default() }
    }

    /// The same in the middle of a level.
    pub fn midway(self, tickets: Vec<Ticket>, offer: Option<Id<Upgrade>>, asking: bool, visits: Vec<Visit>) -> Self {
        Self { tickets, visits, offer, asking: asking && offer.is_some(), ..self }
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

    pub fn visits(&self) -> &[Visit] {
        &self.visits
    }

    pub fn is_shopping(&self) -> bool {
        !self.visits.is_empty()
    }

    pub fn open_offer(&mut self) {
        self.asking = self.offer.is_some();
    }

    pub fn close(&mut self) {
        self.asking = false;
        self.visits.clear();
    }
}
