//! The engine knows no genre.

use std::{fs, path::Path};

#[test]
fn the_engines_definitions_simulation_and_bot_name_no_content() {
    const CONTENT: [&str; 10] =
        ["ball", "brick", "paddle", "alien", "boss", "gold", "penguin", "enemy", "ship", "pickup"];
    let mut folders = ["defs", "sim", "bot", "solver"]
        .map(|folder| Path::new(env!("CARGO_MANIFEST_DIR")).join("../engine/src").join(folder))
        .to_vec();
    while let Some(folder) = folders.pop() {
        for path in fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
            if path.is_dir() {
                folders.push(path);
                continue;
            }
            let source = fs::read_to_string(&path).unwrap().to_lowercase();
            // The folders that a pack sorts its kinds into are the one place for such words.
            let code = source.lines().filter(|line| !line.contains(r#"in ["bricks""#));
            let words = code.flat_map(|line| line.split(|c: char| !c.is_alphabetic()));
            let found: Vec<_> =
                words.filter(|word| CONTENT.contains(word) || CONTENT.contains(&word.trim_end_matches('s'))).collect();
            assert!(found.is_empty(), "{}: {found:?}", path.display());
        }
    }
}
