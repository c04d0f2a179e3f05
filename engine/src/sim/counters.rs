//! The world's numbers, and what goes on from one level to the next.

use super::{HeldStatus, World};
use crate::{
    AsWord, Content,
    defs::{Counter, CounterSpec, Id, Upgrade, Word},
};

/// What a level starts with.
#[derive(Clone, Debug, Default)]
pub(crate) struct Carry {
    pub counters: Vec<(Counter, f64)>,
    pub statuses: Vec<HeldStatus>,
    pub purchases: Vec<Id<Upgrade>>,
}

/// The counters that have a value. Going through them costs nothing for those of other games.
#[derive(Clone, Debug)]
pub(super) struct Counters {
    /// By counter.
    values: Vec<Option<f64>>,
    /// In order of index.
    in_use: Vec<Counter>,
}

impl Counters {
    pub fn new(count: usize) -> Self {
        Self { values: vec![None; count], in_use: Vec::new() }
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.values[..]) + size_of_val(&self.in_use[..])
    }

    fn get(&self, counter: Counter) -> Option<f64> {
        *self.values.get(counter.index())?
    }

    fn set(&mut self, counter: Counter, value: f64) {
        if self.values[counter.index()].replace(value).is_none() {
            self.in_use.insert(self.in_use.partition_point(|other| other.index() < counter.index()), counter);
        }
    }
}

impl World {
    /// The value of a counter; 0 for one that has none.
    pub fn counter(&self, counter: impl AsWord<Counter>) -> f64 {
        counter.find(&self.content).and_then(|counter| self.counters.get(counter)).unwrap_or(0.0)
    }

    /// How the level or its mode declares a counter.
    pub fn counter_spec(&self, counter: Counter) -> Option<&CounterSpec> {
        self.content[self.level].script.counters.get(counter).or_else(|| self.mode().script.counters.get(counter))
    }

    /// What players see a counter called.
    pub fn counter_name(&self, counter: Counter) -> &str {
        let given = self.counter_spec(counter).map(|spec| spec.name.as_str()).filter(|name| !name.is_empty());
        given.unwrap_or(self.content.spelling(counter))
    }

    pub(super) fn set_counter(&mut self, counter: Counter, value: f64) {
        let bounds = self.counter_spec(counter).map(|spec| (spec.min.0, spec.max.map(|max| max.0)));
        let (min, max) = bounds.unwrap_or_default();
        // Kept to millionths, so that adding 0.1 ten times makes exactly 1.
        let value = if value.abs() < 1e9 { (value * 1e6).round() / 1e6 } else { value };
        self.counters.set(counter, value.min(max.unwrap_or(1e15)).max(min));
    }

    pub(super) fn add_to_counter(&mut self, content: &Content, counter: Counter, mut amount: f64) {
        if amount > 0.0 {
            amount *= self.factor(content, |status| status.gains.get(counter).map_or(1.0, |gain| gain.0));
            self.note_gain(content, counter, amount);
        }
        self.set_counter(counter, self.counter(counter) + amount);
    }

    pub(super) fn take_over(&mut self, carry: &Carry) {
        carry.counters.iter().for_each(|&(counter, value)| self.counters.set(counter, value));
        self.statuses.clone_from(&carry.statuses);
        self.shop.purchases.clone_from(&carry.purchases);
        for counter in (0..self.counters.values.len()).map(Counter::from_index) {
            if let Some(spec) = self.counter_spec(counter) {
                self.set_counter(counter, self.counters.get(counter).unwrap_or(spec.start.0));
            }
        }
    }

    pub(super) fn counter_values(&self) -> impl Iterator<Item = (Counter, f64)> {
        self.counters.in_use.iter().filter_map(|&counter| Some((counter, self.counters.get(counter)?)))
    }

    /// What the next level takes over from this one.
    pub(crate) fn carry(&self) -> Carry {
        let carries = |(counter, _): &(Counter, f64)| self.counter_spec(*counter).is_none_or(|spec| spec.carries);
        Carry {
            counters: self.counter_values().filter(carries).collect(),
            statuses: self.statuses.iter().filter(|held| self.content[held.status].carries).copied().collect(),
            purchases: self.shop.purchases.clone(),
        }
    }
}
