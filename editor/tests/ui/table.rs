//! One field across many definitions.

use egui::{Key, accesskit::Role};
use egui_kittest::kittest::Queryable;

use crate::desk::{Desk, GEM};

const HEIR: (&str, &str) = ("bricks/gem_blue.ron", r#"Kind(like: "gem")"#);
const HARD: (&str, &str) = ("bricks/gem_hard.ron", r#"Kind(like: "gem", health: 30)"#);

fn table_of(rows: &str) -> Desk {
    let mut desk = Desk::editing(&[(GEM, "Kind(health: 10)"), HEIR, HARD]);
    desk.command("view table");
    desk.fill_in(Role::TextInput, "Filter the rows", rows);
    desk.key(Key::Enter);
    desk
}

#[test]
fn a_cell_is_edited_in_its_own_file() {
    let mut desk = table_of("mine:gem");
    assert_eq!(desk.ui.get_all_by_role_and_label(Role::SpinButton, "Health").count(), 3);
    desk.enter("Health", "7");
    desk.expect_file(HARD.0, r#"Kind(like: "gem", health: 7)"#);
    assert_eq!(desk.read(GEM), "Kind(health: 10)");
}

#[test]
fn a_cell_of_another_pack_is_edited_in_a_patch() {
    let mut desk = table_of("base:steel");
    desk.enter("Health", "7");
    desk.expect_file("patches/steel.ron", "Kind(\n    patch: \"base:steel\",\n    health: 7,\n)\n");
}

#[test]
fn a_column_is_multiplied_in_one_step_and_an_heir_follows_its_parent() {
    let mut desk = table_of("mine:gem");
    let before = desk.saved_pack();
    desk.press("Health ");
    desk.press("Multiply in all 3 rows by");
    desk.expect_file(GEM, "Kind(health: 11)");
    assert_eq!([desk.read(HEIR.0), desk.read(HARD.0)], [HEIR.1, r#"Kind(like: "gem", health: 33)"#]);
    desk.ctrl(Key::Z);
    assert_eq!(desk.saved_pack(), before);
}

#[test]
fn undoing_leaves_the_table_in_sight() {
    let mut desk = table_of("mine:gem");
    desk.enter("Health", "7");
    desk.ctrl(Key::Z);
    assert!(desk.shows("Only this pack"));
}

#[test]
fn a_row_that_does_not_load_stays_and_can_be_edited() {
    let mut desk = Desk::editing(&[(GEM, r#"Kind(like: "stoen", health: 10)"#), ("bricks/gem_torn.ron", "Kind(")]);
    desk.command("view table");
    desk.fill_in(Role::TextInput, "Filter the rows", "mine:gem");
    desk.key(Key::Enter);
    assert_eq!(desk.ui.get_all_by_label("gem_torn").count(), 2, "in the Pack pane and in the table");
    desk.enter("Health", "7");
    desk.expect_file(GEM, r#"Kind(like: "stoen", health: 7)"#);
}
