//! Pickups that act on balls.

use super::{Playthrough, Thing, ball_velocity, catch};

const BALL: Thing = ("ball", 100, 400);

#[test]
fn an_extra_ball_leaves_the_paddle() {
    let trial = catch(&["extra_ball"], &[]);
    assert!(ball_velocity(&trial).y < 0.0 && trial.the("ball").gap_to(&trial.the("paddle")) < 30.0);
}

#[test]
fn multiball_triples_the_balls_within_reason() {
    assert_eq!(catch(&["multiball"], &[BALL, BALL]).count("ball"), 6);
    assert_eq!(catch(&["multiball"; 6], &[BALL]).count("ball"), 25);
    assert_eq!(catch(&["multiball"], &[]).count("ball"), 3);
}

#[test]
fn a_floor_returns_the_ball_until_it_goes() {
    let mut trial = catch(&["floor"], &[("falling_ball", 100, 500)]);
    trial.wait(0.5);
    assert!(ball_velocity(&trial).y < 0.0);
    assert!(trial.wait_until(10.0, |trial| trial.count("floor_barrier") == 0) > 9.0);
}

#[test]
fn an_energy_ball_burns_through_all_but_walls() {
    let column = [("stone", 100, 300), ("steel", 100, 276), ("chaos", 100, 252), ("wall", 100, 200), BALL];
    let mut trial = catch(&["energy_ball"], &column);
    trial.wait_until(1.0, |trial| ball_velocity(trial).y > 0.0);
    assert_eq!((trial.count("brick"), trial.counter("score")), (1, 2300.0));
}

#[test]
fn an_explosive_ball_blows_up_the_neighbours() {
    let bricks = [("stone", 100, 300), ("stone", 148, 276), ("steel", 52, 300), ("red", 196, 276), BALL];
    let mut trial = catch(&["explosive_ball"], &bricks);
    trial.wait(0.5);
    assert_eq!((trial.count("stone"), trial.count("brick")), (0, 2));
}

#[test]
fn a_weak_ball_fails_four_hits_in_ten() {
    let pairs = (0..150).flat_map(|at| {
        let (x, y) = (50 + at % 15 * 50, 20 + at / 15 * 52);
        [("red", x, y), ("ball", x, y + 30)]
    });
    // The balls are 10 px from their bricks, so the pickup is in force by the time that they arrive.
    let trial = catch(&["weak_ball"], &pairs.collect::<Vec<_>>());
    let spared = trial.count("brick");
    assert!((40..=80).contains(&spared), "{spared} of 150");
}

#[test]
fn slow_and_fast_set_the_speed_for_a_while() {
    for (pickup, speed) in [("slow_ball", 270.0), ("fast_ball", 540.0)] {
        let mut trial = catch(&[pickup, "floor", "floor", "floor"], &[BALL]);
        assert_eq!(ball_velocity(&trial).length().round(), speed);
        trial.wait(20.0);
        assert_eq!(ball_velocity(&trial).length().round(), 400.0);
    }
}

#[test]
fn chaos_turns_a_square_hit_aside() {
    let mut trial = catch(&["chaos_ball"], &[("red", 100, 300), BALL]);
    trial.wait(0.3);
    assert!(ball_velocity(&trial).x.abs() > 1.0);
}

#[test]
fn homing_steers_balls_and_shots_to_bricks_and_enemies() {
    let mut trial = catch(&["homing"], &[("red", 200, 100), BALL]);
    trial.wait_until(1.0, |trial| trial.count("brick") == 0);
    let mut trial = catch(&["homing"], &[("dummy", 160, 100), ("bolt", 100, 500)]);
    trial.wait_until(1.0, |trial| trial.the("enemy").health() < 1000.0);
}

#[test]
fn an_aim_line_shows_the_way() {
    assert!(catch(&[], &[BALL]).the("ball").look().guide.is_none());
    assert!(catch(&["aim_line"], &[BALL]).the("ball").look().guide.is_some_and(|length| length.0 > 0.0));
}

#[test]
fn recall_puts_the_ball_back_on_the_paddle() {
    let mut trial = catch(&["recall"], &[("falling_ball", 100, 400)]);
    assert_eq!(trial.the("ball").parent(), Some(trial.the("paddle").id()));
    trial.press("launch");
    assert!(ball_velocity(&trial).y < -300.0);
}

#[test]
fn a_big_ball_is_big_and_hits_hard() {
    let mut trial = catch(&["big_ball"], &[("stone", 100, 300), BALL]);
    trial.wait(0.3);
    assert_eq!((trial.the("ball").size().x, trial.the("stone").health()), (32.0, 1.0));
}

#[test]
fn a_small_ball_slips_through_a_gap() {
    let mut trial = catch(&["small_ball"], &[("wall", 70, 300), ("wall", 130, 300), BALL]);
    trial.wait_until(0.5, |trial| trial.the("ball").position().y < 250.0);
}

#[test]
fn a_curve_ball_bends() {
    let mut trial = catch(&["curve_ball"], &[BALL]);
    trial.wait(0.8);
    assert!(ball_velocity(&trial).x > 150.0);
}

#[test]
fn a_heavy_ball_sags() {
    let mut trial = catch(&["heavy_ball", "multiball"], &[BALL]);
    let flattest =
        |trial: &Playthrough| trial.world().tagged("ball").map(|ball| ball.velocity().y).fold(f32::MIN, f32::max);
    let before = flattest(&trial);
    trial.wait(0.7);
    assert!(flattest(&trial) > before + 30.0);
}
