//! Packs and worlds from text.

use std::{fs, path::Path, sync::Arc};

use mortar_engine::{
    Content, Entity, Event, Input, Inputs, Library, Loaded, Pack, Run, Setup, Snapshot, TICKS_PER_SECOND, World,
    defs::PACK_FORMAT,
};
use proptest::test_runner::{Config, RngSeed};

pub type Files<'a> = &'a [(&'a str, &'a str)];

pub fn manifest(id: &str, more: &str) -> String {
    format!(r#"Pack(format: {PACK_FORMAT}, id: "{id}", version: "1.0.0", {more})"#)
}

/// `more` is the rest of its manifest.
pub fn pack(id: &str, more: &str, files: Files) -> Pack {
    let manifest = manifest(id, more);
    Pack::from_files(id, [("pack.ron", manifest.as_str())].iter().chain(files).copied())
}

pub fn load(packs: impl IntoIterator<Item = Pack>) -> Loaded {
    Library::from_iter(packs).load()
}

/// Each problem as `file:line:column: message (help)`.
pub fn problems(loaded: &Loaded) -> Vec<String> {
    let line = |problem: &mortar_engine::Diagnostic| {
        let help = problem.help.as_ref().map_or(String::new(), |help| format!(" ({help})"));
        format!("{:?}: {}{help}", problem.span, problem.message)
    };
    loaded.diagnostics.iter().map(line).collect()
}

pub fn active(loaded: &Loaded) -> Vec<&str> {
    loaded.content.packs().iter().map(|pack| pack.id()).collect()
}

/// The pack `t`, which must have no errors.
#[track_caller]
pub fn content(files: Files) -> Arc<Content> {
    let loaded = load([pack("t", "", files)]);
    assert_eq!(loaded.errors().count(), 0, "{:#?}", problems(&loaded));
    loaded.content
}

/// A level with these fields, in a mode with an action `a`, an axis `x` and counters `n` and `m`.
#[track_caller]
pub fn world(level: &str, files: Files) -> World {
    let level = format!(r#"Level(mode: "plain", {level})"#);
    let mode = r#"Mode(actions: {"a": ()}, axes: {"x": ()}, counters: {"n": (), "m": ()}, max_entities: 500)"#;
    let content = content(&[files, &[("levels/l.ron", &level), ("modes/plain.ron", mode)]].concat());
    World::new(content.clone(), content.find("t:l").unwrap(), 1)
}

pub fn wait(world: &mut World, seconds: f32) -> Vec<Event> {
    let ticks = (seconds * TICKS_PER_SECOND as f32).round() as u32;
    (0..ticks).flat_map(|_| world.step(Input::default()).to_vec()).collect()
}

#[track_caller]
pub fn the<'w>(world: &'w World, tag: &str) -> Entity<'w> {
    world.tagged(tag).next().unwrap_or_else(|| panic!("nothing has the tag `{tag}`"))
}

pub fn write(folder: &Path, path: &str, bytes: impl AsRef<[u8]>) {
    let path = folder.join(path);
    fs::create_dir_all(path.parent().unwrap()).unwrap();
    fs::write(path, bytes).unwrap();
}

pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

/// A level with these fields, in a mode with these, cells of 32 px, axes `x` and `y`, an action `a` and counters `n` and `m`.
#[track_caller]
pub fn tiled_run(mode: &str, level: &str, files: Files, players: usize) -> Run {
    let own = format!(r#"Mode(like: "tiled", {mode})"#);
    let mode = r#"Mode(lattice: (cell: (32, 32)), actions: {"a": ()}, axes: {"x": (), "y": ()}, counters: {"n": (), "m": ()}, players: (1, 4))"#;
    let content = content(
        &[
            files,
            &[
                ("levels/l.ron", &format!(r#"Level(mode: "own", {level})"#)),
                ("modes/own.ron", &own),
                ("modes/tiled.ron", mode),
            ],
        ]
        .concat(),
    );
    Run::new(content.clone(), Setup::level(&content, content.find("t:l").unwrap()).with_players(players))
}

#[track_caller]
pub fn tiled(mode: &str, level: &str, files: Files) -> World {
    tiled_run(mode, level, files, 1).world().clone()
}

pub fn push(x: f32, y: f32) -> Input {
    Input::default().pushing(0, x).pushing(1, y)
}

pub fn hold(world: &mut World, input: impl Into<Inputs> + Copy, ticks: u32) {
    for _ in 0..ticks {
        let events = world.step_all(input.into());
        assert!(!events.iter().any(|event| matches!(event, Event::Fault(_) | Event::Overrun(_))), "{events:?}");
    }
}

/// The same world, written down and read back. It must show no difference.
#[track_caller]
pub fn saved_and_restored(world: &World) -> World {
    let restored = Snapshot::from_bytes(&world.snapshot().to_bytes()).unwrap().restore(world.content()).unwrap();
    assert_eq!(format!("{restored:?}"), format!("{world:?}"));
    restored
}
