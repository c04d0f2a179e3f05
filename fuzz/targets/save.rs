//! Any file is refused as a saved game, or can be played on, tried again and saved again.
#![no_main]

use std::sync::{Arc, LazyLock};

use mortar_engine::{Content, Library, Pack, Recorder, Replay};
use mortar_fuzz::{File, Scratch, input_at, is_small, is_zip, split, zip};

/// The pack of the seed, which a mutated save differs from as it would after an update.
static INSTALLED: LazyLock<Arc<Content>> = LazyLock::new(|| {
    let files = split(include_bytes!("../seeds/save/campaign.txt"));
    let files = files.iter().filter_map(|(path, bytes)| Some((path.strip_prefix("packs/t/")?, bytes)));
    Library::from_iter([Pack::from_files("t", files)]).load().content
});

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let Some(save) = (if is_zip(input) { open(input) } else { in_sync(&split(input)) }) else { return };
    let Some(own) = final_run(&save).map(|run| run.world().content().clone()) else { return };
    for recorder in [&INSTALLED, &own].into_iter().filter_map(|installed| save.resume(installed).ok()) {
        let retried = play_on(play_on(recorder).retry());
        retried.replay().resume(retried.run().world().content()).ok();
    }
});

fn open(zip: &[u8]) -> Option<Replay> {
    Replay::open(Scratch::holding(zip).path(), &INSTALLED).ok()
}

/// No mutation would hit on the right hash, so `$last` stands for it. `$checkpoint` stands for the file of that name.
fn in_sync(files: &[File]) -> Option<Replay> {
    let checkpoint = files.iter().find(|(path, _)| path == "checkpoint").map(|(_, bytes)| str::from_utf8(bytes));
    let checkpoint = checkpoint.unwrap_or(Ok("")).ok()?;
    let with_hash = |hash: &str| {
        let fill = |bytes| String::from_utf8_lossy(bytes).replace("$checkpoint", checkpoint).replace("$last", hash);
        open(&zip(&files.iter().map(|(path, bytes)| (path.clone(), fill(bytes).into())).collect::<Vec<_>>()))
    };
    with_hash(&final_run(&with_hash("0")?)?.hash().to_string())
}

/// Resuming plays all of the input, so a long or crowded save is rightly slow, and is left out.
fn final_run(save: &Replay) -> Option<mortar_engine::Run> {
    let playback = (save.steps() <= 130).then(|| save.clone().play())?;
    let content = playback.run().world().content();
    content.all().all(|mode| is_small(&content[mode])).then(|| playback.finished().run().clone())
}

fn play_on(mut recorder: Recorder) -> Recorder {
    for tick in 0..12 {
        recorder.step(input_at(tick));
    }
    recorder
}
