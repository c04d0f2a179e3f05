//! Capsules and chains, restitution and friction, and solids that turn.

use mortar_engine::{Input, Vec2, World};

use crate::{random_pack::Dice, support::*};

const KINDS: Files = &[
    ("actors/rail.ron", r#"Kind(tags: ["solid"], shape: Chain(0))"#),
    ("actors/floor.ron", r#"Kind(tags: ["solid"], shape: Capsule((-300, 0), (300, 0), 0))"#),
    (
        "actors/ball.ron",
        r#"Kind(tags: ["ball"], shape: Circle(8), motion: [Gravity(0, 900)], blocked: (by: ["solid"], restitution: 0.5))"#,
    ),
    ("actors/crate.ron", r#"Kind(like: "ball", shape: Box(16, 16), blocked: (restitution: 0, friction: 0.5))"#),
    (
        "actors/flipper.ron",
        r#"Kind(tags: ["solid"], shape: Capsule((0, 0), (90, 0), 3), rules: [
            (on: Whenever, when: ["held('a')"], then: [Rotate(to: -40, rate: 2400)]),
            (on: Whenever, when: ["not held('a')"], then: [Rotate(to: 0, rate: 900)])])"#,
    ),
    (
        "actors/mill.ron",
        r#"Kind(tags: ["solid"], shape: Capsule((-50, 0), (50, 0), 1), rules: [(on: Started, then: [Rotate(rate: 2000)])])"#,
    ),
];

fn ball(world: &World) -> Vec2 {
    the(world, "ball").position()
}

#[test]
fn a_ball_comes_back_by_its_restitution_and_comes_to_rest() {
    let mut world = tiled("", r#"things: [(kind: "floor", at: (400, 408)), (kind: "ball", at: (400, 0))]"#, KINDS);
    let heights: Vec<_> = (0..600).map(|_| (hold(&mut world, Input::default(), 1), 400.0 - ball(&world).y).1).collect();
    assert!((heights[120..].iter().copied().fold(0.0, f32::max) - 100.0).abs() < 4.0);
    assert!(heights[500..].iter().all(|height| height.abs() < 0.06) && the(&world, "ball").is_grounded());
}

#[test]
fn friction_holds_a_box_on_a_gentle_slope_but_not_on_a_steep_one() {
    let slid = |rotation| {
        let level = format!(
            r#"things: [(kind: "floor", at: (400, 300), rotation: {rotation}), (kind: "crate", at: (400, 280))]"#
        );
        let mut world = tiled("", &level, KINDS);
        hold(&mut world, Input::default(), 120);
        ball(&world).x - 400.0
    };
    assert!(slid(20) < 2.0 && slid(40) > 50.0, "{} {}", slid(20), slid(40));
}

#[test]
fn a_flipper_passes_on_the_speed_of_the_place_that_strikes() {
    let speed = |x| {
        let mut world = tiled(
            "",
            &format!(r#"things: [(kind: "flipper", at: (300, 500)), (kind: "ball", at: ({x}, 489))]"#),
            KINDS,
        );
        hold(&mut world, Input::default(), 10);
        hold(&mut world, Input::default().holding(0), 3);
        assert!(ball(&world).y < 480.0, "it is not passed through");
        the(&world, "ball").velocity().length()
    };
    let surface = |arm: f32| 2400.0f32.to_radians() * arm;
    assert!(
        (surface(30.0)..2.0 * surface(30.0)).contains(&speed(330)) && speed(375) > 1.8 * speed(330),
        "{} {}",
        speed(330),
        speed(375)
    );
}

#[test]
fn touches_queries_and_old_rebounds_go_by_the_figure_and_not_by_its_box() {
    let files = [
        (
            "actors/blade.ron",
            r#"Kind(tags: ["blade"], shape: Capsule((0, 0), (100, 0), 2), rules: [(on: Touched("dot"), then: [Add("n", 1)])])"#,
        ),
        ("actors/dot.ron", r#"Kind(tags: ["dot"], shape: Circle(4))"#),
        ("actors/marble.ron", r#"Kind(tags: ["ball"], shape: Circle(4), speed: 600, bounce: (off: ["solid"]))"#),
    ];
    let level = r#"things: [(kind: "blade", at: (200, 200)), (kind: "dot", at: (200, 280)), (kind: "floor", at: (600, 300), rotation: 45),
        (kind: "marble", at: (600, 200))], rules: [(of: "blade", on: After(0.1), then: [Rotate(to: 90, rate: 360)]),
        (on: Every(0.01), then: [Set("m", "count(at('blade', (200, 290)))")])]"#;
    let mut world = tiled("", level, &[KINDS, &files].concat());
    hold(&mut world, Input::default(), 30);
    assert_eq!((world.counter("n"), world.counter("m")), (0.0, 0.0));
    hold(&mut world, Input::default(), 20);
    assert_eq!((world.counter("n"), world.counter("m")), (1.0, 1.0));
    assert!(the(&world, "ball").velocity().distance(Vec2::X * 600.0) < 0.1);
}

#[test]
fn random_input_never_gets_a_ball_out_of_a_closed_table() {
    for seed in 0..24 {
        let mut dice = Dice::new(seed);
        let level = format!(
            r#"paths: {{"rim": (points: [(400, 50), (650, 200), (600, 480), (400, 550), (200, 480), (150, 200)], smooth: {}, end: Loop)}},
            things: [(kind: "rail", path: "rim"), (kind: "flipper", at: (330, 500)), (kind: "mill", at: ({}, 300))],
            rules: [(on: Started, then: [Spawn(kind: "ball", count: 4, at: (400, 150), jitter: (60, 40)), Spawn(kind: "crate", at: (300, 200))]),
                (of: "ball", on: Every(0.5), when: [Chance(0.4)], then: [Launch(scatter: 180, speed: (100, 30000))])]"#,
            seed % 2 == 0,
            dice.between(180.0, 400.0),
        );
        let (mut world, mut input) = (tiled("", &level, KINDS), Input::default());
        let rim: Vec<_> = world
            .tagged("solid")
            .take(1)
            .flat_map(|rail| rail.segments_between_ticks(1.0).map(move |ends| ends.map(|end| end + rail.position())))
            .collect();
        for tick in 0..2000 {
            input = if dice.chance(0.1) { dice.pick(&[Input::default(), Input::default().holding(0)]) } else { input };
            hold(&mut world, input, 1);
            let is_inside = |at: Vec2| rim.iter().all(|&[from, to]| (to - from).perp_dot(at - from) > 0.0);
            assert_eq!(
                world.tagged("ball").filter(|ball| is_inside(ball.position())).count(),
                5,
                "seed {seed}, tick {tick}"
            );
        }
        saved_and_restored(&world);
    }
}

#[test]
fn drifting_steering_and_the_least_angle_work_up_and_down_too() {
    let files = [
        ("actors/paddle.ron", r#"Kind(tags: ["paddle"], shape: Box(10, 100), surface: (steer: 60))"#),
        (
            "actors/shot.ron",
            r#"Kind(tags: ["ball"], shape: Circle(5), speed: 300, bounce: (off: ["paddle"], min_angle: 30, away_from: Vertical), edges: (top: Bounce))"#,
        ),
        ("actors/leaf.ron", r#"Kind(tags: ["leaf"], motion: [Drift(to: "paddle", speed: 100, along: Vertical)])"#),
    ];
    let after = |ball: &str| {
        let mut world = tiled(
            "",
            &format!(
                r#"things: [(kind: "paddle", at: (50, 300)), (kind: "leaf", at: (700, 100)), (kind: "shot", {ball})]"#
            ),
            &files,
        );
        hold(&mut world, Input::default(), 60);
        assert!(the(&world, "leaf").position().distance(Vec2::new(700.0, 150.0)) < 0.01);
        let velocity = the(&world, "ball").velocity();
        libm::atan2f(velocity.y, velocity.x).to_degrees().round()
    };
    assert_eq!([after("at: (100, 327.5), heading: 270"), after("at: (400, 50), heading: 5")], [30.0, 60.0]);
}
