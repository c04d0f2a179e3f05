//! Warnings about what loads but would not play as meant.

use mortar_engine::lint_level;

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
        &["2:33: this level cannot be won: it asks for more than a counter's `max`"],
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
        &["2:10: this stands outside the field"],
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
            "t/sprites/owl.ron:1:1: the file of this sprite is missing (put a .svg or .png file of the same name beside it)",
        ]
    );
}
