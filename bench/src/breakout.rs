//! The balls, bricks, paddle and drops of `base`, under all the rules of its mode `breaker`, in great numbers.

use mortar_engine::{TICKS_PER_SECOND, Vec2, World};

use crate::{
    measure::best_on_copies,
    scene::{Dice, Scene, pointer, shipped_with},
};

const HASH: &str = "ea1fae07c6f393e6";
/// The bricks do not last, so each round plays the same two seconds.
pub const WARM_UP: u32 = 60;
pub const TICKS: u32 = 240;
const TICK: f32 = 1.0 / TICKS_PER_SECOND as f32;
const CELL: Vec2 = Vec2::new(48.0, 24.0);

/// With `times` 1,000 balls and 10,000 bricks, which lie in bands of five rows with the balls in the lanes between.
pub fn scene(times: f32) -> Scene {
    let (columns, bands) = ((100.0 * times.sqrt()).round() as usize, (20.0 * times.sqrt()).round() as usize);
    let (width, height) = (columns as f32 * CELL.x, bands as f32 * 10.0 * CELL.y + 120.0);
    let row = |row: usize| {
        if row % 10 < 5 { "rgbys".chars().cycle().skip(row).take(columns).collect() } else { String::new() }
    };
    let lane = |band: usize| {
        let (count, x, y) = ((1000.0 * times / bands as f32).round(), width / 2.0, (band as f32 * 10.0 + 7.5) * CELL.y);
        format!(r#"Spawn(kind: "ball", count: {count}, at: ({x}, {y}), jitter: ({}, 45), scatter: 180),"#, x - 20.0)
    };
    let mode = format!(
        r#"Mode(like: "breaker", field: ({width}, {height}), lattice: (origin: (0, 0)), max_entities: {},
            things: [(name: "player", at: ({}, {}))])"#,
        (20_000.0 * times).round(),
        width / 2.0,
        height - 38.0,
    );
    let level = format!(
        r#"Level(mode: "mode", legend: {{'r': "red", 'g': "green", 'b': "blue", 'y': "yellow", 's': "stone"}}, grid: {:?},
            rules: [(on: Started, then: [{}])])"#,
        (0..bands * 10).map(row).collect::<Vec<_>>(),
        (0..bands).map(lane).collect::<String>(),
    );
    Scene::in_content(shipped_with(&[("modes/mode.ron", &mode), ("levels/level.ron", &level)]))
}

pub fn against_a_bare_loop() -> f64 {
    let mut start = scene(1.0);
    assert_eq!((start.world.count("ball"), start.world.count("brick")), (1001, 10_000), "one more is on the paddle");
    let mut bare = Bare::like(&start.world);
    start.run(WARM_UP);
    (0..WARM_UP).for_each(|_| bare.step());
    let (took, ours, bare) = best_on_copies(
        40,
        (&start, |scene: &mut Scene| scene.run(TICKS)),
        (&bare, |bare: &mut Bare| (0..TICKS).for_each(|_| bare.step())),
    );
    let [own, least] = took.map(|took| took * 1e3 / f64::from(TICKS));
    let [balls, bricks, drops] = ["ball", "brick", "pickup"].map(|tag| ours.world.count(tag));
    let bare_bricks = bare.health.iter().filter(|&&health| health > 0).count();
    println!("  Mortar: {own:.4} ms a tick; {balls} balls, {bricks} bricks and {drops} drops are left");
    println!(
        "  bare loop: {least:.4} ms a tick; {} balls, {bare_bricks} bricks and {} drops",
        bare.balls.len(),
        bare.drops.len()
    );
    assert!(
        balls > 900 && bricks < 8000 && drops > 200 && bricks.abs_diff(bare_bricks) < 500,
        "both have the same game"
    );
    ours.expect_hash(HASH);
    own / least
}

/// Knows this scene and nothing else: every brick fills a cell, and no ball crosses one in a tick.
#[derive(Clone)]
struct Bare {
    field: Vec2,
    columns: usize,
    /// By cell.
    health: Vec<u8>,
    balls: Vec<Ball>,
    drops: Vec<Vec2>,
    /// The places of this tick's hits, for sounds and sparks.
    hits: Vec<Vec2>,
    dice: Dice,
    tick: u64,
    score: u64,
}

#[derive(Clone)]
struct Ball {
    position: Vec2,
    velocity: Vec2,
    /// The ticks since it last hit a brick or the paddle.
    idle: u32,
}

