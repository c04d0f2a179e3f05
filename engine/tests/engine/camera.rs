//! The view of a large level, sleeping, and checkpoints.

use mortar_engine::{Input, Inputs, Vec2, World};

use crate::support::*;

const KINDS: Files = &[
    ("actors/hero.ron", r#"Kind(tags: ["hero"], shape: Circle(10), speed: 600, motion: [Control(x: "x", y: "y")])"#),
    ("actors/ship.ron", r#"Kind(like: "hero", edges: (left: Stop, right: Stop, of_view: true))"#),
    (
        "actors/foe.ron",
        r#"Kind(tags: ["foe"], speed: 12, wakes_within: 50, rules: [(on: Every(0.1), then: [Add("n", 1)])])"#,
    ),
    ("actors/flag.ron", r#"Kind(rules: [(on: Touched("hero"), then: [Checkpoint])])"#),
];

fn wide(level: &str) -> World {
    tiled("", &format!("field: (8000, 3000), {level}"), KINDS)
}

fn centre(world: &World) -> Vec2 {
    world.view(1.0).center()
}

#[test]
fn it_starts_on_the_player_rests_in_its_dead_zone_looks_ahead_and_keeps_to_the_field() {
    let mut world = wide(
        r#"camera: (dead_zone: (0, 200), look_ahead: (200, 0), lag: 0), things: [(kind: "hero", at: (1000, 1000))]"#,
    );
    assert_eq!(centre(&world), Vec2::splat(1000.0));
    hold(&mut world, push(0.0, 1.0), 19);
    assert_eq!(centre(&world), Vec2::splat(1000.0));
    hold(&mut world, push(0.0, 1.0), 21);
    hold(&mut world, push(1.0, 0.0), 600);
    assert!(centre(&world).distance(Vec2::new(4200.0, 1100.0)) < 1.0, "{}", centre(&world));
    hold(&mut world, push(-1.0, 0.0), 790);
    assert_eq!(world.view(1.0).corner.x, 0.0);
    saved_and_restored(&world);
}

#[test]
fn a_level_that_is_smaller_than_the_view_is_centred_and_bounds_hold() {
    let small = tiled("", r#"field: (400, 300), things: [(kind: "hero", at: (10, 10))]"#, KINDS);
    assert_eq!(centre(&small), Vec2::new(200.0, 150.0));
    let bounded = wide(r#"camera: (bounds: ((1000, 0), (3000, 600))), things: [(kind: "hero", at: (10, 2000))]"#);
    assert_eq!(bounded.view(1.0).corner, Vec2::new(1000.0, 0.0));
}

#[test]
fn two_players_who_part_both_stay_in_sight() {
    let level = r#"field: (8000, 3000), things: [(kind: "hero", player: 1, at: (3000, 1500)), (kind: "hero", player: 2, at: (3000, 1500))]"#;
    let mut world = tiled_run("", level, KINDS, 2).world().clone();
    for way in [1.0, -1.0] {
        for _ in 0..300 {
            hold(&mut world, Inputs::from_iter([push(way, 0.0), push(-way, way / 2.0)]), 1);
            let is_seen = |place: Vec2| (place - centre(&world)).abs().cmplt(world.view(1.0).size / 2.0 - 10.0).all();
            assert!(world.tagged("hero").all(|hero| is_seen(hero.position())));
        }
    }
    hold(&mut world, Input::default(), 900);
    assert_eq!(world.view(1.0).size, Vec2::new(800.0, 600.0));
}

#[test]
fn a_steady_scroll_carries_what_goes_by_the_views_edges() {
    let mut world = wide(r#"camera: (scroll: (120, 0)), things: [(kind: "ship", at: (100, 300))]"#);
    let on_screen = |world: &World| (the(world, "hero").position().x - world.view(1.0).corner.x).round();
    hold(&mut world, Input::default(), 120);
    assert_eq!((world.view(1.0).corner.x.round(), on_screen(&world)), (120.0, 100.0));
    hold(&mut world, push(-1.0, 0.0), 60);
    assert_eq!(on_screen(&world), 10.0);
}

#[test]
fn things_sleep_until_they_are_near_the_view_and_again_once_it_has_passed() {
    let mut world = wide(r#"things: [(kind: "hero", at: (400, 300)), (kind: "foe", at: (2000, 300))]"#);
    let state = |world: &World| (the(world, "foe").position().y, world.counter("n"));
    hold(&mut world, push(1.0, 0.0), 150);
    assert_eq!((state(&world), world.count("foe")), ((300.0, 0.0), 1));
    let mut world = saved_and_restored(&world);
    hold(&mut world, push(1.0, 0.0), 400);
    let passed = state(&world);
    hold(&mut world, push(1.0, 0.0), 100);
    assert!(passed.0 > 315.0 && passed.1 > 12.0 && state(&world) == passed, "{passed:?}");
}

#[test]
fn a_restart_goes_back_to_the_checkpoint_and_decoration_is_no_entity() {
    let mut world = wide(
        r#"things: [(kind: "hero", at: (400, 300)), (kind: "flag", at: (1000, 300))], rules: [(on: Pressed("a"), then: [RestartLevel])],
        legend: {'f': "foe"}, layers: [(decoration: true, grid: ["ffff"])]"#,
    );
    hold(&mut world, push(1.0, 0.0), 400);
    let mut world = saved_and_restored(&world);
    hold(&mut world, Input::default().holding(0), 1);
    assert_eq!([the(&world, "hero").position(), centre(&world)], [Vec2::new(1000.0, 300.0); 2]);
    assert_eq!(world.entities().count(), 2);
}

#[test]
fn a_checkpoint_moves_a_player_who_is_in_the_grid() {
    let mut world = wide(
        r#"legend: {'h': "hero"}, grid: ["h"], things: [(kind: "flag", at: (300, 16))], rules: [(on: Pressed("a"), then: [RestartLevel])]"#,
    );
    hold(&mut world, push(1.0, 0.0), 100);
    hold(&mut world, Input::default().holding(0), 1);
    assert_eq!(the(&world, "hero").position(), Vec2::new(300.0, 16.0));
}
