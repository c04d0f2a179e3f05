//! Statuses leave no trace, whatever happens while they last.

use mortar_engine::{Answer, Input, Phase, Run, Setup};
use proptest::prelude::*;

use crate::support::*;

const STATUSES: [&str; 6] = [
    r#"duration: 0.3, stacking: Stack(5), affects: ["hero"], scale: (speed: 1.1, size: 0.7), carries: true"#,
    r#"duration: 0.5, stacking: Extend, affects: ["hero"], add: (speed: 33.3, stretch: 18, health: 0.1)"#,
    r#"duration: 0.2, exclusive: "one", affects: ["hero"], set: (speed: 0), scale: (damage: 0.3)"#,
    r#"duration: 0.4, exclusive: "one", affects: ["hero"], scale: (tempo: 0.6, reload: 0.1), carries: true"#,
    r#"duration: 0.3, stacking: Stack(3), personal: true, scale: (speed: 0.9, vulnerability: 0), add: (armor: 0.7)"#,
    r#"duration: 0.6, stacking: Extend, personal: true, tags: ["lit"], scale: (health: 1.3)"#,
];
const OTHER_EFFECTS: [&str; 6] = [
    r#"Unstack("s0")"#,
    r#"RevokeAll("all")"#,
    r#"Prolong("all", 0.2)"#,
    "RestartLevel",
    r#"Add("done", 1)"#,
    r#"DrawOffer("shop"), OpenOffer"#,
];

/// A campaign in which action number `n` grants status `n`, and the actions after those do the other things.
fn run() -> Run {
    let effects = (0..STATUSES.len()).map(|n| format!(r#"Grant("s{n}")"#)).chain(OTHER_EFFECTS.map(String::from));
    let (actions, rules): (String, String) = effects
        .enumerate()
        .map(|(n, effect)| (format!(r#""a{n}": (),"#), format!(r#"(on: Pressed("a{n}"), then: [{effect}]),"#)))
        .unzip();
    let mut files = vec![
        (
            "actors/hero.ron".to_owned(),
            format!(r#"Kind(tags: ["hero"], health: 7, speed: 123.4, motion: [Control()], rules: [{rules}])"#),
        ),
        (
            "modes/m.ron".into(),
            format!(
                r#"Mode(actions: {{{actions}}}, counters: {{"done": (), "gold": (start: 25, carries: true)}}, interlude: 0.05,
                    things: [(kind: "hero")], win: [AtLeast("done", 1)])"#
            ),
        ),
        ("upgrades/u.ron".into(), r#"Upgrade(groups: ["shop"], price: {"gold": 10}, then: [Grant("s1")])"#.into()),
        ("levels/l.ron".into(), r#"Level(mode: "m")"#.into()),
        ("campaigns/c.ron".into(), format!(r#"Campaign(name: "C", levels: [{}])"#, r#""l","#.repeat(100))),
    ];
    files.extend(
        STATUSES
            .iter()
            .enumerate()
            .map(|(n, fields)| (format!("statuses/s{n}.ron"), format!(r#"Status(groups: ["all"], {fields})"#))),
    );
    let content = content(&files.iter().map(|(path, text)| (path.as_str(), text.as_str())).collect::<Vec<_>>());
    Run::new(content.clone(), Setup::find(&content, "t:c").unwrap().remove(0))
}

fn press(run: &mut Run, action: usize) {
    run.step(Input::default().holding(action));
    run.step(Input::default());
}

fn idle(run: &mut Run, ticks: u32) {
    for _ in 0..ticks {
        run.step(Input::default());
    }
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn every_stat_ends_exactly_at_its_base(script in prop::collection::vec((0usize..12, 0u32..40, any::<bool>()), 1..60)) {
        let mut run = run();
        let state = |run: &Run| {
            let hero = the(run.world(), "hero");
            (*hero.stats(), hero.size(), hero.health(), hero.tags().count())
        };
        let base = state(&run);
        for (action, ticks, buys) in script {
            press(&mut run, action);
            let paused = run.world().offer().map(|offer| (offer, run.world().statuses().to_vec(), run.world().counter("gold")));
            idle(&mut run, ticks);
            if let Some((offer, statuses, gold)) = paused {
                prop_assert_eq!(run.world().statuses(), &statuses, "no timer runs while an offer is open");
                run.step(Input::default().answering(if buys { Answer::Yes } else { Answer::No }));
                let bought = buys && gold >= 10.0;
                prop_assert_eq!(offer.lacking.is_none(), gold >= 10.0);
                prop_assert_eq!(run.world().counter("gold"), if bought { gold - 10.0 } else { gold });
                prop_assert!(bought || run.world().statuses() == statuses);
            }
        }
        idle(&mut run, 60 * 120);
        prop_assert_eq!(run.phase(), Phase::Playing);
        prop_assert_eq!(state(&run), base);
    }
}

#[test]
fn stacks_add_before_they_scale_and_set_beats_both() {
    let mut run = run();
    [0, 0, 1].into_iter().for_each(|action| press(&mut run, action));
    assert!((the(run.world(), "hero").stats().speed - (123.4 + 33.3) * 1.21).abs() < 1e-3);
    press(&mut run, 2);
    assert_eq!(the(run.world(), "hero").stats().speed, 0.0);
    press(&mut run, 3);
    assert!(the(run.world(), "hero").stats().speed > 0.0, "a rival in its exclusive group ends it");
}

#[test]
fn a_status_reaches_entities_that_appear_later_and_carries_only_if_it_says_so() {
    let mut run = run();
    [0, 1, 9].into_iter().for_each(|action| press(&mut run, action));
    assert_eq!((the(run.world(), "hero").stats().size, the(run.world(), "hero").stats().stretch), (0.7, 18.0));
    press(&mut run, 10);
    idle(&mut run, 8);
    assert_eq!(
        (run.level_number(), the(run.world(), "hero").stats().size, the(run.world(), "hero").stats().stretch),
        (2, 0.7, 0.0)
    );
}
