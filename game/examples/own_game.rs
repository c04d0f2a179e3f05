//! A game of one's own: catch ten raindrops in half a minute.

use mortar_engine::Pack;
use mortar_game::{Game, Home, Options, WindowError};

const MODE: &str = r#"Mode(
    axes: {"move": (negative: (keys: [Left]), positive: (keys: [Right]))},
    counters: {"caught": ()},
    score: "caught",
    things: [(kind: "cup", at: (400, 560))],
    hud: [(at: (20, 20), show: Text("{caught} of 10", 32))],
    win: [AtLeast("caught", 10)],
    lose: [Elapsed(30)],
)"#;
const LEVEL: &str = r#"Level(
    name: "A Shower",
    mode: "rain",
    spawners: [(kind: "drop", at: (400, -20), jitter: (350, 0), every: 0.7, times: None)],
)"#;
const CUP: &str = r##"Kind(
    tags: ["cup"],
    shape: Box(120, 36),
    look: (sprite: "dot", tint: "#ffb347"),
    speed: 600,
    motion: [Control(x: "move", pointer: 3)],
    edges: (left: Stop, right: Stop),
)"##;
const DROP: &str = r##"Kind(
    shape: Circle(10),
    look: (sprite: "dot", tint: "#7cc8ff", trail: "#7cc8ff"),
    speed: 300,
    rules: [(on: Touched("cup"), then: [Add("caught", 1), Remove])],
)"##;
const DOT: &str = r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="-1 -1 2 2"><circle r="1" fill="white"/></svg>"#;

fn main() -> Result<(), WindowError> {
    let files = [
        ("pack.ron", r#"Pack(format: 1, id: "rain", name: "Rain", version: "1.0.0")"#),
        ("modes/rain.ron", MODE),
        ("levels/shower.ron", LEVEL),
        ("actors/cup.ron", CUP),
        ("actors/drop.ron", DROP),
        ("sprites/dot.svg", DOT),
    ];
    let mut options = Options::default();
    options.name = "Rain".to_owned();
    options.app_id = "rain".to_owned();
    options.menu_pack = "rain".to_owned();
    Game::new([Pack::from_files("rain", files)], Home::named("rain"), options).run_in_window()?;
    Ok(())
}
