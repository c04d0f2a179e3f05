//! An editor with a pack of its own, and what a designer does to it.

use std::{
    fs,
    path::{Path, PathBuf},
    time::{Duration, Instant},
};

use egui::{Event, Key, Modifiers, PointerButton, Pos2, accesskit::Role};
use egui_kittest::{Harness, kittest::Queryable};
use glam::Vec2;
use mortar_editor::Editor;
use mortar_game::Home;
use tempfile::TempDir;

pub const FIRST: &str = "levels/first.ron";

/// A column and a row.
pub type Cell = (i32, i32);

pub struct Desk {
    pub ui: Harness<'static, Editor>,
    pub folder: TempDir,
}

/// A level of 16 × 18 cells that begins with these rows.
pub fn level(rows: &[&str]) -> String {
    let row = |index| format!("        \"{:.<16}\",\n", rows.get(index).unwrap_or(&""));
    let grid: String = (0..18).map(row).collect();
    let legend = "        'b': \"blue\", // the sea\n        'r': \"red\",\n";
    format!(
        "// By hand.\nLevel(\n    name: \"First\",\n    mode: \"breaker\",\n    legend: {{\n{legend}    }},\n    grid: [\n{grid}    ],\n)\n"
    )
}

impl Desk {
    /// With a [`level`] open. The brush holds the kind of its first cell.
    pub fn new(rows: &[&str]) -> Self {
        Self::with_files(&[(FIRST, level(rows).as_bytes())])
    }

    /// With these files added to a new pack, and the first of them open.
    pub fn with_files(files: &[(&str, &[u8])]) -> Self {
        let mut desk = Self::at_start_screen();
        mortar_game::create_pack(&desk.path("")).unwrap();
        for (file, bytes) in files {
            fs::write(desk.path(file), bytes).unwrap();
        }
        desk.open(files[0].0);
        desk
    }

    pub fn at_start_screen() -> Self {
        let folder = tempfile::tempdir().unwrap();
        Self { ui: harness(folder.path()), folder }
    }

    /// Starts a new editor, giving the old one no chance to tidy up.
    pub fn restart(&mut self) {
        self.ui = harness(self.folder.path());
        self.open(FIRST);
    }

    pub fn open(&mut self, file: &str) {
        let path = self.path(file);
        self.ui.state_mut().open(&path).unwrap();
        self.settle();
    }

    pub fn path(&self, file: &str) -> PathBuf {
        self.folder.path().join("mine").join(file)
    }

    pub fn read(&self, file: &str) -> String {
        fs::read_to_string(self.path(file)).unwrap()
    }

    /// Saves, and returns the first level's text.
    pub fn saved(&mut self) -> String {
        self.ctrl(Key::S);
        self.read(FIRST)
    }

    #[track_caller]
    pub fn expect_text(&mut self, part: &str) {
        let text = self.saved();
        assert!(text.contains(part), "no {part} in {text}");
    }

    /// Saves, and compares the first level's grid, less the empty cells at the right and the bottom.
    #[track_caller]
    pub fn expect_grid(&mut self, expected: &[&str]) {
        assert_eq!(rows(&self.saved(), "grid"), expected);
    }

    pub fn settle(&mut self) {
        self.ui.run_steps(4);
    }

    #[track_caller]
    pub fn wait_until(&mut self, what: &str, mut holds: impl FnMut(&mut Self) -> bool) {
        let start = Instant::now();
        while !holds(self) {
            assert!(start.elapsed() < Duration::from_secs(20), "gave up waiting for {what}");
            std::thread::sleep(Duration::from_millis(10));
            self.ui.step();
        }
        self.settle();
    }

    #[track_caller]
    pub fn wait_for(&mut self, text: &str) {
        self.wait_until(text, |desk| desk.shows(text));
    }

    pub fn shows(&self, text: &str) -> bool {
        self.ui.query_all_by_label_contains(text).next().is_some()
    }

    pub fn key(&mut self, key: Key) {
        self.chord(Modifiers::NONE, key);
    }

    pub fn ctrl(&mut self, key: Key) {
        self.chord(Modifiers::COMMAND, key);
    }

