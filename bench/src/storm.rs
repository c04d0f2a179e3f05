//! Shots from many emitters.

use mortar_engine::{TICKS_PER_SECOND, Vec2};

use crate::{
    measure::best_of,
    scene::{Scene, pointer},
};

const HASH: &str = "07210ba628273bda";
const SPEED: f32 = 380.0;
const SPIN: f32 = 1700.0;
/// Long enough for the first shots to have crossed the field.
pub const WARM_UP: u32 = 1600;

/// With `times` as many emitters on as many times the area. Shots are faster to match, so each lives as long.
pub fn scene(times: f32) -> Scene {
    let stretch = times.sqrt();
    let (field, count) = (Vec2::new(4000.0, 3000.0) * stretch, (200.0 * times).round() as u32);
    let place = |number: u32| {
        let at = field * Vec2::new((number as f32 + 0.5) / count as f32, (number as f32 * 0.618_034).fract());
        format!(r#"(kind: "emitter", at: ({}, {}), heading: {}),"#, at.x, at.y, number * 137 % 360)
    };
    let mode = format!(
        r#"Mode(field: ({0}, {1}), max_entities: {2}, counters: {{"hits": ()}}, axes: {{"across": ()}},
            things: [(kind: "player", at: ({3}, {4}))])"#,
        field.x,
        field.y,
        750 * count,
        field.x / 2.0,
        field.y / 2.0,
    );
    let level = format!(r#"Level(mode: "mode", things: [{}])"#, (0..count).map(place).collect::<String>());
    let emitter =
        format!(r#"Kind(rules: [(on: Every(0.008), then: [Spawn(kind: "shot", aim: Ahead, spin: {SPIN})])])"#);
    let shot = format!(
        r#"Kind(tags: ["shot"], shape: Circle(3), speed: {},
            rules: [(on: Touched("player"), then: [Add("hits", 1), Remove])])"#,
        SPEED * stretch
    );
    let player = r#"Kind(tags: ["player"], shape: Circle(12), speed: 400, motion: [Control(x: "across", pointer: 1)])"#;
    Scene::of(&[
        ("modes/mode.ron", &mode),
        ("levels/level.ron", &level),
        ("enemies/emitter.ron", &emitter),
        ("actors/shot.ron", &shot),
        ("actors/player.ron", player),
    ])
}

pub fn against_a_bare_loop() -> f64 {
    const TICKS: u32 = 60;
    let mut ours = scene(1.0);
    let emitters = ours.world.entities().filter(|entity| !entity.has("player"));
    let emitters = emitters.map(|emitter| (emitter.position(), emitter.facing())).collect();
    let mut bare = Bare { field: ours.world.mode().field.0, emitters, shots: Vec::new(), tick: 0, hits: 0 };
    ours.run(WARM_UP);
    (0..WARM_UP).for_each(|_| bare.step());
    let [own, least] = best_of(30, [&mut || ours.run(TICKS), &mut || (0..TICKS).for_each(|_| bare.step())])
        .map(|took| took * 1e3 / f64::from(TICKS));
    let (shots, hits) = (ours.world.count("shot"), ours.world.counter("hits"));
    println!("  Mortar: {own:.3} ms a tick, {shots} shots, {hits} hits, {} events", ours.events);
    println!("  bare loop: {least:.3} ms a tick, {} shots, {} hits", bare.shots.len(), bare.hits);
    assert!(shots > 95_000 && shots.abs_diff(bare.shots.len()) < 1000 && hits > 0.0, "both have the storm");
    ours.expect_hash(HASH);
    own / least
}

/// Knows this scene and nothing else: no sweep, ids, rules or events.
struct Bare {
    field: Vec2,
    emitters: Vec<(Vec2, Vec2)>,
    shots: Vec<Shot>,
    tick: u64,
    hits: u64,
}

struct Shot {
    position: Vec2,
    velocity: Vec2,
}

impl Bare {
    fn step(&mut self) {
        const TICK: f32 = 1.0 / TICKS_PER_SECOND as f32;
        self.tick += 1;
        let turn = Vec2::from_angle((SPIN * self.tick as f32 * TICK % 360.0).to_radians());
        let fired = |&(position, facing): &(Vec2, Vec2)| Shot { position, velocity: turn.rotate(facing) * SPEED };
        self.shots.extend(self.emitters.iter().map(fired));
        let (player, far_corner, mut index) = (pointer(self.tick, self.field), self.field + 3.0, 0);
        while let Some(shot) = self.shots.get_mut(index) {
            shot.position += shot.velocity * TICK;
            let hits = shot.position.distance_squared(player) < 15.0 * 15.0;
            if hits || shot.position.min_element() < -3.0 || shot.position.cmpgt(far_corner).any() {
                self.hits += u64::from(hits);
                self.shots.swap_remove(index);
            } else {
                index += 1;
            }
        }
    }
}
