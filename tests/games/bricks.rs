//! Each behaviour in the library of bricks, in a running world.

use mortar_engine::{Event, Vec2};

use crate::support::{Playthrough, content_with};

/// The middle of the cell in column 8 and row 7, where the brick under test stands.
const SPOT: Vec2 = Vec2::new(424.0, 204.0);

/// A game without drops or an end, whose buttons send a ball or a shot up at the spot.
const RANGE: &str = r#"Mode(
    like: "paddle_game",
    lattice: (origin: (16, 24), cell: (48, 24), columns: 16, rows: 18),
    actions: {"ball": (keys: [B]), "bolt": (keys: [S])},
    counters: {"gold": ()},
    things: [(name: "player", kind: "idle_paddle", at: (100, 562))],
    rules: [
        (on: Pressed("ball"), then: [Spawn(kind: "ball", at: (424, 260))]),
        (on: Pressed("bolt"), then: [Spawn(kind: "bolt", at: (424, 260))]),
    ],
    win: [AtLeast("lives", 99)],
)"#;

fn level(fields: &str) -> Playthrough {
    let content = content_with(&[
        ("modes/range.ron", RANGE),
        ("actors/idle_paddle.ron", r#"Kind(like: "paddle", rules: [(name: "first_serve", then: [])])"#),
        ("levels/level.ron", &format!(r#"Level(mode: "range", {fields})"#)),
    ]);
    Playthrough::on(&content, "test:level", 1)
}

/// A brick on the spot, and other things at offsets from it.
fn among(brick: &str, others: &[(&str, f32, f32)]) -> Playthrough {
    let place =
        |&(kind, x, y): &(&str, f32, f32)| format!(r#"(kind: "{kind}", at: ({}, {})),"#, SPOT.x + x, SPOT.y + y);
    level(&format!("things: [{}]", [(brick, 0.0, 0.0)].iter().chain(others).map(place).collect::<String>()))
}

fn alone(brick: &str) -> Playthrough {
    among(brick, &[])
}

/// A brick on the spot, and a ball on its way down to it.
fn from_above(brick: &str) -> Playthrough {
    level(&format!(r#"things: [(kind: "{brick}", at: (424, 204)), (kind: "ball", at: (424, 150), heading: 180)]"#))
}

/// Sends a "ball" or a "bolt" at the spot, and gives it time to get there.
fn hit(game: &mut Playthrough, with: &str) {
    game.press(with);
    game.wait(0.15);
}

/// Runs a test with a ball and again with a shot.
fn with_either(test: impl Fn(&str)) {
    ["ball", "bolt"].into_iter().for_each(test);
}

#[track_caller]
fn assert_breaks(brick: &str, hits: usize, points: f64) {
    let fresh = alone(brick);
    with_either(|weapon| {
        let mut game = fresh.clone();
        for _ in 0..hits {
            assert_eq!((game.count("target"), game.counter("score")), (1, 0.0), "{brick} before {hits} {weapon}s");
            hit(&mut game, weapon);
        }
        assert_eq!((game.count("brick"), game.counter("score")), (0, points), "{brick} after {hits} {weapon}s");
    });
}

fn is_rising(game: &Playthrough) -> bool {
    game.the("ball").velocity().y < 0.0
}

#[test]
fn plain_bricks_break_at_once_and_differ_in_colour() {
    let colours = ["red", "orange", "yellow", "green", "blue", "magenta", "white", "grey"];
    let mut tints = Vec::new();
    for colour in colours {
        assert_breaks(colour, 1, 100.0);
        let tint = alone(colour).the("plain").look().tint;
        assert!(!tints.contains(&tint), "{colour}");
        tints.push(tint);
    }
}

#[test]
fn stone_cracks_and_keeps_its_worth() {
    assert_breaks("stone", 3, 300.0);
    assert_breaks("stone_cracked", 2, 200.0);
    assert_breaks("stone_shattered", 1, 100.0);
    let mut game = alone("stone");
    hit(&mut game, "ball");
    assert_eq!(game.the("stone").look().sprite, alone("stone_cracked").the("stone").look().sprite);
}

#[test]
fn walls_and_steel_stop_balls_and_shots_and_need_no_clearing() {
    for brick in ["wall", "steel"] {
        let mut game = alone(brick);
        hit(&mut game, "ball");
        hit(&mut game, "bolt");
        assert!(!is_rising(&game));
        assert_eq!([game.count("brick"), game.count("target"), game.count("player_shot")], [1, 0, 0]);
    }
}

#[test]
fn chaos_scatters_rebounds() {
    let mut game = alone("chaos");
    (0..4).for_each(|_| hit(&mut game, "ball"));
    let sideways: Vec<_> = game.world().tagged("ball").map(|ball| ball.velocity().x).collect();
    assert!(sideways.windows(2).all(|pair| pair[0] != pair[1]), "{sideways:?}");
    assert_eq!(game.count("steel"), 1);
}

#[test]
fn a_hidden_brick_appears_at_the_first_of_four_hits() {
    assert_breaks("hidden", 4, 400.0);
    let mut game = alone("hidden");
    let is_seen = |game: &Playthrough| game.the("brick").look().opacity.is_none_or(|share| share.0 > 0.0);
    assert!(!is_seen(&game));
    hit(&mut game, "ball");
    assert!(is_seen(&game));
}

#[test]
fn a_healing_brick_mends_four_seconds_after_its_last_hit() {
    assert_breaks("healing", 3, 600.0);
    assert_breaks("healing_hurt", 2, 400.0);
    assert_breaks("healing_frail", 1, 200.0);
    let mut game = alone("healing_hurt");
    game.wait(3.0);
    hit(&mut game, "bolt");
    assert!(game.wait_until(4.0, |game| game.the("brick").health() == 2.0) > 3.8);
    game.wait(12.0);
    assert_eq!(game.the("brick").health(), 3.0);
}

#[test]
fn a_blast_chains_through_its_neighbours_and_spares_steel_and_walls() {
    let near = [("stone", -48.0, -24.0), ("steel", -48.0, 0.0), ("wall", 0.0, -24.0), ("blast", 48.0, 0.0)];
    with_either(|weapon| {
        let mut game = among("blast", &[&near[..], &[("red", 96.0, 24.0), ("blue", -96.0, 0.0)]].concat());
        hit(&mut game, weapon);
        assert_eq!(game.count("brick"), 6, "the blast comes a moment later");
        game.wait(0.4);
        assert_eq!(["base:stone", "base:blast", "base:red"].map(|kind| game.deaths(kind)), [1, 2, 1]);
        assert_eq!(game.count("brick"), 3);
    });
}

#[test]
fn a_growing_brick_fills_the_cells_that_are_free_of_bricks_and_balls() {
    for (weapon, grown) in [("bolt", 7), ("ball", 6)] {
        let mut game = among("growing", &[("wall", 48.0, 0.0)]);
        hit(&mut game, weapon);
        assert_eq!((game.count("plain"), game.count("target")), (grown, grown));
    }
}

#[test]
fn a_mystery_brick_drops_a_pickup_that_suits_the_game() {
    for (weapon, tag) in [("ball", "breaker_drop"), ("bolt", "shooter_drop")] {
        let mut game = alone("mystery");
        hit(&mut game, weapon);
        assert!(game.the("pickup").has(tag));
    }
}

#[test]
fn a_moving_brick_patrols_both_ways() {
    assert_breaks("moving", 1, 200.0);
    let mut game = alone("moving");
    for end in [90.0, -90.0, 90.0] {
        game.wait_until(4.0, |game| game.the("brick").position().distance(SPOT + Vec2::X * end) < 2.0);
    }
}

#[test]
fn a_falling_brick_crushes_bricks_and_stuns_the_paddle() {
    let mut game = among("falling", &[("stone", 0.0, 120.0), ("red", 48.0, 0.0), ("red", 48.0, 48.0)]);
    game.input = game.input.pointing(SPOT);
    hit(&mut game, "bolt");
    game.wait_until(2.0, |game| game.the("paddle").stats().speed == 0.0);
    assert_eq!((game.count("stone"), game.count("plain")), (0, 2));
}

#[test]
fn a_one_way_brick_is_solid_from_above_only() {
    let mut game = alone("one_way");
    game.press("ball");
    hit(&mut game, "bolt");
    assert!(is_rising(&game) && game.the("player_shot").position().y < SPOT.y);
    assert_eq!(game.the("brick").health(), 3.0);

    let mut game = from_above("one_way");
    game.wait(0.15);
    assert!(is_rising(&game));
    assert_eq!(game.the("brick").health(), 2.0);
}

#[test]
fn a_switch_opens_gates_for_a_while() {
    with_either(|weapon| {
        let mut game = among("switch", &[("gate", 96.0, 0.0)]);
        let unlit = game.the("switch").look().sprite;
        assert!(game.the("gate").has("solid"));
        hit(&mut game, weapon);
        assert_ne!(game.the("switch").look().sprite, unlit);
        assert!(game.wait_until(15.0, |game| game.the("gate").has("solid")) > 14.0);
        assert_eq!(game.the("switch").look().sprite, unlit);
    });
}

#[test]
fn locks_open_when_the_last_key_reaches_them() {
    let mut game = among("key", &[("key", 0.0, -24.0), ("lock", 0.0, -120.0), ("lock", 200.0, 0.0)]);
    hit(&mut game, "bolt");
    game.wait(4.0);
    assert_eq!(game.count("lock"), 2);
    hit(&mut game, "ball");
    assert!(game.wait_until(1.0, |game| game.count("lock") == 0) > 0.0);
}

#[test]
fn a_portal_leads_to_its_twin() {
    for (weapon, tag) in [("ball", "ball"), ("bolt", "player_shot")] {
        let mut game = among("portal", &[("portal", 200.0, 100.0)]);
        hit(&mut game, weapon);
        assert_eq!(game.the(tag).position().x, SPOT.x + 200.0);
        assert!(game.the(tag).velocity().y < 0.0);
    }
}

#[test]
fn a_shielded_brick_is_safe_from_below() {
    let mut game = alone("shielded");
    hit(&mut game, "ball");
    hit(&mut game, "bolt");
    assert_eq!(game.count("target"), 1);
    from_above("shielded").wait_until(0.2, |game| game.count("target") == 0);
}

#[test]
fn a_splitting_brick_leaves_two_halves() {
    with_either(|weapon| {
        let mut game = alone("splitting");
        hit(&mut game, weapon);
        assert_eq!(game.world().tagged("target").map(|half| half.size().x).collect::<Vec<_>>(), [24.0, 24.0]);
    });
}

#[test]
fn a_turret_shoots_the_paddle_which_is_stunned_for_a_moment() {
    assert_breaks("turret", 2, 400.0);
    let mut game = alone("turret");
    game.wait_until(7.0, |game| game.the("paddle").stats().speed == 0.0);
    assert_eq!(game.count("hostile"), 0);
    game.wait_until(1.0, |game| game.the("paddle").stats().speed > 0.0);
}

#[test]
fn a_nest_hatches_enemies_that_a_ball_can_kill() {
    let mut game = alone("nest");
    game.wait_until(6.0, |game| game.count("enemy") == 1);
    hit(&mut game, "ball");
    assert!(!is_rising(&game));
    assert_eq!((game.count("enemy"), game.the("brick").health()), (0, 3.0));
}

#[test]
fn a_bumper_kicks_and_pays() {
    let mut game = alone("bumper");
    hit(&mut game, "ball");
    assert!(game.the("ball").velocity().y > 500.0);
    hit(&mut game, "bolt");
    assert_eq!((game.counter("score"), game.count("brick")), (20.0, 1));
}

#[test]
fn fast_and_slow_bricks_change_the_pace_for_a_while() {
    for (brick, speed) in [("fast", 540.0), ("slow", 260.0)] {
        let mut game = alone(brick);
        hit(&mut game, "bolt");
        hit(&mut game, "ball");
        assert_eq!(game.the("ball").velocity().length().round(), speed);
        game.wait(5.0);
        hit(&mut game, "ball");
        assert_eq!(game.the("ball").velocity().length().round(), 400.0);
    }
}

#[test]
fn a_phasing_brick_cannot_be_hit_while_it_is_away() {
    with_either(|weapon| {
        let mut game = alone("phasing");
        game.wait(6.8);
        hit(&mut game, weapon);
        assert_eq!(game.count("target"), 1);
        game.wait(0.1);
        hit(&mut game, weapon);
        assert_eq!(game.count("target"), 0);
    });
}

#[test]
fn a_prism_makes_three_of_what_breaks_it() {
    for (weapon, counts) in [("ball", [3, 0]), ("bolt", [0, 3])] {
        let mut game = alone("prism");
        hit(&mut game, weapon);
        assert_eq!([game.count("ball"), game.count("player_shot")], counts);
    }
}

/// A brick on the spot, with a drop in its cell and a dormant one in the empty cell above.
fn with_drops(brick: &str) -> Playthrough {
    let blank = r#""","#.repeat(6);
    level(&format!(
        r#"legend: {{'#': "{brick}", 'c': "coin", 'l': "extra_life"}},
        grid: [{blank} "", "........#"], drops: [{blank} "........l", "........c"]"#
    ))
}

fn spawned(game: &Playthrough, wanted: &str) -> usize {
    let wanted = game.world().content().find(wanted);
    game.events.iter().filter(|event| matches!(event, Event::Spawned { kind, .. } if Some(*kind) == wanted)).count()
}

#[test]
fn a_cell_has_its_own_drop() {
    let mut game = with_drops("red");
    hit(&mut game, "ball");
    assert_eq!([spawned(&game, "base:coin"), spawned(&game, "base:extra_life")], [1, 0]);
}

#[test]
fn a_grown_brick_takes_the_dormant_drop_of_its_cell() {
    let mut game = with_drops("growing");
    for lives in [0, 0, 1] {
        hit(&mut game, "bolt");
        assert_eq!(spawned(&game, "base:extra_life"), lives);
    }
}
