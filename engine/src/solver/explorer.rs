//! One thread's search. It starts afresh, in another way, whenever it has got nowhere for long enough.

use glam::Vec2;

use super::{
    Merit, Shared,
    archive::{Archive, Lead, StateId},
    facts::{Facts, Width},
    moves::{Improviser, Move},
};
use crate::{
    Event, Outcome, World,
    defs::{Counter, Namespace, Word, WordType},
    limits,
    sim::Dice,
    text::Span,
};

/// From one lead, before another is taken.
const MOVES_IN_A_ROW: usize = 12;
/// The leads that a first attempt tries without any gain, before it gives up. Later ones try more.
const PATIENCE: u64 = 2500;

pub(super) struct Explorer<'s> {
    shared: &'s Shared<'s>,
    pub archive: Archive,
    pub facts: Facts,
    dice: Dice,
    improviser: Improviser,
    /// Whether play goes on after a life or the like has been lost.
    is_lenient: bool,
    /// Those that the level's `lose` reads.
    vital: Vec<Counter>,
    home: Vec2,
    best: Option<Merit>,
    /// The leads that have been tried since the last gain.
    fruitless: u64,
    /// What has not been reported yet.
    ticks: u64,
    states: u64,
    is_wanted: bool,
}

impl<'s> Explorer<'s> {
    pub fn search(start: &World, shared: &'s Shared, worker: usize, room: usize) {
        for attempt in 0.. {
            // Threads go through the same ways, but not in step.
            let way = attempt + worker;
            let by_turns = start.mode().takes_turns && attempt % 2 == 0;
            let cell = start.lattice().cell.0.min_element();
            let grain = if by_turns { cell / 2.0 } else { cell.clamp(16.0, 48.0) * [1.0, 1.0, 0.5, 2.0, 0.5][way % 5] };
            let mut explorer = Self {
                shared,
                archive: Archive::new(start, room / 2),
                facts: Facts::new(grain),
                dice: Dice::new((worker as u64) << 32 | attempt as u64),
                improviser: Improviser::of(start),
                is_lenient: way % 3 == 2,
                vital: vital_counters(start),
                home: start.controlled_entities().next().map_or(Vec2::ZERO, |player| player.position()),
                best: None,
                fruitless: 0,
                ticks: 0,
                states: 0,
                is_wanted: true,
            };
            explorer.attempt(start, by_turns, PATIENCE << (attempt / 2).min(20), room / 4);
            if !explorer.report() {
                return;
            }
        }
    }

    /// Growing a table takes twice its size for a moment, which is why those have only half of what the worlds leave.
    fn attempt(&mut self, start: &World, by_turns: bool, patience: u64, room_for_tables: usize) {
        self.note(StateId::START, start, Width::Single, 0);
        while self.is_wanted
            && (by_turns || self.fruitless < patience)
            && self.archive.bytes() + self.facts.bytes() < room_for_tables
            && let Some((tier, lead)) = self.archive.take_lead(&mut self.dice)
        {
            self.fruitless += 1;
            let (world, ticks) = self.archive.world_at(lead.state);
            self.ticks += ticks;
            if by_turns {
                self.try_every_turn(lead.state, world);
            } else {
                let survived = self.improvise(lead.state, world);
                let cost = lead.cost + if survived < 3 { 3 } else { 1 };
                self.archive.add_lead(tier, Lead { cost, ..lead }, false);
            }
            self.report();
        }
    }

    /// Returns how many moves it made before a setback.
    fn improvise(&mut self, mut state: StateId, mut world: World) -> usize {
        let (mut last, mut unsaved) = (self.archive.last_move(state), Vec::new());
        for made in 0..MOVES_IN_A_ROW {
            last = self.improviser.next(last, &world, &mut self.dice);
            if !self.make(last, &mut world) {
                return made;
            }
            unsaved.push(last);
            let tier = tier_of(&world);
            let visits = self.facts.visit(tier, self.facts.whereabouts(&world));
            let is_won = world.outcome().is_some();
            if let Some(width) = self.facts.take_in(tier, &world).or(is_won.then_some(Width::Single)) {
                state = unsaved.drain(..).fold(state, |parent, by| self.archive.add(parent, by));
                self.note(state, &world, width, visits.ilog2());
            }
            if is_won {
                break;
            }
        }
        MOVES_IN_A_ROW
    }

    /// Says whether it has led to no setback.
    pub fn make(&mut self, by: Move, world: &mut World) -> bool {
        let reserves = |world: &World| {
            self.vital.iter().map(|&counter| world.counter(counter)).sum::<f64>()
                + world.controlled_entities().count() as f64
        };
        let (before, mut goes_back) = (reserves(world), false);
        for inputs in by.inputs() {
            let events = world.step_all(inputs);
            // This world has not gone back, as one that plays the same will.
            if events.iter().any(|event| matches!(event, Event::Undone)) {
                self.ticks += 1;
                return false;
            }
            goes_back |= events.iter().any(|event| matches!(event, Event::Restarted));
        }
        let is_set_back = goes_back || reserves(world) < before;
        self.ticks += u64::from(by.held + by.rest);
        // A crowded world takes long over even one lead.
        let is_wanted = self.ticks < 100 || self.report();
        match world.outcome() {
            Some(outcome) => outcome == Outcome::Won,
            None => {
                is_wanted
                    && world.tick() < limits::TIMELINE_TICKS / 2
                    && (self.is_lenient && !world.mode().takes_turns || !is_set_back)
            }
        }
    }

    /// Keeps a state as a lead. `wear` is how well trodden its place is.
    pub fn note(&mut self, state: StateId, world: &World, width: Width, wear: u32) {
        let (tier, player) = (tier_of(world), world.controlled_entities().next());
        let lead = Lead { cost: wear + 2 * width as u32, tick: world.tick(), state };
        self.archive.add_lead(tier, lead, width == Width::Single);
        self.states += 1;
        let merit = Merit {
            is_won: world.outcome() == Some(Outcome::Won),
            minus_shortfall: -tier as f64,
            distance: player.map_or(0.0, |player| player.position().distance(self.home)),
        };
        if self.best.is_none_or(|best| merit > best) {
            (self.best, self.fruitless) = (Some(merit), 0);
            self.shared.offer(merit, || self.archive.way_to(state));
            self.is_wanted &= !merit.is_won;
        }
    }

    fn report(&mut self) -> bool {
        self.is_wanted &= self.shared.report(std::mem::take(&mut self.ticks), std::mem::take(&mut self.states));
        self.is_wanted
    }
}

pub(super) fn tier_of(world: &World) -> i64 {
    world.shortfall().ceil() as i64
}

fn vital_counters(world: &World) -> Vec<Counter> {
    let content = world.content();
    let [level, mode] = [content.about(world.level()), content.about(content[world.level()].mode)];
    let about = if level.tree.items_of("lose").is_empty() { mode } else { level };
    let is_read = |span: &Span| {
        let mut conditions = about.tree.items_of("lose").iter().map(|condition| &condition.span);
        conditions.any(|whole| whole.source().name == span.source().name && whole.range().contains(&span.range().start))
    };
    let read = about.uses.iter().filter(|it| it.namespace == Namespace::Word(WordType::Counter) && is_read(&it.span));
    read.map(|mention| Counter::from_index(mention.index)).collect()
}
