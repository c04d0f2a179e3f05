//! Stand-alone games. Those for a browser are played in `web/`, and those for Windows by `windows`.

use std::{fs, process::Command};

use serde_json::Value;

use crate::support::*;

/// With a small stand-in for the player of each target.
pub fn with_players() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("players/web/index.html", r#"<title>{{name}}</title><canvas aria-label="{{name}}">"#);
    for file in ["web/main.js", "web/mortar_web_bg.wasm", "linux/mortar-player", "windows/mortar-player.exe"] {
        sandbox.write(&format!("players/{file}"), file);
        sandbox.write(&format!("players/{}/LICENSE-THIRD-PARTY.txt", file.split('/').next().unwrap()), "");
    }
    sandbox.mortar("new pebbles", 0);
    sandbox
}

#[track_caller]
pub fn export(sandbox: &Sandbox, arguments: &str, status: i32) -> Value {
    let mut command = sandbox.command("mortar", &format!("export --json {arguments}"));
    let output = command.env("MORTAR_PLAYERS", sandbox.path("players")).output().unwrap();
    let report = serde_json::from_slice(&output.stdout).unwrap();
    assert_eq!(output.status.code(), Some(status), "{report}");
    report
}

fn zip(sandbox: &Sandbox, path: &str) -> zip::ZipArchive<fs::File> {
    zip::ZipArchive::new(fs::File::open(sandbox.path(path)).unwrap()).unwrap()
}

fn names_in(sandbox: &Sandbox, path: &str) -> String {
    let mut names: Vec<_> = zip(sandbox, path).file_names().map(str::to_owned).collect();
    names.sort();
    names.join(" ")
}

#[test]
fn a_game_holds_its_player_the_packs_that_it_needs_and_their_licences() {
    let sandbox = with_players();
    sandbox.write("pebbles/LICENSE", "Do as you like.");
    sandbox.write("pebbles/NOTICE.pdf", "%PDF\0");
    sandbox.write("pebbles/sketch.psd", "layers");
    for (target, player) in
        [("web", "index.html main.js mortar_web_bg.wasm"), ("linux", "pebbles"), ("windows", "pebbles.exe")]
    {
        let report = export(&sandbox, &format!("pebbles --target {target} -o game.zip"), 0);
        assert_eq!(
            report,
            serde_json::json!({"id": "pebbles", "target": target, "path": "game.zip", "diagnostics": []})
        );
        let mut expected = Vec::from_iter(
            "LICENSE-THIRD-PARTY.txt LICENSES.txt game.json icon.png packs/base.zip packs/pebbles.zip"
                .split(' ')
                .chain(player.split(' ')),
        );
        expected.sort();
        assert_eq!(names_in(&sandbox, "game.zip"), expected.join(" "));
    }
    export(&sandbox, "pebbles --target linux -o game.zip", 0);
    assert_eq!(zip(&sandbox, "game.zip").by_name("pebbles").unwrap().unix_mode().unwrap() & 0o111, 0o111);
    export(&sandbox, "pebbles --target linux -o game", 0);
    let (licences, files) = (sandbox.read("game/LICENSES.txt"), names_in(&sandbox, "game/packs/pebbles.zip"));
    assert!(
        ["Do as you like.", "NOTICE.pdf\nIt is in packs/", "Base 1.0.0", "Permission is hereby granted"]
            .iter()
            .all(|part| licences.contains(part))
    );
    assert!(files.contains("LICENSE") && !files.contains("sketch"), "{files}");
}

