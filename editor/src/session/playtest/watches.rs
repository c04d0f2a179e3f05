//! What counters and expressions come to along a play-test's timeline, and what `Log` has written.

use std::collections::VecDeque;

use mortar_engine::{EntityId, Event, ExpressionValue, Formula, Timeline, World};

const STEPS_BETWEEN_SAMPLES: u64 = 4;
const LOG_LINES: usize = 200;
/// How many of the mode's counters are watched without being asked for.
const FIRST_COUNTERS: usize = 2;

#[derive(Default)]
pub struct Watches {
    pub all: Vec<Watch>,
    /// Each line with its step.
    pub log: VecDeque<(u64, String)>,
    /// The step up to which the samples and the log go. `None` if even the formulas are out of date.
    known: Option<u64>,
    picked: Option<EntityId>,
}

pub struct Watch {
    pub text: String,
    /// Whether it is read on the picked entity, and not on the world.
    pub is_of_picked: bool,
    formula: Result<Formula, String>,
    pub samples: Vec<(u64, f64)>,
}

impl Watches {
    pub fn of_counters(world: &World) -> Self {
        let mut watches = Self::default();
        Self::counters(world).take(FIRST_COUNTERS).for_each(|text| watches.add(text, false));
        watches
    }

    /// As expressions, with those that the mode describes first.
    pub fn counters(world: &World) -> impl Iterator<Item = String> {
        let mut counters: Vec<_> = world.counters().map(|(counter, _)| counter).collect();
        counters.sort_by_key(|&counter| world.counter_spec(counter).is_none());
        counters.into_iter().map(|counter| world.content().expression_for(counter))
    }

    pub fn add(&mut self, text: String, is_of_picked: bool) {
        self.all.push(Watch { text, is_of_picked, formula: Err(String::new()), samples: Vec::new() });
        self.forget();
    }

    pub fn forget(&mut self) {
        self.known = None;
    }

    pub fn pick(&mut self, entity: Option<EntityId>) {
        if std::mem::replace(&mut self.picked, entity) != entity && self.all.iter().any(|watch| watch.is_of_picked) {
            self.forget();
        }
    }

    /// Reads the part of the timeline that it has not seen. Names mean what they do in the level's pack.
    pub fn catch_up(&mut self, timeline: &Timeline) {
        let world = timeline.run().world();
        if self.known.is_none() {
            let pack = world.content().about(world.level()).pack();
            for watch in &mut self.all {
                watch.formula = world.content().formula(&watch.text, pack).map_err(|error| error.to_string());
            }
            self.known = Some(0);
            self.cut_after(0);
        }
        if let Some(from) = self.known.map(|known| known.max(timeline.start())).filter(|&from| from < timeline.end()) {
            self.known = Some(from);
            timeline.scan(from..timeline.end(), |step, run, events| self.note(step, run.world(), events));
        }
    }

    /// For when the input after a step is recorded anew.
    pub fn cut_after(&mut self, step: u64) {
        self.known = self.known.map(|known| known.min(step));
        while self.log.pop_back_if(|(at, _)| *at > step).is_some() {}
        for Watch { samples, .. } in &mut self.all {
            samples.truncate(samples.partition_point(|&(at, _)| at <= step));
        }
    }

    /// Takes in a step, if it is the one that comes next.
    pub fn note(&mut self, step: u64, world: &World, events: &[Event]) {
        if self.known.is_none_or(|known| known + 1 != step) {
            return;
        }
        self.known = Some(step);
        for event in events {
            let Event::Logged(note) = event else { continue };
            self.log.drain(..(self.log.len() + 1).saturating_sub(LOG_LINES));
            self.log.push_back((step, note.text.clone()));
        }
        for watch in self.all.iter_mut().filter(|_| step % STEPS_BETWEEN_SAMPLES == 1) {
            let value = watch.read(world, self.picked).ok().and_then(|value| height_of(&value));
            watch.samples.extend(value.map(|value| (step, value)));
        }
    }
}

impl Watch {
    /// Its value, or why it has none.
    pub fn read(&self, world: &World, picked: Option<EntityId>) -> Result<ExpressionValue, &str> {
        let on = if self.is_of_picked { Some(picked.ok_or("no entity is picked")?) } else { None };
        world.evaluate(self.formula.as_ref().map_err(String::as_str)?, on).ok_or("it is not in play")
    }
}

/// What is plotted for a value.
fn height_of(value: &ExpressionValue) -> Option<f64> {
    match *value {
        ExpressionValue::Number(number) => Some(number),
        ExpressionValue::Truth(truth) => Some(truth.into()),
        ExpressionValue::Vector(vector) => Some(vector.length()),
        ExpressionValue::Entities(count) => Some(count as f64),
        _ => None,
    }
}
