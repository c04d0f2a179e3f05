//! What other programs have written, or have protected, is not overwritten without a question.

use std::{fs, path::Path};

use egui::Key;
use mortar_engine::write_atomically;

use crate::desk::{CANDY, Desk, FIRST, PICTURE, level};

const DOT: &str = "sprites/dot.svg";

/// Writes a file, and waits until the editor has noticed.
fn change_outside(desk: &mut Desk, file: &str, text: &str) {
    write_atomically(&desk.path(file), text.as_bytes()).unwrap();
    // It is listed even while the Pack pane is searched for the candy.
    fs::write(desk.path("bricks/candy_later.ron"), r#"Kind(name: "Later")"#).unwrap();
    desk.wait_for("Later");
}

fn protect(path: &Path) {
    let mut permissions = path.metadata().unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(path, permissions).unwrap();
}

/// A picture was added and saved, a cell was painted, and then the picture was changed outside, to what is returned.
fn with_a_repainted_picture() -> (Desk, String) {
    let (mut desk, wider) = (Desk::new(&["b"]), PICTURE.replace("40", "80"));
    desk.drop_files(&[("dot.svg", PICTURE)]);
    desk.ctrl(Key::S);
    desk.ctrl(Key::W);
    desk.click((1, 0));
    change_outside(&mut desk, DOT, &wider);
    (desk, wider)
}

#[test]
fn undo_leaves_an_outside_change_to_a_picture_alone() {
    let (mut desk, wider) = with_a_repainted_picture();
    (0..2).for_each(|_| desk.ctrl(Key::Z));
    let says_why = desk.shows("Undo stops here: sprites/dot.svg was changed outside");
    desk.click((2, 0));
    desk.expect_file(DOT, &wider);
    desk.expect_grid(&["b.b"]);
    assert!(says_why);
}

#[test]
fn undo_leaves_an_outside_change_to_another_text_alone_even_if_that_is_open() {
    let mut desk = Desk::new(&["b"]);
    desk.click((1, 0));
    desk.visit("mine:candy", "Candy Brick");
    let toffee = desk.read(CANDY).replace("Candy", "Toffee");
    change_outside(&mut desk, CANDY, &toffee);
    (0..2).for_each(|_| desk.ctrl(Key::Z));
    desk.expect_file(CANDY, &toffee);
    desk.expect_grid(&["b"]);
}

#[test]
fn the_history_names_files_and_asks_before_it_goes_back_over_an_outside_change() {
    let (mut desk, wider) = with_a_repainted_picture();
    desk.command("view history");
    assert!(desk.shows("Changed outside\nsprites/dot.svg") && desk.shows("\nlevels/first.ron"));
    desk.press("As opened");
    desk.press("Cancel");
    desk.expect_file(DOT, &wider);
    desk.press("As opened");
    desk.press("Undo it");
    desk.expect_grid(&["b"]);
    assert!(!desk.path(DOT).exists());
}

#[test]
fn what_was_undone_can_be_redone_after_an_outside_change_to_another_file() {
    let mut desk = Desk::new(&["b"]);
    desk.visit("mine:candy", "Candy Brick");
    desk.ctrl(Key::W);
    desk.click((1, 0));
    desk.ctrl(Key::Z);
    change_outside(&mut desk, CANDY, "Kind()");
    desk.ctrl(Key::Y);
    desk.expect_grid(&["bb"]);
}

#[test]
fn a_picture_that_comes_under_the_name_of_an_unsaved_one_asks() {
    let (mut desk, wider) = (Desk::new(&["b"]), PICTURE.replace("40", "80"));
    desk.drop_files(&[("dot.svg", PICTURE)]);
    fs::create_dir(desk.path("sprites")).unwrap();
    write_atomically(&desk.path(DOT), wider.as_bytes()).unwrap();
    desk.expect_file(DOT, &wider);
    desk.press("Keep my edits");
    desk.expect_file(DOT, PICTURE);
    desk.ctrl(Key::Z);
    desk.expect_file(DOT, &wider);
}

#[test]
fn saving_over_a_read_only_file_asks() {
    let mut desk = Desk::new(&["b"]);
    protect(&desk.path(FIRST));
    desk.click((1, 0));
    desk.expect_grid(&["b"]);
    assert!(desk.shows("levels/first.ron is read-only, and would be replaced") && !desk.shows("Saved."));
    desk.press("Leave unsaved");
    desk.expect_grid(&["b"]);
    desk.press("Save anyway");
    assert_eq!(desk.read(FIRST), level(&["bb"]));
    assert!(desk.shows("Saved.") && desk.path(FIRST).metadata().unwrap().permissions().readonly());
}

#[test]
fn deleting_a_read_only_file_asks() {
    let mut desk = Desk::editing(&[(DOT, PICTURE)]);
    protect(&desk.path(DOT));
    desk.command("delete definition");
    desk.press("Delete");
    desk.expect_file(DOT, PICTURE);
    desk.press("Save anyway");
    assert!(!desk.path(DOT).exists());
}

#[test]
fn a_read_only_zip_is_not_exported_over() {
    let mut desk = Desk::new(&["b"]);
    let zip = desk.folder.path().join("mine-0.1.0.zip");
    fs::write(&zip, "released").unwrap();
    protect(&zip);
    desk.ctrl(Key::E);
    desk.press("Save and export");
    assert!(desk.shows("it is read-only") && fs::read(zip).unwrap() == b"released");
}

#[cfg(unix)]
#[test]
fn a_file_that_the_pack_refuses_is_asked_about_before_it_is_replaced() {
    let mut desk = Desk::new(&["b"]);
    let elsewhere = desk.folder.path().join("shared.ron");
    fs::write(&elsewhere, "Kind(health: 7)").unwrap();
    std::os::unix::fs::symlink(&elsewhere, desk.path("bricks/linked.ron")).unwrap();
    desk.name("new in bricks", "Linked");
    desk.ctrl(Key::S);
    assert!(desk.shows("+ Kind(health: 7)"));
    assert_eq!(fs::read_to_string(elsewhere).unwrap(), "Kind(health: 7)");
}
