//! A pack of 1,000 kinds and 1,000 levels.

use std::{fs, path::PathBuf};

use mortar_engine::{Library, Loaded, Pack};
use tempfile::TempDir;

use crate::{measure::best_of, scene::MANIFEST};

const COUNT: usize = 1000;
/// The first kinds stand alone, and the others are like one of those.
const PARENTS: usize = 50;

pub fn load() -> f64 {
    let (folder, files) = write_pack();
    let parse = |file| {
        let text = fs::read_to_string(file).expect("it has just been written");
        ron::from_str::<ron::Value>(&text).expect("it is RON")
    };
    // Both keep what they have read, and neither is timed freeing it.
    let (mut kept, mut parsed) = (Vec::new(), Vec::new());
    let [own, plain] = best_of(15, [&mut || kept.push(open(&folder)), &mut || parsed.extend(files.iter().map(parse))]);
    assert_eq!((kept[0].1.content.definitions().count(), parsed.len()), (2 * COUNT + 1, 15 * files.len()));
    println!("  Mortar: {:.1} ms for {} definitions", own * 1e3, 2 * COUNT + 1);
    println!("  ron: {:.1} ms for {} files", plain * 1e3, files.len());
    own / plain
}

pub fn reload() -> f64 {
    let [one, all] = seconds_to_reload_and_load();
    println!("  one level written and reloaded: {:.2} ms\n  the full load: {:.1} ms", one * 1e3, all * 1e3);
    one / all
}

pub fn seconds_to_reload_and_load() -> [f64; 2] {
    let (folder, _) = write_pack();
    let ((mut library, _), mut kept) = (open(&folder), Vec::new());
    let (path, mut edits) = (folder.path().join("levels/level_500.ron"), 0);
    let mut edit = || {
        edits += 1;
        fs::write(&path, level(edits)).expect("the folder is ours");
        assert!(library.refresh(std::slice::from_ref(&path)));
        let content = sound(library.load()).content;
        assert_eq!(content[content.find::<mortar_engine::defs::Level>("bench:level_500").unwrap()].name, name(edits));
    };
    best_of(15, [&mut edit, &mut || kept.push(open(&folder))])
}

fn open(folder: &TempDir) -> (Library, Loaded) {
    let mut library = Library::from_iter([Pack::open(folder.path())]);
    let loaded = sound(library.load());
    (library, loaded)
}

fn sound(loaded: Loaded) -> Loaded {
    assert!(loaded.diagnostics.is_empty(), "{}", loaded.diagnostics[0]);
    loaded
}

fn write_pack() -> (TempDir, Vec<PathBuf>) {
    let folder = tempfile::tempdir().expect("there is a folder for temporary files");
    let mode = r#"Mode(name: "Bench", counters: {"score": ()}, win: [NoneLeft("target")])"#;
    let fixed = [MANIFEST, ("modes/mode.ron", mode)].map(|(path, text)| (path.to_owned(), text.to_owned()));
    let kinds = (0..COUNT).map(|number| (format!("bricks/kind_{number}.ron"), kind(number)));
    let levels = (0..COUNT).map(|number| (format!("levels/level_{number}.ron"), level(number)));
    let write = |(path, text): (String, String)| {
        let path = folder.path().join(path);
        path.parent().map_or(Ok(()), fs::create_dir_all).and_then(|()| fs::write(&path, text)).expect("it is ours");
        path
    };
    let files = fixed.into_iter().chain(kinds).chain(levels).map(write).collect();
    (folder, files)
}

fn kind(number: usize) -> String {
    let basis = match number {
        ..PARENTS => "tags: [\"solid\", \"target\"],\n    shape: Box(48, 24)".to_owned(),
        _ => format!("like: \"kind_{}\"", number % PARENTS),
    };
    let (health, next) = (2 + number % 3, (number + 1) % COUNT);
    format!(
        r##"Kind(
    {basis},
    name: "Kind {number}",
    description: "Takes {health} hits, and now and then leaves another behind.",
    look: (tint: "#{:06x}"),
    health: {health},
    stages: [(health: 1, look: (opacity: 0.5))],
    rules: [
        (name: "score", on: Died, then: [Add("score", {number})]),
        (on: Died, when: [Chance(0.15)], then: [Spawn(kind: "kind_{next}")]),
    ],
)
"##,
        number * 16_001
    )
}

fn name(number: usize) -> String {
    format!("Level {number}")
}

fn level(number: usize) -> String {
    let kind = |offset: usize| format!("\"kind_{}\"", (number * 7 + offset * 131) % COUNT);
    let legend: Vec<_> = ('a'..='f').zip(0..).map(|(symbol, offset)| format!("'{symbol}': {}", kind(offset))).collect();
    let row = |row: usize| {
        let cells: String =
            (0..16).map(|column| char::from(b"abcdef.."[(number + row * 3 + column * row) % 8])).collect();
        format!("        \"{cells}\",\n")
    };
    format!(
        r#"Level(
    name: "{}",
    mode: "mode",
    legend: {{{}}},
    grid: [
{}    ],
    things: [(kind: {}, at: (200, 400)), (kind: {}, at: (600, 400))],
    spawners: [(kind: {}, start: 5, every: 8, times: 3, at: (400, 20))],
)
"#,
        name(number),
        legend.join(", "),
        (0..12).map(row).collect::<String>(),
        kind(6),
        kind(7),
        kind(8),
    )
}