#[test]
fn a_packs_name_stays_text_in_the_page() {
    let sandbox = with_players();
    sandbox.write(
        "pebbles/pack.ron",
        sandbox.read("pebbles/pack.ron").replace(r#"name: "pebbles""#, r#"name: "<b>\"A\" & {{name}}""#),
    );
    export(&sandbox, "pebbles --target web -o site", 0);
    let name = "&lt;b&gt;&quot;A&quot; &amp; {{name}}";
    assert_eq!(sandbox.read("site/index.html"), format!(r#"<title>{name}</title><canvas aria-label="{name}">"#));
}

#[test]
fn letters_that_no_bundled_typeface_has_get_a_warning_at_their_line() {
    let sandbox = with_players();
    let level = "Level(\n// 漢字\nname: \"Łódź 森\", mode: \"breaker\", legend: {'石': \"stone\"}, grid: [\"石\"])";
    sandbox.write("pebbles/levels/forest.ron", level);
    let problems = &export(&sandbox, "pebbles --target web -o site", 0)["diagnostics"];
    let of_letters = |problem: &&Value| problem["message"].as_str().unwrap().contains("the letters 森;");
    let lines: Vec<_> =
        problems.as_array().unwrap().iter().filter(of_letters).map(|problem| &problem["line"]).collect();
    assert_eq!(lines, [3], "{problems}");
}

#[test]
fn only_an_earlier_export_is_replaced_and_what_was_put_beside_it_stays() {
    let sandbox = with_players();
    sandbox.mortar("pack pebbles -o pebbles.zip", 0);
    let other = r#"{"id": "other", "packs": ["a"]}"#;
    sandbox.write("other/game.json", other);
    sandbox.write("other.zip", mortar_engine::Pack::from_files("", [("game.json", other)]).to_zip().unwrap());
    for path in ["pebbles", "pebbles.zip", "other", "other.zip"] {
        let refusal = export(&sandbox, &format!("pebbles --target web -o {path}"), 1);
        assert!(refusal["error"].as_str().unwrap().contains("an exported game"), "{refusal}");
    }
    export(&sandbox, "voyage --target web -o site", 0);
    sandbox.write("site/notes.txt", "mine");
    export(&sandbox, "pebbles.zip --target web -o site", 0);
    assert!(!sandbox.path("site/packs/voyage.zip").exists() && sandbox.read("site/notes.txt") == "mine");
}

#[test]
fn what_cannot_be_exported_says_why_and_writes_nothing() {
    let sandbox = with_players();
    fs::remove_dir_all(sandbox.path("players/windows")).unwrap();
    sandbox.pack("empty", &[]);
    sandbox.pack("broken", &[("levels/a.ron", "Level(")]);
    let cases = [
        ("pebbles --target windows", "`./run export` builds it"),
        ("nowhere --target web", "no pack has this id"),
        ("empty --target web", "`empty` cannot be exported"),
        ("broken --target web", "the content has errors"),
    ];
    for (arguments, cause) in cases {
        let refusal = export(&sandbox, &format!("{arguments} -o out"), 1);
        assert!(refusal["error"].as_str().unwrap().contains(cause) && !sandbox.path("out").exists(), "{refusal}");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_game_for_linux_opens_on_its_campaign_under_its_own_name_and_saves_in_its_own_folder() {
    let sandbox = Sandbox::new();
    sandbox.mortar("new pebbles", 0);
    // Not one that `./run dist` may have left in the target folder.
    let built = sandbox.command("mortar-player", "").get_program().to_owned();
    sandbox.write("players/linux/mortar-player", fs::read(built).unwrap());
    let warning = &export(&sandbox, "pebbles --target linux -o game", 0)["diagnostics"][0];
    assert_eq!(warning["file"], "LICENSE-THIRD-PARTY.txt");
    let program = fs::read(sandbox.path("game/pebbles")).unwrap();
    assert!(!program.windows(17).any(|bytes| bytes == b"Captain Ironclaw\""), "it holds Voyage");

    let mut command = Command::new(sandbox.path("game/pebbles"));
    command.env("XDG_DATA_HOME", sandbox.path("data")).env("XDG_CONFIG_HOME", sandbox.path("config"));
    command.env("ALSA_CONFIG_PATH", "/dev/null").env_remove("WAYLAND_DISPLAY");
    let _turn = turn_at_the_screen();
    let desktop = Desktop::running(command);
    assert_eq!(desktop.title(), "pebbles");
    desktop.key("Return Return Escape");
    eventually("the game is saved", || sandbox.path("data/mortar-pebbles/saves/pebbles.main.save").exists());
}
