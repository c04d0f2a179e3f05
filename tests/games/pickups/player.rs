//! Pickups that act on the paddle or the ship, and on their guns.

use mortar_engine::Event;

use super::{Playthrough, ball_velocity, catch, catch_as, width};

const PLAYERS: [&str; 2] = ["idle_paddle", "ship"];

/// How far the player gets by pushing right for a moment.
fn stride(game: &mut Playthrough) -> f32 {
    let start = game.the("player").position().x;
    (0..10).for_each(|_| game.step(game.pushing("move", 1.0)));
    game.the("player").position().x - start
}

fn shots_within(game: &mut Playthrough, seconds: f32) -> usize {
    let bolt = game.world().content().find("base:bolt");
    game.events.clear();
    game.wait(seconds);
    game.events.iter().filter(|event| matches!(event, Event::Spawned { kind, .. } if Some(*kind) == bolt)).count()
}

#[test]
fn wider_stacks_by_segments() {
    assert_eq!([&["wide"][..], &["wide"; 2], &["wide"; 9]].map(|all| width(&catch(all, &[]))), [122.0, 140.0, 212.0]);
}

#[test]
fn narrower_takes_a_segment_off_whatever_there_is() {
    assert_eq!(width(&catch(&["narrow"; 9], &[])), 50.0);
    assert_eq!(width(&catch(&["wide", "wide", "narrow"], &[])), 122.0);
}

#[test]
fn a_sticky_paddle_holds_the_ball_until_it_is_launched() {
    let mut game = catch(&["sticky"], &[("falling_ball", 420, 500)]);
    game.wait(1.0);
    assert_eq!(game.the("ball").parent(), Some(game.the("paddle").id()));
    game.press("launch");
    game.wait(0.2);
    assert!(ball_velocity(&game).y < 0.0 && ball_velocity(&game).x > 0.0);
}

#[test]
fn a_freeze_holds_the_player_for_a_second() {
    for player in PLAYERS {
        let mut game = catch_as(player, &["freeze"], &[]);
        assert_eq!(stride(&mut game), 0.0);
        game.wait(1.0);
        assert!(stride(&mut game) > 0.0);
    }
}

#[test]
fn reverse_swaps_left_and_right() {
    for player in PLAYERS {
        assert!(stride(&mut catch_as(player, &["reverse"], &[])) < 0.0);
    }
}

#[test]
fn a_ghost_paddle_catches_only_while_it_moves() {
    let mut still = catch(&["ghost"], &[("falling_ball", 400, 360), ("coin", 400, 480)]);
    let mut moving = still.clone();
    still.wait(1.2);
    assert_eq!((still.count("ball"), still.counter("gold")), (0, 0.0));

    for direction in [1.0, -1.0].repeat(70) {
        moving.step(moving.pushing("move", direction));
    }
    assert_eq!((moving.count("ball"), moving.counter("gold")), (1, 2.0));
}

#[test]
fn a_ghost_paddle_that_lets_the_last_ball_through_serves_the_next() {
    let mut game = Playthrough::level(
        r#"Level(mode: "breaker", things: [(kind: "ghost", at: (400, 562)), (kind: "stone", at: (400, 100))])"#,
    );
    game.press("launch");
    game.wait_until(5.0, |game| game.counter("lives") == 2.0);
    game.wait_until(2.0, |game| game.count("ball") == 1 && game.count("paddle") == 1);
}

#[test]
fn guns_shoot_bricks_for_five_seconds() {
    for player in PLAYERS {
        let mut game = catch_as(player, &["gun"], &[("stone", 372, 200), ("stone", 428, 200)]);
        let armed = game.the("player").look().badge;
        game.wait(5.0);
        assert_eq!((game.count("brick"), shots_within(&mut game, 1.0)), (0, 0));
        assert_eq!(game.the("player").look().badge == armed, player == "ship");
    }
}

#[test]
fn a_spread_shot_fans_out() {
    let mut game = catch_as("ship", &["spread"], &[]);
    game.wait(0.8);
    let sides: Vec<_> = game.world().tagged("player_shot").map(|shot| (shot.velocity().x / 200.0).round()).collect();
    assert_eq!(sides, [-1.0, 0.0, 1.0]);
}

#[test]
fn wingmen_follow_and_fire_and_then_leave() {
    for player in PLAYERS {
        let mut game = catch_as(player, &["wingmen"], &[]);
        let start = game.the("wingman").position().x;
        assert!((stride(&mut game) - (game.the("wingman").position().x - start)).abs() < 0.01);
        assert_eq!(shots_within(&mut game, 1.0), 2);
        game.wait_until(12.0, |game| game.count("wingman") == 0);
    }
}

#[test]
fn rapid_fire_doubles_the_rate() {
    assert_eq!(shots_within(&mut catch(&["rapid_fire", "wingmen"], &[]), 5.0), 24);
}

#[test]
fn a_jam_thirds_the_rate() {
    assert_eq!(shots_within(&mut catch(&["jam", "wingmen"], &[]), 5.0), 4);
}

#[test]
fn piercing_shots_go_on_until_a_wall() {
    let column = [("dummy", 100, 400), ("red", 100, 300), ("red", 100, 276), ("wall", 100, 200), ("red", 100, 100)];
    let mut game = catch(&["pierce"], &[&column[..], &[("bolt", 100, 500)]].concat());
    game.wait(1.0);
    assert_eq!((game.the("enemy").health(), game.count("plain")), (999.0, 1));
}

#[test]
fn a_shield_keeps_a_paddle_moving_and_a_ship_whole() {
    for (pickups, shielded) in [(&["shield"][..], true), (&[], false)] {
        let [mut paddle, ship] = PLAYERS.map(|player| {
            let mut game = catch_as(player, pickups, &[("hostile_shot", 400, 500)]);
            game.wait_until(0.5, |game| game.count("hostile") == 0);
            game
        });
        assert_eq!(stride(&mut paddle) > 0.0, shielded);
        assert_eq!(ship.the("player").health() == ship.the("player").stats().health, shielded);
    }
}

#[test]
fn repair_heals_a_ship() {
    let mut game = catch_as("ship", &[], &[("hostile_shot", 400, 520), ("repair", 400, 450)]);
    let is_whole = |game: &Playthrough| game.the("player").health() == game.the("player").stats().health;
    game.wait_until(0.2, |game| !is_whole(game));
    game.wait_until(1.0, is_whole);
}
