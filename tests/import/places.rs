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

/// A program that writes past `ulimit -f` is killed there and then.
#[cfg(unix)]
#[test]
fn a_writer_that_is_killed_leaves_the_old_state_and_its_retry_works_and_clears_up() {
    let sandbox = Sandbox::new();
    sandbox.write("Set", two_levels());
    sandbox.write("Other", record("Solo", &["d"], &[]));
    ["out/empty", "out/here"].iter().for_each(|folder| std::fs::create_dir_all(sandbox.path(folder)).unwrap());
    sandbox.mortar("import Set -o out/p", 0);
    let cases = [
        ("", "new out/fresh", "out"),
        ("", "new out/empty", "out/empty"),
        ("out/here", "new .", "out/here"),
        ("", "import Other -o out/p --force", "out/p/levels"),
        ("out/p", "import ../../Set -o . --force", "out/p/levels"),
        ("", "pack out/p -o out/p.zip", "out"),
    ];
    let all = |folder: &str| names(&sandbox, folder).into_iter();
    for (place, arguments, changed) in cases {
        let run = |limit: &str| {
            let mut shell = std::process::Command::new("sh");
            shell.args(["-c", &format!(r#"ulimit -c 0; {limit} "$0" {arguments} && test -d "$PWD" -a . -ef "$PWD""#)]);
            shell.arg(sandbox.command("mortar", "").get_program()).env("MORTAR_HOME", sandbox.path("home"));
            shell.current_dir(sandbox.path(place)).output().unwrap().status.code()
        };
        let visible = || all(changed).filter(|name| !name.starts_with('.')).collect::<Vec<_>>();
        let before = visible();
        assert!(run("ulimit -f 0;") > Some(128), "{arguments}");
        assert_eq!(visible(), before, "{arguments}");
        assert_eq!(run(""), Some(0), "{arguments}");
        assert_ne!(visible(), before, "{arguments}");
        let left = ["out", "out/empty", "out/here", "out/p"].into_iter().flat_map(all).find(|it| it.starts_with('.'));
        assert_eq!(left, None, "{arguments}");
    }
}

#[test]
fn a_dropped_set_never_puts_another_pack_out_of_use() {
    let sandbox = Sandbox::new();
    let manifest = r#"Pack(format: 1, id: "shy", version: "1.0.0", conflicts: {"set": "*"})"#;
    sandbox.write("home/packs/shy/pack.ron", manifest);
    sandbox.write("Set", two_levels());
    let mut sitting = Sitting::new(&sandbox, &[]);
    sitting.game.install(&sandbox.path("Set"));
    assert!(sitting.shows("would stop `shy`"), "{:?}", sitting.texts());
    assert_eq!(names(&sandbox, "home/packs"), ["shy"]);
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
