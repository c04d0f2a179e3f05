//! The four large scenes beside themselves at ten times the count, and the same density.

use crate::{
    breakout, horde,
    measure::{best_of, best_on_copies, heap},
    rally,
    scene::Scene,
    storm,
};

/// The seconds of a tick of a small scene and of a large one, which it leaves as they end up.
type Timing = fn(&mut Scene, &mut Scene) -> [f64; 2];

/// The largest of the ratios of time and of memory.
pub fn worst_ratio() -> f64 {
    let ratios = [
        compare("horde", horde::scene, horde::WARM_UP, playing_on),
        compare("breakout", breakout::scene, breakout::WARM_UP, starting_over),
        compare("rally", |times| rally::scene((100.0 * times.sqrt()).ceil() as usize), 1200, playing_on),
        compare("storm", storm::scene, storm::WARM_UP, playing_on),
    ];
    ratios.into_iter().fold(0.0, f64::max)
}

fn compare(name: &str, scene: fn(f32) -> Scene, warm_up: u32, time: Timing) -> f64 {
    let [(mut small, little), (mut large, much)] = [1.0, 10.0].map(|times| {
        let mut scene = scene(times);
        scene.run(warm_up);
        // That of a copy, which shares the content.
        let (before, copy) = (heap(), Scene { events: 0, ..scene.clone() });
        let memory = heap() - before;
        (copy, memory)
    });
    let [short, long] = time(&mut small, &mut large).map(|took| took * 1e3);
    for (scene, time, memory) in [(&small, short, little), (&large, long, much)] {
        println!("  {name}, {} entities: {time:.3} ms a tick, {memory:.1} MiB", scene.world.entities().count());
    }
    let work = large.events as f64 / small.events as f64;
    println!(
        "  {name}: {:.2} times the time, {:.2} times the memory, {work:.1} times the events",
        long / short,
        much / little
    );
    assert!((9.0..11.5).contains(&work), "the large scene has ten times the work");
    (long / short).max(much / little)
}

fn playing_on(small: &mut Scene, large: &mut Scene) -> [f64; 2] {
    const TICKS: u32 = 30;
    best_of(20, [&mut || small.run(TICKS), &mut || large.run(TICKS)]).map(|took| took / f64::from(TICKS))
}

fn starting_over(small: &mut Scene, large: &mut Scene) -> [f64; 2] {
    let took;
    let run = |scene: &mut Scene| scene.run(breakout::TICKS);
    (took, *small, *large) = best_on_copies(10, (small, run), (large, run));
    took.map(|took| took / f64::from(breakout::TICKS))
}
