//! Foes that home on a moving hero, among shots of which half home on them. What is used up comes back somewhere else.

use mortar_engine::{TICKS_PER_SECOND, Vec2, World};

use crate::{
    measure::best_of,
    scene::{Dice, Scene},
};

const HASH: &str = "dc3314cac80d782e";
/// Long enough for the first foes to have died, and the rest to have closed in.
pub const WARM_UP: u32 = 1200;
const TICK: f32 = 1.0 / TICKS_PER_SECOND as f32;
const HEALTH: u32 = 40;
const FOE: Mover = Mover { radius: 12.0, speed: 90.0, turn_rate: 360.0 };
const SHOT: Mover = Mover { radius: 3.0, speed: 400.0, turn_rate: 180.0 };

struct Mover {
    radius: f32,
    speed: f32,
    turn_rate: f32,
}

/// With `times` as many of each on as many times the area, and a hero for each whole one of those.
pub fn scene(times: f32) -> Scene {
    let tiles = if times > 1.0 { Vec2::new(times / 2.0, 2.0) } else { Vec2::splat(times.sqrt()) };
    let Vec2 { x, y } = Vec2::new(4000.0, 3000.0) * tiles;
    let hero_at = |number: u32| {
        let at = Vec2::new(x, y) / tiles.ceil() * (Vec2::new((number / 2) as f32, (number % 2) as f32) + 0.5);
        format!(r#"(kind: "hero", at: ({}, {})),"#, at.x, at.y)
    };
    let heroes: String = (0..times.ceil() as u32).map(hero_at).collect();
    let middle = format!("({}, {})", x / 2.0, y / 2.0);
    let spawn = |kind, count: f32| {
        format!(r#"Spawn(kind: "{kind}", count: {}, at: {middle}, jitter: {middle}, scatter: 180)"#, count.round())
    };
    let mode = format!(
        r#"Mode(field: ({x}, {y}), max_entities: {}, counters: {{"hits": (), "kills": (), "bites": ()}},
            things: [{heroes}], rules: [(on: Started, then: [{}, {}, {}])])"#,
        (8000.0 * times).round(),
        spawn("foe", 2000.0 * times),
        spawn("shot", 2500.0 * times),
        spawn("seeker", 2500.0 * times),
    );
    let foe = format!(
        r#"Kind(tags: ["foe"], shape: Circle({}), speed: {}, health: {HEALTH}, motion: [Home(to: "hero", turn_rate: {})],
            edges: (left: Ignore, right: Ignore, top: Ignore, bottom: Ignore),
            rules: [(on: Touched("hero"), then: [Add("bites", 1)]), (on: Died, then: [Add("kills", 1), {}])])"#,
        FOE.radius,
        FOE.speed,
        FOE.turn_rate,
        spawn("foe", 1.0),
    );
    let shot = |kind, motion: &str| {
        format!(
            r#"Kind(tags: ["shot"], shape: Circle({}), speed: {}, motion: [{motion}],
                edges: (left: Wrap, right: Wrap, top: Wrap, bottom: Wrap),
                rules: [(on: Touched("foe"), then: [Strike, Add("hits", 1), Remove, {}])])"#,
            SHOT.radius,
            SHOT.speed,
            spawn(kind, 1.0),
        )
    };
    let hero = r#"Kind(tags: ["hero"], shape: Circle(12), motion: [Sway(by: (240, 0), period: 4)])"#;
    Scene::of(&[
        ("modes/mode.ron", &mode),
        ("levels/level.ron", r#"Level(mode: "mode")"#),
        ("enemies/foe.ron", &foe),
        ("actors/shot.ron", &shot("shot", "")),
        ("actors/seeker.ron", &shot("seeker", &format!(r#"Home(to: "foe", turn_rate: {})"#, SHOT.turn_rate))),
        ("actors/hero.ron", hero),
    ])
}

pub fn against_a_bare_loop() -> f64 {
    const TICKS: u32 = 60;
    let mut ours = scene(1.0);
    let mut bare = Bare::like(&ours.world);
    ours.run(WARM_UP);
    (0..WARM_UP).for_each(|_| bare.step());
    let [own, least] = best_of(30, [&mut || ours.run(TICKS), &mut || (0..TICKS).for_each(|_| bare.step())])
        .map(|took| took * 1e3 / f64::from(TICKS));
    let [hits, kills, bites] = ["hits", "kills", "bites"].map(|counter| ours.world.counter(counter));
    println!("  Mortar: {own:.3} ms a tick, {hits} hits, {kills} kills, {bites} bites");
    println!("  bare loop: {least:.3} ms a tick, {} hits, {} kills, {} bites", bare.hits, bare.kills, bare.bites);
    assert_eq!((ours.world.count("foe"), ours.world.count("shot")), (2000, 5000));
    assert!(kills > 2000.0 && bites > 0.0 && (hits / bare.hits as f64 - 1.0).abs() < 0.15, "both have the same fight");
    ours.expect_hash(HASH);
    own / least
}

/// Knows this scene and nothing else: no sweep, ids, rules, events or trigonometry.
struct Bare {
    field: Vec2,
    foes: Vec<Foe>,
    /// The second half home.
    shots: Vec<Body>,
    grid: Grid,
    dice: Dice,
    tick: u64,
    hits: u64,
    kills: u64,
    bites: u64,
}

#[derive(Clone, Copy)]
struct Body {
    position: Vec2,
    velocity: Vec2,
}

struct Foe {
    body: Body,
    health: u32,
    is_biting: bool,
}

impl Bare {
    fn like(world: &World) -> Self {
        let (field, mut dice) = (world.mode().field.0, Dice(1));
        let mut body = |mover| Body::anywhere(field, mover, &mut dice);
        let foes =
            (0..world.count("foe")).map(|_| Foe { body: body(&FOE), health: HEALTH, is_biting: false }).collect();
        let shots = (0..world.count("shot")).map(|_| body(&SHOT)).collect();
        Self { field, foes, shots, grid: Grid::over(field), dice, tick: 0, hits: 0, kills: 0, bites: 0 }
    }

    fn step(&mut self) {
        self.tick += 1;
        let hero = self.field / 2.0 + Vec2::X * 240.0 * (self.tick as f32 * TICK / 4.0 * std::f32::consts::TAU).sin();
        let [foe_turn, shot_turn] = [FOE, SHOT].map(|mover| Vec2::from_angle((mover.turn_rate * TICK).to_radians()));
        for Foe { body, is_biting, .. } in &mut self.foes {
            body.turn_towards(hero, foe_turn, FOE.speed);
            body.position += body.velocity * TICK;
            let was_biting = std::mem::replace(is_biting, body.position.distance_squared(hero) < 24.0 * 24.0);
            self.bites += u64::from(*is_biting && !was_biting);
        }
        self.grid.fill(&self.foes);
        let plain = self.shots.len() / 2;
        for (number, shot) in self.shots.iter_mut().enumerate() {
            if number >= plain {
                shot.turn_towards(self.grid.nearest(shot.position), shot_turn, SHOT.speed);
            }
            shot.position += shot.velocity * TICK;
            if shot.position.min_element() < 0.0 || shot.position.cmpgt(self.field).any() {
                shot.position = shot.position.rem_euclid(self.field);
            }
            let Some(foe) = self.grid.within(shot.position, FOE.radius + SHOT.radius).map(|at| &mut self.foes[at])
            else {
                continue;
            };
            (*shot, self.hits, foe.health) =
                (Body::anywhere(self.field, &SHOT, &mut self.dice), self.hits + 1, foe.health - 1);
            if foe.health == 0 {
                (foe.body, foe.health, self.kills) =
                    (Body::anywhere(self.field, &FOE, &mut self.dice), HEALTH, self.kills + 1);
            }
        }
    }
}

impl Body {
    fn anywhere(field: Vec2, mover: &Mover, dice: &mut Dice) -> Self {
        let position = field * Vec2::new(dice.unit(), dice.unit());
        Self { position, velocity: Vec2::from_angle(dice.unit() * std::f32::consts::TAU) * mover.speed }
    }

    fn turn_towards(&mut self, goal: Vec2, most: Vec2, speed: f32) {
        let wanted = (goal - self.position).normalize_or(Vec2::X) * speed;
        let turned = Vec2::new(most.x, most.y.copysign(self.velocity.perp_dot(wanted))).rotate(self.velocity);
        self.velocity = if self.velocity.dot(wanted) > most.x * speed * speed { wanted } else { turned };
    }
}

/// The foes, sorted by cell afresh in each tick.
struct Grid {
    columns: usize,
    rows: usize,
    starts: Vec<u32>,
    foes: Vec<(Vec2, u32)>,
}

impl Grid {
    const CELL: f32 = 80.0;

    fn over(field: Vec2) -> Self {
        let [columns, rows] = field.to_array().map(|side| (side / Self::CELL) as usize + 1);
        Self { columns, rows, starts: vec![0; columns * rows + 1], foes: Vec::new() }
    }

    fn cell_at(&self, place: Vec2) -> (usize, usize) {
        let cell = (place * (1.0 / Self::CELL)).as_uvec2();
        ((cell.x as usize).min(self.columns - 1), (cell.y as usize).min(self.rows - 1))
    }

    fn fill(&mut self, foes: &[Foe]) {
        let index = |grid: &Self, foe: &Foe| {
            let (column, row) = grid.cell_at(foe.body.position);
            row * grid.columns + column
        };
        self.starts.fill(0);
        for foe in foes {
            let cell = index(self, foe);
            self.starts[cell] += 1;
        }
        (1..self.starts.len()).for_each(|cell| self.starts[cell] += self.starts[cell - 1]);
        self.foes.resize(foes.len(), (Vec2::ZERO, 0));
        for (foe, number) in foes.iter().zip(0..) {
            let cell = index(self, foe);
            self.starts[cell] -= 1;
            self.foes[self.starts[cell] as usize] = (foe.body.position, number);
        }
    }

    /// One slice for each row of the cells within a reach of a place.
    fn around(&self, place: Vec2, reach: f32) -> impl Iterator<Item = &[(Vec2, u32)]> {
        let ((left, top), (right, bottom)) = (self.cell_at(place - reach), self.cell_at(place + reach));
        let start = |cell: usize| self.starts[cell] as usize;
        (top..bottom + 1)
            .map(move |row| &self.foes[start(row * self.columns + left)..start(row * self.columns + right + 1)])
    }

    fn within(&self, place: Vec2, reach: f32) -> Option<usize> {
        let is_hit = |(at, _): &&(Vec2, u32)| at.distance_squared(place) < reach * reach;
        self.around(place, reach).find_map(|row| row.iter().find(is_hit)).map(|&(_, number)| number as usize)
    }

    fn nearest(&self, place: Vec2) -> Vec2 {
        let mut reach = Self::CELL;
        loop {
            let mut best = (f32::INFINITY, place);
            for &(at, _) in self.around(place, reach).flatten() {
                let distance = at.distance_squared(place);
                best = if distance < best.0 { (distance, at) } else { best };
            }
            if best.0 <= reach * reach {
                return best.1;
            }
            reach = (best.0.sqrt() + 0.1).min(reach * 2.0);
        }
    }
}
