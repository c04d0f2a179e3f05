//! Any file is refused as a set, or becomes a pack that loads.
#![no_main]

use std::{
    fs,
    path::Path,
    sync::{Arc, LazyLock},
};

use mortar_engine::{Content, Import, Library, Pack};
use mortar_fuzz::Scratch;

/// The names of the pack `lbreakout` with nothing behind them, since each import loads it again.
static RULES: LazyLock<Arc<Content>> = LazyLock::new(|| {
    let shipped = Path::new(env!("CARGO_MANIFEST_DIR")).join("../content/lbreakout");
    let kinds = ["bricks", "pickups"].into_iter().flat_map(|folder| fs::read_dir(shipped.join(folder)).unwrap());
    let kinds = kinds.map(|file| (format!("bricks/{}", file.unwrap().file_name().display()), "Kind()"));
    let others = [
        ("pack.ron", r#"Pack(format: 1, id: "lbreakout", version: "1.0.0")"#),
        ("modes/lbreakout.ron", "Mode()"),
        ("levels/first.ron", r#"Level(mode: "lbreakout")"#),
        ("campaigns/sampler.ron", r#"Campaign(name: "Sampler", levels: ["first"])"#),
    ];
    let files = kinds.chain(others.map(|(path, text)| (path.to_owned(), text)));
    Library::from_iter([Pack::from_files("lbreakout", files)]).load().content
});

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    match Import::read(Scratch::holding(input).path(), "set", &RULES) {
        Ok(import) => import.warnings.iter().take(5).for_each(|warning| drop(warning.to_string())),
        // An import loads what it has made, and gives this refusal if that has errors.
        Err(refusal) => assert!(
            !refusal.message.contains("would not load") && !refusal.message.contains("need the pack"),
            "{refusal}"
        ),
    }
});
