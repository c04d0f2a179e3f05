//! Any file is refused as a replay, or plays.
#![no_main]

use mortar_engine::{Library, Replay};
use mortar_fuzz::{Scratch, is_small, is_zip, split, zip};

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let file = if is_zip(input) { Scratch::holding(input) } else { Scratch::holding(&zip(&split(input))) };
    let Ok(replay) = Replay::open(file.path(), &Library::default().load().content) else { return };
    let mut playback = replay.play();
    for _ in 0..130 {
        if !is_small(playback.run().world().mode()) || playback.step().is_none() {
            break;
        }
    }
    playback.seek(playback.timeline().position().min(3));
});
