//! Importing into a pack that its author works on.

use super::ldtk::{CAVE, entity, level, save};
use crate::support::Sandbox;

const LEVEL: &str = "game/levels/a.ron";

/// A platformer with the levels A and B imported into it.
fn game() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.mortar("new game --template platformer", 0);
    save(
        &sandbox,
        &[
            level("A", CAVE, &[entity("Bat", 8, &[])]),
            level("B", CAVE, &[entity("Rat", 8, &[]), entity("Cat", 8, &[])]),
        ],
    );
    assert!(sandbox.mortar("import cave.ldtk -o game", 1).1.contains("--mode"));
    let report = sandbox.json("import cave.ldtk -o game --mode platformer --match rock=block", 0);
    assert_eq!((&report["updated"], &report["mode"]), (&true.into(), &"game:platformer".into()));
    sandbox
}

fn change(sandbox: &Sandbox, file: &str, old: &str, new: &str) {
    assert!(sandbox.read(file).contains(old), "{}", sandbox.read(file));
    sandbox.write(file, sandbox.read(file).replacen(old, new, 1));
}

fn flooded() -> [&'static str; 6] {
    let mut rows = CAVE;
    rows[4] = "####H###";
    rows
}

#[test]
fn the_levels_are_updated_and_the_authors_work_is_kept() {
    let sandbox = game();
    change(&sandbox, LEVEL, "    mode:", "    // Mine.\n    win: [\"time > 9\"],\n    mode:");
    change(&sandbox, "game/actors/bat.ron", "    shape:", "    speed: 70,\n    shape:");
    sandbox.write("game/enemies/big_rat.ron", r#"Kind(like: "rat")"#);
    let first = sandbox.read("game/levels/first.ron");
    save(&sandbox, &[level("A", flooded(), &[entity("Bat", 8, &[("awake", "Bool", true.into())])])]);
    sandbox.mortar("import cave.ldtk -o game", 0);
    let (own, bat) = (sandbox.read(LEVEL), sandbox.read("game/actors/bat.ron"));
    assert!(own.contains("// Mine.\n    win: [\"time > 9\"]") && own.contains("\"bbbblbbb\""), "{own}");
    assert!(bat.contains("speed: 70") && bat.contains("awake"), "{bat}");
    let files = ["levels/b.ron", "actors/cat.ron", "actors/rat.ron", "actors/bat_2.ron", "replaced"];
    assert_eq!(files.map(|file| sandbox.path("game").join(file).exists()), [false, false, true, false, false]);
    assert_eq!(sandbox.read("game/levels/first.ron"), first);
    sandbox.mortar("test game", 0);
}

#[test]
fn what_both_have_changed_is_named_and_not_lost() {
    let sandbox = game();
    change(&sandbox, LEVEL, "\"bbbbbbbb\"", "\"bbb..bbb\"");
    change(&sandbox, "game/actors/bat.ron", "Box(32, 48)", "Circle(9)");
    let painted = sandbox.read(LEVEL);
    sandbox.mortar("import cave.ldtk -o game", 0);
    assert_eq!(sandbox.read(LEVEL), painted, "nothing has changed in the other tool");
    let mut bat = entity("Bat", 8, &[]);
    bat["width"] = 40.into();
    save(&sandbox, &[level("A", flooded(), &[bat])]);
    let said = sandbox.mortar("import cave.ldtk -o game", 0).1;
    assert!(said.contains("changed `grid`") && said.contains("changed `shape`"), "{said}");
    assert!(sandbox.read("game/import-notes-cave.txt").contains("replaced/"));
    assert!(sandbox.read(LEVEL).contains("bbbblbbb") && sandbox.read("game/actors/bat.ron").contains("Circle(9)"));
    let kept = std::fs::read_dir(sandbox.path("game/replaced")).unwrap().next().unwrap().unwrap().path();
    assert_eq!(std::fs::read_to_string(kept).unwrap(), painted);
}

#[test]
fn a_kind_of_the_authors_own_takes_the_place_of_a_class() {
    let sandbox = Sandbox::new();
    save(&sandbox, &[level("A", CAVE, &[entity("Imp", 8, &[])])]);
    sandbox.mortar("import cave.ldtk -o game", 0);
    sandbox.write("game/bricks/granite.ron", r#"Kind(like: "stone", name: "Granite")"#);
    let report = sandbox.json("import cave.ldtk -o game --match rock=granite --match Imp=", 0);
    assert_eq!(report["classes"][1], serde_json::json!({"name": "rock", "kind": "game:granite"}));
    assert!(sandbox.read(LEVEL).contains("\"granite\"") && !sandbox.path("game/actors/imp.ron").exists());
    sandbox.write("game/bricks/granite.ron", "Kind(helth: 1)");
    assert!(sandbox.mortar("import cave.ldtk -o game", 1).1.contains("granite.ron:1"));
}

#[test]
fn line_ends_a_sprites_settings_and_other_spellings_survive() {
    let sandbox = game();
    sandbox.write(LEVEL, sandbox.read(LEVEL).replace('\n', "\r\n"));
    sandbox.write("game/sprites/bat.ron", "Sprite(frame_time: 0.2)");
    save(&sandbox, &[level("A", flooded(), &[entity("Bat", 8, &[("far", "Float", 1e14.into())])])]);
    std::fs::rename(sandbox.path("cave.ldtk"), sandbox.path("CAVE.ldtk")).unwrap();
    let report = sandbox.json("import CAVE.ldtk -o game --match ROCK=", 0);
    assert_eq!((&report["updated"], &report["classes"][1]["kind"]), (&true.into(), &serde_json::Value::Null));
    assert!(!sandbox.read(LEVEL).replace("\r\n", "").contains('\n') && !sandbox.read(LEVEL).contains("\"block\""));
    assert!(sandbox.read("game/actors/bat.ron").contains("sprite: \"bat\""), "{}", sandbox.read("game/actors/bat.ron"));
}

#[test]
fn a_record_from_a_newer_mortar_is_named_as_that() {
    let sandbox = game();
    sandbox.write("game/import.json", r#"{"format": 99, "imports": []}"#);
    assert!(sandbox.mortar("import cave.ldtk -o game", 1).1.contains("install a newer Mortar"));
}