    pub fn chord(&mut self, modifiers: Modifiers, key: Key) {
        self.ui.key_press_modifiers(modifiers, key);
        self.settle();
    }

    pub fn send(&mut self, event: Event) {
        self.ui.event(event);
        self.settle();
    }

    pub fn write(&mut self, text: &str) {
        self.send(Event::Text(text.to_owned()));
    }

    /// Runs a command from the command palette.
    pub fn command(&mut self, words: &str) {
        self.ctrl(Key::P);
        self.write(words);
        self.key(Key::Enter);
    }

    /// Clicks the last widget with this label, which is the one on top.
    #[track_caller]
    pub fn press(&mut self, label: &str) {
        self.ui.get_all_by_label(label).last().unwrap().click();
        self.settle();
    }

    #[track_caller]
    pub fn press_part(&mut self, label: &str) {
        self.ui.get_all_by_label_contains(label).last().unwrap().click();
        self.settle();
    }

    /// Types over what a labelled field holds.
    #[track_caller]
    pub fn fill_in(&mut self, role: Role, label: &str, text: &str) {
        self.ui.get_all_by_role_and_label(role, label).last().unwrap().focus();
        self.settle();
        self.ctrl(Key::A);
        self.write(text);
    }

    /// Clicks a kind in the palette, which may have to scroll to it.
    pub fn choose(&mut self, kind: &str, modifiers: Modifiers) {
        self.ui.get_all_by_role_and_label(Role::Button, kind).next().unwrap().scroll_to_me();
        self.ui.run_steps(24);
        self.ui.get_all_by_role_and_label(Role::Button, kind).next().unwrap().click_modifiers(modifiers);
        self.settle();
    }

    pub fn place(&self, x: f32, y: f32) -> Pos2 {
        self.ui.state().on_screen(Vec2::new(x, y)).unwrap()
    }

    pub fn cell(&self, (column, row): Cell) -> Pos2 {
        self.place(40.0 + 48.0 * column as f32, 36.0 + 24.0 * row as f32)
    }

    pub fn click(&mut self, cell: Cell) {
        self.stroke(Modifiers::NONE, &[cell]);
    }

    pub fn drag(&mut self, from: Cell, to: Cell) {
        self.stroke(Modifiers::NONE, &[from, to]);
    }

    pub fn stroke(&mut self, modifiers: Modifiers, cells: &[Cell]) {
        let points: Vec<_> = cells.iter().map(|&cell| self.cell(cell)).collect();
        self.gesture(PointerButton::Primary, modifiers, &points);
    }

    /// Presses at the first point, moves through the others and lets go.
    pub fn gesture(&mut self, button: PointerButton, modifiers: Modifiers, points: &[Pos2]) {
        let edge = |pos, pressed| Event::PointerButton { pos, button, pressed, modifiers };
        let moves = points[1..].iter().map(|&point| Event::PointerMoved(point));
        let start = [Event::PointerMoved(points[0]), edge(points[0], true)];
        self.ui.input_mut().modifiers = modifiers;
        for event in start.into_iter().chain(moves).chain([edge(points[points.len() - 1], false)]) {
            self.ui.event(event);
            self.ui.run_steps(2);
        }
        self.ui.input_mut().modifiers = Modifiers::NONE;
        self.settle();
    }
}

fn harness(folder: &Path) -> Harness<'static, Editor> {
    let builder = Harness::builder().with_size([1280.0, 720.0]).with_step_dt(1.0 / 60.0);
    let mut harness =
        builder.build_ui_state(|ui, editor: &mut Editor| editor.ui(ui), Editor::new(Home::at(folder.join("home"))));
    harness.run_steps(3);
    harness
}

/// The rows of the first grid with this name in a text, less the empty cells at the right and the bottom.
pub fn rows<'a>(text: &'a str, field: &str) -> Vec<&'a str> {
    let list = text.split_once(&format!("{field}: [")).and_then(|(_, rest)| rest.split(']').next());
    let mut rows: Vec<_> =
        list.unwrap_or("").split('"').skip(1).step_by(2).map(|row| row.trim_end_matches('.')).collect();
    while rows.pop_if(|row| row.is_empty()).is_some() {}
    rows
}
