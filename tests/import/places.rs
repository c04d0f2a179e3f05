//! Where an import goes, from the command line and from the game.

use super::lbreakout::{record, two_levels};
use crate::support::{Sandbox, Sitting};

fn status(sandbox: &Sandbox, arguments: &str) -> Option<i32> {
    sandbox.command("mortar", arguments).output().unwrap().status.code()
}

fn names(sandbox: &Sandbox, folder: &str) -> Vec<String> {
    let mut names: Vec<_> = std::fs::read_dir(sandbox.path(folder))
        .unwrap()
        .map(|entry| entry.unwrap().file_name().into_string().unwrap())
        .collect();
    names.sort();
    names
}

#[test]
fn an_imported_pack_is_checked_and_cleared() {
    let sandbox = Sandbox::new();
    sandbox.write("Set", two_levels());
    let output = sandbox.command("mortar", "import Set -o deep/down/mine --json").output().unwrap();
    let json: serde_json::Value = serde_json::from_slice(&output.stdout).unwrap();
    assert_eq!((&json["id"], &json["level_count"], &json["format"]), (&"mine".into(), &2.into(), &"lbreakout".into()));
    assert_eq!(status(&sandbox, "check deep/down/mine"), Some(0));
    assert_eq!(status(&sandbox, "autoplay mine --pack deep/down/mine --must-clear"), Some(0));
}

#[test]
fn nothing_is_overwritten_unless_told_and_a_failure_leaves_nothing() {
    let sandbox = Sandbox::new();
    for (file, text) in [
        ("in/Set", two_levels()),
        ("in/Other", record("Solo", &["d"], &[])),
        ("in/Junk", "junk".into()),
        ("out/notes/a", "mine".into()),
    ] {
        sandbox.write(file, text);
    }
    assert_eq!(status(&sandbox, "import in/Set -o out/p"), Some(0));
    let refused = [
        "Other -o out/p",
        "Junk -o out/p --force",
        "Junk -o out/new/q",
        "Set -o out/notes --force",
        "Set -o out/base",
        "Set -o out/a.b",
        "Set -o in --force",
        "Set -o out/notes/a",
    ];
    for arguments in refused {
        assert_eq!(status(&sandbox, &format!("import in/{arguments}")), Some(1), "{arguments}");
        assert_eq!(
            (names(&sandbox, "out"), names(&sandbox, "out/p/levels").len(), sandbox.read("out/notes/a")),
            (vec!["notes".into(), "p".into()], 2, "mine".into())
        );
    }
    assert_eq!(status(&sandbox, "import in/Other -o out/p --force"), Some(0));
    assert_eq!((names(&sandbox, "out").len(), names(&sandbox, "out/p/levels")), (2, vec!["01_solo.ron".to_owned()]));
}

#[test]
fn a_set_dropped_on_the_game_joins_the_menu_once() {
    let sandbox = Sandbox::new();
    let mut sitting = Sitting::new(&sandbox, &[]);
    for text in [two_levels(), two_levels(), record("Solo", &["d"], &[]), "junk".to_owned()] {
        sandbox.write("Classic", text);
        sitting.game.install(&sandbox.path("Classic"));
    }
    assert_eq!(names(&sandbox, "home/packs"), ["classic_2", "classic_3"]);
    assert!(sitting.shows("Not imported"));
    sitting.game.play("classic_2");
    assert_eq!(sitting.world().count("brick"), 16);
}