impl Bare {
    const RADIUS: f32 = 8.0;
    const SPEED: f32 = 400.0;

    fn like(world: &World) -> Self {
        let field = world.mode().field.0;
        let columns = (field.x / CELL.x) as usize + 1;
        let mut health = vec![0; columns * ((field.y / CELL.y) as usize + 2)];
        for brick in world.tagged("brick") {
            let cell = (brick.position() / CELL).as_usizevec2();
            health[cell.y * columns + cell.x] = brick.health() as u8;
        }
        let free = world.tagged("ball").filter(|ball| ball.parent().is_none());
        let balls = free.map(|ball| Ball { position: ball.position(), velocity: ball.velocity(), idle: 0 }).collect();
        Self { field, columns, health, balls, drops: Vec::new(), hits: Vec::new(), dice: Dice(1), tick: 0, score: 0 }
    }

    fn step(&mut self) {
        let paddle = Vec2::new(pointer(self.tick, self.field).x, self.field.y - 38.0);
        self.tick += 1;
        self.hits.clear();
        let mut balls = std::mem::take(&mut self.balls);
        balls.retain_mut(|ball| self.fly(ball, paddle));
        self.balls = balls;
        self.drops.retain_mut(|drop| {
            drop.y += 130.0 * TICK;
            let is_caught = (*drop - paddle).abs().cmplt(Vec2::new(67.0, 24.0)).all();
            self.score += u64::from(is_caught);
            !is_caught && drop.y < self.field.y + 15.0
        });
    }

    /// Says whether it is still in play.
    fn fly(&mut self, ball: &mut Ball, paddle: Vec2) -> bool {
        ball.idle += 1;
        if ball.idle.is_multiple_of(7 * TICKS_PER_SECOND) {
            ball.velocity = Vec2::from_angle((self.dice.unit() - 0.5) * 0.7).rotate(ball.velocity);
        }
        let next = ball.position + ball.velocity * TICK;
        let normal = if next.min_element() < Self::RADIUS || next.x > self.field.x - Self::RADIUS {
            if next.y < Self::RADIUS { Vec2::Y } else { Vec2::X * -ball.velocity.x.signum() }
        } else if let Some(normal) = self.strike(next, ball.velocity) {
            ball.idle = 0;
            normal
        } else {
            ball.position = next;
            if (next - paddle).abs().cmplt(Vec2::new(60.0, 17.0)).all() {
                let slant = Vec2::from_angle((next.x - paddle.x) / 60.0 * 64f32.to_radians());
                (ball.velocity, ball.idle) = (slant.rotate(Vec2::NEG_Y) * Self::SPEED, 0);
            }
            return next.y < self.field.y + Self::RADIUS;
        };
        let mut heading = ball.velocity.reflect(normal) / Self::SPEED;
        if heading.y.abs() < 0.2588 {
            heading = Vec2::new(0.9659f32.copysign(heading.x), 0.2588f32.copysign(heading.y));
        }
        ball.velocity = heading * Self::SPEED;
        true
    }

    /// Hurts the first brick that a ball at this place runs into, and returns its normal.
    fn strike(&mut self, at: Vec2, velocity: Vec2) -> Option<Vec2> {
        let [first, last] = [at - Self::RADIUS, at + Self::RADIUS].map(|corner| (corner * CELL.recip()).as_usizevec2());
        let cells = [first, first.with_x(last.x), first.with_y(last.y), last];
        if cells.iter().fold(0, |any, cell| any | self.health[cell.y * self.columns + cell.x]) == 0 {
            return None;
        }
        cells.into_iter().find_map(|cell| {
            let (corner, health) = (cell.as_vec2() * CELL, &mut self.health[cell.y * self.columns + cell.x]);
            let away = at - at.clamp(corner, corner + CELL);
            if *health == 0 || away.length_squared() > Self::RADIUS * Self::RADIUS || away.dot(velocity) >= 0.0 {
                return None;
            }
            *health -= 1;
            self.hits.push(at);
            if *health == 0 {
                self.score += 100;
                self.drops.extend((self.dice.unit() < 0.12).then_some(corner + CELL / 2.0));
            }
            Some(away.normalize())
        })
    }
}

/// This scene is made of `base`, so a change of balance moves its hash too.
#[test]
fn the_full_scene_plays_to_its_pinned_hash() {
    let mut scene = scene(1.0);
    scene.run(WARM_UP + TICKS);
    scene.expect_hash(HASH);
}
