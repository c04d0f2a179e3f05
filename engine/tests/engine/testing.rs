//! A pack's own tests.

use mortar_engine::{Input, Loaded, Outcome, Run, Setup, TestReport, Timeline, Vec2, run_test, write_test};

use crate::support::*;

const GAME: Files = &[
    (
        "modes/m.ron",
        r#"Mode(
            actions: {"a": ()}, axes: {"x": ()}, counters: {"n": (per_player: true)}, players: (1, 2),
            things: [(kind: "hero", player: 1, at: (100, 100)), (kind: "hero", player: 2, at: (100, 200))],
            rules: [(on: Pressed("a"), then: [Add("n", 1), Log("n is {=n}")])],
            win: ["first('hero').x > 400"], lose: ["n >= 5"],
        )"#,
    ),
    ("actors/hero.ron", r#"Kind(tags: ["hero"], speed: 100, motion: [Control(x: "x", pointer: 1)])"#),
    ("levels/l.ron", r#"Level(mode: "m")"#),
];

fn with_test(text: &str) -> Loaded {
    load([pack("t", "", &[GAME, &[("tests/it.ron", text)]].concat()).with_tests()])
}

#[track_caller]
fn run(text: &str) -> TestReport {
    let loaded = with_test(text);
    assert_eq!(problems(&loaded), [""; 0]);
    run_test(&loaded.content, loaded.content.find("t:it").unwrap())
}

#[track_caller]
fn failure(fields: &str, steps: &str) -> String {
    let report = run(&format!("Test(level: \"l\", {fields} steps: [\n{steps}])"));
    report.failure.map_or(String::new(), |failure| format!("{}: {}", failure.span.line(), failure.message))
}

#[test]
fn input_and_expectations_follow_each_other() {
    let steps = r#"Press("a"), Expect("n == 1"), Push("x", 1), Throughout(1, "n == 1"),
        Within(1.1, "first('hero').x >= 300"), Expect("time < 2.1"), Player(2), Hold("a"), Wait(0.1),
        Expect("counter_of(2, 'n') == 1"), Wins(1)"#;
    assert_eq!(failure("players: 2,", steps), "");
}

#[test]
fn a_failure_names_its_step_its_time_and_the_values() {
    let cases = [
        ("Wait(0.5),\nExpect(\"time > 0 and n == 2\")", "3: at 0.50 s, `n == 2` does not hold: n = 0"),
        (r#"Within(1, AtLeast("n", 1))"#, r#"2: at 1.00 s, `AtLeast("n", 1)` still does not hold: n = 0"#),
        (r#"Throughout(2, "time < 1")"#, "2: at 1.00 s, `time < 1` does not hold: time = 1"),
        ("Wins(1)", "2: at 1.00 s, the level is not won, for want of `first('hero').x > 400` (first('hero').x = 100)"),
        ("Accept, Wins(1)", "2: at 0.00 s, no offer or shop is open"),
        ("Player(2), Wins(1)", "2: at 0.00 s, there is no player 2; set `players`"),
        ("Wait(1)", "1: this test expects nothing"),
    ];
    for (steps, message) in cases {
        assert_eq!(failure("", steps), message);
    }
    let lost = failure(r#"rules: [(on: After(1), then: [Set("n", 5)])],"#, "Wins(9)");
    assert!(lost.ends_with("the level is not won; the level was lost, since `n >= 5` (n = 5)"), "{lost}");
    let fault = failure(r#"rules: [(on: After(1), then: [Add("n", "1 / n")])],"#, "Throughout(2, \"n == 0\")");
    assert!(fault.contains("at 1.0") && fault.contains("zero"), "{fault}");
}

#[test]
fn the_replay_of_a_failure_ends_at_it_and_the_log_is_kept() {
    let report = run(r#"Test(mode: "m", steps: [Press("a"), Press("a"), Wait(1), Expect("n == 3"), Wait(5)])"#);
    let playback = report.replay.play().finished();
    assert_eq!((playback.run().steps(), playback.run().world().counter("n"), playback.out_of_sync()), (124, 2.0, None));
    assert!(report.log.len() == 2 && report.log[1].ends_with("n is 2"), "{:?}", report.log);
}

#[test]
fn a_game_never_loads_tests_and_lists_no_level_for_one() {
    let broken = [GAME, &[("tests/it.ron", "Test(steps: [Nonsense])")]].concat();
    assert_eq!(problems(&load([pack("t", "", &broken)])), [""; 0]);
    assert!(load([pack("t", "", &broken).with_tests()]).errors().count() > 0);
    let content = with_test(r#"Test(mode: "m", steps: [Wins(1)])"#).content;
    assert_eq!(content.all::<mortar_engine::defs::Level>().count(), 1);
}

#[test]
fn play_that_is_written_down_plays_the_same() {
    for (ticks, outcome) in [(200, None), (2000, Some(Outcome::Won))] {
        let content = content(GAME);
        let setup = Setup::level(&content, content.find("t:l").unwrap()).with_seed(7).with_players(2);
        let mut timeline = Timeline::new(Run::new(content, setup));
        for tick in 0..ticks {
            let first = Input::default().pushing(0, if tick % 50 < 7 { -0.37 } else { 0.9 });
            let second = Input::default().pointing(Vec2::new(tick as f32, 9.0));
            if timeline.run().world().outcome().is_none() {
                timeline.record_all([first, if tick == 30 { second.holding(0) } else { second }].into_iter().collect());
            }
        }
        let report = run(&write_test("A \"try\"", timeline.inputs(), timeline.run()));
        assert!(report.failure.is_none(), "{:?}", report.failure);
        let state = |run: &Run| {
            (run.steps(), run.world().outcome(), Vec::from_iter(run.world().entities().map(|it| it.position())))
        };
        assert_eq!(state(report.replay.play().finished().run()), state(timeline.run()));
        assert_eq!(timeline.run().world().outcome(), outcome);
    }
}
