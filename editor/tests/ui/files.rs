//! Files that come and go: dropped on the window, recovered after a crash, changed outside.

use std::fs;

use egui::Key;

use crate::desk::{CANDY, Desk, FIRST, GEM, PICTURE, contents};

const DOT: &str = "sprites/dot.svg";
const OUTSIDE: &str = r#"Kind(name: "Outside")"#;

fn with_gem() -> Desk {
    Desk::editing(&[(GEM, r#"Kind(name: "Gem")"#)])
}

fn delete(desk: &mut Desk) {
    desk.command("delete definition");
    desk.press("Delete");
}

/// Changes the dot's picture outside, and returns its new text once the editor has noticed.
fn repaint_outside(desk: &mut Desk, file: &str) -> String {
    let wider = PICTURE.replace("40", "80");
    mortar_engine::write_atomically(&desk.path(file), wider.as_bytes()).unwrap();
    fs::write(desk.path("bricks/later.ron"), r#"Kind(name: "Later")"#).unwrap();
    desk.wait_for("Later");
    wider
}

#[test]
fn a_dropped_picture_is_added_under_a_free_name_and_opened() {
    let mut desk = with_gem();
    let before = desk.saved_pack();
    desk.drop_files(&[("My Dot.SVG", PICTURE), ("my_dot.svg", PICTURE)]);
    assert!(desk.shows("The sprite mine:my_dot_2") && desk.shows("40 × 10 px"));
    desk.expect_file("sprites/my_dot.svg", PICTURE);
    assert_eq!(desk.saved_pack().len(), before.len() + 2);
    desk.ctrl(Key::Z);
    assert_eq!(desk.saved_pack(), before);
}

#[test]
fn a_dropped_picture_with_a_borrowed_name_changes_no_meaning() {
    let mut desk = with_gem();
    let candy = desk.read(CANDY);
    desk.drop_files(&[("brick.svg", PICTURE)]);
    desk.expect_file(CANDY, &candy.replace("\"brick\"", "\"base:brick\""));
}

#[test]
fn unsupported_and_damaged_files_are_refused_and_the_others_added() {
    let mut desk = with_gem();
    let before = desk.saved_pack().len();
    desk.drop_files(&[("a.txt", "Hello"), ("b.png", "Hello"), ("dot.svg", PICTURE), ("c.wav", "RIFF"), ("d.svg", "<")]);
    assert!(desk.shows("a.txt was not added: a pack takes files that end in"));
    assert!(["b.png", "c.wav", "d.svg"].iter().all(|file| desk.shows(&format!("{file} was not added"))));
    desk.press("OK");
    desk.expect_file(DOT, PICTURE);
    assert_eq!(desk.saved_pack().len(), before + 1);
}

#[test]
fn created_deleted_and_dropped_files_are_recovered_after_a_crash() {
    let mut desk = Desk::editing(&[("sprites/old.svg", PICTURE), (GEM, r#"Kind(name: "Gem")"#)]);
    let before = desk.saved_pack();
    delete(&mut desk);
    desk.visit("mine:gem", "Gem");
    delete(&mut desk);
    desk.name("new in sounds", "Ping");
    desk.drop_files(&[("dot.svg", PICTURE)]);
    let journals = desk.at_home("recovery");
    let has_all =
        |(path, bytes): &(String, Vec<u8>)| path.ends_with(".ron") && String::from_utf8_lossy(bytes).contains(DOT);
    desk.wait_until("the journal", |desk| crate::desk::has_journal(desk) && contents(&journals).iter().any(has_all));
    desk.restart();
    assert_eq!(contents(&desk.path("")), before);
    desk.press("Restore");
    desk.expect_file(DOT, PICTURE);
    assert!(desk.read("sounds/ping.ron").starts_with("Sound("));
    assert!(!desk.path(GEM).exists() && !desk.path("sprites/old.svg").exists());
    desk.ctrl(Key::Z);
    assert_eq!(desk.saved_pack(), before);
}

#[test]
fn an_outside_change_to_a_deleted_file_asks_and_either_answer_can_be_undone() {
    for (answer, stays) in [("Keep my edits", false), ("Use the file on disk", true)] {
        let mut desk = with_gem();
        delete(&mut desk);
        mortar_engine::write_atomically(&desk.path(GEM), OUTSIDE.as_bytes()).unwrap();
        desk.wait_for("has changed on disk");
        desk.press(answer);
        for is_there in [stays, !stays] {
            desk.ctrl(Key::S);
            assert_eq!(fs::read_to_string(desk.path(GEM)).ok().as_deref(), is_there.then_some(OUTSIDE));
            desk.ctrl(Key::Z);
        }
    }
}

#[test]
fn a_save_does_not_delete_a_renamed_file_that_has_just_changed_outside() {
    let mut desk = with_gem();
    desk.name("rename", "Jewel");
    mortar_engine::write_atomically(&desk.path(GEM), OUTSIDE.as_bytes()).unwrap();
    desk.expect_file(GEM, OUTSIDE);
    desk.press("Use the file on disk");
    desk.expect_file("bricks/jewel.ron", r#"Kind(name: "Jewel")"#);
    assert_eq!(desk.read(GEM), OUTSIDE);
}

#[test]
fn a_file_that_comes_from_outside_under_an_unsaved_name_asks() {
    let mut desk = with_gem();
    desk.name("rename", "Jewel");
    mortar_engine::write_atomically(&desk.path("bricks/jewel.ron"), OUTSIDE.as_bytes()).unwrap();
    desk.wait_for("has changed on disk");
    desk.press("Keep my edits");
    desk.expect_file("bricks/jewel.ron", r#"Kind(name: "Jewel")"#);
    desk.ctrl(Key::Z);
    desk.expect_file("bricks/jewel.ron", OUTSIDE);
}

#[test]
fn an_unsaved_rename_outlasts_outside_changes_to_other_files() {
    let mut desk = with_gem();
    desk.open(CANDY);
    desk.name("rename", "Toffee");
    mortar_engine::write_atomically(&desk.path(GEM), OUTSIDE.as_bytes()).unwrap();
    desk.wait_for("Outside");
    desk.expect_text("\"toffee\"");
    assert!(desk.path("bricks/toffee.ron").exists() && !desk.path(CANDY).exists() && desk.path(FIRST).exists());
}

#[test]
fn a_deleted_picture_that_changes_outside_asks() {
    let mut desk = Desk::editing(&[(DOT, PICTURE)]);
    delete(&mut desk);
    let wider = repaint_outside(&mut desk, DOT);
    desk.press("Use the file on disk");
    desk.expect_file(DOT, &wider);
    desk.ctrl(Key::Z);
    desk.ctrl(Key::S);
    assert!(!desk.path(DOT).exists());
}

#[test]
fn undoing_a_rename_does_not_lose_what_was_painted_outside_since() {
    let mut desk = Desk::editing(&[(DOT, PICTURE)]);
    desk.name("rename", "spot");
    desk.ctrl(Key::S);
    let wider = repaint_outside(&mut desk, "sprites/spot.svg");
    desk.ctrl(Key::Z);
    desk.press("Undo it");
    desk.ctrl(Key::Z);
    desk.expect_file(DOT, PICTURE);
    (0..2).for_each(|_| desk.ctrl(Key::Y));
    desk.expect_file("sprites/spot.svg", &wider);
}
