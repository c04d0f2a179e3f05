//! Watches one run by the bot, and notes what a designer would want to know of it.

use std::collections::{BTreeMap, BTreeSet};

use glam::Vec2;

use crate::{
    ConditionReport, Diagnostic, EntityId, Event, Fate, Outcome, Phase, Run, StateHash, TICKS_PER_SECOND, World,
    defs::{Counter, Id, Kind, Tag},
};

const MINUTE: u64 = 60 * TICKS_PER_SECOND as u64;
/// The bot gives up after this long, or after this long without harming a target while there are some.
const PATIENCE: u64 = 20 * MINUTE;
const STALL: u64 = 3 * MINUTE;
/// A life is taken to be lost where something of the player's went, if that was at most this many ticks before.
const GRACE: u64 = 5 * TICKS_PER_SECOND as u64;

/// How one run by the bot went.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Attempt {
    /// What it was played with.
    pub seed: u64,
    /// `None` if the bot gave up.
    pub outcome: Option<Outcome>,
    /// How long it took.
    pub steps: u64,
    /// The state at the end.
    pub hash: StateHash,
    /// Where each life was lost, within the field.
    pub losses: Vec<Vec2>,
    /// How many upgrades it bought.
    pub purchases: u32,
    /// The share of its time, since the level last started, that went on the last tenth of the targets. `None`
    /// unless it was won, and by destroying more than one.
    pub tail: Option<f32>,
    /// The limits that the content ran into.
    pub overruns: Vec<Diagnostic>,
    /// The counters at the end.
    pub counters: Vec<(Counter, f64)>,
    /// The conditions that ended it.
    pub ending_conditions: Vec<ConditionReport>,
    /// If it was not won, the conditions for that which did not hold.
    pub unmet_win_conditions: Vec<ConditionReport>,
    /// For each of the report's places: 0 if the target there was never harmed, or else when it last was, from 1 at
    /// the start to 255 at the end.
    pub(super) harmed: Vec<u8>,
}

impl Attempt {
    /// How long it took, in seconds of play.
    pub fn seconds(&self) -> f64 {
        self.steps as f64 / f64::from(TICKS_PER_SECOND)
    }
}

/// Where a target stands at the start, and its size.
#[derive(Clone, Copy, Debug)]
pub(super) struct Place {
    pub at: Vec2,
    pub size: Vec2,
}

pub(super) struct Observer {
    by_position: BTreeMap<[u32; 2], usize>,
    /// The place of each target that appeared at one. What a target leaves in its stead counts as that target.
    standing: BTreeMap<EntityId, usize>,
    /// By place, the step of the last harm.
    harmed: Vec<Option<u64>>,
    /// The steps at which the level last started, and at which each target has died since.
    started: u64,
    deaths: Vec<u64>,
    last_progress: u64,
    /// The step at which it gives up, whatever its progress.
    deadline: u64,
    player: Option<Id<Kind>>,
    last_mishap: Option<(u64, Vec2)>,
    lives: f64,
    losses: Vec<Vec2>,
    purchases: u32,
    overruns: Vec<Diagnostic>,
}

impl Observer {
    /// Targets that lie on top of each other share one.
    pub fn places(world: &World) -> Vec<Place> {
        let mut seen = BTreeSet::new();
        let targets =
            world.with_any_tag(&world.mode().autoplay.targets).filter(|target| seen.insert(key(target.position())));
        targets.map(|target| Place { at: target.position(), size: target.size() }).collect()
    }

    pub fn new(run: &Run, places: &[Place]) -> Self {
        Self {
            by_position: places.iter().map(|place| key(place.at)).zip(0..).collect(),
            standing: BTreeMap::new(),
            harmed: vec![None; places.len()],
            started: run.steps(),
            deaths: Vec::new(),
            last_progress: run.steps(),
            deadline: run.steps() + PATIENCE,
            player: run.world().controlled_entities().next().map(|player| player.kind()),
            last_mishap: None,
            lives: lives(run.world()),
            losses: Vec::new(),
            purchases: 0,
            overruns: Vec::new(),
        }
    }

