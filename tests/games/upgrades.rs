//! Each further upgrade, bought from the penguin in each mode that offers it, next to a run that said NO.

use mortar_engine::{Answer, Event, Vec2, defs::Upgrade};

use crate::support::{Playthrough, content_with};

const BOTH: &[&str] = &["breaker", "shooter"];
/// In the line of fire, with a drop of its own so that chance brings none.
const BRICK: &str = r#"(kind: "red", at: (400, 400), drop: "nothing"),"#;
const TOUGH_BRICK: &str = r#"(kind: "red", at: (400, 400), with: (set: (health: 1000))),"#;

/// Measures something with the upgrade and without, in a level with these things and rules, 200 gold and 20 orders.
fn compare<T>(
    upgrade: &str,
    modes: &[&str],
    things: &str,
    rules: &str,
    measure: impl Fn(&mut Playthrough) -> T,
) -> Vec<(T, T)> {
    let levels = BOTH.iter().map(|mode| {
        let text = format!(
            r#"Level(
                mode: "{mode}",
                counters: {{"gold": (start: 200), "orders": (start: 20)}},
                things: [{things} (kind: "penguin", at: (200, 480))],
                rules: [(on: Started, then: [DrawOffer("tested")]), {rules}],
                win: [Elapsed(1000)],
            )"#
        );
        (format!("levels/{mode}.ron"), text)
    });
    let levels: Vec<_> = levels.collect();
    let patch = format!(r#"Upgrade(patch: "base:{upgrade}", groups: ["tested"])"#);
    let mut files: Vec<_> = levels.iter().map(|(path, text)| (path.as_str(), text.as_str())).collect();
    files.extend([
        ("patches/offer.ron", &*patch),
        ("actors/nothing.ron", "Kind(rules: [(on: Started, then: [Remove])])"),
    ]);
    let content = content_with(&files);

    let groups = &content[content.find::<Upgrade>(&format!("base:{upgrade}")).unwrap()].groups;
    let offering: Vec<_> = BOTH.iter().copied().filter(|mode| groups.contains(&content.word(mode).unwrap())).collect();
    assert_eq!(offering, modes, "the modes that offer it");
    let run = |mode, answer| {
        let mut game = Playthrough::on(&content, &format!("test:{mode}"), 1);
        game.press("shop");
        game.step(game.input.answering(answer));
        assert_eq!(game.counter("gold") < 200.0, answer == Answer::Yes, "it costs gold");
        measure(&mut game)
    };
    modes.iter().map(|mode| (run(mode, Answer::Yes), run(mode, Answer::No))).collect()
}

/// Launches the ball or holds fire, and lets time pass.
fn attack(game: &mut Playthrough, seconds: f32) {
    game.input = game.holding(if game.count("ship") > 0 { "fire" } else { "launch" });
    game.wait(seconds);
}

fn damage_dealt(game: &mut Playthrough) -> f32 {
    attack(game, 6.0);
    1000.0 - game.the("target").health()
}

fn gain(game: &mut Playthrough, counter: &str, during: impl Fn(&mut Playthrough)) -> f64 {
    let before = game.counter(counter);
    during(game);
    game.counter(counter) - before
}

/// Lets the ball fall, or leaves the ship under `BARRAGE`.
fn court_disaster(game: &mut Playthrough) {
    if game.count("paddle") > 0 {
        game.press("launch");
        game.input = game.input.pointing(Vec2::new(700.0, 560.0));
    }
    game.wait(5.0);
}

const BARRAGE: &str =
    r#"(on: Every(0.2), when: [AnyLeft("ship")], then: [Spawn(kind: "hostile_shot", at: (400, 500))])"#;

#[test]
fn bullet_time_slows_hostile_shots_and_balls_but_not_the_player() {
    let speeds = |game: &mut Playthrough| {
        attack(game, 0.2);
        game.step(game.pushing("move", 1.0));
        ["hostile", "ball", "player"].map(|tag| game.world().tagged(tag).map(|it| it.velocity().length()).sum::<f32>())
    };
    for (with, without) in compare("bullet_time", BOTH, r#"(kind: "hostile_shot", at: (90, 90)),"#, "", speeds) {
        assert!(with[0] < 0.7 * without[0] && with[1] <= 0.7 * without[1] && with[2] == without[2]);
    }
}

#[test]
fn escorts_shoot_beside_the_player_until_their_time_is_up() {
    let left = |game: &mut Playthrough| {
        game.wait(31.0);
        (game.count("target"), game.count("escort"))
    };
    let flanks = r#"(kind: "red", at: (328, 300), drop: "nothing"), (kind: "red", at: (472, 300), drop: "nothing"),"#;
    assert_eq!(compare("escort", BOTH, flanks, "", left), [((0, 0), (2, 0)); 2]);
}

#[test]
fn the_guardian_saves_lives_and_then_goes() {
    let lives = |game: &mut Playthrough| {
        court_disaster(game);
        let lives = game.counter("lives");
        game.wait(26.0);
        assert_eq!(game.count("guardian_barrier"), 0);
        lives
    };
    assert_eq!(compare("guardian", BOTH, "", BARRAGE, lives), [(3.0, 2.0); 2]);
}

