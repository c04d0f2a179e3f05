//! The steps of `docs/first-game.md`.

use egui::{Key, Modifiers, PointerButton, accesskit::Role};
use mortar_engine::{
    Library, Pack,
    defs::{Campaign, Sprite},
};

use crate::desk::Desk;

/// Of the platformer template.
fn paint(desk: &mut Desk, cells: &[(u8, u8)]) {
    let middle = |index: u8| 32.0 * f32::from(index) + 16.0;
    desk.trace(Modifiers::NONE, &cells.iter().map(|&(column, row)| (middle(column), middle(row))).collect::<Vec<_>>());
}

fn prove(desk: &mut Desk) {
    desk.ctrl(Key::U);
    desk.wait_long_for("Yes, in");
}

#[test]
fn a_whole_game_is_made_without_leaving_the_editor() {
    let mut desk = Desk::at_start_screen();
    desk.press_part("New pack");
    desk.write("mine");
    desk.fill_in(Role::TextInput, "In the folder", &desk.folder.path().display().to_string());
    desk.press("Platformer");
    desk.press("Create");

    desk.visit("mine:hero", "hero");
    desk.press_part("Redraw the sprite in pixels");
    desk.press("#f25c54");
    desk.key(Key::R);
    desk.trace(Modifiers::NONE, &[(2.5, 0.5), (21.5, 5.5)]);
    desk.press("Add a frame");
    desk.key(Key::E);
    desk.trace(Modifiers::NONE, &[(4.5, 28.5), (10.5, 28.5)]);

    desk.name("new in music", "Theme");
    for (step, semitones) in [(0, 3), (4, 7), (8, 10), (12, 7), (16, 8), (20, 5), (24, 2), (28, 3)] {
        let note = [step, step + 1, step + 2].map(|step| desk.roll_at(step, semitones));
        desk.gesture(PointerButton::Primary, Modifiers::NONE, &note);
    }

    for (recipe, name, cell) in [("make a pickup", "Pepper", (6, 11)), ("make an enemy", "Ruby", (14, 11))] {
        desk.name(recipe, name);
        paint(&mut desk, &[cell]);
    }
    prove(&mut desk);

    desk.name("new level", "High Road");
    desk.choose("Block", Modifiers::NONE);
    paint(&mut desk, &[(13, 8), (17, 8)]);
    prove(&mut desk);

    desk.ctrl(Key::E);
    desk.press("Save and export");
    let loaded = Library::from_iter([Pack::open(desk.folder.path().join("mine-0.1.0.zip"))]).load();
    assert!(loaded.diagnostics.is_empty(), "{:?}", loaded.diagnostics);
    let content = loaded.content;
    assert_eq!(content[content.find::<Sprite>("mine:hero").unwrap()].columns.0, 2);
    let levels = &content[content.find::<Campaign>("mine:main").unwrap()].levels;
    let tune = &content[content[content[levels[1]].mode].music.unwrap()];
    assert_eq!(tune.parts[0].bars[0], "C5 - - . E5 - - .");
    assert!(tune.parts[0].bars.iter().all(|bar| bar != "."));
    for level in levels.iter().map(|&level| &content[level]) {
        let names: Vec<_> = level.cells(&level.grid).map(|(_, kind)| &*content[kind].name).collect();
        assert!(names.contains(&"Pepper") && names.contains(&"Ruby"));
    }
    assert!(content[levels[1]].grid[8].contains("#####..."));
}
