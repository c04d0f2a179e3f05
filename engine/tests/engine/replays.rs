//! Determinism and replays.

use std::{
    fs,
    io::{Cursor, Read, Write},
    path::Path,
};

use mortar_engine::{Input, Recorder, Replay, ReplayError, Setup};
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
    let replace =
        |_: &str, bytes: Vec<u8>| str::from_utf8(&bytes).map_or(bytes.clone(), |text| text.replace(from, to).into());
    fs::write(path, rezipped(&played(1, &[]), replace)).unwrap();
}

fn rezipped(recorder: &Recorder, change: impl Fn(&str, Vec<u8>) -> Vec<u8>) -> Vec<u8> {
    let mut archive = zip::ZipArchive::new(Cursor::new(recorder.replay().to_bytes().unwrap())).unwrap();
    zipped((0..archive.len()).map(|index| {
        let (mut entry, mut bytes) = (archive.by_index(index).unwrap(), Vec::new());
        entry.read_to_end(&mut bytes).unwrap();
        (entry.name().to_owned(), change(entry.name(), bytes))
    }))
}

fn zipped(files: impl IntoIterator<Item = (String, Vec<u8>)>) -> Vec<u8> {
    let mut writer = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in files {
        writer.start_file(name, zip::write::SimpleFileOptions::default()).unwrap();
        writer.write_all(&bytes).unwrap();
    }
    writer.finish().unwrap().into_inner()
}

fn open(bytes: &[u8]) -> Result<Replay, ReplayError> {
    Replay::from_bytes(Path::new("r"), bytes, &load([]).content)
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
        ("(format:2,", "(format:3,novelty:0,", "it is in format 3"),
        ("simulation:2", "simulation:3", "it needs simulation 3"),
        ("checks:[", "checks:[[", "replay.ron:1:"),
        ("tick:240", "tick:241", "snapshot.ron is not the state that was saved"),
        ("tick:240", "tick:-1", "snapshot.ron: 1:"),
        ("levels:[\"t:one\",\"t:one\"]", "levels:[]", "names no level"),
        ("Curve(17)", "Curve(", "do not load"),
    ];
    for (from, to, cause) in cases {
        tampered(&path, from, to);
        let message = Replay::open(&path, &load([]).content).unwrap_err().to_string();
        assert!(message.starts_with(path.to_str().unwrap()) && message.contains(cause), "{message}");
    }
}

#[test]
fn input_of_any_width_is_read_as_far_as_the_limits_go() {
    // The steps, the players and, for each: actions, axes, and no pointer, click, answer or choice.
    let cases: [(&[u8], _); 6] = [
        (&[9, 1, 1, 31, 4, 0, 0, 0, 127, 0, 0, 0, 0], None),
        (&[9, 1, 0, 5, 0, 0, 0, 0, 127, 0, 0, 0, 0], Some("more controls than this Mortar allows; install a newer")),
        (&[9, 1, 1, 32, 0, 0, 0, 0, 0], Some("more controls")),
        (&[&[9, 5][..], &[0; 30]].concat(), Some("it has 5 players; install a newer")),
        (&[255, 255, 255, 255, 15, 1, 0, 0, 0, 0, 0, 0], Some("longer than the limit")),
        (&[9, 1, 0, 0, 0, 0, 0, 0, 9, 1], Some("input, byte 8")),
    ];
    for (input, refusal) in cases {
        match open(&rezipped(&played(1, &[]), |name, bytes| if name == "input" { input.into() } else { bytes })) {
            Ok(replay) => assert_eq!((replay.steps(), refusal), (9, None)),
            Err(error) => assert!(refusal.is_some_and(|cause| error.to_string().contains(cause)), "{error}"),
        }
    }
}

fn half_played() -> Recorder {
    let content = content(GAME);
    let mut recorder = Recorder::new(content.clone(), Setup::find(&content, "t:c").unwrap().remove(0));
    (0..100).for_each(|_| _ = recorder.step(Input::default().holding(0)));
    recorder
}

#[test]
fn a_save_is_restored_without_playing_its_input() {
    let recorder = half_played();
    let other_input = |name: &str, bytes| if name == "input" { vec![100, 0] } else { bytes };
    let save = open(&rezipped(&recorder, other_input)).unwrap();
    assert_eq!(save.resume(&content(GAME)).unwrap().run().hash(), recorder.run().hash());
    assert!(save.play().finished().out_of_sync().is_some());
}

