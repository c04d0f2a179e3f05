//! Warnings about what loads but would not play as meant.

use mortar_engine::{lint_level, lint_pack};

use crate::support::*;

const KINDS: Files = &[
    ("actors/ball.ron", r#"Kind(shape: Circle(8), speed: 300, bounce: (off: ["solid"]))"#),
    ("bricks/wall.ron", r#"Kind(tags: ["solid"])"#),
    ("bricks/soft.ron", r#"Kind(tags: ["solid", "target"], health: 1)"#),
];

#[track_caller]
fn check(level: &str, expected: &[&str]) {
    let world = world(&format!("legend: {{'#': \"wall\", 'o': \"soft\"}},\n{level}"), KINDS);
    let findings = lint_level(world.content(), world.level());
    assert!(findings.iter().all(|finding| finding.diagnostic.help.is_some()));
    let found = findings.iter().map(|finding| format!("{:?}: {}", finding.diagnostic.span, finding.diagnostic.message));
    assert_eq!(found.map(|line| line.replace("t/levels/l.ron:", "")).collect::<Vec<_>>(), expected);
}

#[test]
fn a_level_that_is_over_at_once_or_cannot_end() {
    check(r#"win: [NoneLeft("target")]"#, &["2:6: this level is won as soon as it starts"]);
    check(r#"lose: [AtMost("n", 0)]"#, &["2:7: this level is lost as soon as it starts"]);
    check(
        r#"counters: {"n": (max: 2)}, win: [AtLeast("n", 3)]"#,
        &["2:33: this level cannot be won: it asks for more than a counter's `max`, or for less than its `min`"],
    );
    check("", &["1:13: this level has no way to end"]);
    check(
        r#"spawners: [(kind: "ball", times: None)], win: [SpawnersDone]"#,
        &["2:12: this level cannot be won: it waits for a spawner that never finishes"],
    );
}

#[test]
fn targets_that_are_walled_in_and_only_those() {
    let level = |rows: &str| {
        format!("grid: [\n{rows}],\nwin: [NoneLeft(\"target\")], things: [(kind: \"ball\", at: (400, 500))]")
    };
    check(
        &level(r#""o.##.", ".#oo#", "..##.""#),
        &["3:13: this and 1 more targets are sealed off by unbreakable solids"],
    );
    check(&level(r#""o.##.", ".#oo#", "..#o.""#), &[]);
    check(&level(r#""o.##.", ".#oo.", "..##.""#), &[]);
}

#[test]
fn things_outside_the_field_unless_they_are_on_their_way() {
    let win = r#"win: [NoneLeft("target")]"#;
    check(
        &format!(r#"things: [(kind: "soft", at: (900, 5)), (kind: "ball", at: (5, -50))], {win}"#),
        &["2:10: `soft` stands outside the field"],
    );
    check(&format!(r#"grid: ["................ooo"], {win}"#), &["2:26: this and 1 more stand outside the field"]);
}

#[test]
fn a_drop_in_an_empty_cell() {
    check(
        r#"grid: ["o."], drops: ["oo"], win: [NoneLeft("target")]"#,
        &["2:25: nothing stands in this cell to drop this"],
    );
}

#[test]
fn a_tab_in_a_grid_a_misspelt_stand_in_and_bounds_the_wrong_way_round() {
    let mode = r#"Mode(counters: {"score": (min: 2, max: 1)}, texts: (summary: "{score} {scroe}"))"#;
    let messages = |mode: &str| {
        let loaded =
            load([pack("t", "", &[("modes/m.ron", mode), ("levels/l.ron", "Level(mode: \"m\", grid: [\"\t\"])")])]);
        loaded.diagnostics.into_iter().map(|problem| problem.message).collect::<Vec<_>>()
    };
    assert_eq!(messages(mode)[1], "this counter's `max` is below its `min`");
    assert_eq!(
        messages(&mode.replace("max: 1", "max: 3")),
        ["a tab is one empty cell, however wide it looks", "`{scroe}` stands for nothing"]
    );
}

#[test]
fn fields_that_would_be_ignored_and_a_counter_that_no_text_could_show() {
    let messages = |file| {
        let files = [("modes/m.ron", "Mode()"), ("actors/k.ron", "Kind()"), file];
        load([pack("t", "", &files)]).diagnostics.into_iter().map(|problem| problem.message).collect::<Vec<_>>()
    };
    assert_eq!(
        messages(("statuses/s.ron", "Status(personal: true, prices: 2)")),
        ["`prices` does nothing in a personal status"]
    );
    assert_eq!(
        messages((
            "levels/l.ron",
            r#"Level(mode: "m", spawners: [(kind: "k", every: 2), (kind: "k", every: 2, times: 2)])"#
        )),
        ["`every` does nothing, since this spawns only once"]
    );
    assert_eq!(
        messages(("modes/n.ron", r#"Mode(counters: {"Level": ()})"#)),
        ["in texts, `{Level}` stands for something else"]
    );
}

#[test]
fn what_has_the_name_of_something_of_the_modes_and_a_player_without_a_speed() {
    let things = r#"things: [(name: "hero", kind: "k"), (kind: "k")]"#;
    let content = content(&[
        ("modes/m.ron", &format!(r#"Mode({things}, counters: {{"n": (carries: true)}}, win: [Elapsed(9)])"#)),
        (
            "levels/l.ron",
            &format!(r#"Level(mode: "m", {things}, counters: {{"n": (max: 9)}}, grid: ["p"], legend: {{'p': "p"}})"#),
        ),
        ("actors/k.ron", "Kind()"),
        ("actors/p.ron", "Kind(motion: [Control(pointer: 1)])"),
    ]);
    let findings = lint_level(&content, content.find("t:l").unwrap());
    assert_eq!(
        findings.iter().map(|finding| &finding.diagnostic.message).collect::<Vec<_>>(),
        [
            "the player cannot move this",
            "`n` ends with this level, though its mode carries it on",
            r#"this is added beside the mode's "hero", not in its place"#
        ]
    );
}

#[test]
fn a_path_that_only_another_level_has() {
    let other = ("levels/other.ron", r#"Level(mode: "plain", paths: {"loop": (points: [(0, 0)])})"#);
    let world = world(r#"spawners: [(kind: "ball", path: "loop")], win: [Elapsed(9)]"#, &[KINDS, &[other]].concat());
    assert_eq!(
        lint_level(world.content(), world.level())[0].diagnostic.message,
        r#"neither this level nor its mode has the path "loop""#
    );
}

#[test]
fn a_tag_that_nothing_carries_and_an_asset_that_is_missing() {
    let kind = r#"Kind(tags: ["enemy"], bounce: (off: ["enemey"]), look: (sprite: "bat"))"#;
    assert_eq!(
        problems(&load([pack("t", "", &[("enemies/bat.ron", kind), ("sprites/owl.ron", "Sprite(columns: 2)")])])),
        [
            "t/enemies/bat.ron:1:38: nothing carries the tag `enemey` (did you mean `enemy`?)",
            "t/enemies/bat.ron:1:65: unknown sprite `bat` (add the file `sprites/bat.svg`, or correct the name)",
            "t/sprites/owl.ron:1:1: the file of this sprite is missing (put a .svg or .png or .aseprite or .ase file of the same name beside it)",
        ]
    );
}

/// What is said of a pack whose one kind and one mode have these fields, and which has these other files.
fn of_pack(kind: &str, mode: &str, files: Files) -> Vec<String> {
    let (kind, mode) = (
        format!(r#"Kind(name: "It", tags: ["it"], {kind})"#),
        format!(r#"Mode(axes: {{"x": ()}}, counters: {{"n": (max: 5)}}, {mode})"#),
    );
    let content = content(&[&[("actors/it.ron", &*kind), ("modes/m.ron", &*mode)], files].concat());
    lint_pack(&content, "t").into_iter().map(|problem| problem.message).collect()
}

#[test]
fn each_rule_that_can_do_nothing_and_not_its_mended_form() {
    let rule = |rule: &str| format!(r#"rules: [({rule}, then: [Add("n", 1)])],"#);
    let cases = [
        ("on: Hurt", "no health to lose", "health: 2"),
        ("on: Rebounded", "bounces off no edge", "edges: (top: Bounce)"),
        (r#"on: Touched("it")"#, "never moves", "speed: 5"),
        ("on: Arrived", "from cell to cell", "motion: [Step()]"),
        ("on: Squashed", "blocked by nothing", r#"blocked: (by: ["it"])"#),
    ];
    for (trigger, cause, mending) in cases {
        let found = of_pack(&rule(trigger), "", &[]);
        assert!(found.len() == 1 && found[0].contains(cause), "{found:?}");
        assert_eq!(of_pack(&(rule(trigger) + mending), "", &[]), [""; 0]);
        assert_eq!(of_pack(&(rule(trigger) + "allow: [IdleRules]"), "", &[]), [""; 0]);
    }
    let of_the_world = [
        ("on: Died", "only to entities"),
        ("on: Turn", "no mode takes turns"),
        (r#"on: Every(1), when: ["n > 3 and n < 2"]"#, "exclude each other"),
        (r#"on: Every(1), when: [AtLeast("n", 6)]"#, "`n` never has such a value"),
        (r#"on: Every(1), when: ["other.x > 0"]"#, "needs the other"),
        (r#"of: "it", on: Won"#, "only the world hears"),
    ];
    for (fields, cause) in of_the_world {
        let found = of_pack("", &rule(fields), &[]);
        assert!(found.len() == 1 && found[0].contains(cause), "{found:?}");
    }
}

#[test]
fn what_a_status_or_a_rule_may_bring_about_is_not_called_idle() {
    let kind = r#"rules: [(on: Hurt, then: [Remove]), (on: Touched("it"), then: [Remove])]"#;
    let status = ("statuses/tough.ron", r#"Status(affects: ["it"], add: (health: 2))"#);
    assert_eq!(of_pack(kind, "", &[]).len(), 2);
    assert_eq!(of_pack(kind, r#"rules: [(on: Every(1), then: [For(All("it"), [MoveBy(1, 0)])])]"#, &[status]), [""; 0]);
}

#[test]
fn each_field_that_changes_nothing() {
    let status = |text| of_pack("", "", &[("statuses/s.ron", text)]);
    assert_eq!(status("Status(add: (speed: 2))"), ["this status changes nothing, since it affects nothing"]);
    assert_eq!(status(r#"Status(affects: ["it"], scale: (speed: 2))"#), ["this multiplies a `speed` that is 0"]);
    assert_eq!(of_pack("motion: [Control()]", "", &[]), ["this `Control` has no axis"]);
    assert!(of_pack("health: 2, stages: [(health: 3)]", "", &[])[0].contains("above the full health of 2"));
    assert_eq!(of_pack("wakes_within: 9", "", &[]), ["nothing sleeps where there is no camera"]);
    assert_eq!(
        of_pack("", r#"things: [(kind: "it", player: 2)]"#, &[]),
        ["the mode never has this player, so this is never placed"]
    );
}

#[test]
fn a_modes_thing_outside_the_field_is_reported_there_and_a_level_can_allow_it() {
    let mode = "Mode(lose: [Elapsed(9)],\nthings: [(name: \"guard\", kind: \"wall\", at: (900, 5))])";
    let levels = [("levels/a.ron", r#"Level(mode: "m")"#), ("levels/b.ron", r#"Level(mode: "m", allow: [Outside])"#)];
    let content = content(&[KINDS, &[("modes/m.ron", mode)], &levels].concat());
    let [a, b] = ["t:a", "t:b"].map(|level| lint_level(&content, content.find(level).unwrap()));
    assert_eq!((format!("{:?}", a[0].diagnostic.span), b.len()), ("t/modes/m.ron:2:10".to_owned(), 0));
    assert!(a[0].diagnostic.message.contains("`guard`"), "{}", a[0].diagnostic);
}

#[test]
fn a_suggestion_comes_only_from_packs_in_sight() {
    let stranger = pack("a", "", &[("actors/x.ron", r#"Kind(tags: ["bat"])"#)]);
    let own = pack("t", "", &[("actors/x.ron", r#"Kind(tags: ["ball"], rules: [(on: Touched("bal"), then: [])])"#)]);
    let found = problems(&load([stranger, own]));
    assert!(found.len() == 1 && found[0].contains("`ball`") && !found[0].contains("`bat`"), "{found:?}");
}
