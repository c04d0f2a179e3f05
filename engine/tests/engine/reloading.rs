//! A world in play on changed content.

use mortar_engine::{Input, World};

use crate::support::*;

const BALL: &str = r#"Kind(tags: ["ball"], shape: Circle(4), speed: 100, heading: 90, motion: [Cruise], rules: [
    (on: Every(0.4), then: [Add("n", 1), Grant("boost"), Wait(0.3), Add("m", 1)])])"#;
const LEVEL: &str = r##"legend: {'#': "brick"}, grid: ["#.#"], things: [(kind: "ball", at: (100, 300))]"##;

fn version(level: &str, ball: &str, extra: Files) -> World {
    let files = [
        ("actors/ball.ron", ball),
        ("bricks/brick.ron", r#"Kind(tags: ["brick"])"#),
        ("statuses/boost.ron", "Status(duration: 9)"),
    ];
    world(level, &[&files, extra].concat())
}

fn in_flight() -> World {
    let mut world = version(LEVEL, BALL, &[]);
    wait(&mut world, 1.0);
    world
}

#[test]
fn unrelated_changes_leave_the_future_exactly_as_it_was() {
    // These sort first, so every index changes.
    let extra = [
        ("actors/a.ron", r#"Kind(tags: ["first"])"#),
        ("statuses/a.ron", "Status()"),
        ("modes/a.ron", r#"Mode(counters: {"a": ()})"#),
    ];
    let mut old = in_flight();
    let mut new = old.on_content(version(LEVEL, BALL, &extra).content()).unwrap();
    for _ in 0..240 {
        assert_eq!(new.hash(), old.hash());
        new.step(Input::default());
        old.step(Input::default());
    }
    assert_eq!((new.counter("n"), new.counter("m")), (7.0, 6.0));
}

#[test]
fn a_new_speed_applies_in_mid_flight() {
    let old = in_flight();
    let mut new = old.on_content(version(LEVEL, &BALL.replace("speed: 100", "speed: 300"), &[]).content()).unwrap();
    assert_eq!(the(&new, "ball").position(), the(&old, "ball").position());
    wait(&mut new, 1.0);
    assert!((the(&new, "ball").position().x - 500.0).abs() < 0.1);
}

#[test]
fn a_new_layout_shows_and_the_counters_stay() {
    let new = in_flight().on_content(version(&LEVEL.replace("#.#", "####"), BALL, &[]).content()).unwrap();
    assert_eq!((new.count("brick"), new.count("ball"), new.counter("n"), new.statuses().len()), (4, 1, 2.0, 1));
}

#[test]
fn what_the_new_content_lacks_is_dropped() {
    let spawner = r#"rules: [(on: Started, then: [Spawn(kind: "ball"), Grant("boost")])]"#;
    let mut old = version(spawner, BALL, &[]);
    wait(&mut old, 0.5);
    let mut new = old.on_content(world("", &[]).content()).unwrap();
    wait(&mut new, 1.0);
    assert_eq!((new.entities().count(), new.statuses().len(), new.counter("n"), new.counter("m")), (0, 0, 1.0, 0.0));
    assert!(old.on_content(&content(&[])).is_none());
}
