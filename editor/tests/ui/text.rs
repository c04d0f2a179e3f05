//! The text pane.

use egui::{Key, accesskit::Role};
use egui_kittest::kittest::{NodeT, Queryable};

use crate::desk::{Desk, GEM};

const PANE: &str = "Text of the file";

fn retype(desk: &mut Desk, text: &str) {
    desk.fill_in(Role::MultilineTextInput, PANE, text);
}

#[test]
fn the_text_and_the_form_keep_in_step() {
    let mut desk = Desk::editing(&[(GEM, "Kind(health: 2) // Hard.")]);
    desk.enter("Health", "5");
    assert_eq!(desk.ui.get_by_label(PANE).value().unwrap(), "Kind(health: 5) // Hard.");
    retype(&mut desk, "Kind(health: 9) // Härder.");
    assert_eq!(desk.ui.get_by_role_and_label(Role::SpinButton, "Health").accesskit_node().numeric_value(), Some(9.0));
    desk.expect_file(GEM, "Kind(health: 9) // Härder.");
    desk.key(Key::Escape);
    desk.ctrl(Key::Z);
    desk.expect_file(GEM, "Kind(health: 5) // Hard.");
}

#[test]
fn a_problem_is_shown_under_its_line_until_it_is_mended() {
    let mut desk = Desk::editing(&[(GEM, "Kind()")]);
    retype(&mut desk, "Kind(\n\n\n    like: \"stoen\",\n)\n");
    let pane = desk.ui.get_by_label(PANE).rect();
    let notes = desk.ui.get_all_by_label_contains("did you mean").map(|note| note.rect());
    let note = notes.into_iter().find(|note| pane.contains_rect(*note)).unwrap();
    assert!((45.0..75.0).contains(&(note.top() - pane.top())), "{note} in {pane}");
    retype(&mut desk, "Kind(like: \"stone\")");
    assert!(!desk.shows("did you mean"));
}

#[test]
fn a_file_that_cannot_be_read_is_mended_without_a_break_in_the_typing() {
    let mut desk = Desk::editing(&[(GEM, "Kind(")]);
    desk.ui.get_all_by_label(PANE).min_by_key(|pane| pane.rect().left() as i32).unwrap().click();
    desk.settle();
    desk.write(")");
    desk.write(" // Mended.");
    desk.expect_file(GEM, "Kind() // Mended.");
    desk.key(Key::Escape);
    assert!(desk.shows("The kind mine:gem"));
}

#[test]
fn half_typed_text_is_kept_at_every_letter() {
    let text = "Kind( /* é */ like: \"stone\", // ✓\n name: \"\\\"ß\", rules: [(on: Died, then: [Heal(-1.5e1)])])";
    let mut desk = Desk::editing(&[(GEM, "Kind()")]);
    retype(&mut desk, &text[..1]);
    for letter in text[1..].chars() {
        if letter == '\n' { desk.key(Key::Enter) } else { desk.write(&letter.to_string()) }
    }
    desk.expect_file(GEM, text);
}

#[test]
fn a_click_far_below_the_last_line_goes_to_the_end() {
    let mut desk = Desk::editing(&[(GEM, "Kind()")]);
    let below = desk.ui.get_by_label(PANE).rect().left_top() + egui::vec2(60.0, 110.0);
    desk.gesture(egui::PointerButton::Primary, egui::Modifiers::NONE, &[below]);
    desk.write(" // End.");
    desk.expect_file(GEM, "Kind() // End.");
}
