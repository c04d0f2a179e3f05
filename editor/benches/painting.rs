//! One stroke of the brush through the whole user interface, on a small level and on a large one.

use divan::Bencher;
use egui::{Context, Event, Key, Modifiers, PointerButton, Pos2, RawInput, Rect, vec2};
use glam::Vec2;
use mortar_editor::Editor;
use mortar_game::Home;
use tempfile::TempDir;

const SIZES: [&str; 2] = ["16x18", "200x200"];
const CELL: Vec2 = Vec2::new(48.0, 24.0);

fn main() {
    divan::main();
}

/// Eleven frames: a hover, a press, eight moves of a cell each, and a release. Both levels are full.
#[divan::bench(args = SIZES, sample_count = 200)]
fn stroke(bencher: Bencher, size: &str) {
    let (mut window, points, folder) = open(size);
    // Erasing and painting take turns, so that every stroke changes every cell that it crosses.
    let mut tools = [Key::E, Key::B].into_iter().cycle();
    bencher.bench_local(|| window.stroke(tools.next().unwrap(), &points));
    window.stroke(Key::E, &points);
    window.key(Modifiers::COMMAND, Key::S);
    assert!(std::fs::read_to_string(folder.path().join("bench/levels/first.ron")).unwrap().contains("b.........b"));
}

/// Two frames with a reload of the level between them, as also follows once the brush has come to rest.
#[divan::bench(args = SIZES, sample_count = 40)]
fn undo(bencher: Bencher, size: &str) {
    let (mut window, points, _folder) = open(size);
    window.stroke(Key::E, &points);
    let mut keys = [Key::Z, Key::Y].into_iter().cycle();
    bencher.bench_local(|| window.key(Modifiers::COMMAND, keys.next().unwrap()));
}

/// A full level at actual size, and nine cells in a row in the middle of it.
fn open(size: &str) -> (Window, Vec<Pos2>, TempDir) {
    let (columns, rows) = size.split_once('x').unwrap();
    let (columns, rows): (usize, usize) = (columns.parse().unwrap(), rows.parse().unwrap());
    let field = Vec2::new(columns as f32, rows as f32) * CELL;
    let folder = tempfile::tempdir().unwrap();
    let pack = folder.path().join("bench");
    mortar_game::packs::create_pack(&pack).unwrap();
    let lattice = format!("(origin: (0, 0), cell: (48, 24), columns: {columns}, rows: {rows})");
    let mode = format!("Mode(like: \"breaker\", field: ({}, {}), lattice: {lattice})", field.x, field.y);
    let grid = format!("    \"{}\",\n", "b".repeat(columns)).repeat(rows);
    let level = format!("Level(mode: \"sized\", legend: {{'b': \"blue\"}}, grid: [\n{grid}])");
    std::fs::create_dir(pack.join("modes")).unwrap();
    std::fs::write(pack.join("modes/sized.ron"), mode).unwrap();
    std::fs::write(pack.join("levels/first.ron"), level).unwrap();

    let mut window = Window { ctx: Context::default(), editor: Editor::new(Home::at(folder.path().join("home"))) };
    window.editor.open(&pack).unwrap();
    for _ in 0..4 {
        window.frame(Vec::new());
    }
    window.key(Modifiers::COMMAND, Key::Num1);
    let on_screen = |step| window.editor.on_screen(field / 2.0 + CELL * Vec2::new(step as f32 - 4.5, 0.5));
    let points: Vec<_> = (0..9).map(|step| on_screen(step).expect("the level loads")).collect();
    (window, points, folder)
}

struct Window {
    ctx: Context,
    editor: Editor,
}

impl Window {
    fn frame(&mut self, events: Vec<Event>) {
        let screen_rect = Some(Rect::from_min_size(Pos2::ZERO, vec2(1280.0, 720.0)));
        let output = self.ctx.run_ui(RawInput { screen_rect, events, ..RawInput::default() }, |ui| self.editor.ui(ui));
        divan::black_box((self.ctx.tessellate(output.shapes, 1.0), self.editor.take_scene()));
    }

    fn key(&mut self, modifiers: Modifiers, key: Key) {
        self.frame(keystroke(modifiers, key));
        self.frame(Vec::new());
    }

    fn stroke(&mut self, tool: Key, points: &[Pos2]) {
        let (button, modifiers) = (PointerButton::Primary, Modifiers::NONE);
        let edge = |pos, pressed| Event::PointerButton { pos, button, pressed, modifiers };
        self.frame([keystroke(modifiers, tool), vec![Event::PointerMoved(points[0])]].concat());
        self.frame(vec![edge(points[0], true)]);
        for &point in &points[1..] {
            self.frame(vec![Event::PointerMoved(point)]);
        }
        self.frame(vec![edge(points[points.len() - 1], false)]);
    }
}

fn keystroke(modifiers: Modifiers, key: Key) -> Vec<Event> {
    [true, false].map(|pressed| Event::Key { key, physical_key: None, pressed, repeat: false, modifiers }).into()
}
