//! Shops, and campaigns that branch.

use std::path::Path;

use mortar_engine::{Answer, Event, Input, Outcome, Phase, Recorder, Replay, Setup, World, defs::Seat};

use crate::support::*;

const WARES: Files = &[
    ("upgrades/a.ron", r#"Upgrade(name: "A", groups: ["g"], price: {"n": 1}, then: [Add("m", 1)])"#),
    ("upgrades/b.ron", r#"Upgrade(name: "B", groups: ["g"], price: {"n": 2}, limit: 1, then: [Add("m", 10)])"#),
    ("upgrades/c.ron", r#"Upgrade(name: "C", groups: ["g"], price: {"n": 50})"#),
    ("upgrades/d.ron", r#"Upgrade(name: "D", groups: ["g"], when: ["m > 1000"])"#),
];

fn stock(world: &World) -> String {
    world
        .shop()
        .iter()
        .flat_map(|shop_view| &shop_view.offers)
        .map(|offer| &*world.content()[offer.upgrade].name)
        .collect()
}

fn choose(world: &mut World, name: char) {
    hold(world, Input::default().choosing(stock(world).find(name).unwrap()), 1);
}

#[test]
fn a_shop_stops_time_sells_until_it_is_left_and_takes_nothing_that_is_lacking() {
    let mut world = tiled("", r#"rules: [(on: After(0.1), then: [Set("n", 5), OpenShop("g")])]"#, WARES);
    hold(&mut world, Input::default(), 50);
    assert_eq!((world.tick(), &*stock(&world)), (12, "ABC"));
    ['A', 'B', 'C', 'A'].into_iter().for_each(|name| choose(&mut world, name));
    assert_eq!((world.counter("n"), world.counter("m"), &*stock(&world)), (1.0, 12.0, "AC"));
    let mut world = saved_and_restored(&world);
    hold(&mut world, Input::default().answering(Answer::No), 2);
    assert_eq!((world.tick(), world.shop().is_none()), (13, true));
}

#[test]
fn each_player_takes_one_of_several_with_their_own_means() {
    let mode = r#"shops: {"g": (count: 2, picks: 1, must_pick: true)}, counters: {"n": (start: 60, per_player: true), "m": (per_player: true)}"#;
    let mut world =
        tiled_run(mode, r#"rules: [(on: Started, then: [ForPlayers([OpenShop("g")])])]"#, WARES, 2).world().clone();
    for seat in Seat::up_to(2) {
        let shop_view = world.shop().unwrap();
        assert_eq!((shop_view.player, shop_view.offers.len(), shop_view.may_leave()), (Some(seat), 2, false));
        assert_eq!(world.seen_by(Some(seat)).counter("n"), 60.0);
        hold(&mut world, Input::default().answering(Answer::No), 1);
        assert_eq!(world.seen_by(Some(seat)).counter("n"), 60.0 - shop_view.offers[0].price[0].1);
    }
    assert!(world.shop().is_none());
}

#[test]
fn a_shop_between_levels_decides_which_way_a_campaign_goes() {
    let level = r#"Level(mode: "m", win: [Elapsed(0.1)])"#;
    let files = [
        (
            "modes/m.ron",
            r#"Mode(counters: {"n": (start: 9), "m": (carries: true)}, interlude: 0.1, shops: {"g": (picks: 1)})"#,
        ),
        ("levels/fork.ron", r#"Level(like: "left", rules: [(on: Won, then: [OpenShop("g")])])"#),
        ("levels/left.ron", level),
        ("levels/right.ron", level),
        (
            "campaigns/c.ron",
            r#"Campaign(name: "C", levels: ["fork", "left", "right"], branches: [(after: "fork", when: ["m == 10"], to: "right"), (after: "left")])"#,
        ),
    ];
    let content = content(&[WARES, &files].concat());
    for (choice, last, carried) in [(0, "t:left", 1.0), (1, "t:right", 10.0)] {
        let (mut recorder, mut levels) =
            (Recorder::new(content.clone(), Setup::find(&content, "t:c").unwrap().remove(0)), Vec::new());
        for step in 0..200 {
            assert!(step != 39 || recorder.run().phase() == Phase::Playing, "it waits for the shop");
            recorder.step(if step == 40 { Input::default().choosing(choice) } else { Input::default() });
            levels.push(&content.about(recorder.run().level()).id);
        }
        levels.dedup();
        assert_eq!((recorder.run().phase(), recorder.run().world().counter("m")), (Phase::Over(Outcome::Won), carried));
        assert_eq!(levels, ["t:fork", last]);
        let replay = Replay::from_bytes(Path::new("r"), &recorder.replay().to_bytes().unwrap(), &content).unwrap();
        assert_eq!(replay.play().finished().out_of_sync(), None);
    }
}

#[test]
fn too_many_shops_are_named() {
    let mut world = tiled("", r#"rules: [(on: Started, then: [Repeat(times: 65, then: [OpenShop("g")])])]"#, WARES);
    let is_said = |event: &_| matches!(event, Event::Overrun(problem) if problem.message.contains("limit of 64"));
    assert!(world.step(Input::default()).iter().any(is_said));
}

#[test]
fn a_fault_after_a_purchase_names_the_rule_and_not_the_upgrade() {
    let mut world = tiled("", r#"rules: [(on: Started, then: [Set("n", 1), Buy("a"), Set("n", "1 / n")])]"#, WARES);
    let blamed = world.step(Input::default()).iter().find_map(|event| match event {
        Event::Fault(problem) => Some(problem.span.source().name.clone()),
        _ => None,
    });
    assert_eq!(blamed.unwrap(), "t/levels/l.ron");
}

#[test]
fn a_won_level_ends_if_its_shop_has_lost_all_that_it_had() {
    let level = r#"win: ["time < 0.01"], rules: [(on: Won, then: [OpenShop("g")])]"#;
    let mut world = tiled("", level, WARES);
    hold(&mut world, Input::default(), 2);
    let mut world = world.snapshot().restore(tiled("", level, &WARES[3..]).content()).unwrap();
    hold(&mut world, Input::default(), 1);
    assert_eq!((world.outcome(), world.tick()), (Some(Outcome::Won), 1));
}
