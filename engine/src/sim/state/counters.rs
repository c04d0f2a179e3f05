//! The world's numbers.

use super::Scenario;
use crate::defs::{Counter, Word};

/// The counters that have a value. Going through them costs nothing for those of other games.
#[derive(Clone, Debug)]
pub struct Counters {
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

    /// 0 for one that has none.
    pub fn value(&self, counter: Counter) -> f64 {
        self.values.get(counter.index()).copied().flatten().unwrap_or(0.0)
    }

    pub fn iter(&self) -> impl Iterator<Item = (Counter, f64)> {
        self.in_use.iter().map(|&counter| (counter, self.value(counter)))
    }

    /// Takes over these values, and gives the scenario's other counters their starting ones.
    pub fn start(&mut self, scenario: Scenario, carried: &[(Counter, f64)]) {
        carried.iter().for_each(|&(counter, value)| self.store(counter, value));
        for counter in (0..self.values.len()).map(Counter::from_index) {
            if let Some(spec) = scenario.counter_spec(counter) {
                self.set(scenario, counter, self.values[counter.index()].unwrap_or(spec.start.0));
            }
        }
    }

    pub fn set(&mut self, scenario: Scenario, counter: Counter, value: f64) {
        // Kept to millionths, so that adding 0.1 ten times makes exactly 1.
        self.set_unrounded(scenario, counter, if value.abs() < 1e9 { (value * 1e6).round() / 1e6 } else { value });
    }

    /// Within the bounds that the scenario gives it.
    pub fn set_unrounded(&mut self, scenario: Scenario, counter: Counter, value: f64) {
        let bounds = scenario.counter_spec(counter).map(|spec| (spec.min.0, spec.max.map(|max| max.0)));
        let (min, max) = bounds.unwrap_or_default();
        self.store(counter, value.min(max.unwrap_or(1e15)).max(min));
    }

    fn store(&mut self, counter: Counter, value: f64) {
        if self.values[counter.index()].replace(value).is_none() {
            self.in_use.insert(self.in_use.partition_point(|other| other.index() < counter.index()), counter);
        }
    }
}
