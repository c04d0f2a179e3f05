//! What goes on from one level to the next.

use super::World;
use crate::defs::{Counter, Id, Upgrade};
use crate::sim::rules::Economy;
use crate::sim::state::{HeldStatus, Shares};

/// What a level starts with.
#[derive(Clone, Debug, Default)]
pub struct Carry {
    pub counters: Vec<(Counter, f64)>,
    /// What each player has, of the counters that are theirs apart.
    pub shares: Vec<(Counter, Shares)>,
    pub statuses: Vec<HeldStatus>,
    pub purchases: Vec<Id<Upgrade>>,
}

impl World {
    /// What the next level takes over from this one.
    pub(crate) fn carry(&self) -> Carry {
        let carries = |counter| self.counter_spec(counter).is_none_or(|spec| spec.carries);
        Carry {
            counters: self.counters.iter().filter(|&(counter, _)| carries(counter)).collect(),
            shares: self.counters.shares().iter().filter(|&&(counter, _)| carries(counter)).copied().collect(),
            statuses: self.statuses.iter().filter(|held| self.content()[held.status].carries).copied().collect(),
            purchases: self.economy.purchases().to_vec(),
        }
    }

    /// A status that each player has apart comes without one from a difficulty, from gear, or from before its pack said so.
    fn for_each_holder(&self, held: HeldStatus) -> Vec<HeldStatus> {
        if held.player.is_none() && self.content()[held.status].per_player {
            self.seats().map(|seat| HeldStatus { player: Some(seat), ..held }).collect()
        } else {
            vec![held]
        }
    }

    pub(super) fn take_over(&mut self, carry: &Carry) {
        self.counters.start(self.ruleset.scenario(), &carry.counters);
        self.counters.take_shares(self.ruleset.scenario(), &carry.shares);
        self.statuses = carry.statuses.iter().flat_map(|&held| self.for_each_holder(held)).collect();
        self.economy = Economy::new(&carry.purchases);
    }
}
