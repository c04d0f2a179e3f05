//! Honest crowds meet no limit, and find what they look for.

use mortar_engine::{Event, Input, Run, Setup, Timeline, World};

use crate::support::*;

const KINDS: Files = &[
    ("actors/hero.ron", r#"Kind(tags: ["hero"], shape: Circle(10), speed: 30)"#),
    (
        "actors/foe.ron",
        r#"Kind(tags: ["foe"], shape: Circle(10), speed: 20, rules: [(on: Touched("hero"), then: [])])"#,
    ),
    ("actors/post.ron", r#"Kind(tags: ["post"], shape: Box(10, 10))"#),
    (
        "actors/shot.ron",
        r#"Kind(shape: Circle(2), speed: 600, heading: 90, rules: [(on: Touched("foe"), then: [Add("n", 1), Remove])])"#,
    ),
];

/// Plays a level with these spawns for half a second, with the smallest budget that has room for them.
fn played(field: u32, spawns: &str, extra: &str) -> World {
    let mode = format!(r#"Mode(field: ({field}, {field}), counters: {{"n": ()}}, max_entities: 13000)"#);
    let level = format!(
        r#"Level(mode: "m", things: [(kind: "hero", at: (500, 500))], rules: [(on: Started, then: [{spawns}])])"#
    );
    let content =
        content(&[KINDS, &[("modes/m.ron", &mode), ("levels/l.ron", &level), ("actors/x.ron", extra)]].concat());
    let mut world = World::new(content.clone(), content.find("t:l").unwrap(), 1);
    let overrun = wait(&mut world, 0.5).into_iter().find(|event| matches!(event, Event::Overrun(_)));
    assert!(overrun.is_none(), "{extra}: {overrun:?}");
    world
}

#[test]
fn a_shot_hits_its_target_however_many_are_bunched_elsewhere() {
    let spawns = r#"Spawn(kind: "foe", count: 3000, at: (200, 200), jitter: (8, 8)),
        Spawn(kind: "shot", count: 5000, at: (500, 1500), jitter: (400, 200)),
        Spawn(kind: "foe", at: (1700, 90)), Spawn(kind: "shot", at: (1600, 90))"#;
    assert_eq!(played(2000, spawns, "Kind()").counter("n"), 1.0);
}

#[test]
fn every_member_of_a_crowd_can_search_it() {
    let rules = [
        r#"(on: Whenever, when: [Check(All("foe"), [Inside])], then: [Add("n", 1)])"#,
        r#"(on: Whenever, when: [Check(Near("foe", 300), [Inside])], then: [Add("n", 1)])"#,
        r#"(on: Whenever, when: [Check(Nearest("foe"), [])], then: [Add("n", 1)])"#,
        r#"(on: Every(0.01), then: [Launch(aim: At("foe"))]), (on: Started, then: [Add("n", 1)])"#,
    ];
    for rule in rules {
        let kind = format!(
            r#"Kind(like: "foe", motion: [Home(to: "foe", turn_rate: 90), Drift(to: "foe", speed: 1)], rules: [{rule}])"#
        );
        assert_eq!(
            played(2000, r#"Spawn(kind: "x", count: 3000, jitter: (300, 300))"#, &kind).counter("n"),
            3000.0,
            "{rule}"
        );
    }
}

#[test]
fn a_crowd_that_homes_among_very_many_solids_keeps_moving() {
    let spawns = r#"Spawn(kind: "post", count: 10000, jitter: (2000, 2000)), Spawn(kind: "x", count: 2000, jitter: (2000, 2000))"#;
    let kind = r#"Kind(tags: ["x"], shape: Circle(3), speed: 300, bounce: (off: ["post"]), motion: [Home(to: "post", turn_rate: 60)])"#;
    assert!(played(5000, spawns, kind).tagged("x").all(|it| it.position() != it.position_between_ticks(0.0)));
}

#[test]
fn searches_see_what_has_come_gone_and_moved_in_the_same_tick() {
    // Each takes the place of the nearest post that is left, and then removes that one.
    let spawns =
        r#"Spawn(kind: "post", count: 600, jitter: (900, 900)), Spawn(kind: "x", count: 900, jitter: (900, 900))"#;
    let kind = r#"Kind(rules: [(on: After(0.1), when: [Check(Nearest("post"), [])], then: [
        MoveTo(Nearest("post")), For(Nearest("post"), [Remove, Add("n", 1)]),
        If(when: [Chance(0.2)], then: [Spawn(kind: "post"), If(when: [Check(Near("post", 0), [])], then: [Add("n", -1)])])])])"#;
    let world = played(2000, spawns, kind);
    assert_eq!((world.count("post"), world.counter("n")), (0, 600.0));
}

#[test]
fn empty_field_takes_no_memory() {
    let spawns = r#"Spawn(kind: "foe", count: 200, jitter: (40000, 40000)), Spawn(kind: "shot"), Spawn(kind: "post")"#;
    let world = played(100_000, spawns, "Kind()");
    let mut run = Run::new(world.content().clone(), Setup::level(world.content(), world.level()));
    // The second step drops the events of the first, which are no part of the field.
    (0..2).for_each(|_| _ = run.step(Input::default()));
    let bytes = Timeline::new(run).bytes();
    assert!(bytes < 200_000, "{bytes}");
}
