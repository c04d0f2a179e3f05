//! The `mortar` command without a display.

use std::{
    fs,
    io::{BufRead, BufReader},
    process::Stdio,
};

use mortar_engine::{Pack, limits};
use serde_json::{Value, json};

use crate::support::*;

fn wins(report: &Value) -> Vec<u64> {
    report["levels"].as_array().unwrap().iter().map(|level| level["wins"].as_u64().unwrap()).collect()
}

#[test]
fn the_bot_wins_classic_and_the_same_seed_gives_the_same_hash_on_any_number_of_threads() {
    let sandbox = Sandbox::new();
    let report = sandbox.json("autoplay classic --runs 20", 0);
    assert!(matches!(wins(&report)[..], [18..=20, 18..=20, 18..=20]), "{report}");
    let alone =
        sandbox.command("mortar", "autoplay classic --runs 20 --json").env("RAYON_NUM_THREADS", "1").output().unwrap();
    assert_eq!(serde_json::from_slice::<Value>(&alone.stdout).unwrap(), report);
    assert_ne!(
        sandbox.json("autoplay classic:level_1 --runs 20 --seed 1", 0)["levels"][0]["hash"],
        report["levels"][0]["hash"]
    );
}

#[test]
fn the_bot_wins_every_stage_of_sky_war() {
    let wins = wins(&Sandbox::new().json("autoplay skywar --runs 10", 0));
    assert!(wins.len() == 8 && wins.iter().all(|&wins| wins >= 5), "{wins:?}");
}

#[test]
fn a_recorded_run_verifies_after_its_pack_is_gone() {
    let sandbox = Sandbox::new();
    sandbox.mortar("new mine", 0);
    let report = sandbox.json("autoplay mine --pack mine --record run.replay", 0);
    fs::remove_dir_all(sandbox.path("mine")).unwrap();
    let replay = sandbox.json("replay run.replay --headless", 0);
    assert_eq!((&replay["outcome"], &replay["in_sync"]), (&json!("won"), &json!(true)));
    assert_eq!(replay["hash"], report["levels"][0]["hash"]);
    assert_eq!(replay["ticks"].as_f64().unwrap() / 120.0, report["levels"][0]["median_seconds"]);
}

#[test]
fn list_counts_a_levels_entities_by_tag() {
    let list = Sandbox::new().json("list", 0);
    let level = list["definitions"].as_array().unwrap().iter().find(|found| found["id"] == "classic:level_1").unwrap();
    assert_eq!(
        (&level["type"], &level["pack"], &level["name"], &level["author"]),
        (&json!("level"), &json!("classic"), &json!("The Wall"), &json!(""))
    );
    assert_eq!((&level["tags"]["brick"], &level["tags"]["ball"]), (&json!(16), &json!(1)));
}

