//! Rules that keep and compute values.

use mortar_engine::{
    Event, Snapshot, Vec2, World,
    defs::ValueType::{Number, Truth, Vector},
};

use crate::{random_expression::expression, random_pack::Dice, support::*};

const DOT: (&str, &str) =
    ("actors/dot.ron", r#"Kind(tags: ["dot"], shape: Circle(2), vars: {"worth": 1, "maker": None})"#);

fn worths(world: &World) -> Vec<f64> {
    world.tagged("dot").map(|dot| dot.number_variable("worth").unwrap()).collect()
}

#[test]
fn variables_are_inherited_patched_and_given_for_one_placement() {
    let files = [
        DOT,
        ("actors/rich.ron", r#"Kind(like: "dot", vars: {"worth": Scale(10)})"#),
        ("patches/p.ron", r#"Kind(patch: "dot", vars: {"worth": 2})"#),
    ];
    let world = world(r#"things: [(kind: "dot"), (kind: "dot", vars: {"worth": 5}), (kind: "rich")]"#, &files);
    assert_eq!(worths(&world), [2.0, 5.0, 20.0]);
}

#[test]
fn a_variable_that_is_misused_is_refused() {
    let cases = [
        (r#"vars: {"x": 0}"#, "`x` cannot be the name of a variable"),
        (r#"vars: {"worth": (0, 0)}"#, "this variable has the type number elsewhere in the pack"),
        (r#"vars: {"v": "1 + 1"}"#, "expected a number, `true`, `false`, `(x, y)` or `None`"),
        (r#"rules: [(on: Died, then: [Let("wort", 1)])]"#, "unknown variable `wort` (did you mean `worth`?)"),
        (r#"rules: [(on: Died, then: [Let("age", 1)])]"#, "`age` cannot be set"),
        (r#"rules: [(on: Died, then: [Let("maker", 1)])]"#, "expected a value of the type entity"),
        (r#"speed: "worth""#, "expected a number"),
    ];
    for (fields, said) in cases {
        let said_now = problems(&load([pack("t", "", &[DOT, ("actors/k.ron", &format!("Kind({fields})"))])]));
        assert!(matches!(&said_now[..], [one] if one.contains(said)), "{fields}: {said_now:?}");
    }
}

#[test]
fn a_spawn_is_computed_and_its_effects_run_on_each_before_it_starts() {
    let level = r#"vars: {"wave": 3}, rules: [
        (on: Started, then: [Spawn(kind: "dot", count: "wave", at: ("wave * 100", 50), formation: Line("wave", 0),
            aim: Toward("(300, 500)"), speed: "wave * 10", then: [Let("worth", "10 + index"), Let("maker", "other")])]),
        (of: "dot", on: Started, when: ["maker == world"], then: [Add("n", "worth")])]"#;
    let world = world(level, &[DOT]);
    let middle = world.tagged("dot").nth(1).unwrap();
    assert_eq!((worths(&world), world.counter("n")), (vec![10.0, 11.0, 12.0], 33.0));
    assert_eq!((middle.position(), middle.velocity()), (Vec2::new(300.0, 50.0), Vec2::new(0.0, 30.0)));
}

#[test]
fn a_spawner_and_a_timer_work_their_times_out_for_each_round() {
    let level = r#"spawners: [(kind: "dot", every: "0.1 * 2 ^ count('dot')", times: "2 + 2", then: [Wait(0.01), Let("worth", "round(time * 10)")])],
        rules: [(on: Every("0.1 + n / 10"), then: [Add("n", 1), Set("m", "time")])]"#;
    let mut world = world(level, &[DOT]);
    wait(&mut world, 1.2);
    assert_eq!((worths(&world), world.counter("n"), world.counter("m")), (vec![0.0, 1.0, 3.0, 7.0], 4.0, 1.0));
}

#[test]
fn effects_set_a_place_a_velocity_and_a_heading() {
    let cases = [
        (r#"Let("x", 7), Let("vy", "vy * 2")"#, [7.0, 100.0], [0.0, 20.0]),
        (r#"Let("position", ("y", 3)), Let("velocity", (1, 2)), Let("vx", "-vx")"#, [100.0, 3.0], [-1.0, 2.0]),
        (r#"MoveBy("x / 10", -1), Let("heading", "heading - 90")"#, [110.0, 99.0], [10.0, 0.0]),
        (r#"Let("y", -1), Snap"#, [120.0, -12.0], [0.0, 10.0]),
        (r#"Let("x", "10 ^ 14"), SetVelocity("10 ^ 14", 0)"#, [100_000.0, 100.0], [100_000.0, 0.0]),
    ];
    for (effects, position, velocity) in cases {
        let kind = format!(r#"Kind(tags: ["k"], speed: 10, rules: [(on: Started, then: [{effects}])])"#);
        let world = world(r#"things: [(kind: "k", at: (100, 100))]"#, &[("actors/k.ron", &kind)]);
        assert_eq!(
            (the(&world, "k").position().to_array(), the(&world, "k").velocity().to_array()),
            (position, velocity),
            "{effects}"
        );
    }
}

#[test]
fn a_variable_lets_go_of_an_entity_that_has_gone_even_if_its_slot_is_used_again() {
    let level = r#"vars: {"prey": None}, things: [(kind: "dot")], rules: [
        (on: After(0.1), then: [Let("prey", "first('dot')"), If(when: ["prey != none"], then: [For("prey", [Remove, Add("n", 1)])])]),
        (on: After(0.2), then: [Spawn(kind: "dot"), If(when: ["prey == none"], then: [Add("m", 1)])])]"#;
    let mut world = world(level, &[DOT]);
    wait(&mut world, 0.3);
    assert_eq!((world.counter("n"), world.counter("m"), world.count("dot")), (1.0, 1.0, 1));
}

#[test]
fn a_routine_keeps_its_parameters_through_a_wait_and_a_snapshot() {
    let routine = r#"Routine(vars: {"worth": 100, "left": 0}, then: [
        Wait(0.1), Add("n", "worth"), If(when: ["left > 0"], then: [Do(routine: "pay", with: {"worth": "worth * 2", "left": "left - 1"})])])"#;
    let level = r#"things: [(kind: "dot")], rules: [(of: "dot", on: Started, then: [Do(routine: "pay", with: {"worth": "worth", "left": 2}), Do(routine: "pay")])]"#;
    let mut world = world(level, &[DOT, ("routines/pay.ron", routine)]);
    wait(&mut world, 0.15);
    let mut world = Snapshot::from_bytes(&world.snapshot().to_bytes()).unwrap().restore(world.content()).unwrap();
    wait(&mut world, 0.5);
    assert_eq!((world.counter("n"), worths(&world)), (107.0, vec![1.0]));
}

#[test]
fn a_routine_that_runs_itself_without_end_is_stopped_and_named() {
    let routine = ("routines/r.ron", r#"Routine(then: [Add("n", 1), Do(routine: "r")])"#);
    let mut world = world(r#"rules: [(on: After(0.01), then: [Do(routine: "r")])]"#, &[routine]);
    let said = wait(&mut world, 0.1)
        .into_iter()
        .find_map(|event| if let Event::Overrun(problem) = event { Some(problem) } else { None });
    assert_eq!((said.unwrap().span.to_string(), world.counter("n")), ("t/routines/r.ron:1".to_owned(), 16.0));
}

#[test]
fn a_list_of_tags_stands_for_any_of_them_and_a_rule_runs_once() {
    let files = [
        ("actors/both.ron", r#"Kind(tags: ["a", "b"], shape: Box(9, 9))"#),
        ("actors/b.ron", r#"Kind(tags: ["b"], shape: Box(9, 9))"#),
        (
            "actors/k.ron",
            r#"Kind(shape: Box(9, 9), speed: 600, motion: [Home(to: ["a", "b"], turn_rate: 36000)],
            rules: [(on: Touched(["a", "b"]), when: ["length(normal) > 0.99"], then: [For(Other, [Remove]), Add("n", 1)])])"#,
        ),
    ];
    let level = r#"things: [(kind: "k", at: (100, 100)), (kind: "both", at: (200, 100)), (kind: "b", at: (200, 300))],
        rules: [(of: ["a", "b"], on: Started, then: [Add("m", 1)])]"#;
    let mut world = world(level, &files);
    assert_eq!(the(&world, "a").tags().count(), 2);
    wait(&mut world, 1.0);
    assert_eq!((world.counter("n"), world.counter("m")), (2.0, 2.0));
}

#[test]
fn a_look_is_worked_out_for_each_entity() {
    let files = [
        ("sprites/s.svg", "<svg/>"),
        ("sprites/s.ron", r#"Sprite(columns: 4, animations: {"rest": (), "run": (first: 1, frames: 3)})"#),
        (
            "actors/k.ron",
            r#"Kind(speed: 10, look: (sprite: "s", animation: "if(vx == 0, 'rest', 'run')", frame: "x / 10", flip: "vx < 0", angle: "y"))"#,
        ),
    ];
    let world = world(r#"things: [(kind: "k", at: (25, 370), heading: 270), (kind: "k")]"#, &files);
    let shown =
        |it: mortar_engine::LookState| (world.content().spelling(it.animation.unwrap()), it.frame, it.flip, it.angle);
    let states: Vec<_> = world.entities().map(|entity| shown(entity.look_state())).collect();
    assert_eq!(states, [("run", Some(2), true, 10.0), ("rest", Some(0), false, 0.0)]);
}

/// A first timed rule that is not self-contained keeps those after it out of the batches.
#[test]
fn a_crowd_that_runs_a_rule_at_once_ends_as_if_each_had_run_it_alone() {
    let mut changed = 0;
    for seed in 0..150 {
        let mut dice = Dice::new(seed);
        let mut own = |gives| loop {
            let text = expression(&mut dice, gives, 3);
            if !["random", "'", "parts", ").", "r.", "e.", "t.", "d.", "one_of", "_to("]
                .iter()
                .any(|word| text.contains(word))
            {
                break text;
            }
        };
        let [when, branch, first, second, velocity] = [Truth, Truth, Number, Number, Vector].map(&mut own);
        let end_of = |before: &str| {
            let kind = format!(
                r#"Kind(tags: ["dot"], shape: Circle(2), speed: 9, vars: {{"n": 2, "t": true, "v": (3, 4), "e": None}},
                rules: [{before} (on: Every(0.02), when: ["x > 90 or {when}"], then: [Let("n", "{first}"),
                    If(when: ["y < 99", "{branch}"], then: [Let("velocity", "{velocity}")], otherwise: [Let("vx", "{second}")])])])"#
            );
            let level = r#"counters: {"a": (start: 3)}, spawners: [(kind: "dot", count: 70, at: (99, 99), jitter: (50, 50), every: 0.01, times: 2)]"#;
            let mut world = world(level, &[("actors/dot.ron", &kind)]);
            let faults = wait(&mut world, 0.1).iter().filter(|event| matches!(event, Event::Fault(_))).count();
            (
                faults,
                Vec::from_iter(
                    world.tagged("dot").map(|dot| (dot.position(), dot.velocity(), dot.number_variable("n"))),
                ),
            )
        };
        let at_once = end_of("");
        assert_eq!(at_once, end_of("(on: After(9), then: []),"), "seed {seed}");
        changed += usize::from(at_once.1.iter().any(|dot| dot.2 != Some(2.0)));
    }
    assert!(changed > 100, "{changed}");
}

#[test]
fn a_spawn_can_take_another_entitys_kind_and_lie_in_cells() {
    let kinds: Files = &[("actors/a.ron", r#"Kind(tags: ["it"])"#), ("actors/b.ron", r#"Kind(tags: ["it", "b"])"#)];
    let level = r#"things: [(kind: "a"), (kind: "b", at: (9, 0))], rules: [(on: Started, then: [
        Spawn(kind_of: "first(without('it', where('it', each.x == 0)))", at: (100, 100), formation: Cells([(-1, 0), (2, 1)])),
        Spawn(kind_of: "none"),
        Set("n", "least('b', each.x) + 1000 * most('b', each.y)"),
    ])]"#;
    let world = tiled("", level, kinds);
    let places: Vec<_> = world.tagged("b").map(|it| it.position().to_array()).collect();
    assert_eq!(
        (places, world.count("it"), world.counter("n")),
        (vec![[9.0, 0.0], [68.0, 100.0], [164.0, 132.0]], 4, 132_009.0)
    );
}

#[test]
fn a_forecast_ends_at_what_blocks_it() {
    let kinds: Files = &[
        ("actors/wall.ron", r#"Kind(tags: ["wall"])"#),
        ("actors/dart.ron", r#"Kind(tags: ["dart"], shape: Circle(8), heading: 0, blocked: (by: ["wall"]))"#),
    ];
    let world = tiled("", r#"things: [(kind: "wall", at: (50, 100)), (kind: "dart", at: (50, 400))]"#, kinds);
    let legs: Vec<_> = the(&world, "dart").forecast(900.0).collect();
    assert!(legs.len() == 1 && (legs[0].to.y - 124.0).abs() < 4.0, "{legs:?}");
}
