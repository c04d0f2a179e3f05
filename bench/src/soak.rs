//! A million ticks of each shipped mode.

use mortar_engine::{
    Bot, Event, Skill, World,
    defs::{Level, Mode},
};

use crate::{
    measure::heap,
    scene::{load, shipped},
};

const TICKS: u64 = 1_000_000;
/// A level is given up after ten minutes.
const LONGEST: u64 = 72_000;

/// The most mebibytes by which the heap's peak in the second half of a mode's ticks exceeds that in the first.
pub fn ticks() -> f64 {
    let (content, mut worst) = (load(shipped()), 0.0f64);
    for mode in content.all::<Mode>() {
        let levels: Vec<_> = content.all::<Level>().filter(|&level| content[level].mode == mode).collect();
        let (before, mut peaks, mut played) = (heap(), [0.0f64; 2], 0);
        let mut ticks = 0..TICKS;
        for (&level, seed) in levels.iter().cycle().zip(0..) {
            let (mut world, mut bot) = (World::new(content.clone(), level, seed), Bot::new(Skill::Average, seed));
            while let Some(tick) = ticks.next().filter(|_| world.outcome().is_none() && world.tick() < LONGEST) {
                let events = world.step(bot.decide(&world));
                assert!(!events.iter().any(|event| matches!(event, Event::Overrun(_))), "{}", content.about(level).id);
                let peak = &mut peaks[(tick * 2 / TICKS) as usize];
                *peak = peak.max(heap() - before);
            }
            assert!(world.entities().all(|entity| entity.position().is_finite()));
            played += 1;
            if ticks.is_empty() {
                let [first, second] = peaks;
                let id = &content.about(mode).id;
                println!("  {id}: {played} levels played; peaks of {first:.2} MiB, then {second:.2} MiB");
                break;
            }
        }
        worst = worst.max(peaks[1] - peaks[0]);
    }
    worst
}
