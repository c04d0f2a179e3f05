//! Asking why a rule did or did not run.

use mortar_engine::{Event, ExpressionValue, Input, RuleFilter, World};

use crate::support::*;

const KINDS: Files = &[(
    "actors/bee.ron",
    r#"Kind(tags: ["bee"], speed: 60, vars: {"load": 0}, rules: [
        (name: "gather", on: Every(0.25), when: ["random(0, 1) < 2 and load < 2"], then: [Let("load", "load + 1")]),
        (name: "tell", on: After(1), then: [Log("{=load} at {=position}, by {=it}"), Add("n", "floor(random(1, 900))")]),
    ])"#,
)];

fn hive() -> World {
    world(
        r#"things: [(kind: "bee", at: (50, 50))], rules: [(on: Every(1), then: [Add("m", 1)])], win: ["m >= 2"]"#,
        KINDS,
    )
}

fn lines(filters: &[&str], seconds: u32) -> Vec<String> {
    let mut world = hive();
    world.trace(Some(filters.iter().map(|&it| RuleFilter::from(it)).collect()));
    let lines = (0..120 * seconds).flat_map(|_| {
        let events = world.step(Input::default()).to_vec();
        Vec::from_iter(events.iter().filter_map(|event| world.trace_line(event)))
    });
    lines.map(|line| line.trim().to_owned()).collect()
}

#[test]
fn a_rule_is_logged_with_its_place_and_the_clause_that_held_it_back() {
    let lines = lines(&["gather"], 1);
    let rule = r#"t/actors/bee.ron:2: "gather" Every(0.25) on bee#"#;
    assert!(lines[0].starts_with(&format!("0.25 s  {rule}")) && lines[0].ends_with(": ran"), "{lines:#?}");
    assert!(lines[2].ends_with(": did not run, for want of `load < 2` (load = 2)"), "{lines:#?}");
}

#[test]
fn each_sort_of_filter_chooses_its_rules() {
    let count = |filter| lines(&[filter], 1).iter().filter(|line| line.contains(" on ")).count();
    let filters = ["tell", "bee", "world", "actors/bee.ron", "bee.ron:3", "nothing"];
    assert_eq!(filters.map(count), [1, 5, 1, 5, 1, 0]);
}

#[test]
fn a_log_shows_values_of_any_type_and_an_end_says_why() {
    let lines = lines(&[], 3);
    assert!(lines.len() == 2 && lines[0].contains("2 at (50, 10") && lines[0].contains("by bee#"), "{lines:#?}");
    assert!(lines[1].ends_with("the level is won, since `m >= 2` (m = 2)"), "{lines:#?}");
}

#[test]
fn asking_changes_nothing_and_not_asking_brings_no_events() {
    let (mut plain, mut traced) = (hive(), hive());
    traced.trace(Some([RuleFilter::All].into_iter().collect()));
    let formula = traced.content().formula("random(0, 1) + count('bee')", "t").unwrap();
    for _ in 0..200 {
        assert!(!plain.step(Input::default()).iter().any(|event| matches!(event, Event::Traced(_) | Event::Logged(_))));
        traced.step(Input::default());
        assert!(matches!(traced.evaluate(&formula, None), Some(ExpressionValue::Number(1.0..2.0))));
    }
    assert!(plain.counter("n") > 0.0 && plain.snapshot().to_bytes() == traced.snapshot().to_bytes());
}

#[test]
fn a_formula_with_a_mistake_says_which() {
    assert_eq!(
        hive().content().formula("lod + 1", "t").unwrap_err().to_string(),
        "unknown name `lod`; did you mean `load`?"
    );
}
