//! Determinism and replays.

use std::{
    fs,
    io::{Read, Write},
    path::Path,
};

use mortar_engine::{Input, Recorder, Replay, Setup};
use tempfile::tempdir;

use crate::support::*;

pub const GAME: Files = &[
    ("sprites/dot.svg", "<svg/>"),
    (
        "actors/dot.ron",
        r#"Kind(tags: ["dot"], look: (sprite: "dot"), shape: Circle(3), speed: 200, motion: [Curve(17)])"#,
    ),
    (
        "actors/hero.ron",
        r#"Kind(speed: 300, motion: [Control(x: "x")], rules: [(on: Touched("dot"), then: [Add("n", 1)]),
            (on: Ready(0.1), when: [Held("a")], then: [Spawn(kind: "dot", count: 5, arc: 70, scatter: 30, speed: (50, 250))])])"#,
    ),
    (
        "modes/m.ron",
        r#"Mode(actions: {"a": ()}, axes: {"x": ()}, counters: {"n": (carries: true)}, things: [(kind: "hero", at: (400, 100))], win: [Elapsed(2)])"#,
    ),
    ("levels/parent.ron", r#"Level(mode: "m")"#),
    ("levels/one.ron", r#"Level(like: "parent")"#),
    ("levels/unused.ron", r#"Level(mode: "m")"#),
    ("campaigns/c.ron", r#"Campaign(name: "C", levels: ["one", "one"])"#),
];

fn played(seed: u64, extra: Files) -> Recorder {
    let content = content(&[GAME, extra].concat());
    let mut recorder = Recorder::new(content.clone(), Setup::find(&content, "t:c").unwrap().remove(0).with_seed(seed));
    for tick in 0..1000 {
        recorder.step(Input::default().holding(tick / 50 % 2).pushing(0, (tick % 90) as f32 / 45.0 - 1.0));
    }
    recorder
}

/// Saves a replay with one piece of text in it replaced.
fn tampered(path: &Path, from: &str, to: &str) {
    played(1, &[]).replay().save(path).unwrap();
    let mut archive = zip::ZipArchive::new(std::io::Cursor::new(fs::read(path).unwrap())).unwrap();
    let mut writer = zip::ZipWriter::new(fs::File::create(path).unwrap());
    for index in 0..archive.len() {
        let (mut entry, mut bytes) = (archive.by_index(index).unwrap(), Vec::new());
        entry.read_to_end(&mut bytes).unwrap();
        writer.start_file(entry.name(), zip::write::SimpleFileOptions::default()).unwrap();
        writer.write_all(&str::from_utf8(&bytes).map_or(bytes.clone(), |text| text.replace(from, to).into())).unwrap();
    }
    writer.finish().unwrap();
}

#[test]
fn the_hash_is_pinned_and_depends_on_the_seed_but_not_on_other_content() {
    let hash = played(1, &[]).run().hash();
    assert_eq!(hash.to_string(), "b1ddef219a5750dc");
    assert_eq!(played(1, &[("actors/a.ron", r#"Kind(tags: ["a"])"#)]).run().hash(), hash);
    assert_ne!(played(2, &[]).run().hash(), hash);
}

#[test]
fn a_replay_plays_in_sync_without_the_packs_that_it_was_made_with() {
    let (folder, recorder) = (tempdir().unwrap(), played(1, &[]));
    let path = folder.path().join("run.replay");
    recorder.replay().save(&path).unwrap();
    let playback = Replay::open(&path, &load([]).content).unwrap().play().finished();
    assert_eq!(
        (playback.run().hash(), playback.run().steps(), playback.out_of_sync()),
        (recorder.run().hash(), 840, None)
    );
    assert!(playback.run().world().content().definitions().all(|definition| definition.id != "t:unused"));

    let with_art = Replay::open(&path, recorder.run().world().content()).unwrap().play();
    let sprite = with_art.run().world().content().definitions().find_map(|definition| definition.asset.clone());
    assert_eq!(&*sprite.unwrap().bytes, b"<svg/>");
}

#[test]
fn a_loss_of_sync_is_placed_to_the_tick() {
    let folder = tempdir().unwrap();
    tampered(&folder.path().join("r"), "Curve(17)", "Curve(18)");
    assert_eq!(
        Replay::open(&folder.path().join("r"), &load([]).content).unwrap().play().finished().out_of_sync(),
        // The first dot is spawned, and turns, in this step.
        Some(12)
    );
}

#[test]
fn a_replay_that_cannot_be_played_says_why() {
    let folder = tempdir().unwrap();
    let path = folder.path().join("r");
    let cases = [
        ("(format:1,", "(format:2,novelty:0,", "it is in format 2"),
        ("inputs:[", "inputs:[(4000000000,()),", "longer than the limit"),
        ("inputs:[", "inputs:[[", "replay.ron:1:"),
        ("levels:[\"t:one\",\"t:one\"]", "levels:[]", "names no level"),
        ("Curve(17)", "Curve(", "do not load"),
    ];
    for (from, to, cause) in cases {
        tampered(&path, from, to);
        let message = Replay::open(&path, &load([]).content).unwrap_err().to_string();
        assert!(message.starts_with(path.to_str().unwrap()) && message.contains(cause), "{message}");
    }
}