#[test]
fn midas_touch_turns_wreckage_into_gold() {
    let gold = |game: &mut Playthrough| gain(game, "gold", |game| attack(game, 3.0)) > 0.0;
    assert_eq!(compare("midas_touch", BOTH, BRICK, "", gold), [(true, false); 2]);
}

#[test]
fn chain_reaction_takes_the_neighbours_too() {
    let row = format!(
        r#"{BRICK} (kind: "red", at: (448, 400)), (kind: "red", at: (352, 400)), (kind: "red", at: (40, 40)),"#
    );
    let left = |game: &mut Playthrough| {
        attack(game, 0.6);
        game.count("target")
    };
    assert_eq!(compare("chain_reaction", BOTH, &row, "", left), [(1, 3); 2]);
}

#[test]
fn seekers_find_targets_and_enemies() {
    let corners =
        r#"(kind: "red", at: (40, 40)), (kind: "gunboat", at: (760, 40), with: (set: (health: 1, tempo: 0))),"#;
    let left = |game: &mut Playthrough| {
        game.wait(7.0);
        game.count("target") + game.count("enemy")
    };
    assert_eq!(compare("seeker", BOTH, corners, "", left), [(0, 2); 2]);
}

#[test]
fn long_arm_widens_the_paddle_for_good() {
    let width = |game: &mut Playthrough| {
        court_disaster(game);
        game.wait(60.0);
        game.the("paddle").size().x
    };
    assert_eq!(compare("long_arm", &["breaker"], "", "", width), [(124.0, 104.0)]);
}

#[test]
fn overclock_fires_faster() {
    for (with, without) in compare("overclock", &["shooter"], TOUGH_BRICK, "", damage_dealt) {
        assert!(with > 1.4 * without);
    }
}

#[test]
fn heavy_hitter_doubles_damage() {
    for (with, without) in compare("heavy_hitter", BOTH, TOUGH_BRICK, "", damage_dealt) {
        assert!(without > 0.0 && with >= 2.0 * without);
    }
}

#[test]
fn the_coin_magnet_brings_in_a_far_coin() {
    let gold = |game: &mut Playthrough| gain(game, "gold", |game| game.wait(4.0)) > 0.0;
    assert_eq!(compare("coin_magnet", BOTH, r#"(kind: "coin", at: (700, 250)),"#, "", gold), [(true, false); 2]);
}

#[test]
fn the_lucky_charm_brings_more_drops_and_no_bad_ones() {
    let demolition = r#"(on: After(0.1), then: [Spawn(kind: "red", count: 600), For(All("target"), [Destroy])])"#;
    let drops = |game: &mut Playthrough| {
        game.wait(0.2);
        (game.count("pickup"), game.count("bad"))
    };
    for (with, without) in compare("lucky_charm", BOTH, "", demolition, drops) {
        assert!(2 * with.0 > 3 * without.0 && with.1 == 0 && without.1 > 0, "{with:?} against {without:?}");
    }
}

#[test]
fn hot_temper_feeds_a_running_rage() {
    let meter = |game: &mut Playthrough| {
        game.press("rage");
        game.wait(0.5);
        attack(game, 0.5);
        game.counter("rage")
    };
    for (with, without) in compare("hot_temper", BOTH, BRICK, "", meter) {
        assert!(with - without > 0.9);
    }
}

#[test]
fn the_piggy_bank_pays_interest_by_what_is_held() {
    let interest = |game: &mut Playthrough| {
        let rich = gain(game, "gold", |game| game.wait(10.5));
        while game.counter("gold") >= 50.0 {
            game.press("boots");
        }
        (rich, gain(game, "gold", |game| game.wait(10.0)))
    };
    assert_eq!(compare("piggy_bank", BOTH, "", "", interest), [((8.0, 2.0), (0.0, 0.0)); 2]);
}

#[test]
fn the_haggler_lowers_prices() {
    let cost = |game: &mut Playthrough| -gain(game, "gold", |game| game.press("boots"));
    assert_eq!(compare("haggler", BOTH, "", "", cost), [(12.0, 20.0); 2]);
}

#[test]
fn overtime_prolongs_timed_upgrades_when_an_order_is_finished() {
    let blasts =
        r#"(kind: "blast", at: (400, 400), drop: "nothing"), (kind: "blast", at: (400, 376), drop: "nothing"),"#;
    let seconds_left = |game: &mut Playthrough| {
        game.press("boots");
        game.wait(2.0);
        attack(game, 1.9);
        assert!(game.events.iter().any(|event| matches!(event, Event::OrderFinished(_))));
        game.world().statuses().iter().find_map(|held| held.ticks_left).unwrap() / 120
    };
    assert_eq!(compare("overtime", BOTH, blasts, "", seconds_left), [(36, 26); 2]);
}

#[test]
fn insurance_pays_for_a_lost_life() {
    let payout = |game: &mut Playthrough| {
        game.press("rage");
        (gain(game, "gold", court_disaster), game.counter("rage"))
    };
    for (with, without) in compare("insurance", BOTH, "", BARRAGE, payout) {
        assert!(
            (with.0, without.0) == (40.0, 0.0) && with.1 > 80.0 && with.1 > without.1 + 3.0,
            "{with:?} {without:?}"
        );
    }
}

#[test]
fn a_spare_life_is_one_more() {
    assert_eq!(compare("spare_life", BOTH, "", "", |game| game.counter("lives")), [(4.0, 3.0); 2]);
}
