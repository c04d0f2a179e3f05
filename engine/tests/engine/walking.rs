//! Standing, running, jumping and climbing among solids.

use mortar_engine::{Input, Vec2, World};

use crate::{random_pack::Dice, support::*};

const KINDS: Files = &[
    ("bricks/block.ron", r#"Kind(tags: ["solid"])"#),
    ("bricks/up.ron", r#"Kind(tags: ["solid"], shape: Slope(0, 1))"#),
    ("bricks/down.ron", r#"Kind(tags: ["solid"], shape: Slope(1, 0))"#),
    ("bricks/plank.ron", r#"Kind(tags: ["plank"], surface: (only: [Top]))"#),
    ("bricks/ice.ron", r#"Kind(tags: ["solid"], surface: (friction: 0.1))"#),
    ("bricks/ladder.ron", r#"Kind(tags: ["ladder"])"#),
    ("bricks/top.ron", r#"Kind(like: "plank", tags: ["ladder"])"#),
    ("actors/lift.ron", r#"Kind(tags: ["solid", "lift"], shape: Box(64, 16), speed: 90)"#),
    (
        "actors/hero.ron",
        r#"Kind(tags: ["hero"], shape: Box(20, 28), speed: 240, blocked: (by: ["solid", "plank"]),
            motion: [Walk(axis: "x", climb: "y", jump: "a", ladders: "ladder")])"#,
    ),
    ("actors/frail.ron", r#"Kind(like: "hero", rules: [(on: Squashed, then: [Add("n", 1), Destroy])])"#),
    (
        "actors/foe.ron",
        r#"Kind(tags: ["foe"], shape: Box(20, 20), speed: 100, heading: 90, motion: [Walk()], blocked: (by: ["solid"]))"#,
    ),
    ("actors/wary.ron", r#"Kind(like: "foe", motion: [Walk(turns: AtLedges)])"#),
];

/// After everything has landed.
fn land(grid: &[&str], more: &str) -> World {
    let legend = r#"{'#': "block", '/': "up", '`': "down", '=': "plank", '~': "ice", 'H': "ladder", 'T': "top", '@': "hero", '!': "frail", 'f': "foe", 'w': "wary"}"#;
    let mut world = tiled("", &format!("legend: {legend}, grid: {grid:?}, {more}"), KINDS);
    hold(&mut world, Input::default(), 20);
    world
}

fn place(world: &World) -> Vec2 {
    the(world, "hero").position()
}

/// Where the hero is after each of some ticks.
fn track(world: &mut World, input: Input, ticks: u32) -> Vec<Vec2> {
    (0..ticks).map(|_| (hold(world, input, 1), place(world)).1).collect()
}

fn rise(track: &[Vec2], from: f32) -> f32 {
    from - track.iter().map(|place| place.y).fold(from, f32::min)
}

fn jump() -> Input {
    Input::default().holding(0)
}

#[test]
fn it_runs_over_seams_without_a_snag_and_stops_at_a_wall() {
    let mut world = land(&["@...........#", "#############"], "");
    let run = track(&mut world, push(1.0, 0.0), 220);
    assert!(run.iter().all(|place| (place.y - 18.0).abs() < 0.03));
    assert!(
        run[12..170].windows(2).all(|pair| (pair[1].x - pair[0].x - 2.0).abs() < 0.01),
        "it is at full speed in 0.1 s"
    );
    assert!((place(&world).x - 374.0).abs() < 0.03 && the(&world, "hero").is_grounded());
}

#[test]
fn it_keeps_to_the_ground_and_to_its_pace_over_a_hill() {
    let mut world = land(&["", "..../##`", "@../####`", "################"], "");
    hold(&mut world, push(1.0, 0.0), 12);
    let mut highest = f32::INFINITY;
    for tick in 0..170 {
        let before = place(&world);
        hold(&mut world, push(1.0, 0.0), 1);
        highest = highest.min(place(&world).y);
        assert!(the(&world, "hero").is_grounded() && place(&world).x - before.x > 1.8, "tick {tick} at {before}");
    }
    assert!((highest - 18.0).abs() < 0.1 && (place(&world).y - 82.0).abs() < 0.1);
}

#[test]
fn it_stands_still_on_a_slope_and_slides_on_on_ice() {
    let mut slope = land(&[".@", "./#", "###"], "");
    let rest = place(&slope);
    assert!(track(&mut slope, Input::default(), 100).iter().all(|place| place.distance(rest) < 0.03));
    let skid = |floor: &str| {
        let mut world = land(&["@", &floor.repeat(24)], "");
        hold(&mut world, push(1.0, 0.0), 130);
        -place(&world).x + track(&mut world, Input::default(), 130)[129].x
    };
    assert!(skid("#") < 12.0 && skid("~") > 100.0);
}

#[test]
fn the_height_of_a_jump_follows_the_button() {
    let height = |held| {
        let mut world = land(&["", "", "", "", "", "@", "#"], "");
        let from = place(&world).y;
        rise(&[track(&mut world, jump(), held), track(&mut world, Input::default(), 60)].concat(), from)
    };
    assert!(
        (height(60) - 112.0).abs() < 1.0 && height(4) < 55.0 && height(4) < height(15),
        "{} {}",
        height(60),
        height(4)
    );
}

#[test]
fn a_jump_counts_just_after_a_ledge_and_just_before_landing() {
    let after_ledge = |late| {
        let mut world = land(&["", "", "", "", "@", "##"], "");
        while the(&world, "hero").is_grounded() {
            hold(&mut world, push(1.0, 0.0), 1);
        }
        hold(&mut world, Input::default(), late);
        rise(&track(&mut world, jump(), 30), 146.0) > 50.0
    };
    assert_eq!([0, 10, 16].map(after_ledge), [true, true, false]);
    let before_landing = |early: usize| {
        let mut world = land(&["@", "", "", "", "", "", "#"], "");
        let lands = track(&mut world.clone(), Input::default(), 60).iter().position(|place| place.y > 177.9).unwrap();
        hold(&mut world, Input::default(), (lands - early) as u32);
        rise(&track(&mut world, jump(), 50)[early + 2..], 178.0) > 50.0
    };
    assert_eq!([1, 9, 16].map(before_landing), [true, true, false]);
}

#[test]
fn a_one_way_floor_is_jumped_up_through_stood_on_and_dropped_through() {
    let mut world = land(&["", "", "", "=", "@", "#"], "");
    hold(&mut world, jump(), 100);
    assert!((place(&world).y - 82.0).abs() < 0.1 && the(&world, "hero").is_grounded());
    hold(&mut world, Input::default(), 1);
    hold(&mut world, push(0.0, 1.0).holding(0), 60);
    assert!((place(&world).y - 146.0).abs() < 0.1);
}

#[test]
fn a_ladder_is_climbed_hung_on_stood_on_and_gone_down() {
    let mut world = land(&["", ".T#", ".H", ".H", "@H", "###"], "");
    hold(&mut world, push(1.0, 0.0), 14);
    hold(&mut world, push(0.0, -1.0), 40);
    let hanging = track(&mut world, Input::default(), 30);
    assert!(hanging[0] == hanging[29] && hanging[0].y < 110.0 && (hanging[0].x - 48.0).abs() < 0.1, "{}", hanging[0]);
    hold(&mut world, push(0.0, -1.0), 120);
    assert!((place(&world).y - 18.0).abs() < 0.1 && the(&world, "hero").is_grounded(), "{}", place(&world));
    hold(&mut world, push(0.0, 1.0), 140);
    assert!((place(&world).y - 146.0).abs() < 0.1 && the(&world, "hero").is_grounded());
}

#[test]
fn a_lift_carries_it_every_way_without_a_tremor() {
    for only in ["", r#"with: (untag: ["solid"], tags: ["plank"])"#] {
        let level = format!(
            r#"paths: {{"p": (points: [(144, 176), (144, 60), (300, 200), (300, 400)], end: Loop)}}, things: [(kind: "lift", path: "p", {only})]"#
        );
        let mut world = land(&["", "", "", "", "....@"], &level);
        let offset = |world: &World| place(world) - the(world, "lift").position();
        let start = offset(&world);
        for tick in 0..1200 {
            hold(&mut world, Input::default(), 1);
            assert!(
                offset(&world).distance(start) < 0.06 && the(&world, "hero").is_grounded(),
                "{tick}: {}",
                offset(&world)
            );
        }
    }
}

#[test]
fn a_block_pushes_it_and_content_decides_on_the_squash() {
    let pressed = |row| {
        let mut world = land(&["", row, "########"], r#"things: [(kind: "lift", at: (20, 54), heading: 90)]"#);
        hold(&mut world, Input::default(), 110);
        assert!((place(&world).x - the(&world, "lift").position().x - 42.0).abs() < 0.1, "it is pushed along");
        hold(&mut world, Input::default(), 80);
        world
    };
    let frail = pressed("...!..#");
    assert_eq!((frail.counter("n"), frail.count("hero")), (1.0, 0));
    let tough = pressed("...@..#");
    assert!(tough.tagged("solid").all(|solid| the(&tough, "hero").gap_to(&solid) > -1.1), "it has slipped out");
}

#[test]
fn foes_turn_at_walls_and_wary_ones_at_ledges() {
    let mut world = land(&["#f..#", "#####", "", ".w../#`", ".########"], "");
    let mut spans = [(f32::MAX, 0.0f32); 2];
    for _ in 0..1000 {
        hold(&mut world, Input::default(), 1);
        for (foe, span) in world.tagged("foe").zip(&mut spans) {
            *span = (span.0.min(foe.position().x), span.1.max(foe.position().x));
        }
    }
    assert_eq!(world.count("foe"), 2);
    let is_about =
        |span: (f32, f32), left: f32, right: f32| (span.0 - left).abs() < 2.0 && (span.1 - right).abs() < 2.0;
    assert!(is_about(spans[0], 42.0, 118.0) && is_about(spans[1], 42.0, 278.0), "{spans:?}");
}

#[test]
fn random_input_never_leaves_it_inside_a_solid() {
    for seed in 0..40 {
        let mut dice = Dice::new(seed);
        let mut cell = |row, column| match (row, column) {
            (0 | 11, _) | (_, 0 | 15) => '#',
            (1..=2, 1..=2) => {
                if (row, column) == (1, 1) {
                    '@'
                } else {
                    '.'
                }
            }
            _ => dice.pick(&['.', '.', '.', '.', '.', '.', '.', '.', '.', '#', '/', '`', '=', 'H', '~']),
        };
        let grid: Vec<String> = (0..12).map(|row| (0..16).map(|column| cell(row, column)).collect()).collect();
        let lift = r#"paths: {"p": (points: [(100, 300), (400, 120), (380, 330)], end: Loop)}, things: [(kind: "lift", path: "p")]"#;
        let (mut world, mut input, mut travelled) =
            (land(&Vec::from_iter(grid.iter().map(String::as_str)), lift), Input::default(), 0.0);
        for tick in 0..3000 {
            if dice.chance(0.06) {
                input = push(dice.pick(&[-1.0, 0.0, 1.0, 1.0, 0.4]), dice.pick(&[-1.0, 0.0, 0.0, 1.0]));
                input = if dice.chance(0.5) { input.holding(0) } else { input };
            }
            travelled += place(&world).distance(track(&mut world, input, 1)[0]);
            let corners = [(-9.8, -13.8), (9.8, -13.8), (-9.8, 13.8), (9.8, 13.8), (0.0, 0.0)]
                .map(|corner| place(&world) + Vec2::from(corner));
            for solid in world.tagged("solid").filter(|solid| !solid.has("lift")) {
                assert!(
                    corners.iter().all(|&corner| solid.distance_to(corner) > 0.0),
                    "seed {seed}, tick {tick}, at {}",
                    place(&world)
                );
            }
        }
        assert!(travelled > 500.0, "seed {seed}");
        saved_and_restored(&world);
    }
}
