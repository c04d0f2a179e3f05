//! A million ticks of each shipped mode.

use std::sync::Arc;

use mortar_engine::{
    Bot, Content, Event, Input, Run, Setup, Skill, World,
    defs::{Id, Level, Mode},
};

use crate::{
    measure::heap,
    scene::{Dice, load, shipped},
};

const TICKS: u64 = 1_000_000;
/// A level is given up after ten minutes.
const LONGEST: u64 = 72_000;

/// The most mebibytes by which the heap's peak in the second half of a mode's ticks exceeds that in the first.
pub fn ticks() -> f64 {
    let (content, mut worst) = (load(shipped()), 0.0f64);
    for mode in content.all::<Mode>() {
        let levels: Vec<_> = content.all::<Level>().filter(|&level| content[level].mode == mode).collect();
        if levels.is_empty() {
            continue;
        }
        let heap_before = heap();
        let [first, second] = [0, 1 << 32].map(|seed| half(&content, &levels, seed, heap_before));
        let (id, played, events) =
            (&content.about(mode).id, first.levels + second.levels, first.events + second.events);
        println!("  {id}: {played} levels, {events} events; peaks of {:.2} MiB, then {:.2}", first.peak, second.peak);
        assert!(events > TICKS / 1000, "next to nothing happened");
        worst = worst.max(second.peak - first.peak);
    }
    worst
}

#[derive(Default)]
struct Half {
    levels: u64,
    events: u64,
    /// Of the heap, in MiB.
    peak: f64,
}

/// The levels in turn, each by the bot alone and then by a full table at random, since not every mode has hints.
fn half(content: &Arc<Content>, levels: &[Id<Level>], first_seed: u64, heap_before: f64) -> Half {
    let (mut half, mut ticks) = (Half::default(), 0..TICKS / 2);
    for (&level, is_random) in levels.iter().flat_map(|level| [(level, false), (level, true)]).cycle() {
        let (seed, setup) = (first_seed + half.levels, Setup::level(content, level));
        let seats = setup.seats(content);
        let setup = setup.with_seed(seed).with_players(if is_random { *seats.end() } else { *seats.start() });
        let mut world = Run::new(content.clone(), setup).world().clone();
        let mut bots = Vec::from_iter(world.seats().map(|seat| Bot::new(Skill::Average, seed).in_seat(seat)));
        while world.outcome().is_none() && world.tick() < LONGEST && ticks.next().is_some() {
            let input = |(seat, bot): (u64, &mut Bot)| match is_random && world.offer().is_none() {
                true => at_random(&world, seed + (seat << 16) + ticks.start / 25 * 0x9e37_79b9),
                false => bot.decide(&world),
            };
            for event in world.step_all((0..).zip(&mut bots).map(input).collect()) {
                assert!(
                    !matches!(event, Event::Overrun(_) | Event::Fault(_)),
                    "{}: {event:?}",
                    content.about(level).id
                );
                half.events += 1;
            }
            half.peak = half.peak.max(heap() - heap_before);
        }
        assert!(world.entities().all(|entity| entity.position().is_finite()));
        half.levels += 1;
        if ticks.is_empty() {
            break;
        }
    }
    half
}

fn at_random(world: &World, seed: u64) -> Input {
    let mut dice = Dice(seed);
    dice.unit();
    let action = (dice.unit() * 2.0 * world.mode().actions.len() as f32) as usize;
    let push = |input: Input, axis| input.pushing(axis, (3.0 * dice.unit()).floor() - 1.0);
    (0..world.mode().axes.len()).fold(Input::default().holding(action), push)
}
