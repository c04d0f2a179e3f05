//! What is known to go wrong with balls.

use mortar_engine::{Event, Input, Vec2, World};
use proptest::prelude::*;

use crate::support::*;

const CELL: Vec2 = Vec2::new(48.0, 24.0);

/// A closed field with a ball, a grid of unbreakable `#` and breakable `o`, and any further placements.
fn arena(grid: &[&str], ball: &str, at: Vec2, heading: f32, things: &str) -> World {
    let ball = format!(r#"Kind(like: "round", {ball})"#);
    let files = [
        ("actors/ball.ron", ball.as_str()),
        (
            "actors/round.ron",
            r#"Kind(tags: ["ball"], shape: Circle(8), speed: 400, bounce: (off: ["solid"]),
                edges: (left: Bounce, right: Bounce, top: Bounce, bottom: Bounce), rules: [(on: Touched("solid"), then: [Strike])])"#,
        ),
        ("bricks/wall.ron", r#"Kind(tags: ["solid"])"#),
        ("bricks/soft.ron", r#"Kind(tags: ["solid", "soft"], health: 1)"#),
        ("bricks/post.ron", r#"Kind(tags: ["solid"], shape: Circle(11))"#),
        ("bricks/flap.ron", r#"Kind(tags: ["solid"], surface: (only: [Top]))"#),
        (
            "actors/paddle.ron",
            r#"Kind(tags: ["solid", "paddle"], shape: Box(100, 16), speed: 600, surface: (steer: 60),
                motion: [Control(x: "x", pointer: 10)], edges: (left: Stop, right: Stop))"#,
        ),
    ];
    let level = format!(
        r##"legend: {{'#': "wall", 'o': "soft", '*': "post", '^': "flap"}}, grid: {grid:?},
            things: [(kind: "ball", at: ({}, {}), heading: {heading}), {things}]"##,
        at.x, at.y
    );
    world(&level, &files)
}

fn until_rebound(world: &mut World) -> Vec2 {
    let rebounds =
        (0..600).any(|_| world.step(Input::default()).iter().any(|event| matches!(event, Event::Rebounded { .. })));
    assert!(rebounds);
    the(world, "ball").velocity()
}

#[track_caller]
fn assert_in_the_clear(world: &World) {
    let ball = the(world, "ball");
    let half = ball.size() / 2.0 - 0.05;
    assert!(
        ball.position().cmpge(half).all() && ball.position().cmple(Vec2::new(800.0, 600.0) - half).all(),
        "out at {}",
        ball.position()
    );
    for solid in world.tagged("solid") {
        assert!(
            ball.gap_to(&solid) > -0.05,
            "tick {}: {} is in the solid at {}",
            world.tick(),
            ball.position(),
            solid.position()
        );
    }
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn at_any_speed_it_stays_in_the_field_and_out_of_solids(
        rows in prop::collection::vec("[.....#o*]{16}", 16),
        speed in prop_oneof![50f32..1000.0, 1000f32..=20_000.0],
        heading in prop_oneof![-180f32..180.0, (-4i8..4).prop_map(|eighth| f32::from(eighth) * 45.0)],
        radius in 1f32..14.0,
        min_angle in 0u8..30,
        pointer in prop::collection::vec(0f32..800.0, 12),
    ) {
        let rows: Vec<_> = rows.iter().map(String::as_str).collect();
        let ball = format!("speed: {speed}, shape: Circle({radius}), bounce: (min_angle: {min_angle})");
        let mut world = arena(&rows, &ball, Vec2::new(400.0, 450.0), heading, r#"(kind: "paddle", at: (400, 550))"#);
        for x in pointer.iter().flat_map(|&x| [x; 30]) {
            world.step(Input::default().pointing(Vec2::new(x, 0.0)));
            assert_in_the_clear(&world);
        }
        prop_assert!((the(&world, "ball").velocity().length() / speed - 1.0).abs() < 0.01);
    }

    #[test]
    fn it_never_gets_through_a_wall_of_one_row_or_of_corners(speed in 100f32..=20_000.0, heading in -180f32..180.0, diagonal: bool) {
        let cells = |row: usize| if diagonal { ".".repeat(row) + "#" } else if row == 4 { "#".repeat(17) } else { String::new() };
        let rows: Vec<_> = (0..17).map(cells).collect();
        let rows: Vec<_> = rows.iter().map(String::as_str).collect();
        let mut world = arena(&rows, &format!("speed: {speed}, shape: Circle(2)"), Vec2::new(30.0, 500.0), heading, "");
        for _ in 0..400 {
            world.step(Input::default());
            let at = the(&world, "ball").position() / CELL;
            prop_assert!(if diagonal { at.y > at.x } else { at.y > 5.0 }, "it got to cell {at}");
        }
    }

    #[test]
    fn on_or_near_a_seam_it_rebounds_as_from_one_flat_face(miss in prop_oneof![Just(0.0), -9f32..9.0], heading in -80f32..80.0) {
        let direction = Vec2::new(libm::sinf(heading.to_radians()), -libm::cosf(heading.to_radians()));
        let contact = Vec2::new(8.0 * CELL.x + miss, CELL.y + 8.0);
        let mut world = arena(&["oooooooooooooooo"], "", contact - direction * 60.0, heading, "");
        let after = until_rebound(&mut world);
        prop_assert!(after.distance(direction * Vec2::new(400.0, -400.0)) < 0.5, "{after}");
        wait(&mut world, 0.2);
        prop_assert_eq!(world.count("soft"), 15);
    }

    #[test]
    fn the_side_of_a_moving_paddle_pushes_it_clear_once(height in -14f32..14.0, heading in 120f32..240.0, x in 480f32..785.0) {
        let mut world = arena(&[], "speed: 60", Vec2::new(x, 400.0 + height), heading, r#"(kind: "paddle", at: (400, 400))"#);
        let mut contacts = 0;
        for _ in 0..120 {
            let events = world.step(Input::default().pointing(Vec2::new(800.0, 0.0)));
            contacts += events.iter().filter(|event| matches!(event, Event::Rebounded { from: Some(_), .. })).count();
            assert_in_the_clear(&world);
        }
        prop_assert!(contacts <= 1, "{contacts} contacts");
        prop_assert!(the(&world, "ball").gap_to(&the(&world, "paddle")) > 5.0);
    }
}

#[test]
fn skimming_a_row_digs_no_tunnel() {
    let mut world = arena(&["oooooooooooooooo"], "", Vec2::new(20.0, CELL.y + 8.2), 89.9, "");
    wait(&mut world, 1.5);
    assert_eq!(world.count("soft"), 15);
    assert!(the(&world, "ball").position().x > 600.0);
}

#[test]
fn aimed_at_where_two_corners_touch_it_comes_straight_back() {
    let mut world = arena(&["", "", "..#", "...#"], "", Vec2::new(3.0 * CELL.x - 40.0, 3.0 * CELL.y + 40.0), 45.0, "");
    until_rebound(&mut world);
    wait(&mut world, 0.05);
    assert!(the(&world, "ball").facing().distance(Vec2::new(-1.0, 1.0).normalize()) < 0.01);
}

#[test]
fn a_flat_course_is_steepened_at_the_first_rebound() {
    let after = until_rebound(&mut arena(&[], "bounce: (min_angle: 30)", Vec2::new(700.0, 300.0), 91.0, ""));
    assert!(after.distance(Vec2::new(-346.41, 200.0)) < 0.1, "{after}");
}

#[test]
fn the_place_on_a_steering_surface_sets_the_direction() {
    for (x, slant) in [(400.0, 0.0), (429.0, 200.0), (371.0, -200.0)] {
        let after =
            until_rebound(&mut arena(&[], "", Vec2::new(x, 400.0), 180.0, r#"(kind: "paddle", at: (400, 500))"#));
        assert!((after.x - slant).abs() < 0.1 && after.y < 0.0, "{after}");
    }
}

#[test]
fn a_one_sided_solid_lets_it_through_from_the_other_side() {
    let mut world = arena(&["", "", "", "", "^^^^"], "", Vec2::new(72.0, 300.0), 0.0, "");
    wait(&mut world, 0.6);
    for _ in 0..600 {
        world.step(Input::default());
        assert!(the(&world, "ball").position().y < 4.0 * CELL.y);
    }
}

#[test]
fn a_solid_that_appears_on_it_pushes_it_out_in_the_same_tick() {
    let maker = r#"(kind: "post", at: (20, 20), with: (rules: [(on: After(0.1), then: [Spawn(kind: "wall", at: (400, 262))])]))"#;
    let mut world = arena(&[], "", Vec2::new(400.0, 300.0), 0.0, maker);
    for _ in 0..30 {
        world.step(Input::default());
        assert_in_the_clear(&world);
    }
    assert_eq!(world.count("solid"), 2);
}