#[test]
fn check_gives_each_problem_its_place_and_fails_only_on_errors() {
    let sandbox = Sandbox::new();
    sandbox.pack("p", &[("levels/empty.ron", r#"Level(mode: "breaker")"#)]);
    assert_eq!(sandbox.json("check p", 0)["diagnostics"][0]["severity"], "warning");
    sandbox.write("p/bricks/b.ron", "Kind(\n  helth: 1)");
    let problem = &sandbox.json("check p", 1)["diagnostics"][0];
    let fields = ["severity", "file", "line", "column", "message"].map(|key| &problem[key]);
    assert_eq!(json!(fields), json!(["error", "p/bricks/b.ron", 2, 3, "unknown field `helth`"]));
    assert!(sandbox.mortar("check p/bricks/b.ron", 1).1.contains("did you mean `health`?"));
    let inside = sandbox.command("mortar", "check").current_dir(sandbox.path("p/bricks")).output().unwrap();
    assert_eq!(inside.status.code(), Some(1), "without a path it checks the pack that it is in");
    assert_eq!(
        sandbox.json(&format!("check {} --pack p", sandbox.pack("q", &[]).display()), 1)["diagnostics"][0],
        *problem
    );
    assert!(sandbox.mortar("list --pack p", 1).1.contains("p/bricks/b.ron:2:3"));
}

#[test]
fn check_with_watch_writes_a_line_at_the_start_and_after_each_reload() {
    let sandbox = Sandbox::new();
    sandbox.pack("p", &[("bricks/b.ron", "Kind(")]);
    let mut process =
        Process(sandbox.command("mortar", "check p --watch --json").stdout(Stdio::piped()).spawn().unwrap());
    let mut lines = BufReader::new(process.0.stdout.take().unwrap()).lines();
    let mut problems = || {
        serde_json::from_str::<Value>(&lines.next().unwrap().unwrap()).unwrap()["diagnostics"].as_array().unwrap().len()
    };
    assert_eq!(problems(), 1);
    sandbox.write("p/bricks/b.ron", "Kind()");
    assert_eq!(problems(), 0);
    sandbox.write("p/bricks/b.ron", "Kind(a: 1, b: 2)");
    assert_eq!(problems(), 2);
}

#[test]
fn wrong_usage_is_status_2_and_a_wrong_name_or_file_is_status_1_with_a_reason() {
    let sandbox = Sandbox::new();
    for usage in ["dance", "play", "autoplay classic --runs 0", "autoplay classic --skill god", "pack p"] {
        assert_eq!(sandbox.mortar(usage, 2).0, "");
        assert!(sandbox.json(usage, 2)["error"].is_string());
    }
    let cases = [
        ("autoplay clasic", "did you mean `classic`?"),
        ("play level_1", "did you mean `classic:level_1`?"),
        ("explain base:bal", "did you mean `base:ball`?"),
        ("replay absent --headless", "absent: cannot be read"),
        ("uninstall base", "no pack `base` is installed"),
        ("new classic", "a shipped pack has the id"),
        ("play classic", "there is no display"),
    ];
    for (arguments, reason) in cases {
        let error = &sandbox.json(arguments, 1)["error"];
        assert!(error.as_str().unwrap().contains(reason), "{arguments}: {error}");
    }
}

#[test]
fn new_never_writes_into_a_folder_that_has_files() {
    let sandbox = Sandbox::new();
    sandbox.write("mine/pack.ron", "precious");
    assert!(sandbox.mortar("new mine", 1).1.contains("not empty"));
    assert_eq!(sandbox.read("mine/pack.ron"), "precious");
}

#[test]
fn an_output_never_takes_the_place_of_a_file_of_another_sort() {
    let sandbox = Sandbox::new();
    sandbox.mortar("new mine", 0);
    let before = sandbox.read("mine/pack.ron");
    for command in ["pack mine -o", "autoplay classic --record", "play classic --record"] {
        assert!(sandbox.mortar(&format!("{command} mine/pack.ron"), 1).1.contains("not overwritten"));
    }
    assert_eq!(sandbox.read("mine/pack.ron"), before);
}

#[test]
fn pack_gives_the_same_bytes_each_time_even_into_its_own_folder() {
    let sandbox = Sandbox::new();
    sandbox.mortar("new mine", 0);
    let [first, second] = [(); 2].map(|()| {
        sandbox.mortar("pack mine -o mine/mine.zip", 0);
        fs::read(sandbox.path("mine/mine.zip")).unwrap()
    });
    assert!(first == second);
    sandbox.write("mine/bricks/bad.ron", "Kind(");
    sandbox.mortar("pack mine -o bad.zip", 1);
    assert!(!sandbox.path("bad.zip").exists());
}

/// Every file that the game and the editor write goes through the same atomic write as this zip.
#[cfg(unix)]
#[test]
fn a_write_that_runs_out_of_room_leaves_the_old_file_whole_and_no_litter() {
    let sandbox = Sandbox::new();
    sandbox.mortar("new mine", 0);
    sandbox.write("out/mine.zip", "PK older");
    let mut cramped = std::process::Command::new("sh");
    cramped.args(["-c", r#"trap "" XFSZ; ulimit -f 1; exec "$0" pack mine -o out/mine.zip"#]);
    cramped
        .arg(sandbox.command("mortar", "").get_program())
        .current_dir(sandbox.path(""))
        .env("MORTAR_HOME", sandbox.path("home"));
    let output = cramped.output().unwrap();
    assert!(output.status.code() == Some(1) && String::from_utf8_lossy(&output.stderr).contains("out/mine.zip"));
    assert_eq!(
        (sandbox.read("out/mine.zip").as_str(), fs::read_dir(sandbox.path("out")).unwrap().count()),
        ("PK older", 1)
    );
}

#[test]
fn a_failed_install_leaves_nothing_behind_and_keeps_the_older_version() {
    let sandbox = Sandbox::new();
    let shelf = || {
        fs::read_dir(sandbox.path("home/packs"))
            .unwrap()
            .map(|entry| fs::read(entry.unwrap().path()).unwrap())
            .collect::<Vec<_>>()
    };
    sandbox.mortar("new mine", 0);
    sandbox.mortar("install mine", 0);
    assert_eq!(sandbox.json("install mine", 0)["replaced"], "0.1.0");
    let before = shelf();
    sandbox.write("mine/bricks/bad.ron", "Kind(");
    assert!(sandbox.mortar("install mine", 1).1.contains("bad.ron:1:5"));
    assert!(before.len() == 1 && shelf() == before);
    assert_eq!(wins(&sandbox.json("autoplay mine", 0)), [1]);
}

#[test]
fn an_install_that_would_stop_another_pack_from_loading_is_refused() {
    let sandbox = Sandbox::new();
    let write = |id: &str, version: &str, more: &str| {
        sandbox
            .write(&format!("{id}/pack.ron"), format!(r#"Pack(format: 1, id: "{id}", version: "{version}", {more})"#))
    };
    write("kit", "1.0.0", "");
    sandbox.write("kit/bricks/part.ron", "Kind()");
    write("user", "1.0.0", r#"requires: {"kit": "1"}, conflicts: {"rival": "*"}"#);
    sandbox.write("user/bricks/b.ron", r#"Kind(like: "kit:part")"#);
    ["install kit", "install user"].iter().for_each(|command| drop(sandbox.mortar(command, 0)));
    let before = sandbox.json("list", 0);
    let assert_refused = |id: &str, victim: &str| {
        let message = &sandbox.json(&format!("install {id}"), 1)["diagnostics"][0]["message"];
        assert!(
            message.as_str().unwrap().starts_with("it would stop") && message.to_string().contains(victim),
            "{message}"
        );
    };
    write("kit", "2.0.0", "");
    assert_refused("kit", "`user`");
    write("kit", "1.1.0", "");
    fs::remove_file(sandbox.path("kit/bricks/part.ron")).unwrap();
    assert_refused("kit", "`user`");
    write("rival", "1.0.0", "");
    assert_refused("rival", "`user`");
    write("base", "1.0.0", "");
    assert_refused("base", "`voyage`");
    assert!(sandbox.json("list", 0) == before);
    sandbox.write("home/settings.ron", r#"(format: 1, data: (packs_off: ["user"]))"#);
    sandbox.mortar("install kit", 0);
}

#[test]
fn a_zip_of_two_packs_is_not_installed_and_both_are_named() {
    let sandbox = Sandbox::new();
    let packs =
        ["one", "two"].map(|id| (format!("{id}/pack.ron"), fs::read(sandbox.pack(id, &[]).join("pack.ron")).unwrap()));
    sandbox.write("both.zip", Pack::from_files("", packs).to_zip().unwrap());
    assert!(sandbox.mortar("install both.zip", 1).1.contains("one/pack.ron, two/pack.ron"));
    assert!(!sandbox.path("home/packs").exists());
}

#[test]
fn pack_ships_only_what_is_loaded_with_its_read_me_and_licences_and_lists_the_rest() {
    let sandbox = Sandbox::new();
    let notices = ["LICENSE-MIT", "LICENSES/CC0-1.0.txt", "README.md", "fonts/Inter-OFL.txt"];
    let rest = ["art/README.md", "film.blend", "license_plate.psd", "sprites/hero.psd", "todo.txt", "v1.zip"];
    sandbox.pack("p", &[("bricks/b.ron", "Kind()")]);
    notices.iter().chain(&rest).for_each(|path| sandbox.write(&format!("p/{path}"), "text"));
    fs::File::create(sandbox.path("p/film.blend")).unwrap().set_len(limits::FILE_BYTES + 1).unwrap();
    let report = sandbox.json("pack p -o p/v2.zip", 0);
    assert_eq!(json!(["file_count", "left_out"].map(|key| &report[key])), json!([6, rest]));
    assert_eq!(report["diagnostics"].as_array().unwrap().len(), 1, "that `sprites/hero.psd` is not loaded");
    let zip = Pack::open(sandbox.path("p/v2.zip"));
    let shipped: Vec<_> = zip.files().map(|file| file.path.as_str()).collect();
    assert_eq!(shipped, [&notices[..3], &["bricks/b.ron", notices[3], "pack.ron"]].concat());
    assert!(sandbox.mortar("pack p -o v3.zip", 0).0.ends_with("\n  v1.zip\n  v2.zip\n"));
}

#[cfg(unix)]
#[test]
fn new_warns_of_a_name_that_windows_cannot_hold() {
    let sandbox = Sandbox::new();
    assert!(sandbox.mortar("new con", 0).1.contains("Windows cannot hold"));
    assert_eq!(sandbox.json("new LPT1", 0)["diagnostics"][0]["severity"], "warning");
    assert_eq!(sandbox.json("new cone", 0)["diagnostics"], json!([]));
}

#[cfg(target_os = "linux")]
#[test]
fn output_that_cannot_be_written_is_a_failure_unless_its_reader_has_left() {
    let sandbox = Sandbox::new();
    sandbox.write("set", format!("Level:\nMe\nOne\nBricks:\n{0}Bonus:\n{0}", "..............\n".repeat(18)));
    for arguments in [
        "list --json",
        "list",
        "new mine",
        "check mine --watch",
        "pack mine -o mine.zip",
        "install mine.zip",
        "autoplay mine --record run.replay",
        "replay run.replay --headless",
        "uninstall mine",
        "import set -o imported",
        "explain base:stone",
        "completions fish",
        "--help",
        "--version",
    ] {
        let full = fs::File::options().write(true).open("/dev/full").unwrap();
        let output = sandbox.command("mortar", arguments).stdout(full).output().unwrap();
        let said = String::from_utf8_lossy(&output.stderr);
        assert!(output.status.code() == Some(1) && said.contains("output cannot be written"), "{arguments}: {said}");
    }
    let (_, unread) = std::io::pipe().unwrap();
    assert!(sandbox.command("mortar", "list").stdout(unread).status().unwrap().success());
}

#[test]
fn explain_names_the_pack_file_and_line_behind_each_field() {
    let sandbox = Sandbox::new();
    sandbox.pack("p", &[("patches/tough.ron", "Kind(patch: \"brick\",\n health: Scale(4))")]);
    let report = sandbox.json("explain classic:last --pack p", 0);
    let field = |path: &str| {
        report["definitions"][0]["fields"].as_array().unwrap().iter().find(|field| field["path"] == path).unwrap()
    };
    assert_eq!(
        json!(["value", "pack", "file", "line"].map(|key| &field("health")[key])),
        json!(["4", "p", "p/patches/tough.ron", 2])
    );
    assert_eq!((&field("health")["replaces"][0]["pack"], &field("name")["pack"]), (&json!("base"), &json!("classic")));
}

#[test]
fn names_from_a_pack_cannot_send_codes_to_the_terminal() {
    let sandbox = Sandbox::new();
    sandbox
        .pack("p", &[("levels/l.ron", "Level(name: \"a\u{1b}[2J\u{9b}b\\r\", author: \"\u{7}\", mode: \"breaker\")")]);
    for command in ["list", "list --json", "explain p:l", "explain p:l --json", "check p", "check p --json"] {
        let (out, err) = sandbox.mortar(&format!("{command} --pack p"), 0);
        assert!(out.chars().chain(err.chars()).all(|c| c == '\n' || !c.is_control()), "{command}");
    }
    let list = sandbox.json("list --pack p", 0);
    assert!(
        list["definitions"].as_array().unwrap().iter().any(|found| found["name"] == "a\u{1b}[2J\u{9b}b\r"),
        "JSON keeps the text"
    );
}

#[test]
fn completions_are_written_for_each_shell_and_the_version_is_told() {
    let sandbox = Sandbox::new();
    for shell in ["bash", "elvish", "fish", "powershell", "zsh"] {
        let (script, _) = sandbox.mortar(&format!("completions {shell}"), 0);
        assert!(script.contains("autoplay") && script.contains("must-clear"), "{shell}");
        assert_eq!(sandbox.json(&format!("completions {shell}"), 0), json!({"shell": shell, "script": script}));
    }
    sandbox.mortar("completions dos", 2);
    assert_eq!(sandbox.mortar("--version", 0).0.trim(), concat!("mortar ", env!("CARGO_PKG_VERSION")));
}

#[test]
fn a_pack_that_is_named_loads_although_one_that_it_needs_through_another_is_switched_off() {
    let sandbox = Sandbox::new();
    sandbox.write("home/settings.ron", r#"(format: 1, data: (packs_off: ["base"]))"#);
    sandbox.write("p/pack.ron", r#"Pack(format: 1, id: "p", version: "1.0.0", requires: {"classic": "1"})"#);
    assert_eq!(sandbox.json("check p", 0)["diagnostics"], json!([]));
}

#[test]
fn explain_finds_an_id_however_its_accents_are_encoded() {
    let sandbox = Sandbox::new();
    sandbox.pack("p", &[("bricks/caf\u{e9}.ron", "Kind()")]);
    assert_eq!(sandbox.json("explain p:Cafe\u{301} --pack p", 0)["definitions"][0]["id"], "p:caf\u{e9}");
}
