//! What the editor's play-test lab rests on.

use std::sync::Arc;

use mortar_engine::{
    Answer, Bot, Content, Event, Input, Phase, Run, Setup, Skill, TICKS_PER_SECOND, Timeline, Vec2, limits,
};

use crate::{
    measure::{heap, seconds},
    scene::shipped_with,
};

fn start(content: &Arc<Content>, level: &str, seed: u64) -> Run {
    Run::new(content.clone(), Setup::level(content, content.find(level).expect("the level loads")).with_seed(seed))
}

/// How many times faster than real time the expert bot plays a brick level on one core: the slower of a plain one
/// and one with pickups, orders and the shop.
pub fn bot() -> f64 {
    let content = shipped_with(&[]);
    let pace = |level: &str| {
        let mut ticks = 0;
        let took = seconds(|| {
            for seed in 0..100 {
                let (mut run, mut bot) = (start(&content, level, seed), Bot::new(Skill::Expert, seed));
                while run.phase() == Phase::Playing {
                    run.step(bot.decide(run.world()));
                }
                ticks += run.steps();
            }
        });
        assert!(ticks > 100 * 1200, "the levels are played");
        let played = ticks as f64 / f64::from(TICKS_PER_SECOND);
        println!("  {level}: 100 runs, {played:.0} s of play in {took:.2} s, {:.0} times real time", played / took);
        played / took
    };
    pace("classic:level_1").min(pace("base:errand_market"))
}

/// The most mebibytes that a timeline takes over three hours in which the pointer never rests.
pub fn timeline() -> f64 {
    let rows = format!("{:?}", vec!["#".repeat(16); 14]);
    let level = format!(
        r#"Level(mode: "breaker", legend: {{'#': "wall"}}, grid: {rows}, win: [Elapsed(86400)], lose: [Elapsed(86400)])"#
    );
    let content = shipped_with(&[("levels/endless.ron", &level)]);
    let (before, mut timeline, mut most) = (heap(), Timeline::new(start(&content, "bench:endless", 0)), 0.0f64);
    let (launch, mut rebounds) = (timeline.run().world().action("launch").expect("the mode has it"), 0);
    for step in 1..=3 * limits::TIMELINE_TICKS {
        let input = Input::default().pointing(Vec2::new((step % 800) as f32, 0.0)).answering(Answer::No);
        let events = timeline.record(if step / 60 % 2 == 0 { input.holding(launch) } else { input });
        rebounds += events.iter().filter(|event| matches!(event, Event::Rebounded { .. })).count();
        most = most.max(heap() - before);
        if step % limits::TIMELINE_TICKS == 0 {
            println!("  after {} h: at most {most:.1} MiB", step / limits::TIMELINE_TICKS);
        }
    }
    let ticks = timeline.run().world().tick();
    assert!(
        ticks == 3 * limits::TIMELINE_TICKS && rebounds > 5000,
        "{ticks} ticks were played, with {rebounds} rebounds"
    );
    let (first, length) = (timeline.start(), timeline.end() - timeline.start());
    let took = seconds(|| (0..200).for_each(|turn| timeline.seek(first + turn * 7919 * 613 % length)));
    println!("  a seek takes {:.2} ms on average", took * 5.0);
    most
}
