//! What the second simulation corrects. Replays of the first keep the old play; `replays.rs` and the frozen files show that.

use crate::support::*;

const BOX: (&str, &str) = ("actors/box.ron", r#"Kind(tags: ["box"], shape: Box(20, 20))"#);

#[test]
fn control_along_one_axis_leaves_the_other_to_gravity() {
    let level = r#"things: [(kind: "box", at: (400, 100), with: (motion: [Control(x: "x"), Gravity(0, 1200)]))]"#;
    let mut world = world(level, &[BOX]);
    wait(&mut world, 0.5);
    assert!((the(&world, "box").position().y - 252.5).abs() < 0.01);
}

#[test]
fn what_is_moved_only_by_move_to_touches_what_stands_still_but_not_its_destination() {
    let level = r#"things: [(kind: "box", at: (100, 300)), (kind: "mark", at: (200, 300)), (kind: "pad", at: (210, 300))],
        rules: [(of: "box", on: After(0.1), then: [MoveTo(Nearest("mark"))]),
            (of: "box", on: Touched("pad"), then: [Add("n", 1)]), (of: "box", on: Touched("mark"), then: [Add("m", 1)])]"#;
    let others = [("actors/mark.ron", r#"Kind(tags: ["mark"])"#), ("actors/pad.ron", r#"Kind(tags: ["pad"])"#)];
    let mut world = world(level, &[&others[..], &[BOX]].concat());
    wait(&mut world, 0.5);
    assert_eq!((world.counter("n"), world.counter("m")), (1.0, 0.0));
}

#[test]
fn a_part_stays_on_a_parent_that_shrinks() {
    let level = r#"things: [(kind: "bar", at: (400, 300))], rules: [(on: After(0.1), then: [Grant("short")])]"#;
    let bar = r#"Kind(tags: ["bar"], shape: Box(200, 20), rules: [(on: Started, then: [Spawn(kind: "box", offset: (90, -20), attach: true)])])"#;
    let short = r#"Status(affects: ["bar"], add: (stretch: -100))"#;
    let mut world = world(level, &[BOX, ("actors/bar.ron", bar), ("statuses/short.ron", short)]);
    wait(&mut world, 0.2);
    assert_eq!(the(&world, "box").position().to_array(), [445.0, 280.0]);
}
