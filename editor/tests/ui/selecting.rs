//! Selections, the clipboard and stamps.

use egui::{Event, Key, Modifiers};

use crate::desk::{Cell, Desk, FIRST, level, rows};

fn selected(rows: &[&str], corner: Cell) -> Desk {
    let mut desk = Desk::new(rows);
    desk.key(Key::S);
    desk.drag((0, 0), corner);
    desk
}

#[test]
fn rectangles_add_up_with_shift() {
    let mut desk = selected(&["bbbbb", "rrrrr"], (1, 1));
    desk.stroke(Modifiers::SHIFT, &[(3, 0)]);
    desk.key(Key::Delete);
    desk.expect_grid(&["..b.b", "..rrr"]);
    desk.ctrl(Key::A);
    desk.key(Key::Delete);
    desk.expect_grid(&[]);
}

#[test]
fn selecting_by_kind_takes_every_cell_of_it() {
    let mut desk = Desk::new(&["brb", "rbr"]);
    desk.key(Key::W);
    desk.click((1, 0));
    desk.key(Key::Delete);
    desk.expect_grid(&["b.b", ".b"]);
}

#[test]
fn a_selection_moves_but_not_over_the_edge() {
    let mut desk = selected(&["br"], (1, 0));
    desk.drag((1, 0), (3, 1));
    desk.expect_grid(&["", "..br"]);
    desk.drag((3, 1), (0, 1));
    desk.expect_grid(&["", "br"]);
}

#[test]
fn duplicates_go_side_by_side() {
    let mut desk = selected(&["br"], (1, 0));
    desk.ctrl(Key::D);
    desk.ctrl(Key::D);
    desk.expect_grid(&["brbrbr"]);
}

#[test]
fn a_selection_flips_and_rotates() {
    let mut desk = selected(&["brr", "b"], (2, 1));
    desk.key(Key::X);
    desk.expect_grid(&["rrb", "..b"]);
    desk.key(Key::Y);
    desk.expect_grid(&["..b", "rrb"]);
    desk.key(Key::Z);
    desk.expect_grid(&["r", "r", "bb"]);
}

#[test]
fn a_rotation_that_would_lose_cells_is_refused() {
    let mut desk = selected(&["brr", "b"], (2, 1));
    desk.ctrl(Key::A);
    desk.key(Key::Z);
    assert!(desk.shows("would not fit"));
    desk.expect_grid(&["brr", "b"]);
}

#[test]
fn cells_are_pasted_into_a_level_with_another_legend() {
    let second = "Level(name: \"Second\", mode: \"breaker\", legend: {'x': \"blue\"})";
    let mut desk = Desk::with_files(&[(FIRST, level(&["brb"]).as_bytes()), ("levels/second.ron", second.as_bytes())]);
    desk.key(Key::S);
    desk.drag((0, 0), (1, 0));
    let text = desk.clipboard(Event::Copy);
    assert_eq!(desk.clipboard(Event::Cut), text);
    desk.press("Second");
    desk.send(Event::Paste(text));
    desk.click((2, 1));
    desk.expect_grid(&["..b"]);
    assert_eq!(rows(&desk.read("levels/second.ron"), "grid"), ["", ".xr"]);
}

#[test]
fn pasting_other_text_says_so() {
    let mut desk = Desk::new(&["b"]);
    desk.send(Event::Paste("a shopping list".to_owned()));
    assert!(desk.shows("The clipboard holds nothing that can go here"));
}

#[test]
fn a_stamp_is_kept_for_the_next_start_and_turns_in_the_hand() {
    let mut desk = selected(&["brr"], (2, 0));
    desk.ctrl(Key::B);
    desk.restart();
    desk.press("Stamp 1");
    desk.click((1, 1));
    desk.key(Key::X);
    desk.click((1, 2));
    desk.expect_grid(&["brr", "brr", "rrb"]);
}
