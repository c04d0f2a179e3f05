//! Any text is refused as an expression, with a place in it, or is worked out to something finite.
#![no_main]

use mortar_engine::{Library, Pack, World, expression::complete, text::quote};
use mortar_fuzz::input_at;

libfuzzer_sys::fuzz_target!(|text: &str| {
    complete(text, text.len(), None, |_| vec!["k".to_owned()]);
    let rule = format!(r#"(on: Every(0.01), then: [Let("velocity", {0}), Let("position", {0})])"#, quote(&format!("(1, 1) * ({text})")));
    let kind = format!(r#"Kind(tags: ["k"], vars: {{"n": 1, "v": (1, 2), "e": None}}, rules: [{rule}])"#);
    let files = [
        ("pack.ron", r#"Pack(format: 2, id: "t", version: "1.0.0")"#),
        ("actors/k.ron", &kind),
        ("modes/m.ron", r#"Mode(max_entities: 9, counters: {"c": ()}, actions: {"a": ()}, axes: {"x": ()})"#),
        ("levels/l.ron", r#"Level(mode: "m", legend: {'k': "k"}, grid: ["kk", "k"])"#),
    ];
    let loaded = Library::from_iter([Pack::from_files("t", files)]).load();
    loaded.diagnostics.iter().for_each(|problem| drop(problem.to_string()));
    let Some(level) = loaded.content.find("t:l") else { return };
    let mut world = World::new(loaded.content, level, 1);
    (0..3).for_each(|tick| _ = world.step(input_at(tick)));
    assert!(world.entities().all(|entity| entity.position().is_finite() && entity.velocity().is_finite()));
});
