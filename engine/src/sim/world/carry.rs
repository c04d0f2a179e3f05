//! What goes on from one level to the next.

use super::World;
use crate::defs::{Counter, Id, Upgrade};
use crate::sim::rules::Economy;
use crate::sim::state::HeldStatus;

/// What a level starts with.
#[derive(Clone, Debug, Default)]
pub struct Carry {
    pub counters: Vec<(Counter, f64)>,
    pub statuses: Vec<HeldStatus>,
    pub purchases: Vec<Id<Upgrade>>,
}

impl World {
    /// What the next level takes over from this one.
    pub(crate) fn carry(&self) -> Carry {
        let carries = |(counter, _): &(Counter, f64)| self.counter_spec(*counter).is_none_or(|spec| spec.carries);
        Carry {
            counters: self.counters.iter().filter(carries).collect(),
            statuses: self.statuses.iter().filter(|held| self.content()[held.status].carries).copied().collect(),
            purchases: self.economy.purchases().to_vec(),
        }
    }

    pub(super) fn take_over(&mut self, carry: &Carry) {
        self.counters.start(self.ruleset.scenario(), &carry.counters);
        self.statuses.clone_from(&carry.statuses);
        self.economy = Economy::new(&carry.purchases);
    }
}
