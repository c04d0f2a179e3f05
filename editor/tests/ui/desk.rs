//! An editor with a pack of its own, and what a designer does to it.

use std::{
    fs,
    path::{Path, PathBuf},
    sync::Arc,
    time::{Duration, Instant},
};

use egui::{DroppedFile, Event, Key, Modifiers, PointerButton, Pos2, accesskit::Role};
use egui_kittest::{Harness, kittest::Queryable};
use glam::Vec2;
use mortar_editor::Editor;
use mortar_engine::{Content, Pack};
use mortar_game::{
    Home,
    packs::{TEMPLATES, create_pack_from},
};
use tempfile::TempDir;

pub const FIRST: &str = "levels/first.ron";
pub const CANDY: &str = "bricks/candy.ron";
pub const GEM: &str = "bricks/gem.ron";
pub const PICTURE: &str =
    r#"<svg xmlns="http://www.w3.org/2000/svg" width="40" height="10"><rect width="9" height="9"/></svg>"#;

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
        mortar_game::packs::create_pack(&desk.path("")).unwrap();
        for (file, bytes) in files {
            fs::create_dir_all(desk.path(file).parent().unwrap()).unwrap();
            fs::write(desk.path(file), bytes).unwrap();
        }
        desk.open(files[0].0);
        desk
    }

    /// Likewise, in a window that is tall enough for a whole form.
    pub fn editing(files: &[(&str, &str)]) -> Self {
        let files: Vec<_> = files.iter().map(|(file, text)| (*file, text.as_bytes())).collect();
        let mut desk = Self::with_files(&files);
        desk.ui.set_size(egui::vec2(1400.0, 1600.0));
        desk.settle();
        desk
    }

    /// With a pack that is made from a template, at its first level.
    pub fn from_template(name: &str) -> Self {
        let mut desk = Self::at_start_screen();
        let template = TEMPLATES.iter().find(|template| template.name == name).unwrap();
        create_pack_from(template, &desk.path("")).unwrap();
        desk.open("");
        desk
    }

    /// Saves, and loads the pack as the game would. It must have neither errors nor warnings.
    #[track_caller]
    pub fn sound_content(&mut self) -> Arc<Content> {
        self.ctrl(Key::S);
        let loaded = Home::at(self.at_home("")).library([Pack::open(self.path(""))]).load();
        let problems: Vec<_> = loaded.diagnostics.iter().map(ToString::to_string).collect();
        assert!(problems.is_empty(), "{}", problems.join("\n"));
        loaded.content
    }

    pub fn at_start_screen() -> Self {
        let folder = tempfile::tempdir().unwrap();
        Self { ui: harness(folder.path()), folder }
    }

    /// Starts a new editor, giving the old one no chance to tidy up.
    pub fn restart(&mut self) {
        self.restart_at(&self.path(FIRST));
    }

    pub fn restart_at(&mut self, path: &Path) {
        self.ui = harness(self.folder.path());
        self.ui.state_mut().open(path).unwrap();
        self.settle();
    }

    /// Starts a second editor, and returns the first, which goes on running.
    pub fn start_another(&mut self) -> Harness<'static, Editor> {
        let first = std::mem::replace(&mut self.ui, harness(self.folder.path()));
        self.open(FIRST);
        first
    }

    pub fn open(&mut self, file: &str) {
        let path = self.path(file);
        self.ui.state_mut().open(&path).unwrap();
        self.settle();
    }

    pub fn path(&self, file: &str) -> PathBuf {
        self.folder.path().join("mine").join(file)
    }

    /// A file in the user's home.
    pub fn at_home(&self, file: &str) -> PathBuf {
        self.folder.path().join("home").join(file)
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

    /// Saves, and compares a file's whole text.
    #[track_caller]
    pub fn expect_file(&mut self, file: &str, text: &str) {
        self.ctrl(Key::S);
        assert_eq!(self.read(file), text);
    }

    /// Saves, and returns every file of the pack.
    pub fn saved_pack(&mut self) -> Vec<(String, Vec<u8>)> {
        self.ctrl(Key::S);
        contents(&self.path(""))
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
    pub fn wait_until(&mut self, what: &str, holds: impl FnMut(&mut Self) -> bool) {
        self.wait_at_most(Duration::from_secs(20), what, holds);
    }

    /// For a search, which shares the cores with the other tests.
    #[track_caller]
    pub fn wait_long_for(&mut self, text: &str) {
        self.wait_at_most(Duration::from_secs(120), text, |desk| desk.shows(text));
    }

    #[track_caller]
    fn wait_at_most(&mut self, patience: Duration, what: &str, mut holds: impl FnMut(&mut Self) -> bool) {
        let start = Instant::now();
        while !holds(self) {
            assert!(start.elapsed() < patience, "gave up waiting for {what}");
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

    /// Types a number into a labelled field, and leaves it.
    #[track_caller]
    pub fn enter(&mut self, label: &str, number: &str) {
        self.fill_in(Role::SpinButton, label, number);
        self.key(Key::Enter);
    }

    /// Opens a button's list, and takes the first thing that a search finds.
    #[track_caller]
    pub fn pick(&mut self, button: &str, search: &str) {
        self.ui.get_all_by_role_and_label(Role::Button, button).last().unwrap().click();
        self.settle();
        self.write(search);
        self.key(Key::Enter);
    }

    /// Runs a command that asks for a name.
    pub fn name(&mut self, command: &str, name: &str) {
        self.command(command);
        self.write(name);
        self.key(Key::Enter);
    }

    /// Opens a definition of any pack from the Pack pane.
    #[track_caller]
    pub fn visit(&mut self, id: &str, title: &str) {
        self.fill_in(Role::TextInput, "Search all packs", id);
        let rows = self.ui.get_all_by_role_and_label(Role::Button, title);
        rows.min_by_key(|row| row.rect().left() as i32).unwrap().click();
        self.settle();
    }

    /// Drags one labelled widget to another.
    #[track_caller]
    pub fn carry(&mut self, from: &str, to: &str) {
        let [from, to] = [from, to].map(|label| self.ui.get_by_label(label).rect().center());
        self.gesture(PointerButton::Primary, Modifiers::NONE, &[from, from.lerp(to, 0.4), to]);
    }

    /// Drops files from outside the pack on the window.
    pub fn drop_files(&mut self, files: &[(&str, &str)]) {
        for (name, text) in files {
            let path = self.folder.path().join(name);
            fs::write(&path, text).unwrap();
            self.ui.input_mut().dropped_files.push(DroppedFile { path: Some(path), ..Default::default() });
        }
        self.settle();
    }

    /// Clicks a kind in the palette, which may have to scroll to it.
    pub fn choose(&mut self, kind: &str, modifiers: Modifiers) {
        self.tile(kind).scroll_to_me();
        self.ui.run_steps(24);
        self.tile(kind).click_modifiers(modifiers);
        self.settle();
    }

    /// The Pack pane, at the left, lists the pack's own kinds too.
    fn tile<'a>(&'a self, kind: &'a str) -> egui_kittest::Node<'a> {
        self.ui.get_all_by_role_and_label(Role::Button, kind).find(|tile| tile.rect().left() > 640.0).unwrap()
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

    /// The same through places of the field.
    pub fn trace(&mut self, modifiers: Modifiers, places: &[(f32, f32)]) {
        let points: Vec<_> = places.iter().map(|&(x, y)| self.place(x, y)).collect();
        self.gesture(PointerButton::Primary, modifiers, &points);
    }

    /// Drags a labelled widget so far.
    #[track_caller]
    pub fn nudge(&mut self, label: &str, by: egui::Vec2) {
        let from = self.ui.get_by_label(label).rect().center();
        self.gesture(PointerButton::Primary, Modifiers::NONE, &[from, from + by / 2.0, from + by]);
    }

    /// The place on the piano roll so many steps of 32 along and semitones above its middle.
    pub fn roll_at(&self, step: usize, semitones: i8) -> Pos2 {
        let roll = self.ui.get_by_label("Piano roll").rect();
        roll.left_center() + egui::vec2((step as f32 + 0.5) / 32.0 * roll.width(), -13.0 * f32::from(semitones))
    }

    /// What a cut or a copy puts on the clipboard.
    pub fn clipboard(&mut self, event: Event) -> String {
        self.ui.event(event);
        self.ui.step();
        let copied = self.ui.output().platform_output.commands.iter().find_map(|command| match command {
            egui::OutputCommand::CopyText(text) => Some(text.clone()),
            _ => None,
        });
        self.settle();
        copied.unwrap()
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

pub fn has_journal(desk: &mut Desk) -> bool {
    !journals(desk).is_empty()
}

pub fn journals(desk: &Desk) -> Vec<PathBuf> {
    let files = fs::read_dir(desk.at_home("recovery")).into_iter().flatten().flatten().map(|file| file.path());
    files.filter(|file| file.extension().is_some_and(|extension| extension == "ron")).collect()
}

pub fn tick(desk: &Desk) -> u32 {
    desk.ui.get_by_label_contains("Tick ").value().unwrap()["Tick ".len()..].parse().unwrap()
}

/// Every file at or under a path.
pub fn contents(path: &Path) -> Vec<(String, Vec<u8>)> {
    let Ok(entries) = fs::read_dir(path) else { return vec![(path.display().to_string(), fs::read(path).unwrap())] };
    let mut files: Vec<_> = entries.flat_map(|entry| contents(&entry.unwrap().path())).collect();
    files.sort();
    files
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
