//! However long a world is played, its memory stops growing.

use mortar_engine::{Input, Pack, Recorder, Vec2, World};

use crate::{
    endurance::{is_slow, random_input, seeds},
    random_pack::{Dice, RandomPack},
    support::*,
};

/// In ticks. Each stretch after the first is as long as all before it, so that even a list that doubles its room
/// has to ask for more in each.
const FIRST_STRETCH: u64 = 1000;
const MOST_TICKS: u64 = 256 * FIRST_STRETCH;

#[derive(Debug, PartialEq)]
enum Memory {
    /// It took nothing from the heap in a whole stretch.
    Settles,
    Grows,
    /// Play was given up first.
    Unknown,
}

/// `play` plays for so many ticks, and says whether to go on.
fn memory_of(mut play: impl FnMut(u64) -> bool) -> Memory {
    let (mut played, mut goes_on) = (FIRST_STRETCH, play(FIRST_STRETCH));
    while goes_on && played < MOST_TICKS {
        if allocation_counter::measure(|| goes_on = play(played)).bytes_current <= 0 && goes_on {
            return Memory::Settles;
        }
        played *= 2;
    }
    if goes_on { Memory::Grows } else { Memory::Unknown }
}

/// A wait can last a day, so these can pile up for longer than any test. `budget.rs` tests their limit.
fn has_piled_up_waits(world: &World) -> bool {
    String::from_utf8(world.snapshot().to_bytes()).unwrap().matches("(due:").count() > 200
}

#[test]
fn the_memory_of_random_content_under_random_input_settles() {
    let mut settled = 0;
    for seed in seeds() {
        let loaded = load([Pack::from_files("t", RandomPack::new(seed).files)]);
        let Some(level) = loaded.content.find("t:a") else { continue };
        let (mut world, mut dice) = (World::new(loaded.content, level, seed), Dice::new(seed));
        let memory = memory_of(|ticks| {
            let step = |_| {
                let anyone = world.entities().last().map_or(Vec2::ZERO, |entity| entity.position());
                world.step(random_input(&mut dice, anyone));
                world.outcome().is_none() && !is_slow(&world)
            };
            (0..ticks).all(step) && !has_piled_up_waits(&world)
        });
        assert_ne!(memory, Memory::Grows, "seed {seed}");
        settled += usize::from(memory == Memory::Settles);
    }
    assert!(settled * 2 > seeds().count(), "only {settled} packs were played until they settled");
}

#[test]
fn a_recording_grows_by_a_byte_a_tick_and_that_is_seen() {
    let run = tiled_run("", "", &[], 1);
    let mut recorder = Recorder::new(run.world().content().clone(), run.setup().clone());
    let memory = memory_of(|ticks| {
        (0..ticks).for_each(|_| _ = recorder.step(Input::default()));
        true
    });
    assert_eq!(memory, Memory::Grows);
}
