//! Entities that each run a rule in every tick, beside the same work in Lua.

use std::{
    io::Write,
    process::{Command, Stdio},
};

use mortar_engine::Vec2;

use crate::{measure::best_of, scene::Scene};

const COUNT: u32 = 10_000;
const TICKS: u32 = 10;
const ROUNDS: u32 = 12;

const DOT: &str = r#"Kind(
    shape: Circle(2),
    vars: {"home": (0, 0), "distance": 0},
    rules: [(on: Every(0.008), then: [
        Let("distance", "sqrt(dot(home - position, home - position))"),
        If(
            when: ["distance > 20"],
            then: [Let("velocity", "velocity + (home - position) * clamp(distance / 100, 0.25, 0.5)")],
            otherwise: [Let("velocity", "velocity * 0.98 + (home - position) * 0.25")],
        ),
    ])],
)"#;

fn scene() -> Scene {
    let level = format!(
        r#"Level(mode: "mode", rules: [(on: Started, then: [Spawn(kind: "dot", count: {COUNT}, then: [
            Let("home", "(100, 100) + (index % 100, floor(index / 100)) * 30"),
            Let("position", "home + (index % 37 + 5, -(index % 53))"),
        ])])])"#
    );
    Scene::of(&[("modes/mode.ron", "Mode(field: (3200, 3200))"), ("levels/level.ron", &level), ("actors/dot.ron", DOT)])
}

/// Mortar's time over that of LuaJIT's interpreter.
pub fn against_lua() -> f64 {
    let peers =
        [("LuaJIT's interpreter", "luajit", "off"), ("Lua 5.4", "lua5.4", ""), ("LuaJIT's compiler", "luajit", "")];
    let (mut own, mut theirs) = (f64::INFINITY, [f64::INFINITY; 3]);
    for _ in 0..5 {
        let mut ours = scene();
        own = own.min(best_of(ROUNDS as usize, [&mut || ours.run(TICKS)])[0] * 1e3 / f64::from(TICKS));
        let home = |index: u32| Vec2::new((index % 100) as f32, (index / 100) as f32) * 30.0 + 100.0;
        let away = ours
            .world
            .entities()
            .zip(0..)
            .map(|(dot, index)| f64::from((dot.position() - home(index)).abs().element_sum()));
        let away: f64 = away.sum();
        for ((name, program, jit), best) in peers.into_iter().zip(&mut theirs) {
            let (took, their_away) = run_lua(program, jit);
            // Mortar keeps places in single precision.
            assert!(
                away > 1e4 && (away / their_away - 1.0).abs() < 1e-3,
                "{name} ends at {their_away}, and Mortar at {away}"
            );
            *best = best.min(took);
        }
    }
    println!("  Mortar: {own:.3} ms a tick");
    peers.iter().zip(theirs).for_each(|((name, ..), took)| println!("  {name}: {took:.3} ms a tick"));
    own / theirs[0]
}

/// The milliseconds of a tick, and how far the dots end up from home.
fn run_lua(program: &str, jit: &str) -> (f64, f64) {
    let mut command = Command::new(program);
    command.arg("-").args([COUNT, TICKS, ROUNDS].map(|number| number.to_string())).arg(jit);
    let mut lua = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().expect("`./run bench` has installed it");
    lua.stdin.take().expect("it is piped").write_all(include_bytes!("springs.lua")).expect("it reads its script");
    let printed = String::from_utf8(lua.wait_with_output().expect("it ends").stdout).expect("it prints text");
    let mut figures = printed.split_whitespace().map(|figure| figure.parse().expect("it prints numbers"));
    figures.next().zip(figures.next()).expect("it prints two")
}
