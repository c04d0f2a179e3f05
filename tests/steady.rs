//! What a tick and a frame may cost.

use mortar_engine::{Bot, Input, Skill, World};
use mortar_player::{Button, DeviceEvent};

use crate::support::*;

/// Rebounds, shots that come and go, waits, counters, cues, variables, queries and selections of crowds.
const BUSY: &str = r##"Level(
    mode: "bare",
    legend: {'w': "wall"},
    grid: ["", "w.w.w.w.w.w.w.w.", "", "", "w.w.w.w.w.w.w.w."],
    things: [(kind: "gun", at: (400, 300)), (kind: "gun", at: (200, 500))],
    rules: [
        (on: Started, then: [Spawn(kind: "marble", count: 200, at: (400, 400), jitter: (300, 90), scatter: 180)]),
        (on: Every(0.1), when: [Check(All("marble"), [Moving])], then: [For(All("marble"), [Wait(0.05), Add("n", 1)])]),
    ],
)"##;
const MARBLE: &str = r#"Kind(tags: ["marble"], shape: Circle(4), speed: 300, motion: [Cruise], bounce: (off: ["solid"]),
    edges: (left: Bounce, right: Bounce, top: Bounce, bottom: Bounce), rules: [(on: Rebounded, then: [Cue("wall_hit")])])"#;
const GUN: &str = r#"Kind(rules: [(on: Ready(0.05), then: [Spawn(kind: "dart", count: 6, arc: 360, spin: 90)])])"#;
const DART: &str = r#"Kind(tags: ["dart"], shape: Circle(3), speed: 400, rules: [(on: Touched("marble"), then: [Remove])],
    vars: {"prey": None}, like: "hunter")"#;
const HUNTER: &str = r#"Kind(rules: [(on: Every("0.05 + age / 9"), when: ["count(where('marble', each.x > x)) > 40"],
    then: [Let("prey", "best(near('marble', 200), -each.y)"), For("connected(prey, 'marble', 20, true)", [Add("n", "index")])])])"#;

fn allocations(work: impl FnOnce()) -> u64 {
    allocation_counter::measure(work).count_total
}

#[test]
fn a_steady_tick_allocates_nothing() {
    let content = content_with(&[
        ("modes/bare.ron", r#"Mode(counters: {"n": ()})"#),
        ("levels/busy.ron", BUSY),
        ("actors/marble.ron", MARBLE),
        ("actors/gun.ron", GUN),
        ("actors/dart.ron", DART),
        ("actors/hunter.ron", HUNTER),
    ]);
    let mut world = World::new(content.clone(), content.find("test:busy").unwrap(), 1);
    let mut run = |ticks| (0..ticks).map(|_| world.step(Input::default()).len()).sum::<usize>();
    assert!(allocations(|| _ = run(6000)) > 0, "lists grow at first");
    assert_eq!(allocations(|| assert!(run(600) > 3000)), 0);
    assert!(world.counter("n") > 100_000.0 && world.count("dart") > 30);
}

#[test]
fn in_the_shipped_games_only_the_rare_tick_that_brings_something_new_allocates() {
    for target in ["classic:level_1", "skywar:stage_3", "voyage:harbour_6_lighthouse", "voyage:canopy_1_up_the_river"] {
        let (mut run, mut bot) = (Playthrough::of(target, 1).run, Bot::new(Skill::Expert, 1));
        let mut count = 0;
        while run.steps() < 4800 && run.world().outcome().is_none() {
            let input = bot.decide(run.world());
            count += u64::from(allocations(|| _ = run.step(input)) > 0);
        }
        assert!(count < run.steps() / 20, "{target}: {count} of {} ticks", run.steps());
    }
}

#[test]
fn a_menu_or_a_pause_asks_for_no_frames_and_draws_nothing_of_other_packs() {
    let mut sitting = Sitting::new(&Sandbox::new(), &[]);
    for step in [None, Some("Classic"), Some("Start Game")] {
        step.into_iter().for_each(|label| sitting.click(label));
        sitting.game.handle(DeviceEvent::Focus(false));
        sitting.wait(0.5);
        assert!(!sitting.game.advance(std::time::Duration::from_secs(1)), "{step:?}");
    }
    let scene = sitting.game.scene();
    assert!(scene.sprites().all(|(file, _)| ["<classic>", "<base>"].iter().any(|pack| file.name.starts_with(pack))));
}

#[test]
fn f3_shows_times_and_counts() {
    let mut sitting = Sitting::new(&Sandbox::new(), &[]).playing("classic");
    sitting.tap(Button::Stats);
    sitting.wait(0.6);
    let texts = sitting.texts();
    let value = |name: &str| &texts[texts.iter().position(|text| text == name).unwrap() + 1];
    assert_eq!(*value("Entities"), sitting.world().entities().count().to_string());
    assert!(value("Tick").ends_with(" ms") && value("Frame").ends_with(" ms"));
    sitting.tap(Button::Stats);
    assert!(!sitting.shows("Entities"));
}
