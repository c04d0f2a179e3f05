//! Any bytes are refused as a snapshot, or make a world that plays and can be written down again.
#![no_main]

use std::sync::{Arc, LazyLock};

use mortar_engine::{Content, Library, Pack, Snapshot};
use mortar_fuzz::{input_at, split};

static CONTENT: LazyLock<Arc<Content>> = LazyLock::new(|| {
    let files = split(include_bytes!("../seeds/save/campaign.txt"));
    let files = files.iter().filter_map(|(path, bytes)| Some((path.strip_prefix("packs/t/")?, bytes)));
    Library::from_iter([Pack::from_files("t", files)]).load().content
});

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let Some(mut world) = Snapshot::from_bytes(input).ok().and_then(|snapshot| snapshot.restore(&CONTENT)) else { return };
    for tick in 0..12 {
        world.step(input_at(tick));
    }
    let again = world.snapshot().restore(&CONTENT).expect("its level is there");
    assert_eq!(again.hash(), world.hash());
});
