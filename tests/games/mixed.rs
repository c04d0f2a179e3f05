//! One level that mixes the genres, with nothing but content.

use mortar_engine::{Outcome, Phase};

use crate::support::Playthrough;

/// A brick breaker whose paddle shoots as it moves, under a Sky War boss that is solid to the ball.
const LEVEL: &str = r#"Level(
    mode: "base:paddle_game",
    legend: {'#': "classic:last"},
    grid: ["", "", "", "", "", "", "", "", "", "", "", "", ".##..........##."],
    things: [(kind: "skywar:matriarch", at: (400, 115), with: (tags: ["solid", "target"], set: (health: 6, speed: 0)))],
    rules: [
        (of: "paddle", on: Ready(0.2), when: [Moving], then: [Spawn(kind: "skywar:player_shot", offset: (40, -20))]),
        (of: "player_shot", on: Touched("brick"), then: [Strike, Remove]),
        (of: "ball", on: LeftField, then: [For(All("paddle"), [Signal("serve")])]),
    ],
)"#;

#[test]
fn the_paddle_shoots_bricks() {
    let mut game = Playthrough::level(LEVEL);
    assert_eq!(game.count("brick"), 4);
    game.input = game.pushing("move", 0.3);
    game.wait_until(3.0, |game| game.count("brick") < 4);
    assert!(game.the("ball").parent().is_some(), "the ball has played no part");
}

#[test]
fn the_ball_hurts_the_boss_and_rebounds() {
    let mut game = Playthrough::level(LEVEL);
    game.press("launch");
    game.wait_until(2.0, |game| game.the("boss").health() == 5.0);
    assert!(game.the("ball").velocity().y > 0.0);
    assert_eq!(game.count("player_shot"), 0);
}

#[test]
fn the_boss_fights_back_and_the_level_is_won_when_it_and_the_bricks_are_gone() {
    let mut game = Playthrough::level(LEVEL);
    game.wait_until(5.0, |game| game.count("enemy_shot") > 0);
    game.autoplay_until(300.0, Playthrough::is_over);
    assert_eq!(game.run.phase(), Phase::Over(Outcome::Won));
    assert_eq!((game.deaths("skywar:matriarch"), game.deaths("classic:last")), (1, 4));
}

#[test]
fn a_shot_strikes_once_at_what_is_an_enemy_and_a_solid_target_too() {
    for shot in ["base:bolt", "base:seeker_missile"] {
        let mut game =
            Playthrough::level(&LEVEL.replace("things: [", &format!(r#"things: [(kind: "{shot}", at: (400, 260)), "#)));
        game.wait_until(2.0, |game| game.count("player_shot") == 0);
        assert_eq!(game.the("boss").health(), 5.0, "{shot}");
    }
}
