//! Both large scenes beside themselves at ten times the count.

use crate::{
    measure::{best_of, heap},
    rally,
    scene::Scene,
    storm,
};

/// The largest of the four ratios of time and of memory.
pub fn worst_ratio() -> f64 {
    // 317 × 317 is a little over ten times 100 × 100.
    let rally = compare("rally", "ball", 1200, [&|| rally::scene(100), &|| rally::scene(317)]);
    rally.max(compare("storm", "shot", storm::WARM_UP, [&|| storm::scene(1), &|| storm::scene(10)]))
}

fn compare(name: &str, tag: &str, warm_up: u32, scenes: [&dyn Fn() -> Scene; 2]) -> f64 {
    const TICKS: u32 = 30;
    let [(mut small, little), (mut large, much)] = scenes.map(|make| {
        let (before, mut scene) = (heap(), make());
        scene.run(warm_up);
        (scene, heap() - before)
    });
    let [short, long] =
        best_of(20, [&mut || small.run(TICKS), &mut || large.run(TICKS)]).map(|took| took * 1e3 / f64::from(TICKS));
    for (scene, time, memory) in [(&small, short, little), (&large, long, much)] {
        println!("  {name}, {} {tag}s: {time:.3} ms a tick, {memory:.1} MiB", scene.world.count(tag));
    }
    println!("  {name}: {:.2} times the time, {:.2} times the memory", long / short, much / little);
    (long / short).max(much / little)
}
