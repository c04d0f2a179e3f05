//! Lives, drops, help and winning in the modes `breaker` and `shooter`, and the campaign that uses them.

use mortar_engine::{Event, Outcome, Vec2};

use crate::support::Playthrough;

const FAR_BRICK: &str = r#"(kind: "red", at: (40, 40))"#;

fn level(mode: &str, things: &str, rest: &str) -> Playthrough {
    Playthrough::level(&format!(r#"Level(mode: "{mode}", things: [{things}], {rest})"#))
}

fn is_won(game: &Playthrough) -> bool {
    game.world().outcome() == Some(Outcome::Won)
}

#[test]
fn breaker_helps_when_the_last_bricks_keep_being_missed() {
    // The ball goes straight up and down, and the wall hides the brick from anything but the help.
    let mut game = level("breaker", &format!(r#"{FAR_BRICK}, (kind: "wall", at: (40, 64))"#), "");
    game.wait(20.0);
    assert!(!game.is_over(), "there is no help while the ball waits");
    game.press("launch");
    assert!(game.wait_until(15.0, is_won) > 7.0);
}

#[test]
fn breaker_does_not_help_while_many_bricks_are_left() {
    let mut game = level("breaker", "", r#"legend: {'r': "red"}, grid: ["rrrr", "rrrr"]"#);
    game.press("launch");
    game.wait(20.0);
    assert_eq!(game.count("target"), 8);
}

#[test]
fn losing_the_last_ball_costs_a_life_and_pickups_but_not_upgrades() {
    let gifts = r#"rules: [(on: Started, then: [Grant("shield"), Grant("speed_boots")])]"#;
    let mut game = level("breaker", FAR_BRICK, gifts);
    game.press("launch");
    assert_eq!(game.world().statuses().len(), 2);
    game.input = game.input.pointing(Vec2::new(700.0, 560.0));
    game.wait_until(5.0, |game| game.counter("lives") == 2.0);
    let held = game.world().statuses().iter().map(|held| &*game.world().content().about(held.status).id);
    assert_eq!(Vec::from_iter(held), ["base:speed_boots", "base:awaiting_serve"]);
    assert!(game.the("ball").parent().is_some());
}

#[test]
fn a_wrecked_ship_comes_back_whole_and_briefly_invulnerable() {
    let fire = r#"spawners: [(kind: "hostile_shot", at: (400, 480), every: 0.2, times: None)]"#;
    let mut game = level("shooter", FAR_BRICK, fire);
    let full = game.the("ship").health();
    game.wait_until(10.0, |game| game.counter("lives") == 2.0);
    assert_eq!(game.count("ship"), 0);
    game.wait_until(3.0, |game| game.count("ship") == 1);
    assert!(game.wait_until(4.0, |game| game.the("ship").health() < full) > 2.0);
    game.wait_until(30.0, |game| game.world().outcome() == Some(Outcome::Lost));
}

#[test]
fn a_mixed_level_is_won_only_when_bricks_and_enemies_are_gone() {
    for (mode, attack) in [("breaker", "launch"), ("shooter", "fire")] {
        let late = r#"spawners: [(kind: "scout", start: 3, at: (400, 200), speed: 0)]"#;
        let mut game = level(mode, r#"(kind: "red", at: (400, 400), drop: "coin")"#, late);
        game.input = game.holding(attack);
        game.wait(2.9);
        assert!(game.count("target") == 0 && !game.is_over());
        game.autoplay_until(60.0, is_won);
        assert_eq!(game.deaths("base:scout"), 1);
    }
}

#[test]
fn targets_sometimes_drop_the_modes_pickups_unless_they_carry_their_own() {
    for mode in ["breaker", "shooter"] {
        let drops = |own: &str| {
            let rows = |cell: &str| format!("{:?}", vec![cell.repeat(16); 10]);
            let rest = format!(
                r#"legend: {{'r': "red", 'w': "wall"}}, grid: {}, drops: {}, win: [Elapsed(9)],
                rules: [(of: "target", on: After(0.1), then: [Destroy])]"#,
                rows("r"),
                rows(own)
            );
            let mut game = level(mode, "", &rest);
            game.wait(0.2);
            assert_eq!(game.count("pickup"), game.count(&format!("{mode}_drop")));
            game.count("pickup")
        };
        assert!((8..40).contains(&drops(".")));
        assert_eq!(drops("w"), 0);
    }
}

#[test]
fn the_bot_clears_the_errands_and_shops_on_the_way() {
    let play = |seed| {
        let mut game = Playthrough::of("base:errands", seed);
        game.autoplay_until(1200.0, Playthrough::is_over);
        game
    };
    let game = (1..=3).map(play).find(is_won).expect("it wins one run of three");
    assert_eq!(game.run.level_number(), 4);
    assert!(game.counter("orders") >= 8.0);
    assert!(
        game.events
            .iter()
            .any(|event| matches!(event, Event::Bought(id) if !game.world().content()[*id].price.is_empty()))
    );
}
