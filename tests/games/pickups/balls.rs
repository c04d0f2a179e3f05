//! Pickups that act on balls.

use super::{Playthrough, Thing, ball_velocity, catch};

const BALL: Thing = ("ball", 100, 400);

#[test]
fn an_extra_ball_leaves_the_paddle() {
    let game = catch(&["extra_ball"], &[]);
    assert!(ball_velocity(&game).y < 0.0 && game.the("ball").gap_to(&game.the("paddle")) < 30.0);
}

#[test]
fn multiball_triples_the_balls_within_reason() {
    assert_eq!(catch(&["multiball"], &[BALL, BALL]).count("ball"), 6);
    assert_eq!(catch(&["multiball"; 6], &[BALL]).count("ball"), 25);
    assert_eq!(catch(&["multiball"], &[]).count("ball"), 3);
}

#[test]
fn a_floor_returns_the_ball_until_it_goes() {
    let mut game = catch(&["floor"], &[("falling_ball", 100, 500)]);
    game.wait(0.5);
    assert!(ball_velocity(&game).y < 0.0);
    assert!(game.wait_until(10.0, |game| game.count("floor_barrier") == 0) > 9.0);
}

#[test]
fn an_energy_ball_burns_through_all_but_walls() {
    let column = [("stone", 100, 300), ("steel", 100, 276), ("chaos", 100, 252), ("wall", 100, 200), BALL];
    let mut game = catch(&["energy_ball"], &column);
    game.wait_until(1.0, |game| ball_velocity(game).y > 0.0);
    assert_eq!((game.count("brick"), game.counter("score")), (1, 2300.0));
}

#[test]
fn an_explosive_ball_blows_up_the_neighbours() {
    let bricks = [("stone", 100, 300), ("stone", 148, 276), ("steel", 52, 300), ("red", 196, 276), BALL];
    let mut game = catch(&["explosive_ball"], &bricks);
    game.wait(0.5);
    assert_eq!((game.count("stone"), game.count("brick")), (0, 2));
}

#[test]
fn a_weak_ball_fails_four_hits_in_ten() {
    let pairs = (0..150).flat_map(|at| {
        let (x, y) = (50 + at % 15 * 50, 20 + at / 15 * 52);
        [("red", x, y), ("ball", x, y + 30)]
    });
    // The balls are 10 px from their bricks, so the pickup is in force by the time that they arrive.
    let game = catch(&["weak_ball"], &pairs.collect::<Vec<_>>());
    let spared = game.count("brick");
    assert!((40..=80).contains(&spared), "{spared} of 150");
}

#[test]
fn slow_and_fast_set_the_speed_for_a_while() {
    for (pickup, speed) in [("slow_ball", 270.0), ("fast_ball", 540.0)] {
        let mut game = catch(&[pickup, "floor", "floor", "floor"], &[BALL]);
        assert_eq!(ball_velocity(&game).length().round(), speed);
        game.wait(20.0);
        assert_eq!(ball_velocity(&game).length().round(), 400.0);
    }
}

#[test]
fn chaos_turns_a_square_hit_aside() {
    let mut game = catch(&["chaos_ball"], &[("red", 100, 300), BALL]);
    game.wait(0.3);
    assert!(ball_velocity(&game).x.abs() > 1.0);
}

#[test]
fn homing_steers_balls_and_shots_to_bricks_and_enemies() {
    let mut game = catch(&["homing"], &[("red", 200, 100), BALL]);
    game.wait_until(1.0, |game| game.count("brick") == 0);
    let mut game = catch(&["homing"], &[("dummy", 160, 100), ("bolt", 100, 500)]);
    game.wait_until(1.0, |game| game.the("enemy").health() < 1000.0);
}

#[test]
fn an_aim_line_shows_the_way() {
    assert!(catch(&[], &[BALL]).the("ball").look().guide.is_none());
    assert!(catch(&["aim_line"], &[BALL]).the("ball").look().guide.is_some_and(|length| length.0 > 0.0));
}

#[test]
fn recall_puts_the_ball_back_on_the_paddle() {
    let mut game = catch(&["recall"], &[("falling_ball", 100, 400)]);
    assert_eq!(game.the("ball").parent(), Some(game.the("paddle").id()));
    game.press("launch");
    assert!(ball_velocity(&game).y < -300.0);
}

#[test]
fn a_big_ball_is_big_and_hits_hard() {
    let mut game = catch(&["big_ball"], &[("stone", 100, 300), BALL]);
    game.wait(0.3);
    assert_eq!((game.the("ball").size().x, game.the("stone").health()), (32.0, 1.0));
}

#[test]
fn a_small_ball_slips_through_a_gap() {
    let mut game = catch(&["small_ball"], &[("wall", 70, 300), ("wall", 130, 300), BALL]);
    game.wait_until(0.5, |game| game.the("ball").position().y < 250.0);
}

#[test]
fn a_curve_ball_bends() {
    let mut game = catch(&["curve_ball"], &[BALL]);
    game.wait(0.8);
    assert!(ball_velocity(&game).x > 150.0);
}

#[test]
fn a_heavy_ball_sags() {
    let mut game = catch(&["heavy_ball", "multiball"], &[BALL]);
    let flattest =
        |game: &Playthrough| game.world().tagged("ball").map(|ball| ball.velocity().y).fold(f32::MIN, f32::max);
    let before = flattest(&game);
    game.wait(0.7);
    assert!(flattest(&game) > before + 30.0);
}