#[test]
fn a_save_goes_on_from_its_tick_with_a_rebalanced_pack_or_else_with_its_own_definitions() {
    let recorder = half_played();
    let save = open(&recorder.replay().to_bytes().unwrap()).unwrap();
    let cases = [
        (r#"Kind(patch: "hero", speed: 50)"#, true),
        (r#"Kind(patch: "hero", speed: 50, rules: Only([(on: Every(1), then: []), (on: After(1), then: [])]))"#, false),
        (r#"Mode(patch: "m", things: [(kind: "dot")])"#, false),
    ];
    for (patch, applies_at_once) in cases {
        let installed = content(&[GAME, &[("patches/p.ron", patch)]].concat());
        let mut resumed = save.resume(&installed).unwrap();
        assert_eq!((resumed.run().steps(), resumed.run().hash()), (100, recorder.run().hash()));
        let is_on_installed =
            |recorder: &Recorder| std::sync::Arc::ptr_eq(recorder.run().world().content(), &installed);
        assert_eq!(is_on_installed(&resumed), applies_at_once, "{patch}");
        (0..2).for_each(|_| {
            (0..300).for_each(|_| _ = resumed.step(Input::default().holding(0)));
            assert_eq!(open(&resumed.replay().to_bytes().unwrap()).unwrap().play().finished().out_of_sync(), None);
        });
        assert!(is_on_installed(&resumed));
    }
}

#[test]
fn a_save_in_format_1_is_played_without_corrections_and_goes_on_with_them() {
    let files = [
        ("pack.ron", r#"Pack(format: 1, id: "t", version: "1.0.0")"#),
        ("actors/box.ron", r#"Kind(tags: ["box"], motion: [Control(x: "x"), Gravity(0, 1200)])"#),
        ("modes/m.ron", r#"Mode(axes: {"x": ()}, things: [(kind: "box", at: (400, 100))])"#),
        ("levels/l.ron", r#"Level(mode: "m")"#),
    ];
    let with_hash = |hash: &str| {
        let at = r#"(index: 0, level: "t:l", steps: 0, counters: [], statuses: [], purchases: [])"#;
        let log = format!(
            r#"(format: 1, campaign: None, levels: ["t:l"], first: 0, difficulty: 0, seed: 0, start: {at}, latest: {at},
            inputs: [(120, ())], checks: [], last: "{hash}")"#
        );
        let files = files.map(|(path, text)| (format!("packs/t/{path}"), text.into()));
        open(&zipped(files.into_iter().chain([("replay.ron".into(), log.into())]))).unwrap()
    };
    let installed = content(&files[1..]);
    assert!(matches!(with_hash("0").resume(&installed), Err(mortar_engine::ResumeError::OutOfSync)));
    let old = with_hash(&with_hash("0").play().finished().run().hash().to_string());
    assert_eq!(open(&old.to_bytes().unwrap()).unwrap().play().finished().out_of_sync(), None, "as format 2");

    let mut resumed = old.resume(&installed).unwrap();
    let height = |recorder: &Recorder| the(recorder.run().world(), "box").position().y.round();
    assert_eq!((resumed.run().world().tick(), height(&resumed)), (120, 110.0));
    (0..60).for_each(|_| _ = resumed.step(Input::default()));
    assert_eq!(height(&resumed), 268.0);
    assert_eq!(open(&resumed.replay().to_bytes().unwrap()).unwrap().play().finished().out_of_sync(), None);
}

#[test]
fn a_replay_holds_what_it_takes_to_load_its_definitions_and_no_more() {
    let extra = [
        ("actors/old.ron", "Kind()"),
        ("actors/spare.ron", r#"Kind(tags: ["spare"])"#),
        (
            "patches/a.ron",
            r#"Mode(patch: "m", things: [(name: "x", kind: "old")], rules: [(on: Started, then: [DealOrder("g"), Add("far", "1 + sum('dot', each.depth * 0)")])])"#,
        ),
        ("patches/b.ron", r#"Mode(patch: "m", things: [(name: "x", kind: "dot")])"#),
        ("actors/deep.ron", r#"Kind(vars: {"depth": 0})"#),
        ("modes/far.ron", r#"Mode(counters: {"far": ()})"#),
        ("orders/dots.ron", r#"Order(name: "", task: Destroy("dot"), count: 1, time: 9, groups: ["g"])"#),
        ("orders/spares.ron", r#"Order(name: "", task: Destroy("spare"), count: 1, time: 9, groups: ["g"])"#),
    ];
    let playback = open(&played(1, &extra).replay().to_bytes().unwrap()).unwrap().play().finished();
    let names: Vec<_> = playback.run().world().content().definitions().map(|definition| definition.name()).collect();
    assert_eq!(names, ["deep", "dot", "hero", "old", "dots", "m", "one", "parent", "c", "dot"]);
    assert_eq!((playback.out_of_sync(), playback.run().world().counter("far")), (None, 2.0));
}

#[test]
fn a_run_of_more_than_a_day_is_saved_with_its_latest_part() {
    let run = tiled_run(
        r#"shops: {"g": ()}"#,
        r#"rules: [(on: Started, then: [DrawOffer("g"), OpenOffer])]"#,
        &[("upgrades/u.ron", r#"Upgrade(groups: ["g"])"#)],
        1,
    );
    let (content, mut recorder) =
        (run.world().content(), Recorder::new(run.world().content().clone(), run.setup().clone()));
    (0..mortar_engine::limits::REPLAY_TICKS + 5).for_each(|_| _ = recorder.step(Input::default()));
    let saved = Replay::from_bytes(Path::new("save"), &recorder.replay().to_bytes().unwrap(), content).unwrap();
    assert_eq!((saved.steps(), saved.resume(content).unwrap().run().steps()), (5, recorder.run().steps()));
}

#[test]
fn a_timelines_replay_can_be_played_on_and_stays_in_sync() {
    let start = played(1, &[]).rewound(u64::MAX);
    let mut timeline = mortar_engine::Timeline::new(start.run().clone());
    (0..50).for_each(|_| _ = timeline.record(Input::default().holding(0)));
    let mut recorder = timeline.replay().unwrap().resume(start.run().world().content()).unwrap();
    (0..150).for_each(|_| _ = recorder.step(Input::default()));
    assert_eq!(recorder.replay().play().finished().out_of_sync(), None);
}
