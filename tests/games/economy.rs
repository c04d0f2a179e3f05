//! The ten rules of gold, orders and upgrades, in the modes `breaker` and `shooter`.

use std::sync::{Arc, LazyLock};

use mortar_engine::{
    Answer, Content, Event, Vec2,
    defs::{Cue, Status, Upgrade},
};

use crate::support::{Playthrough, content_with};

const MODES: [&str; 2] = ["breaker", "shooter"];
const PENGUIN: Vec2 = Vec2::new(200.0, 480.0);
const OFFERS: [&str; 5] = ["speed_boots", "loan", "extortion", "dance_party", "haggler"];

/// Each level has six ice bricks above the player, which is one order's worth, and a seventh target out of the way.
/// In `MODE_UPGRADE_GOLD` the penguin is there from the start, with that upgrade, and the player has that gold.
static CONTENT: LazyLock<Arc<Content>> = LazyLock::new(|| {
    let ice: String =
        (0..6).map(|row| format!(r#"(kind: "ice", at: (400, {}), drop: "nothing"),"#, 330 + 30 * row)).collect();
    let level = |mode: &str, things: &str, rest: &str| {
        format!(r#"Level(mode: "{mode}", things: [{ice} (kind: "red", at: (40, 40)), {things}], {rest})"#)
    };
    let mut files = vec![
        ("actors/nothing.ron".to_owned(), "Kind(rules: [(on: Started, then: [Remove])])".to_owned()),
        // These rules are about time in play, which would otherwise wait for the ball to be served.
        (
            "patches/restless.ron".to_owned(),
            r#"Mode(patch: "breaker", rules: Change(remove: ["await_serve"]))"#.to_owned(),
        ),
        ("modes/own.ron".to_owned(), r#"Mode(like: "economy")"#.to_owned()),
        ("levels/own.ron".to_owned(), level("own", "", "")),
    ];
    for offer in OFFERS {
        let patch = format!(r#"Upgrade(patch: "base:{offer}", groups: ["only_{offer}"])"#);
        files.push((format!("patches/{offer}.ron"), patch));
    }
    for mode in MODES {
        files.push((format!("levels/{mode}.ron"), level(mode, "", "")));
        for (offer, gold) in OFFERS.into_iter().flat_map(|offer| [(offer, 19), (offer, 50)]) {
            let rest = format!(
                r#"counters: {{"gold": (name: "Gold", start: {gold})}},
                rules: [(on: Started, then: [DrawOffer("only_{offer}")])]"#
            );
            let text = level(mode, r#"(kind: "penguin", at: (200, 480))"#, &rest);
            files.push((format!("levels/{mode}_{offer}_{gold}.ron"), text));
        }
    }
    content_with(&files.iter().map(|(path, text)| (path.as_str(), text.as_str())).collect::<Vec<_>>())
});

fn start(level: &str) -> Playthrough {
    Playthrough::on(&CONTENT, &format!("test:{level}"), 1)
}

fn offered(mode: &str, upgrade: &str, gold: u32) -> Playthrough {
    start(&format!("{mode}_{upgrade}_{gold}"))
}

#[track_caller]
fn answer(game: &mut Playthrough, answer: Answer) {
    game.press("shop");
    assert!(game.world().offer().is_some(), "the offer is open");
    game.step(game.input.answering(answer));
}

fn attack(game: &mut Playthrough) {
    match game.world().action("fire") {
        Some(_) => game.input = game.holding("fire"),
        None => game.press("launch"),
    }
}

/// Breaks the ice, and returns the gold that the order for it paid.
fn finish_order(game: &mut Playthrough) -> f64 {
    let before = game.counter("gold");
    game.wait_until(10.0, |game| !game.world().tickets().is_empty());
    attack(game);
    game.wait_until(20.0, |game| game.count("ice") == 0);
    game.counter("gold") - before
}

fn has(game: &Playthrough, status: &str) -> bool {
    let status = CONTENT.find::<Status>(&format!("base:{status}"));
    game.world().statuses().iter().any(|held| Some(held.status) == status)
}

fn heard(game: &Playthrough, cue: &str) -> bool {
    let cue = CONTENT.find::<Cue>(&format!("base:{cue}")).unwrap();
    CONTENT[cue].sound.is_some() && game.events.iter().any(|event| matches!(event, Event::Cue(id, _) if *id == cue))
}

/// What the last refusal said was lacking.
fn lacking(game: &Playthrough) -> Option<String> {
    game.events.iter().rev().find_map(|event| match event {
        Event::Refused { lacking, .. } => {
            Some(game.world().mode().texts.lacking.replace("{counter}", game.world().counter_name(*lacking)))
        }
        _ => None,
    })
}

/// How far the player gets in a tenth of a second, by key or stick and by pointer.
fn strides(game: &Playthrough) -> [f32; 2] {
    [game.pushing("move", 1.0), game.input.pointing(Vec2::new(800.0, 560.0))].map(|input| {
        let mut game = Playthrough { input, ..game.clone() };
        let from = game.the("player").position().x;
        game.wait(0.1);
        game.the("player").position().x - from
    })
}

#[track_caller]
fn assert_near(value: impl Into<f64>, expected: f64) {
    let value = value.into();
    assert!((value - expected).abs() <= 0.15, "{value} is not about {expected}");
}

#[test]
fn rule_01_a_finished_order_pays_and_an_expired_one_does_not() {
    for mode in MODES {
        let mut game = start(mode);
        game.wait(20.0);
        let [ticket] = game.world().tickets() else { panic!("the level can fulfil just one order") };
        assert_eq!(CONTENT.about(ticket.order).id, "base:ice_delivery");

        let mut idle = game.clone();
        let left = idle
            .wait_until(40.0, |game| game.world().events().iter().any(|event| matches!(event, Event::OrderExpired(_))));
        assert_near(left, ticket.seconds_left().into());
        assert_eq!((idle.counter("gold"), idle.counter("orders")), (0.0, 0.0));

        assert_eq!(finish_order(&mut game), 15.0);
        assert_eq!(game.counter("orders"), 1.0);
        game.wait(13.0);
        assert!(game.world().tickets().is_empty(), "no ice is left to order");
    }
}

#[test]
fn rule_02_the_penguin_comes_once_a_day_for_a_while() {
    for mode in MODES {
        let mut game = start(mode);
        let (mut visits, mut was_there) = (Vec::new(), false);
        while game.counter("day") < 4.0 && game.world().tick() < 20_000 {
            game.wait(1.0);
            let is_there = game.count("penguin") > 0;
            visits.extend((is_there && !was_there).then(|| game.counter("day")));
            was_there = is_there;
        }
        assert_eq!(visits, [1.0, 2.0, 3.0]);
        assert_eq!(game.world().tick(), 3 * 45 * 120);
    }
}

#[test]
fn rule_03_the_penguin_pauses_the_game_with_one_offer() {
    for mode in MODES {
        let mut game = start(mode);
        game.press("shop");
        assert!(game.world().offer().is_none(), "there is no shop without the penguin");
        game.wait_until(45.0, |game| game.count("penguin") == 1);
        game.step(game.input.clicking(game.the("penguin").position() + Vec2::splat(30.0)));
        let (offer, tick) = (game.world().offer().expect("a click opens it"), game.world().tick());
        game.wait(1.0);
        assert_eq!(game.world().tick(), tick);
        for _ in 0..5 {
            game.step(game.input.answering(Answer::No));
            assert!(game.world().offer().is_none());
            game.press("shop");
            assert_eq!(game.world().offer().as_ref(), Some(&offer));
        }
        assert_eq!(game.world().tick(), tick + 5);
    }
}

#[test]
fn rule_03_offers_are_random_and_complete() {
    for mode in MODES {
        let mut offers: Vec<_> = (0..8)
            .map(|seed| {
                let mut game = Playthrough::on(&CONTENT, &format!("test:{mode}"), seed);
                game.wait_until(45.0, |game| game.count("penguin") == 1);
                game.press("shop");
                game.world().offer().unwrap().upgrade
            })
            .collect();
        offers.dedup();
        assert!(offers.len() > 3);
        assert!(offers.iter().all(|&id| CONTENT[id].groups.contains(&CONTENT.word(mode).unwrap())));
    }
    assert!(CONTENT.all::<Upgrade>().all(|id| CONTENT[id].icon.is_some() && !CONTENT[id].description.is_empty()));
}

#[test]
fn rule_04_a_refused_purchase_names_the_need_and_changes_nothing() {
    for mode in MODES {
        for (upgrade, gold, message) in [("speed_boots", 19, "Not Enough Gold"), ("haggler", 50, "Not Enough Orders")] {
            let (mut refused, mut declined) = (offered(mode, upgrade, gold), offered(mode, upgrade, gold));
            answer(&mut refused, Answer::Yes);
            answer(&mut declined, Answer::No);
            assert_eq!(lacking(&refused).as_deref(), Some(message));
            assert!(refused.world().offer().is_none(), "the game resumes");
            assert_eq!(refused.counter("gold"), f64::from(gold));
            refused.wait(0.1);
            declined.wait(0.1);
            assert_eq!(refused.run.hash(), declined.run.hash());
        }
    }
}

#[test]
fn rule_05_timed_upgrades_wait_for_the_shop_and_leave_no_trace() {
    for mode in MODES {
        let mut game = offered(mode, "loan", 50);
        let before = (*game.the("player").stats(), strides(&game));
        game.press("boots");
        game.wait(5.0);
        game.press("rage");
        game.press("dance");
        assert!(heard(&game, "speed_boots") && heard(&game, "dance_party"));

        game.step(game.input.clicking(PENGUIN));
        let timers = |game: &Playthrough| {
            let world = game.world();
            (world.statuses().to_vec(), world.tickets().to_vec(), world.counter("rage"), world.counter("daytime"))
        };
        let paused = timers(&game);
        game.wait(40.0);
        assert_eq!(timers(&game), paused);
        let boots = paused.0[0];
        assert_near(boots.ticks_left.unwrap() as f32 / boots.ticks_in_all as f32 * 30.0, 25.0);
        assert_eq!(CONTENT[boots.status].name, "Speed Boots", "the HUD shows what has a name");

        game.step(game.input.answering(Answer::No));
        game.wait(30.5);
        assert!(game.world().statuses().is_empty());
        assert_eq!((*game.the("player").stats(), strides(&game)), before);
    }
}

#[test]
fn rule_06_speed_boots_double_the_speed_of_keys_and_pointer() {
    let ways: [fn(&mut Playthrough); 2] = [|game| answer(game, Answer::Yes), |game| game.press("boots")];
    for (mode, buy) in MODES.into_iter().flat_map(|mode| ways.map(|buy| (mode, buy))) {
        let mut game = offered(mode, "speed_boots", 50);
        let usual = strides(&game);
        buy(&mut game);
        assert_eq!(game.counter("gold"), 30.0);
        strides(&game).into_iter().zip(usual).for_each(|(now, usual)| assert_near(now, 2.0 * f64::from(usual)));
        assert_near(game.wait_until(40.0, |game| !has(game, "speed_boots")), 30.0);
    }
}

#[test]
fn rule_07_the_loan_gives_100_gold_once() {
    for mode in MODES {
        let mut game = offered(mode, "loan", 19);
        answer(&mut game, Answer::Yes);
        assert_eq!(game.counter("gold"), 119.0);
        game.press("shop");
        assert!(game.world().offer().is_none() && game.count("penguin") == 0);
    }
    let mut greedy = Playthrough::level(
        r#"Level(mode: "breaker", win: [Elapsed(9)], rules: [(on: Every(1), then: [Buy("loan")])])"#,
    );
    greedy.wait(5.0);
    assert_eq!(greedy.counter("gold"), 100.0);
}

#[test]
fn rule_08_extortion_doubles_what_orders_pay() {
    for mode in MODES {
        let mut game = offered(mode, "extortion", 50);
        answer(&mut game, Answer::Yes);
        assert_eq!(game.counter("gold"), 10.0);
        assert_eq!(finish_order(&mut game.clone()), 30.0);
        assert_near(game.wait_until(40.0, |game| !has(game, "extortion")), 30.0);
        assert_eq!(finish_order(&mut game), 15.0);
    }
}

#[test]
fn rule_09_dance_party_stops_the_countdowns() {
    let ways: [fn(&mut Playthrough); 2] = [|game| answer(game, Answer::Yes), |game| game.press("dance")];
    for (mode, buy) in MODES.into_iter().flat_map(|mode| ways.map(|buy| (mode, buy))) {
        let mut game = offered(mode, "dance_party", 50);
        game.wait(5.0);
        buy(&mut game);
        assert_eq!(game.counter("gold"), 30.0);
        let left = game.world().tickets()[0].seconds_left();
        assert_near(game.wait_until(40.0, |game| game.world().tickets()[0].seconds_left() < left), 30.0);
    }
}

#[test]
fn rule_10_rage_runs_on_its_meter() {
    assert!(CONTENT[CONTENT.find::<Upgrade>("base:rage").unwrap()].groups.is_empty(), "it is never offered");
    for mode in MODES {
        let mut game = start(mode);
        let full = game.counter("rage");
        game.press("rage");
        let veil = CONTENT[game.world().statuses()[0].status].overlay.as_ref().expect("it has an overlay");
        assert!(veil.color.0[0] > 200 && veil.color.0[1] < 60 && heard(&game, "rage"));

        let mut cut_short = game.clone();
        cut_short.wait(10.0);
        cut_short.press("rage");
        assert!(!has(&cut_short, "rage"));
        assert_near(cut_short.counter("rage") / full * 30.0, 20.0);
        cut_short.press("rage");
        assert!(!has(&cut_short, "rage"), "the meter is not full");

        assert_near(game.wait_until(40.0, |game| !has(game, "rage")), 30.0);
        assert_near(game.counter("rage"), 0.0);
        assert_near(game.wait_until(100.0, |game| game.counter("rage") == full), 90.0);
    }
}

#[test]
fn rule_10_rage_makes_the_player_work_faster() {
    for mode in MODES {
        let damage = |raging: bool| {
            let wall = r#"(kind: "red", at: (400, 400), with: (set: (health: 1000)))"#;
            let mut game = Playthrough::level(&format!(r#"Level(mode: "{mode}", things: [{wall}])"#));
            if raging {
                game.press("rage");
            }
            attack(&mut game);
            game.wait(8.0);
            1000.0 - game.the("target").health()
        };
        assert!(damage(true) > 3.0 * damage(false), "in {mode}");
    }
}

#[test]
fn gold_never_goes_below_zero() {
    for mode in MODES {
        let mut game = offered(mode, "extortion", 50);
        let purse = ["boots", "dance", "boots", "dance"].map(|action| {
            game.press(action);
            game.counter("gold")
        });
        answer(&mut game, Answer::Yes);
        assert_eq!((purse, game.counter("gold")), ([30.0, 10.0, 10.0, 10.0], 10.0));
        assert!(!has(&game, "extortion"));
    }
}

#[test]
fn any_mode_gets_the_economy_with_one_like() {
    let mut game = start("own");
    game.wait_until(45.0, |game| game.count("penguin") == 1);
    game.press("shop");
    assert!(game.world().offer().is_some() && !game.world().tickets().is_empty());
}
