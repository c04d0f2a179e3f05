//! A level of 1,000 × 200 tiles, beside one screen of the same.

use mortar_engine::{Input, Vec2, World};
use mortar_player::{Show, Viewport};

use crate::{measure::best_of, scene::Scene};

/// One screen, which the large level has over and over: floors, a hill, ledges, prizes and foes.
const SCREEN: [&str; 20] = [
    "#########################",
    "#########################",
    "#########################",
    ".........................",
    "...o.o.o.........o.o.....",
    ".....s.............s.....",
    "..#######.......######...",
    ".........................",
    "..........o.o.o..........",
    "............s............",
    ".........#######.........",
    ".........................",
    "..o.o...............o.o..",
    ".=====.............=====.",
    ".........................",
    "........../###`..........",
    "...s...../#####`.....s...",
    "#########################",
    "#########################",
    "#########################",
];
const TILE: &str = r#"<svg xmlns="http://www.w3.org/2000/svg" width="128" height="128"/>"#;
const TICKS: u32 = 600;

/// Of this many screens across and down.
fn level(across: usize, down: usize) -> World {
    let rows = |line: &dyn Fn(&str) -> String| {
        format!("{:?}", SCREEN.repeat(down).iter().map(|row| line(row).repeat(across)).collect::<Vec<_>>())
    };
    let level = format!(
        r#"Level(mode: "mode", field: ({}, {}), grid: {}, layers: [(decoration: true, grid: {})],
        legend: {{'#': "earth", '/': "up", '`': "down", '=': "plank", 'o': "prize", 's': "foe", 'b': "bush"}},
        things: [(kind: "hero", at: ({}, {}))])"#,
        800 * across,
        640 * down,
        rows(&str::to_owned),
        rows(&|row| row.replace(['o', '='], "b").replace(|symbol| symbol != 'b', ".")),
        800 * (across / 2) + 40,
        640 * (down / 2) + 520,
    );
    let mode = r#"Mode(field: (800, 640), lattice: (cell: (32, 32)), max_entities: 200000, backdrop: [(sprite: "plain", parallax: (0.3, 0.3))],
        axes: {"move": ()}, actions: {"jump": ()}, counters: {"bumps": ()})"#;
    let hero = r#"Kind(tags: ["hero"], shape: Box(20, 28), look: (sprite: "plain"), speed: 220, motion: [Walk(axis: "move", jump: "jump")],
        blocked: (by: ["solid"]), edges: (left: Stop, right: Stop), rules: [(on: Touched(["foe", "prize"]), then: [Add("bumps", 1)])])"#;
    let foe = r#"Kind(tags: ["foe"], shape: Box(26, 22), look: (sprite: "plain", flip: "vx > 0"), speed: 45, heading: 270,
        motion: [Walk(turns: AtLedges)], blocked: (by: ["solid"]), edges: (left: Stop, right: Stop), wakes_within: 32)"#;
    let files = [
        ("levels/level.ron", &*level),
        ("modes/mode.ron", mode),
        ("actors/hero.ron", hero),
        ("actors/foe.ron", foe),
        ("actors/prize.ron", r#"Kind(tags: ["prize"], shape: Circle(10), look: (sprite: "plain"))"#),
        ("actors/bush.ron", r#"Kind(look: (sprite: "plain"))"#),
        ("bricks/earth.ron", r#"Kind(tags: ["solid"], look: (sprite: "sheet", autotile: "solid"))"#),
        ("bricks/up.ron", r#"Kind(tags: ["solid"], shape: Slope(0, 1), look: (sprite: "plain"))"#),
        ("bricks/down.ron", r#"Kind(like: "up", shape: Slope(1, 0))"#),
        ("bricks/plank.ron", r#"Kind(tags: ["solid"], surface: (only: [Top]), look: (sprite: "plain"))"#),
        ("sprites/plain.svg", TILE),
        ("sprites/sheet.svg", TILE),
        ("sprites/sheet.ron", "Sprite(columns: 4, rows: 4)"),
    ];
    Scene::of(&files).world
}

/// The hero runs and jumps, and turns round after this many ticks. Returns the sprites in the last scene.
fn play(world: &mut World, leg: u64) -> usize {
    let show = Show::default();
    let tick = |_| {
        let input = Input::default().pushing(0, if (world.tick() / leg).is_multiple_of(2) { 1.0 } else { -1.0 });
        world.step(if world.tick() % 150 < 40 { input.holding(0) } else { input });
        let mut scene = mortar_player::Scene::new(Vec2::new(800.0, 640.0));
        show.draw_field(&mut scene, world, Viewport { origin: Vec2::ZERO, scale: 1.0 }, 0.5);
        scene
    };
    (0..TICKS).map(tick).last().map_or(0, |scene| scene.sprites().count())
}

/// The time of a tick and a scene in the large level, over that in one screen.
pub fn against_one_screen() -> f64 {
    let (mut large, mut small, mut sprites) = (level(40, 10), level(1, 1), (0, 0));
    let start = large.view(1.0).corner;
    let times =
        best_of(12, [&mut || sprites.0 = play(&mut large, u64::MAX), &mut || sprites.1 = play(&mut small, 400)]);
    for (world, time, sprites) in [(&large, times[0], sprites.0), (&small, times[1], sprites.1)] {
        let (count, micros) = (world.entities().count(), time * 1e6 / f64::from(TICKS));
        println!("  {count} entities: {micros:.1} µs for a tick and a scene of {sprites} sprites");
        assert!(sprites > 200 && world.count("hero") == 1 && world.counter("bumps") > 10.0, "it was played");
    }
    assert!(large.view(1.0).corner.x - start.x > 8000.0, "the camera has travelled");
    times[0] / times[1]
}
