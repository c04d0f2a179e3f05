//! No valid content, under any input, breaks the simulation.

use std::{
    ops::Range,
    sync::{Arc, mpsc},
    thread,
    time::Duration,
};

use mortar_engine::{
    Answer, Content, Event, Input, Pack, Phase, Run, Setup, Timeline, Vec2, World, defs::WordType, limits,
};

use crate::{
    random_pack::{Dice, RandomPack, vocabulary},
    support::*,
};

const TICKS: usize = 150;
/// For one tick. The slowest that the limits allow is far quicker, even on a busy machine.
const PATIENCE: Duration = Duration::from_secs(10);

/// `SEEDS=200..20000` tries other packs.
pub fn seeds() -> Range<u64> {
    let given = std::env::var("SEEDS").unwrap_or("0..200".into());
    let (first, end) = given.split_once("..").expect("SEEDS is written as `FIRST..END`");
    first.parse().unwrap()..end.parse().unwrap()
}

#[test]
fn random_content_under_random_input_stays_finite_and_within_bounds() {
    let (mut untried, mut refusals, mut lively) = (vocabulary(), Vec::new(), 0);
    for seed in seeds() {
        let RandomPack { files, terms, .. } = RandomPack::new(seed);
        let loaded = load([Pack::from_files("t", files.clone())]);
        if let Some(problem) = loaded.errors().next() {
            refusals.push(format!("{seed}: {:?}: {}", problem.span, problem.message));
            continue;
        }
        untried.retain(|term| !terms.contains(term));
        match watched(move |tick_done| play(loaded.content, seed, tick_done)) {
            Ok(rules_run) => lively += usize::from(rules_run > 0),
            Err(fault) => {
                files.iter().for_each(|(path, text)| eprintln!("=== t/{path}\n{text}"));
                panic!("with seed {seed}, {fault}");
            }
        }
    }
    let count = seeds().count();
    assert!(refusals.len() * 10 <= count, "too many packs did not load: {refusals:#?}");
    assert!(lively * 2 > count, "rules ran in only {lively} of {count} packs");
    assert!(untried.is_empty(), "no pack had {untried:#?}");
}

/// Plays on a thread of its own, so that a tick without end is a failure and not a hang.
fn watched<T: Send + 'static>(play: impl FnOnce(&dyn Fn()) -> T + Send + 'static) -> Result<T, &'static str> {
    let (sender, ticks) = mpsc::channel();
    let player = thread::spawn(move || play(&|| sender.send(()).unwrap()));
    loop {
        match ticks.recv_timeout(PATIENCE) {
            Ok(()) => {}
            Err(mpsc::RecvTimeoutError::Timeout) => return Err("a tick did not end"),
            Err(mpsc::RecvTimeoutError::Disconnected) => return player.join().map_err(|_| "play panicked"),
        }
    }
}

/// Returns how many rules were seen to run.
fn play(content: Arc<Content>, seed: u64, tick_done: &dyn Fn()) -> usize {
    let mut dice = Dice::new(!seed);
    let setup = Setup::campaign(&content, content.find("t:a").unwrap()).with_seed(seed);
    let (mut timeline, mut rules_run, mut input) = (Timeline::new(Run::new(content, setup)), 0, Input::default());
    for _ in 0..TICKS {
        let world = timeline.run().world();
        let anyone =
            world.entities().nth(dice.below(world.entities().count().max(1))).map(|it| (it.id(), it.position()));
        if dice.chance(0.3) {
            input = random_input(&mut dice, anyone.map_or(Vec2::ZERO, |(_, place)| place));
        }
        timeline.follow(anyone.map(|(id, _)| id));
        rules_run += timeline.record(input).iter().filter(|event| matches!(event, Event::RuleRan(_))).count();
        check_numbers(timeline.run().world());
        check_counts(timeline.run().world());
        tick_done();
        if matches!(timeline.run().phase(), Phase::Over(_)) {
            break;
        }
    }
    rules_run
}

pub fn random_input(dice: &mut Dice, occupied: Vec2) -> Input {
    let mut input = Input::default();
    for slot in 0..limits::AXES {
        input = input.pushing(slot, dice.pick(&[0.0, 0.0, 1.0, -1.0, 0.01, f32::INFINITY, f32::NAN]));
        input = if dice.chance(0.4) { input.holding(slot) } else { input };
    }
    let anywhere = Vec2::new(dice.between(-50.0, 850.0) as f32, dice.between(-50.0, 650.0) as f32);
    let place = dice.pick(&[occupied, occupied, anywhere, anywhere, Vec2::MAX, Vec2::MIN, Vec2::NAN]);
    let all = input.pointing(place).clicking(place).answering(Answer::Yes);
    dice.pick(&[input, input.pointing(place), input.clicking(place), input.answering(Answer::No), all, all])
}

fn check_numbers(world: &World) {
    let finite = |numbers: &[f64], what: &dyn std::fmt::Debug| {
        assert!(numbers.iter().all(|number| number.is_finite()), "tick {}: {what:?} has {numbers:?}", world.tick());
    };
    let finite_vectors = |vectors: &[Vec2], what: &dyn std::fmt::Debug| {
        assert!(vectors.iter().all(|vector| vector.is_finite()), "tick {}: {what:?} has {vectors:?}", world.tick());
    };
    for it in world.entities() {
        let kind = &world.content().about(it.kind()).id;
        finite_vectors(&[it.position(), it.position_between_ticks(0.5), it.velocity(), it.facing(), it.size()], kind);
        finite(
            &it.stats().each().map(|(_, stat, _)| stat).chain([it.health()]).map(f64::from).collect::<Vec<_>>(),
            kind,
        );
    }
    world.content().spellings(WordType::Counter).for_each(|counter| finite(&[world.counter(counter)], &counter));
    world.tickets().iter().for_each(|ticket| finite(&[ticket.progress, ticket.seconds_left().into()], ticket));
    for event in world.events() {
        match *event {
            Event::Spawned { at, .. } | Event::Gone { at, .. } => finite_vectors(&[at], event),
            Event::Rebounded { at, normal, .. } => finite_vectors(&[at, normal], event),
            Event::Hurt { amount, .. } => finite(&[amount.into()], event),
            Event::Cue(_, it) => finite_vectors(&[it.at, it.size, it.facing, Vec2::new(it.scale, it.amount)], event),
            _ => {}
        }
    }
}

fn check_counts(world: &World) {
    let most_entities = world.mode().max_entities.0 as usize;
    assert!(world.entities().count() <= most_entities);
    // A step reports up to three things, and a restart brings a second budget.
    let steps = 2 * (limits::RULE_STEPS + limits::STEPS_PER_ENTITY * most_entities);
    assert!(world.events().len() <= 3 * steps, "tick {} has {} events", world.tick(), world.events().len());
}

/// Whether a world is slow by its own content, which uses up every tick's budget or makes a pile of hundreds.
pub fn is_slow(world: &World) -> bool {
    world.events().len() >= 2000 || world.entities().filter(|it| it.velocity() != Vec2::ZERO).count() >= 150
}
