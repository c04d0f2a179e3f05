//! Any file is refused as Aseprite's or as the JSON of a sheet, or makes a sprite that loads and can be drawn.
#![no_main]

use mortar_engine::{Library, Pack, defs::Sprite};

const MANIFEST: &[u8] = br#"Pack(format: 2, id: "p", version: "1.0.0")"#;
const PNG: &[u8] = include_bytes!("../seeds/sheet/two.png");

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let own: &[_] = match input.first() {
        Some(b'{') => &[("sprites/a.json", input), ("sprites/a.png", PNG)],
        _ => &[("sprites/a.ase", input)],
    };
    let loaded = Library::from_iter([Pack::from_files("p", own.iter().copied().chain([("pack.ron", MANIFEST)]))]).load();
    let id = loaded.content.find::<Sprite>("p:a").unwrap_or_else(|| panic!("{:?}", loaded.diagnostics));
    let (sprite, file) = (&loaded.content[id], loaded.content.about(id).asset.as_ref().unwrap());
    for animation in sprite.animations.iter().map(|(_, own)| *own).chain([sprite.all_frames()]) {
        assert!(sprite.frame_after(animation, 7.3) < sprite.columns.0 * sprite.rows.0);
    }
    // A large one is slow with no fault of the reader's.
    if let Some(sheet) = file.sheet().and_then(Result::ok).filter(|sheet| sheet.size().max_element() <= 512) {
        drop(sheet.picture(&file.bytes));
    }
});
