//! What saving and continuing cost, early in a run and late in one.

use std::path::Path;

use mortar_engine::{Bot, Recorder, Replay, Setup, Skill, TICKS_PER_SECOND};

use crate::{
    measure::best_of,
    scene::{load, shipped},
};

/// The most milliseconds that a pause takes of the main thread, over half an hour of the bot's run through Endless Voyage.
pub fn pause() -> f64 {
    let content = load(shipped());
    let setup = Setup::find(&content, "voyage:endless").expect("it is shipped").remove(0).with_seed(1);
    let (mut recorder, mut bot, mut worst) =
        (Recorder::new(content.clone(), setup), Bot::new(Skill::Expert, 1), 0.0f64);
    for minutes in [1, 5, 30] {
        let steps = minutes * 60 * u64::from(TICKS_PER_SECOND);
        (recorder.run().steps()..steps).for_each(|_| _ = recorder.step(bot.decide(recorder.run().world())));
        assert_eq!(recorder.run().steps(), steps, "the run goes on");
        let (replay, bytes) = (recorder.replay(), recorder.replay().to_bytes().expect("it can be written"));
        let mut restore = || {
            let save = Replay::from_bytes(Path::new("save"), &bytes, &content).expect("it has just been written");
            assert_eq!(save.resume(&content).expect("its packs are there").run().hash(), recorder.run().hash());
        };
        let [pause, write, restore] =
            best_of(10, [&mut || drop(recorder.replay()), &mut || drop(replay.to_bytes()), &mut restore])
                .map(|took| took * 1e3);
        let size = bytes.len() / 1000;
        println!(
            "  after {minutes} min: {pause:.2} ms to pause, {write:.1} ms to pack {size} KB, {restore:.1} ms to continue"
        );
        worst = worst.max(pause);
    }
    worst
}
