//! Time and memory.

use std::{alloc::System, time::Instant};

use stats_alloc::{INSTRUMENTED_SYSTEM, StatsAlloc};

#[global_allocator]
static ALLOCATOR: &StatsAlloc<System> = &INSTRUMENTED_SYSTEM;

/// The mebibytes that are allocated now.
pub fn heap() -> f64 {
    let stats = ALLOCATOR.stats();
    (stats.bytes_allocated - stats.bytes_deallocated) as f64 / f64::from(1 << 20)
}

pub fn seconds(work: impl FnOnce()) -> f64 {
    let start = Instant::now();
    work();
    start.elapsed().as_secs_f64()
}

/// The seconds of the best round of each piece of work. They take turns, so that a busy machine slows all alike.
pub fn best_of<const N: usize>(rounds: usize, mut work: [&mut dyn FnMut(); N]) -> [f64; N] {
    let mut best = [f64::INFINITY; N];
    for _ in 0..rounds {
        work.iter_mut().zip(&mut best).for_each(|(work, best)| *best = best.min(seconds(work)));
    }
    best
}

/// The same for work that uses up its subjects: each round has fresh copies, which are returned as the last left them.
pub fn best_on_copies<A: Clone, B: Clone>(
    rounds: usize,
    (a, on_a): (&A, impl Fn(&mut A)),
    (b, on_b): (&B, impl Fn(&mut B)),
) -> ([f64; 2], A, B) {
    let (mut best, mut copies) = ([f64::INFINITY; 2], (a.clone(), b.clone()));
    for _ in 0..rounds {
        copies = (a.clone(), b.clone());
        best = [best[0].min(seconds(|| on_a(&mut copies.0))), best[1].min(seconds(|| on_b(&mut copies.1)))];
    }
    (best, copies.0, copies.1)
}
