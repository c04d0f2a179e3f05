//! What the words of the vocabulary do, and the limits on it.

use mortar_engine::{Event, Input, Outcome, Rehearsal, Vec2, World};

use crate::support::*;

const DOT: (&str, &str) = ("actors/dot.ron", r#"Kind(tags: ["dot"], shape: Circle(2), speed: 100)"#);

fn spawned(pattern: &str) -> World {
    world(&format!(r#"rules: [(on: Started, then: [Spawn(kind: "dot", {pattern})])]"#), &[DOT])
}

fn rounded(world: &World, of: impl Fn(mortar_engine::Entity) -> Vec2) -> Vec<[i32; 2]> {
    world.tagged("dot").map(|dot| of(dot).round().as_ivec2().into()).collect()
}

fn moved(fields: &str, seconds: f32) -> World {
    let kind = format!(r#"Kind(like: "dot", {fields})"#);
    let mut world = world(r#"things: [(kind: "mover", at: (400, 300))]"#, &[DOT, ("actors/mover.ron", &kind)]);
    wait(&mut world, seconds);
    world
}

#[test]
fn fans_and_rings_share_out_their_arc() {
    assert_eq!(rounded(&spawned("count: 3, arc: 180"), |dot| dot.velocity()), [[100, 0], [0, 100], [-100, 0]]);
    assert_eq!(
        rounded(&spawned("count: 4, arc: 360, aim: Up"), |dot| dot.velocity()),
        [[0, -100], [100, 0], [0, 100], [-100, 0]]
    );
}

#[test]
fn formations_lay_out_their_members() {
    let places = |pattern| rounded(&spawned(pattern), |dot| dot.position() - Vec2::new(400.0, 300.0));
    assert_eq!(places("count: 3, formation: Line(10, 0)"), [[-10, 0], [0, 0], [10, 0]]);
    assert_eq!(places("count: 3, formation: Wedge(10, -5)"), [[0, 0], [-10, -5], [10, -5]]);
    assert_eq!(places("count: 2, formation: Circle(9)"), [[0, -9], [0, 9]]);
    assert_eq!(places("formation: Offsets([(1, 2), (3, 4)]), offset: (10, 0)"), [[11, 2], [13, 4]]);
}

#[test]
fn a_spiral_turns_with_time_and_a_burst_keeps_its_rhythm() {
    let mut world = world(
        r#"rules: [(on: After(1), then: [Repeat(times: 3, every: 0.5, then: [Spawn(kind: "dot", aim: Up, spin: 180)])])]"#,
        &[DOT],
    );
    wait(&mut world, 1.9);
    assert_eq!(world.count("dot"), 2);
    wait(&mut world, 0.1);
    assert_eq!(rounded(&world, |dot| dot.velocity()), [[0, 100], [-100, 0], [0, -100]]);
}

#[test]
fn each_motion_ends_up_where_it_should() {
    let cases = [
        ("motion: [Accelerate(rate: 100, to: 200)]", 1.5, (400.0, 550.0)),
        ("speed: 0, motion: [Gravity(100, 0)]", 1.0, (450.0, 300.0)),
        ("motion: [Curve(180)]", 1.0, (336.3, 300.0)),
        ("speed: 0, motion: [Sway(by: (30, 0), period: 4)]", 1.0, (430.0, 300.0)),
        ("motion: [Orbit(radius: 50, rate: 90)]", 1.0, (450.0, 300.0)),
        ("motion: [Follow(points: [(0, 0), (50, 0), (50, 50)], relative: true, end: Return)]", 1.25, (450.0, 325.0)),
        ("motion: [Follow(points: [(400, 200), (500, 200)], end: Stop)]", 3.0, (500.0, 200.0)),
        ("edges: (bottom: Wrap)", 3.54, (400.0, 50.0)),
        ("edges: (bottom: Stop)", 5.0, (400.0, 598.0)),
        ("edges: (bottom: Bounce)", 3.98, (400.0, 498.0)),
        ("speed: 0, edges: (right: Bounce), motion: [Sway(by: (900, 0), period: 4)]", 1.0, (798.0, 300.0)),
        ("tempo: 0.5", 1.0, (400.0, 350.0)),
    ];
    for (fields, seconds, expected) in cases {
        let at = the(&moved(fields, seconds), "dot").position();
        assert!(at.distance(expected.into()) < 1.0, "{fields}: {at}");
    }
    assert_eq!(moved("", 3.1).count("dot"), 0);
}

#[test]
fn a_path_of_the_level_holds_against_velocity_but_not_against_launch() {
    let rules = "rules: [(on: Started, then: [SetVelocity(0, 50)]), (on: After(1), then: [Launch(aim: Up)])]";
    let level = r#"paths: {"p": (points: [(100, 300), (700, 300)])}, things: [(kind: "mover", path: "p")]"#;
    let mut world = world(level, &[DOT, ("actors/mover.ron", &format!(r#"Kind(like: "dot", {rules})"#))]);
    wait(&mut world, 2.0);
    assert!(the(&world, "dot").position().distance(Vec2::new(200.0, 200.0)) < 2.0);
}

#[test]
fn a_fast_shot_hits_only_the_first_thing_in_its_way() {
    let shot = r#"Kind(like: "dot", speed: 20000, rules: [(on: Touched("wall"), then: [Strike, Remove])])"#;
    let level =
        r#"things: [(kind: "wall", at: (400, 120)), (kind: "wall", at: (400, 60)), (kind: "shot", at: (400, 0))]"#;
    let mut world = world(
        level,
        &[DOT, ("actors/shot.ron", shot), ("bricks/wall.ron", r#"Kind(tags: ["wall"], shape: Box(20, 2), health: 1)"#)],
    );
    wait(&mut world, 0.1);
    assert_eq!(world.tagged("wall").map(|wall| wall.position().y).collect::<Vec<_>>(), [120.0]);
}

#[test]
fn a_touch_fires_once_however_long_it_lasts_and_whichever_side_waits_for_it() {
    let pad = r#"Kind(shape: Box(50, 100), rules: [(on: Touched("dot"), then: [Add("n", 1)])])"#;
    let mut world = world(
        r#"things: [(kind: "pad", at: (400, 200)), (kind: "dot", at: (400, 100))]"#,
        &[DOT, ("bricks/pad.ron", pad)],
    );
    wait(&mut world, 3.0);
    assert_eq!(world.counter("n"), 1.0);
}

#[test]
fn stages_follow_health_both_ways_and_parts_die_with_their_parent() {
    let boss = r#"Kind(tags: ["boss"], health: 10, armor: 1, stages: [(health: 3, tags: ["late"]), (health: 6, tags: ["mid"])], rules: [
        (on: Started, then: [Spawn(kind: "dot", attach: true, count: 2, formation: Circle(30))]),
        (on: After(1), then: [Damage(5)]), (on: After(2), then: [Damage(4)]), (on: After(3), then: [Heal(99)]), (on: After(4), then: [Damage(11)])])"#;
    let mut world = world(r#"things: [(kind: "boss", at: (400, 200))]"#, &[DOT, ("enemies/boss.ron", boss)]);
    let counts: [_; 4] = std::array::from_fn(|_| {
        wait(&mut world, 1.0);
        ["boss", "mid", "late", "dot"].map(|tag| world.count(tag))
    });
    assert_eq!(counts, [[1, 1, 0, 2], [1, 0, 1, 2], [1, 0, 0, 2], [0, 0, 0, 0]]);
}

#[test]
fn a_wait_goes_on_after_a_death_that_began_it_but_not_after_one_that_interrupts_it() {
    let rules = r#"rules: [(on: Started, then: [Wait(1), Add("n", 1)]), (on: After(0.5), then: [Destroy]),
        (on: Died, then: [If(when: [], then: [Wait(1), Add("m", 1)]), Add("m", 10)])]"#;
    assert_eq!(moved(rules, 1.4).counter("m"), 10.0);
    let world = moved(rules, 1.5);
    assert_eq!((world.counter("n"), world.counter("m")), (0.0, 11.0));
}

#[test]
fn a_spawner_wakes_keeps_to_its_cap_and_finishes() {
    let level = r#"spawners: [(when: [Elapsed(1)], start: 0.5, every: 1, times: 3, cap: ("dot", 2), kind: "dot")], win: [SpawnersDone]"#;
    let mut world = world(level, &[DOT]);
    let mut ticks = Vec::new();
    while world.outcome().is_none() {
        if world.step(Input::default()).iter().any(|event| matches!(event, Event::Spawned { .. })) {
            ticks.push(world.tick());
        }
    }
    assert_eq!(ticks, [180, 300, 660]);
}

#[test]
fn a_rehearsal_starts_at_a_wave_at_a_place_and_with_upgrades() {
    let level = r#"things: [(kind: "hero", at: (400, 500))],
        spawners: [(kind: "dot", start: 1), (kind: "dot", start: 9, count: 2), (kind: "dot", start: 10, count: 4)]"#;
    let files = [
        DOT,
        ("actors/hero.ron", r#"Kind(tags: ["hero"], motion: [Control(x: "x")])"#),
        ("upgrades/u.ron", r#"Upgrade(price: {"m": 5}, then: [Add("n", 1)])"#),
    ];
    let (mut world, mut rehearsal) = (world(level, &files), Rehearsal::default());
    (rehearsal.place, rehearsal.spawner) = (Some(Vec2::new(100.0, 100.0)), Some(1));
    rehearsal.upgrades.extend(world.content().find("t:u"));
    world.rehearse(&rehearsal);
    let dots = [0.5, 0.6].map(|seconds| {
        wait(&mut world, seconds);
        world.count("dot")
    });
    assert_eq!((dots, the(&world, "hero").position(), world.counter("n")), ([2, 6], Vec2::new(100.0, 500.0), 1.0));
}

#[test]
fn a_loss_beats_a_win_in_the_same_tick_and_the_world_then_stands_still() {
    let mut world = world("win: [Elapsed(1)], lose: [Elapsed(1)]", &[]);
    wait(&mut world, 2.0);
    assert_eq!((world.outcome(), world.tick()), (Some(Outcome::Lost), 120));
}

#[test]
fn bounds_on_a_stat_beat_whatever_else_changes_it() {
    for (change, speed) in [("add: (speed: 20)", 120.0), ("scale: (speed: 9)", 150.0), ("set: (speed: 0)", 80.0)] {
        let world = world(
            r#"things: [(kind: "dot", with: (min: (speed: 80), max: (speed: 150)))],
            rules: [(on: Started, then: [Grant("change")])]"#,
            &[DOT, ("statuses/change.ron", &format!(r#"Status(affects: ["dot"], {change})"#))],
        );
        assert_eq!(the(&world, "dot").stats().speed, speed, "{change}");
    }
}

#[test]
fn a_status_multiplies_the_durations_of_a_group_from_then_on() {
    let world = world(
        r#"rules: [(on: Started, then: [Grant("member"), Grant("longer"), Grant("member"), Grant("outsider")])]"#,
        &[
            ("statuses/longer.ron", r#"Status(durations: {"group": 2.5})"#),
            ("statuses/member.ron", r#"Status(duration: 2, stacking: Extend, groups: ["group"])"#),
            ("statuses/outsider.ron", "Status(duration: 2)"),
        ],
    );
    let seconds = world.statuses().iter().map(|held| Some(held.ticks_left? / mortar_engine::TICKS_PER_SECOND));
    assert_eq!(seconds.collect::<Vec<_>>(), [Some(7), None, Some(2)]);
}

#[test]
fn an_entity_becomes_another_kind_in_its_place_but_only_in_format_2() {
    let egg = r#"Kind(health: 5, speed: 60, rules: [(on: After(0.5), then: [Damage(2), Become("bird")]), (on: Ended, then: [Set("n", 1)])])"#;
    let bird =
        r#"Kind(tags: ["bird"], health: 9, rules: [(on: Started, when: [AtLeast("n", 1)], then: [Add("m", 1)])])"#;
    let files = [("actors/egg.ron", egg), ("actors/bird.ron", bird)];
    let mut world = world(r#"things: [(kind: "egg", at: (400, 100))]"#, &files);
    let id = world.entities().next().unwrap().id();
    wait(&mut world, 1.0);
    let bird = the(&world, "bird");
    assert_eq!((bird.id(), bird.health(), bird.position().y.round(), world.counter("m")), (id, 9.0, 160.0, 1.0));

    let old = [
        ("pack.ron", r#"Pack(format: 1, id: "t", version: "1.0.0")"#),
        ("actors/a.ron", r#"Kind(rules: [(on: Died, then: [Become("a")])])"#),
    ];
    assert_eq!(
        problems(&load([mortar_engine::Pack::from_files("t", old)])),
        [
            "t/actors/a.ron:1:32: `Become` needs format 2, and this pack is in format 1 (raise `format` to 2 in pack.ron; nothing else has to change)"
        ]
    );
}
