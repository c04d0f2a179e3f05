//! Runaway content is stopped and named.

use mortar_engine::{Event, Input, World};

use crate::support::*;

fn overrun(world: &mut World) -> String {
    let events = wait(world, 0.2);
    let reports: Vec<_> = events
        .iter()
        .filter_map(|event| if let Event::Overrun(problem) = event { Some(problem) } else { None })
        .collect();
    assert_eq!(reports.len(), 1, "{reports:?}");
    format!("{}: {}", reports[0].span, reports[0].message)
}

#[test]
fn rules_that_set_each_other_off_are_stopped_and_named() {
    let mut world = world(
        "rules: [\n(on: Every(0.05), then: [Signal(\"echo\")]),\n(on: Signal(\"echo\"), then: [Signal(\"echo\")])]",
        &[],
    );
    assert_eq!(
        overrun(&mut world),
        "t/levels/l.ron:3: rules took more than the limit of 104000 steps in one tick, and were stopped here"
    );
    assert_eq!(world.tick(), 24);
}

#[test]
fn spawns_past_the_limit_are_dropped_and_named() {
    let breeder = ("actors/b.ron", "Kind(rules: [\n(on: Every(0.01), then: [Spawn(kind: \"b\", count: 3)])])");
    let mut world = world(r#"things: [(kind: "b")]"#, &[breeder]);
    assert_eq!(overrun(&mut world), "t/actors/b.ron:2: this spawns more than the limit of 500 live entities");
    assert_eq!(world.entities().count(), 500);
}

#[test]
fn a_pile_that_collides_with_itself_is_named_and_still_moves() {
    for fields in [r#"rules: [(on: Touched("k"), then: [])]"#, r#"bounce: (off: ["k"])"#] {
        let mut world = pile(&format!("speed: 50, {fields}"));
        let problems = world.step(Input::default()).iter().filter(|event| matches!(event, Event::Overrun(_)));
        let report = format!("{:?}", problems.collect::<Vec<_>>());
        assert!(
            report.contains("t/actors/k.ron:1") && report.contains("lie on top of each other"),
            "{fields}: {report}"
        );
        assert!(world.entities().all(|entity| entity.position().y != 300.0));
    }
}

#[test]
fn a_crowd_that_acts_on_itself_is_stopped_and_named() {
    let crowds = [
        r#"shape: Box(90000, 90000), rules: [(on: After(0.01), then: [Remove])]"#,
        r#"rules: [(on: After(0.01), then: [For(Near("k", 9), [])])]"#,
        r#"rules: [(on: After(0.01), when: [Check(Near("k", 9), [Moving])], then: [])]"#,
        r#"rules: [(on: After(0.01), when: [Check(All("k"), [Check(All("k"), [Moving])])], then: [])]"#,
    ];
    for fields in crowds {
        let report = overrun(&mut pile(fields));
        assert!(report.starts_with("t/actors/k.ron:1: rules took more than the limit"), "{fields}: {report}");
    }
}

fn pile(fields: &str) -> World {
    let level = r#"Level(mode: "m", rules: [(on: Started, then: [Spawn(kind: "k", count: 9000)])])"#;
    let kind = format!(r#"Kind(tags: ["k"], {fields})"#);
    let content =
        content(&[("modes/m.ron", "Mode(max_entities: 9000)"), ("levels/l.ron", level), ("actors/k.ron", &kind)]);
    World::new(content.clone(), content.find("t:l").unwrap(), 1)
}

#[test]
fn choosing_an_offer_or_an_order_is_paid_for() {
    let costly = r#"groups: ["g"], when: [Check(All("k"), [Check(All("k"), [Moving])])]"#;
    let upgrade = format!("Upgrade({costly})");
    let order = format!(r#"Order(name: "", task: Gain("n"), count: 1, time: 1, {costly})"#);
    let files = [
        ("actors/k.ron", r#"Kind(tags: ["k"])"#),
        ("upgrades/costly.ron", &upgrade),
        ("upgrades/plenty.ron", "Upgrade(limit: 2000000)"),
        ("orders/costly.ron", &order),
    ];
    for effect in [r#"DrawOffer("g")"#, r#"DealOrder("g")"#, r#"Buy("costly")"#, r#"Buy("plenty")"#] {
        let effects = format!(r#"Spawn(kind: "k", count: 30), Repeat(times: 5000, then: [{effect}])"#);
        let mut world = world(&format!("rules: [(on: After(0.01), then: [{effects}])]"), &files);
        assert!(overrun(&mut world).contains("rules took more than the limit"), "{effect}");
    }
}

#[test]
fn endless_mixes_of_stacked_statuses_take_no_more_and_more_memory() {
    let status = "Status(personal: true, stacking: Stack(1000), add: (damage: 1))";
    let churn = ["a", "b", "c"].map(|name| {
        format!(r#"(on: Every(0.01), then: [If(when: [Chance(0.6)], then: [Grant("{name}")], otherwise: [Unstack("{name}")])]),"#)
    });
    let world = world(
        r#"things: [(kind: "post", at: (400, 300))], rules: [(on: Started, then: [Spawn(kind: "k", count: 20, at: (400, 100))])]"#,
        &[
            (
                "actors/k.ron",
                &format!(r#"Kind(tags: ["k"], speed: 10, bounce: (off: ["post"]), rules: [{}])"#, churn.concat()),
            ),
            ("actors/post.ron", r#"Kind(tags: ["post"])"#),
            ("statuses/a.ron", status),
            ("statuses/b.ron", status),
            ("statuses/c.ron", status),
        ],
    );
    let mut run =
        mortar_engine::Run::new(world.content().clone(), mortar_engine::Setup::level(world.content(), world.level()));
    for _ in 0..19 {
        (0..120).for_each(|_| _ = run.step(Input::default()));
        assert!(mortar_engine::Timeline::new(run.clone()).bytes() < 1 << 20);
    }
    assert_eq!(run.world().count("k"), 20);
    for entity in run.world().tagged("k") {
        let stacks: u32 = entity.statuses().iter().map(|held| held.stacks).sum();
        assert!(stacks > 500 && entity.stats().damage == 1.0 + stacks as f32);
        assert!(entity.velocity().y < 0.0, "it has rebounded");
    }
}

#[test]
fn waits_past_the_limit_are_dropped() {
    let mut world = world(r#"rules: [(on: Every(0.01), then: [Repeat(times: 50000, every: 100, then: [])])]"#, &[]);
    assert!(overrun(&mut world).contains("too many effects are waiting"));
}
