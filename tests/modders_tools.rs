//! `mortar test`, `mortar solve` and `--trace`.

use serde_json::json;

use crate::support::*;

fn crates() -> Sandbox {
    let sandbox = Sandbox::new();
    copy_folder(&content_folder().join("examples/crates"), &sandbox.path("crates"));
    std::fs::remove_dir_all(sandbox.path("crates/tests")).unwrap();
    sandbox
}

#[test]
fn a_failed_test_shows_its_values_and_leaves_a_replay() {
    let sandbox = crates();
    sandbox.write("crates/tests/good.ron", r#"Test(level: "porch", steps: [Expect("moves == 0")])"#);
    sandbox.write("crates/tests/bad.ron", "Test(level: \"porch\", steps: [\nWait(1), Expect(\"moves == 2\")])");
    let (text, _) = sandbox.mortar("test crates", 1);
    assert!(
        text.contains("bad.ron:2:10") && text.contains("moves = 0") && text.contains("1 passed, 1 failed"),
        "{text}"
    );
    let tests = &sandbox.json("test crates --write-replays out", 1)["tests"];
    assert_eq!(
        [&tests[0]["id"], &tests[0]["passed"], &tests[1]["passed"]],
        [&json!("crates:bad"), &json!(false), &json!(true)]
    );
    assert_eq!(sandbox.json("replay out/crates-bad.replay --headless", 0)["ticks"], 120);
    assert_eq!(sandbox.json("test crates/tests/good.ron", 0)["tests"].as_array().unwrap().len(), 1);
    sandbox.write("crates/tests/bad.ron", r#"Test(level: "porch", steps: [Expect("not any('crat')")])"#);
    assert!(sandbox.mortar("test crates", 0).1.contains("did you mean `crate`?"));
    sandbox.write("crates/tests/bad.ron", "Test(steps: [Wiat(1)])");
    assert!(sandbox.mortar("test crates", 1).1.contains("`Wait`"));
}

#[test]
fn a_win_that_is_found_verifies_and_passes_as_a_test() {
    let sandbox = crates();
    let found = sandbox.json("solve crates:porch --pack crates --record win.replay --write-tests crates/tests", 0);
    let (level, replay) = (&found["levels"][0], sandbox.json("replay win.replay --headless", 0));
    assert_eq!(
        [&level["solved"], &replay["outcome"], &replay["ticks"]],
        [&json!(true), &json!("won"), &level["ticks"]]
    );
    assert_eq!(sandbox.json("test crates", 0)["tests"][0]["id"], "crates:win_porch");
}

#[test]
fn a_search_that_fails_claims_no_proof() {
    let sandbox = crates();
    sandbox.write("crates/levels/stuck.ron", r#"Level(like: "porch", grid: [" ####", " #Cx@#", " #####"])"#);
    let (text, _) = sandbox.mortar("solve crates:stuck --pack crates --seconds 0.3 --must-clear", 1);
    assert!(
        text.contains("none found") && text.contains("still wanted `not any(") && text.contains("does not show"),
        "{text}"
    );
}

#[test]
fn each_command_that_plays_can_trace() {
    let sandbox = crates();
    sandbox
        .write("crates/tests/step.ron", r#"Test(level: "porch", steps: [Push("across", 1), Within(1, "moves == 1")])"#);
    let (_, trace) = sandbox.mortar("test crates --trace=count", 0);
    assert!(
        trace.contains("modes/crates.ron:") && trace.contains(r#""count" Turn on the world with porter#"#),
        "{trace}"
    );
    let (_, trace) = sandbox.mortar("autoplay classic:level_1 --runs 1 --trace=log --record bot.replay", 0);
    assert!(trace.contains("the level is won, since"), "{trace}");
    let (json, trace) = sandbox.mortar("replay bot.replay --headless --json --trace=ball", 0);
    assert!(json.starts_with('{') && trace.contains("on ball#") && !trace.contains("on paddle#"));
}

#[test]
fn the_bot_reports_its_counters_and_why_it_did_not_win() {
    let sandbox = crates();
    assert!(
        sandbox.json("autoplay classic:level_1 --runs 1", 0)["levels"][0]["counters"]["score"].as_f64() > Some(0.0)
    );
    let (text, _) = sandbox.mortar("autoplay crates:porch --pack crates --runs 1", 0);
    assert!(text.contains("not each.is_placed") && text.contains("mortar solve"), "{text}");
}
