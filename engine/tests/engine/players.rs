//! Several players.

use std::path::Path;

use mortar_engine::{Input, Inputs, Recorder, Replay, Run, Vec2, World, defs::Seat};

use crate::support::*;

const KINDS: Files = &[
    (
        "actors/hero.ron",
        r#"Kind(tags: ["hero"], shape: Circle(10), speed: 120, motion: [Control(x: "x")], rules: [(on: Pressed("a"), then: [Spawn(kind: "shot")])])"#,
    ),
    ("actors/shot.ron", r#"Kind(tags: ["shot"], shape: Circle(2), speed: 600, heading: 0)"#),
    (
        "actors/prize.ron",
        r#"Kind(tags: ["prize"], shape: Circle(5), rules: [(on: Touched(["hero", "shot"]), then: [Add("points", 1), Grant("quick"), Remove])])"#,
    ),
    (
        "statuses/quick.ron",
        r#"Status(per_player: true, affects: ["hero"], scale: (speed: 2), gains: {"points": 10}, rules: [(on: Started, then: [Add("spells", 1)])])"#,
    ),
];
const MODE: &str = r#"counters: {"points": (per_player: true, carries: true), "spells": (per_player: true)},
    things: [(kind: "hero", player: 1, at: (100, 300)), (kind: "hero", player: 2, at: (300, 300)), (kind: "hero", player: 3, at: (500, 300))]"#;

fn two(level: &str) -> Run {
    tiled_run(MODE, level, KINDS, 2)
}

fn second(input: Input) -> Inputs {
    [Input::default(), input].into_iter().collect()
}

fn each(world: &World, counter: &str) -> Vec<f64> {
    world.seats().map(|seat| world.seen_by(Some(seat)).counter(counter)).collect()
}

fn places(world: &World) -> Vec<f32> {
    world.seats().map(|seat| world.controlled_by(seat).next().unwrap().position().x.round()).collect()
}

#[test]
fn each_steers_their_own_and_step_means_player_one() {
    let mut world = two("").world().clone();
    assert_eq!(world.count("hero"), 2);
    (0..10).for_each(|_| _ = world.step(push(1.0, 0.0)));
    hold(&mut world, second(push(-1.0, 0.0).holding(0)), 20);
    assert_eq!(places(&world), [110.0, 280.0]);
    assert_eq!(Vec::from_iter(world.tagged("shot").map(|shot| shot.owner())), [Seat::numbered(2)]);
}

#[test]
fn what_a_shot_wins_goes_to_its_owner_alone() {
    let mut world =
        two(r#"things: [(kind: "prize", at: (300, 200)), (kind: "prize", at: (300, 100))]"#).world().clone();
    hold(&mut world, second(Input::default().holding(0)), 60);
    assert_eq!(
        (each(&world, "points"), world.counter("points"), each(&world, "spells")),
        (vec![0.0, 11.0], 11.0, vec![0.0, 1.0])
    );
    let mut world = saved_and_restored(&world);
    hold(&mut world, Inputs::from_iter([push(1.0, 0.0); 2]), 10);
    assert_eq!(places(&world), [110.0, 320.0]);
}

#[test]
fn the_worlds_rules_run_for_whoever_pressed_for_each_or_for_all() {
    let level = r#"rules: [(on: Pressed("a"), then: [Wait(0.05), Add("points", 100)]), (on: Started, then: [Add("points", 1),
        ForPlayers([Add("points", "10 * player"), Spawn(kind: "shot")])])], win: ["points > 100"], winner: "if(counter_of(2, 'points') > counter_of(1, 'points'), 2, 1)""#;
    let mut world = two(level).world().clone();
    assert_eq!(Vec::from_iter(world.tagged("shot").map(|shot| shot.owner())), [1, 2].map(Seat::numbered));
    hold(&mut world, second(Input::default().holding(0)), 2);
    let mut world = saved_and_restored(&world);
    assert_eq!(world.winner(), None);
    hold(&mut world, Input::default(), 10);
    assert_eq!((each(&world, "points"), world.winner()), (vec![11.0, 121.0], Seat::numbered(2)));
}

#[test]
fn of_two_who_reach_a_prize_together_one_gets_it_and_a_replay_agrees() {
    let run = two(r#"things: [(kind: "prize", at: (200, 300))]"#);
    let (content, setup) = (run.world().content(), run.setup().clone());
    let mut recorder = Recorder::new(content.clone(), setup);
    for tick in 0..300 {
        let pointing = if tick % 7 == 0 { push(-1.0, 0.0).pointing(Vec2::splat(tick as f32)) } else { push(-1.0, 0.0) };
        recorder.step_all([push(1.0, 0.0), pointing].into_iter().collect());
    }
    assert_eq!(each(recorder.run().world(), "points"), [1.0, 0.0]);
    let replay = Replay::from_bytes(Path::new("r"), &recorder.replay().to_bytes().unwrap(), content).unwrap();
    assert_eq!(replay.resume(content).unwrap().run().world().seats().count(), 2);
    let played = replay.play().finished();
    assert_eq!((played.out_of_sync(), played.run().hash()), (None, recorder.run().hash()));
}

#[test]
fn what_each_player_has_passes_through_a_level_that_does_not_declare_it() {
    let content = content(&[
        ("modes/plain.ron", "Mode(players: (1, 2), interlude: 0, win: [Elapsed(0.1)])"),
        ("modes/own.ron", r#"Mode(like: "plain", counters: {"coins": (per_player: true, carries: true)})"#),
        (
            "levels/earn.ron",
            r#"Level(mode: "own", rules: [(on: Started, then: [ForPlayers([Add("coins", "player")])])])"#,
        ),
        ("levels/rest.ron", r#"Level(mode: "plain")"#),
        ("levels/last.ron", r#"Level(mode: "own")"#),
        ("campaigns/c.ron", r#"Campaign(name: "C", levels: ["earn", "rest", "last"])"#),
    ]);
    let setup = mortar_engine::Setup::campaign(&content, content.find("t:c").unwrap()).with_players(2);
    let mut run = Run::new(content, setup);
    for _ in 0..100 {
        run.step(Input::default());
        saved_and_restored(run.world());
    }
    assert_eq!((run.level_number(), each(run.world(), "coins")), (3, vec![1.0, 2.0]));
}
