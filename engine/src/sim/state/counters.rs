//! The world's numbers.

use super::Scenario;
use crate::defs::{Counter, Seat, Word};
use crate::limits;

/// The counters that have a value. Going through them costs nothing for those of other games.
#[derive(Clone, Debug)]
pub struct Counters {
    /// By counter.
    values: Vec<Option<f64>>,
    /// In order of index.
    in_use: Vec<Counter>,
    /// Of those that each player has. Their values are the sums.
    shares: Vec<(Counter, Shares)>,
}

/// By seat.
pub type Shares = [f64; limits::PLAYERS];

impl Counters {
    pub fn new(count: usize) -> Self {
        Self { values: vec![None; count], in_use: Vec::new(), shares: Vec::new() }
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.values[..]) + size_of_val(&self.in_use[..])
    }

    /// 0 for one that has none.
    pub fn value(&self, counter: Counter) -> f64 {
        self.values.get(counter.index()).copied().flatten().unwrap_or(0.0)
    }

    /// The same, or one player's share of it.
    #[inline]
    pub fn value_for(&self, counter: Counter, seat: impl FnOnce() -> Option<Seat>) -> f64 {
        let share =
            self.shares.iter().find(|(own, _)| *own == counter).and_then(|(_, shares)| Some(shares[seat()?.index()]));
        share.unwrap_or_else(|| self.value(counter))
    }

    pub fn shares(&self) -> &[(Counter, Shares)] {
        &self.shares
    }

    pub fn iter(&self) -> impl Iterator<Item = (Counter, f64)> {
        self.in_use.iter().map(|&counter| (counter, self.value(counter)))
    }

    /// Takes over these values, and gives the scenario's other counters their starting ones.
    pub fn start(&mut self, scenario: Scenario, carried: &[(Counter, f64)]) {
        carried.iter().for_each(|&(counter, value)| self.store(counter, value));
        for counter in (0..self.values.len()).map(Counter::from_index) {
            if let Some(spec) = scenario.counter_spec(counter) {
                let value = self.values[counter.index()].unwrap_or(spec.start.0);
                self.shares.extend(spec.per_player.then_some((counter, Shares::default())));
                self.change(scenario, counter, None, |_, _| rounded(value));
            }
        }
    }

    /// Takes over what each player had, of the counters that each still has and of those that are not declared.
    pub fn take_shares(&mut self, scenario: Scenario, carried: &[(Counter, Shares)]) {
        for &(counter, shares) in carried {
            if let (None, Err(place)) = (
                scenario.counter_spec(counter),
                self.shares.binary_search_by_key(&counter.index(), |(own, _)| own.index()),
            ) {
                self.shares.insert(place, (counter, Shares::default()));
            }
            self.change(scenario, counter, None, |old, seat| seat.map_or(old, |seat| shares[seat.index()]));
        }
    }

    /// Gives a counter a new value, within its bounds. If each player has one, it is that of this player or else of each.
    #[inline]
    pub fn change(
        &mut self,
        scenario: Scenario,
        counter: Counter,
        seat: Option<Seat>,
        new: impl Fn(f64, Option<Seat>) -> f64,
    ) {
        let bounds = scenario.counter_spec(counter).map(|spec| (spec.min.0, spec.max.map(|max| max.0)));
        let (min, max) = bounds.unwrap_or_default();
        let bounded = |old, seat| new(old, seat).min(max.unwrap_or(1e15)).max(min);
        let value = match self.shares.iter_mut().find(|(own, _)| *own == counter) {
            Some((_, shares)) => {
                for own in scenario.seats().filter(|&own| seat.is_none_or(|seat| seat == own)) {
                    shares[own.index()] = bounded(shares[own.index()], Some(own));
                }
                shares.iter().sum()
            }
            None => bounded(self.value(counter), None),
        };
        self.store(counter, value);
    }

    fn store(&mut self, counter: Counter, value: f64) {
        if self.values[counter.index()].replace(value).is_none() {
            self.in_use.insert(self.in_use.partition_point(|other| other.index() < counter.index()), counter);
        }
    }
}

/// Counters are kept to millionths, so that adding 0.1 ten times makes exactly 1.
pub fn rounded(value: f64) -> f64 {
    if value.abs() < 1e9 { (value * 1e6).round() / 1e6 } else { value }
}
