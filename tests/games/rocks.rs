//! The example pack Rocks.

use mortar_engine::{Input, Outcome, Phase, Vec2};

use crate::support::Trial;

/// The ship, these things, and a far rock at rest that keeps the level going.
fn space(things: &str) -> Trial {
    let far_rock = r#"(kind: "rocks:small_rock", at: (40, 40), with: (set: (speed: 0)))"#;
    Trial::level(&format!(r#"Level(mode: "rocks:rocks", things: [{far_rock}, {things}])"#))
}

#[test]
fn the_ship_turns_on_the_spot_and_shoots_the_way_it_points() {
    let mut trial = space("");
    trial.input = trial.pushing("turn", 1.0);
    trial.wait(90.0 / 230.0);
    trial.input = Input::default();
    trial.press("fire");
    assert_eq!(trial.the("player").position(), Vec2::new(400.0, 300.0));
    assert!(trial.the("player").facing().abs_diff_eq(Vec2::X, 0.02));
    assert!(trial.the("player_shot").facing().abs_diff_eq(Vec2::X, 0.02));
    trial.wait(1.0);
    assert_eq!(trial.count("player_shot"), 0);
}

#[test]
fn thrust_drives_the_ship_and_it_coasts_on() {
    let mut trial = space("");
    trial.input = trial.holding("thrust");
    trial.wait(0.5);
    let driven = -trial.the("player").velocity().y;
    trial.input = Input::default();
    trial.wait(0.5);
    let coasting = -trial.the("player").velocity().y;
    assert!(100.0 < coasting && coasting < driven, "{driven}, then {coasting}");
}

#[test]
fn edges_wrap() {
    let mut trial = space(r#"(kind: "rocks:large_rock", at: (790, 500), heading: 90)"#);
    trial.input = trial.holding("thrust");
    trial.wait_until(3.0, |trial| trial.the("player").position().y > 590.0);
    trial.wait_until(3.0, |trial| trial.world().tagged("rock").all(|rock| rock.position().x < 100.0));
    assert_eq!(trial.count("rock"), 2);
}

#[test]
fn a_rock_splits_twice() {
    let mut trial = space(r#"(kind: "rocks:large_rock", at: (400, 120), heading: 0)"#);
    trial.wait(0.3);
    trial.press("fire");
    trial.wait(0.5);
    assert_eq!((trial.count("rock"), trial.counter("score")), (3, 20.0));
    trial.autoplay_until(60.0, Trial::is_over);
    assert_eq!(["large", "medium", "small"].map(|size| trial.deaths(&format!("rocks:{size}_rock"))), [1, 2, 5]);
    assert_eq!(trial.counter("score"), 620.0);
}

#[test]
fn a_crash_costs_a_life_once_the_shield_is_down_and_three_end_the_game() {
    let mut trial = Trial::level(
        r#"Level(mode: "rocks:rocks", spawners: [(kind: "rocks:small_rock", at: (400, 270), times: 20)])"#,
    );
    assert!(trial.wait_until(4.0, |trial| trial.count("player") == 0) > 2.5);
    assert_eq!(trial.counter("lives"), 2.0);
    trial.wait_until(2.1, |trial| trial.count("player") == 1);
    trial.wait_until(20.0, Trial::is_over);
    assert_eq!(trial.run.phase(), Phase::Over(Outcome::Lost));
}

#[test]
fn the_bot_wins_all_three_levels() {
    let mut trial = Trial::of("rocks:rocks", 1);
    trial.autoplay_until(300.0, Trial::is_over);
    assert_eq!((trial.run.phase(), trial.run.level_number()), (Phase::Over(Outcome::Won), 3));
}