    pub fn has_patience(&mut self, run: &Run) -> bool {
        let is_stalled = run.steps() >= self.last_progress + STALL;
        if is_stalled && run.world().with_any_tag(&run.world().mode().autoplay.targets).next().is_none() {
            self.last_progress = run.steps();
        }
        run.phase() == Phase::Playing && run.steps() < self.deadline.min(self.last_progress + STALL)
    }

    /// Takes in the step that a run has just taken.
    pub fn note(&mut self, run: &Run) {
        let (world, step) = (run.world(), run.steps());
        let hints = &world.mode().autoplay;
        let is_among = |kind: Id<Kind>, tags: &[Tag]| world.content()[kind].tags.iter().any(|tag| tags.contains(tag));
        for event in world.events() {
            match *event {
                Event::Spawned { entity, kind, at } if is_among(kind, &hints.targets) => {
                    self.standing.extend(self.by_position.get(&key(at)).map(|&place| (entity, place)));
                }
                Event::Hurt { entity, .. }
                    if world.entity(entity).is_some_and(|hurt| is_among(hurt.kind(), &hints.targets)) =>
                {
                    self.harm(entity, step);
                }
                Event::Gone { entity, kind, fate, .. } if is_among(kind, &hints.targets) => {
                    if fate == Fate::Died {
                        self.harm(entity, step);
                        self.deaths.push(step);
                    }
                    self.standing.remove(&entity);
                }
                Event::Gone { kind, at, .. } if Some(kind) == self.player || is_among(kind, &hints.intercept) => {
                    self.last_mishap = Some((step, at));
                }
                Event::Restarted => (self.started, self.deaths, self.standing) = (step, Vec::new(), BTreeMap::new()),
                Event::Bought(_) => self.purchases += 1,
                Event::Overrun(ref problem) => self.overruns.push((**problem).clone()),
                _ => {}
            }
        }
        if std::mem::replace(&mut self.lives, lives(world)) > self.lives {
            self.lose(world, step);
        }
    }

    pub fn finish(mut self, run: &Run) -> Attempt {
        let (outcome, steps) = (run.world().outcome(), run.steps());
        if outcome == Some(Outcome::Lost) && self.losses.is_empty() {
            self.lose(run.world(), steps);
        }
        let before_the_tail = self.deaths.len().checked_sub(1 + (self.deaths.len() / 10).max(1));
        let tail = before_the_tail.filter(|_| outcome == Some(Outcome::Won));
        let lateness = |step: u64| 1 + (254 * step.saturating_sub(self.started) / (steps - self.started).max(1)) as u8;
        Attempt {
            seed: run.setup().seed,
            outcome,
            steps,
            hash: run.hash(),
            tail: tail.map(|last| (steps - self.deaths[last]) as f32 / (steps - self.started).max(1) as f32),
            harmed: self.harmed.iter().map(|step| step.map_or(0, lateness)).collect(),
            losses: self.losses,
            purchases: self.purchases,
            overruns: self.overruns,
            counters: run.world().counters().collect(),
            ending_conditions: run.world().ending_conditions(),
            unmet_win_conditions: if outcome == Some(Outcome::Won) {
                Vec::new()
            } else {
                run.world().unmet_win_conditions()
            },
        }
    }

    fn harm(&mut self, target: EntityId, step: u64) {
        self.last_progress = step;
        if let Some(&place) = self.standing.get(&target) {
            self.harmed[place] = Some(step);
        }
    }

    fn lose(&mut self, world: &World, step: u64) {
        let mishap = self.last_mishap.take().filter(|(when, _)| step - when <= GRACE).map(|(_, at)| at);
        let (field, player) = (world.field(), world.controlled_entities().next());
        self.losses
            .push(mishap.or(player.map(|player| player.position())).unwrap_or(field / 2.0).clamp(Vec2::ZERO, field));
    }
}

fn lives(world: &World) -> f64 {
    world.mode().autoplay.lives.map_or(0.0, |counter| world.counter(counter))
}

fn key(at: Vec2) -> [u32; 2] {
    at.to_array().map(f32::to_bits)
}
