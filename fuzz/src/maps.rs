//! Imports a map for a game of bricks and for one of walking.

use std::sync::{Arc, LazyLock};

use mortar_engine::{Content, Import, ImportOptions, Library, Pack};

use crate::Scratch;

/// As little as will do, since each import loads it again. The seeds' picture is put beside the scratch file.
static GAMES: LazyLock<Arc<Content>> = LazyLock::new(|| {
    std::fs::write(std::env::temp_dir().join("mortar-fuzz.ase"), include_bytes!("../seeds/sheet/two.ase")).unwrap();
    let files = [
        ("pack.ron", r#"Pack(format: 2, id: "base", version: "1.0.0")"#),
        ("modes/breaker.ron", r#"Mode(things: [(name: "player", kind: "paddle")], axes: {"x": ()})"#),
        ("modes/walking.ron", r#"Mode(lattice: (cell: (32, 32)), axes: {"x": ()})"#),
        ("actors/paddle.ron", r#"Kind(tags: ["paddle"], motion: [Control(x: "x")])"#),
        ("actors/hero.ron", r#"Kind(name: "Hero", motion: [Walk(axis: "x")], blocked: (by: ["solid"]), vars: {"luck": 0})"#),
        ("bricks/plain_brick.ron", r#"Kind(tags: ["solid"], health: 1)"#),
    ];
    Library::from_iter([Pack::from_files("base", files)]).load().content
});

/// It is refused, or becomes a pack that loads.
pub fn import_map(input: &[u8]) {
    let mut options = ImportOptions::default();
    options.mode = (input.len() % 2 == 1).then(|| "walking".to_owned());
    match Import::read_with(Scratch::holding(input).path(), "map", &GAMES, options) {
        Ok(import) => import.warnings.iter().take(5).for_each(|warning| drop(warning.to_string())),
        Err(refusal) => assert!(!refusal.message.contains("would not load"), "{refusal}"),
    }
}
