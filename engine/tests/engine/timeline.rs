//! Winding a run back and forth.

use std::sync::{Arc, LazyLock};

use mortar_engine::{Content, Event, Input, Recorder, Run, Setup, Timeline, limits};
use proptest::prelude::*;

use crate::{replays::GAME, support::*};

static CONTENT: LazyLock<Arc<Content>> = LazyLock::new(|| content(GAME));

fn start(content: &Arc<Content>, seed: u64) -> Run {
    Run::new(content.clone(), Setup::find(content, "t:c").unwrap().remove(0).with_seed(seed))
}

fn inputs() -> impl Strategy<Value = Vec<Input>> {
    let stretch = (0..2usize, -1.0..1.0f32, 1..90usize)
        .prop_map(|(action, push, steps)| vec![Input::default().holding(action).pushing(0, push); steps]);
    prop::collection::vec(stretch, 1..20).prop_map(|stretches| stretches.concat())
}

fn played(mut run: Run, inputs: &[Input]) -> Run {
    inputs.iter().for_each(|&input| _ = run.step(input));
    run
}

fn recorded(run: Run, inputs: &[Input]) -> Timeline {
    let mut timeline = Timeline::new(run);
    inputs.iter().for_each(|&input| _ = timeline.record(input));
    timeline
}

proptest! {
    #![proptest_config(seeded(32))]

    #[test]
    fn seeking_to_any_tick_gives_the_hash_of_playing_to_it(seed: u64, inputs in inputs(), stops in prop::collection::vec(any::<prop::sample::Index>(), 8)) {
        let mut recorder = Recorder::new(CONTENT.clone(), start(&CONTENT, seed).setup().clone());
        inputs.iter().for_each(|&input| _ = recorder.step(input));
        let (mut timeline, mut playback) = (recorded(start(&CONTENT, seed), &inputs), recorder.replay().play());
        for stop in stops.iter().map(|stop| stop.index(inputs.len() + 1)) {
            timeline.seek(stop as u64);
            playback.seek(stop as u64);
            let expected = played(start(&CONTENT, seed), &inputs[..stop]).hash();
            prop_assert_eq!((timeline.run().hash(), playback.run().hash(), playback.out_of_sync()), (expected, expected, None));
        }
    }

    #[test]
    fn taking_control_replaces_what_came_after(first in inputs(), second in inputs(), cut: prop::sample::Index, stop: prop::sample::Index) {
        let (mut timeline, cut) = (recorded(start(&CONTENT, 1), &first), cut.index(first.len() + 1));
        timeline.seek(cut as u64);
        second.iter().for_each(|&input| _ = timeline.record(input));
        let both = [&first[..cut], &second].concat();
        let stop = stop.index(both.len() + 1);
        timeline.seek(stop as u64);
        prop_assert_eq!((timeline.end(), timeline.run().hash()), (both.len() as u64, played(start(&CONTENT, 1), &both[..stop]).hash()));
    }
}

#[test]
fn the_same_input_is_played_again_on_edited_content() {
    let inputs = vec![Input::default().holding(0).pushing(0, 0.5); 200];
    let edited = content(&[GAME, &[("patches/p.ron", r#"Kind(patch: "hero", speed: 100)"#)]].concat());
    let mut timeline = recorded(start(&CONTENT, 1), &inputs);
    timeline.seek(150);
    timeline.restart_with(start(&edited, 1));
    assert_eq!((timeline.position(), timeline.end()), (150, 200));
    assert_eq!(timeline.run().hash(), played(start(&edited, 1), &inputs[..150]).hash());
    let mut seen = Vec::new();
    timeline.scan(170..500, |step, run, _| seen.push((step, run.hash())));
    assert_eq!((seen.len(), seen.last()), (30, Some(&(200, played(start(&edited, 1), &inputs).hash()))));
    assert_eq!(timeline.position(), 150);
}

#[test]
fn the_rules_that_run_on_a_followed_entity_are_reported() {
    let mut timeline = recorded(start(&CONTENT, 1), &[Input::default().holding(0); 30]);
    let hero = timeline.run().world().controlled_entities().next().unwrap().id();
    let triggers = |timeline: &Timeline| {
        let mut triggers = Vec::new();
        timeline.scan(0..30, |_, _, events| {
            triggers.extend(
                events
                    .iter()
                    .filter_map(|event| if let Event::RuleRan(rule) = event { rule.field("on") } else { None })
                    .map(ToString::to_string),
            );
        });
        triggers
    };
    assert_eq!(triggers(&timeline), [""; 0]);
    timeline.follow(Some(hero));
    assert_eq!(triggers(&timeline).iter().filter(|on| *on == "Ready(0.1)").count(), 2);
    assert_eq!(triggers(&timeline).iter().filter(|on| *on == "Touched(\"dot\")").count(), 10);
}

#[test]
fn a_long_timeline_stays_within_its_limits() {
    let grid = format!("{:?}", vec!["#".repeat(60); 60]);
    let level = format!(r#"Level(mode: "m", legend: {{'#': "k"}}, grid: {grid}, lattice: (cell: (10, 10)))"#);
    let content = content(&[("modes/m.ron", "Mode()"), ("actors/k.ron", "Kind()"), ("levels/l.ron", &level)]);
    let mut timeline = Timeline::new(Run::new(content.clone(), Setup::level(&content, content.find("t:l").unwrap())));
    let steps = limits::TIMELINE_TICKS * 3 / 2;
    (0..steps).for_each(|step| _ = timeline.record(Input::default().holding(step as usize % 2)));
    assert!(timeline.bytes() < 2 * limits::TIMELINE_BYTES, "{}", timeline.bytes());
    assert!((limits::TIMELINE_TICKS * 9 / 10..=limits::TIMELINE_TICKS).contains(&(timeline.end() - timeline.start())));
    timeline.seek(0);
    assert_eq!(timeline.run().world().tick(), timeline.start());
    timeline.seek(steps - 5);
    assert_eq!(timeline.run().world().tick(), steps - 5);
}
