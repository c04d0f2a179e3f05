//! Lives, drops, help and winning in the modes `breaker` and `shooter`, and the campaign that uses them.

use mortar_engine::{Event, Outcome, Vec2};

use crate::support::Playthrough;

const FAR_BRICK: &str = r#"(kind: "red", at: (40, 40))"#;

fn level(mode: &str, things: &str, rest: &str) -> Playthrough {
    Playthrough::level(&format!(r#"Level(mode: "{mode}", things: [{things}], {rest})"#))
}

fn is_won(trial: &Playthrough) -> bool {
    trial.world().outcome() == Some(Outcome::Won)
}

#[test]
fn breaker_helps_when_the_last_bricks_keep_being_missed() {
    // The ball goes straight up and down, and the wall hides the brick from anything but the help.
    let mut trial = level("breaker", &format!(r#"{FAR_BRICK}, (kind: "wall", at: (40, 64))"#), "");
    trial.wait(20.0);
    assert!(!trial.is_over(), "there is no help while the ball waits");
    trial.press("launch");
    assert!(trial.wait_until(15.0, is_won) > 7.0);
}

#[test]
fn breaker_does_not_help_while_many_bricks_are_left() {
    let mut trial = level("breaker", "", r#"legend: {'r': "red"}, grid: ["rrrr", "rrrr"]"#);
    trial.press("launch");
    trial.wait(20.0);
    assert_eq!(trial.count("target"), 8);
}

#[test]
fn losing_the_last_ball_costs_a_life_and_pickups_but_not_upgrades() {
    let gifts = r#"rules: [(on: Started, then: [Grant("shield"), Grant("speed_boots")])]"#;
    let mut trial = level("breaker", FAR_BRICK, gifts);
    trial.press("launch");
    assert_eq!(trial.world().statuses().len(), 2);
    trial.input = trial.input.pointing(Vec2::new(700.0, 560.0));
    trial.wait_until(5.0, |trial| trial.counter("lives") == 2.0);
    let held = trial.world().statuses().iter().map(|held| &*trial.world().content().about(held.status).id);
    assert_eq!(Vec::from_iter(held), ["base:speed_boots", "base:awaiting_serve"]);
    assert!(trial.the("ball").parent().is_some());
}

#[test]
fn a_wrecked_ship_comes_back_whole_and_briefly_invulnerable() {
    let fire = r#"spawners: [(kind: "hostile_shot", at: (400, 480), every: 0.2, times: None)]"#;
    let mut trial = level("shooter", FAR_BRICK, fire);
    let full = trial.the("ship").health();
    trial.wait_until(10.0, |trial| trial.counter("lives") == 2.0);
    assert_eq!(trial.count("ship"), 0);
    trial.wait_until(3.0, |trial| trial.count("ship") == 1);
    assert!(trial.wait_until(4.0, |trial| trial.the("ship").health() < full) > 2.0);
    trial.wait_until(30.0, |trial| trial.world().outcome() == Some(Outcome::Lost));
}

#[test]
fn a_mixed_level_is_won_only_when_bricks_and_enemies_are_gone() {
    for (mode, attack) in [("breaker", "launch"), ("shooter", "fire")] {
        let late = r#"spawners: [(kind: "scout", start: 3, at: (400, 200), speed: 0)]"#;
        let mut trial = level(mode, r#"(kind: "red", at: (400, 400), drop: "coin")"#, late);
        trial.input = trial.holding(attack);
        trial.wait(2.9);
        assert!(trial.count("target") == 0 && !trial.is_over());
        trial.autoplay_until(60.0, is_won);
        assert_eq!(trial.deaths("base:scout"), 1);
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
            let mut trial = level(mode, "", &rest);
            trial.wait(0.2);
            assert_eq!(trial.count("pickup"), trial.count(&format!("{mode}_drop")));
            trial.count("pickup")
        };
        assert!((8..40).contains(&drops(".")));
        assert_eq!(drops("w"), 0);
    }
}

#[test]
fn the_bot_clears_the_errands_and_shops_on_the_way() {
    let play = |seed| {
        let mut trial = Playthrough::of("base:errands", seed);
        trial.autoplay_until(1200.0, Playthrough::is_over);
        trial
    };
    let trial = (1..=3).map(play).find(is_won).expect("it wins one run of three");
    assert_eq!(trial.run.level_number(), 4);
    assert!(trial.counter("orders") >= 8.0);
    assert!(
        trial
            .events
            .iter()
            .any(|event| matches!(event, Event::Bought(id) if !trial.world().content()[*id].price.is_empty()))
    );
}
