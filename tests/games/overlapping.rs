//! However the base pack's timed statuses overlap, they leave no trace.

use std::sync::{Arc, LazyLock};

use mortar_engine::{Answer, Content, Input, Phase, Vec2, defs::Status};
use proptest::{
    prelude::*,
    test_runner::{Config, RngSeed},
};

use crate::support::{Playthrough, content_with};

const LOSE_A_LIFE: usize = 0;
const NEXT_LEVEL: usize = 1;
const SHOP: usize = 2;

/// A campaign in `breaker` with a row of buttons to click: first the three above, then one to grant each status.
static STUDIO: LazyLock<(Arc<Content>, usize)> = LazyLock::new(|| {
    let shipped = content_with(&[]);
    let timed =
        shipped.all::<Status>().filter(|&id| shipped.about(id).pack() == "base" && shipped[id].duration.is_some());
    let grants = timed.map(|id| {
        format!(r#"For(All("paddle"), [Grant("{0}")]), For(All("ball"), [Grant("{0}")])"#, shipped.about(id).id)
    });
    let others = [r#"For(All("ball"), [Remove])"#, r#"Add("done", 1)"#, r#"DrawOffer("test"), OpenOffer"#];
    let effects: Vec<_> = others.map(String::from).into_iter().chain(grants).collect();
    let thing = |(number, effect)| {
        format!(
            r#"(kind: "button", at: ({}, -500), with: (rules: [(on: Clicked, then: [{effect}])])),"#,
            button(number).x
        )
    };
    let level = format!(
        r#"Level(mode: "breaker", counters: {{"done": (), "lives": (start: 999, carries: true)}}, win: [AtLeast("done", 1)], things: [{}])"#,
        effects.iter().enumerate().map(thing).collect::<String>()
    );
    let campaign = format!(r#"Campaign(name: "C", levels: [{}])"#, r#""level","#.repeat(60));
    let files = [
        ("actors/button.ron", "Kind(shape: Circle(1))"),
        ("patches/boots.ron", r#"Upgrade(patch: "speed_boots", groups: ["test"])"#),
        ("levels/level.ron", &level),
        ("campaigns/studio.ron", &campaign),
    ];
    (content_with(&files), effects.len())
});

fn button(number: usize) -> Vec2 {
    Vec2::new(40.0 * number as f32, -500.0)
}

proptest! {
    #![proptest_config(Config { cases: 12, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn every_stat_ends_exactly_at_its_base(script in prop::collection::vec((prop_oneof![LOSE_A_LIFE..=SHOP, SHOP + 1..STUDIO.1], 0f32..4.0), 20..50)) {
        let mut game = Playthrough::on(&STUDIO.0, "test:studio", 1);
        let state = |game: &Playthrough| ["paddle", "ball"].map(|tag| game.the(tag)).map(|e| (*e.stats(), e.size(), *e.look(), e.tags().count()));
        let base = state(&game);
        for (action, seconds) in script {
            game.step(Input::default().clicking(button(action)));
            game.wait(seconds);
            if let Some(offer) = game.world().offer() {
                let before = (game.counter("gold"), game.world().statuses().to_vec());
                game.step(Input::default().answering(Answer::Yes));
                prop_assert!(offer.lacking.is_none() || before == (game.counter("gold"), game.world().statuses().to_vec()));
            }
            prop_assert!(game.counter("gold") >= 0.0);
            game.wait(if action == NEXT_LEVEL { 3.1 } else { 0.0 });
        }
        game.wait(150.0);
        prop_assert_eq!(game.run.phase(), Phase::Playing);
        prop_assert_eq!(state(&game), base);
    }
}
