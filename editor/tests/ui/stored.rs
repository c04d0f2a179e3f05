//! The preferences and the recovery file, when they are newer, damaged, shared or cannot be written.

use std::{fs, path::PathBuf};

use egui::Key;
use egui_kittest::kittest::Queryable;
use mortar_game::desktop::Crash;

use crate::desk::{Desk, PICTURE, has_journal, journals};

const NEWER: &str = "(format: 99, data: Later(shape: [1, 2]))";

/// With a second cell painted and not saved, and the recovery file that holds that.
fn journalled() -> (Desk, PathBuf) {
    let mut desk = Desk::new(&["b"]);
    desk.click((1, 0));
    desk.wait_until("the journal", has_journal);
    let file = journals(&desk).remove(0);
    (desk, file)
}

fn keep_a_stamp(desk: &mut Desk) {
    desk.ctrl(Key::A);
    desk.ctrl(Key::B);
}

#[test]
fn a_newer_recovery_file_is_refused_and_left_untouched() {
    let (mut desk, file) = journalled();
    fs::write(&file, NEWER).unwrap();
    desk.restart();
    assert!(desk.shows("from a newer version"));
    desk.press("OK");
    desk.click((2, 0));
    let beside = file.with_file_name(format!("{}-2.ron", file.file_stem().unwrap().display()));
    desk.wait_until("the work is kept beside it", |_| beside.exists());
    desk.expect_grid(&["b.b"]);
    desk.ctrl(Key::Q);
    assert_eq!(fs::read_to_string(file).unwrap(), NEWER);
}

#[test]
fn newer_preferences_are_refused_and_left_untouched() {
    let mut desk = Desk::new(&["b"]);
    fs::write(desk.at_home("editor.ron"), NEWER).unwrap();
    desk.restart();
    assert!(desk.shows("from a newer version"));
    desk.press("OK");
    keep_a_stamp(&mut desk);
    assert!(desk.shows("Stamp 1"));
    assert_eq!(fs::read_to_string(desk.at_home("editor.ron")).unwrap(), NEWER);
}

#[test]
fn a_layout_that_makes_no_sense_costs_only_the_layout() {
    for (sound, unsound) in
        [("\"Layers\"", "\"Later\""), ("\"Layers\"", "\"Pack\""), ("front: ", "front: 9"), ("share: ", "share: 9")]
    {
        let mut desk = Desk::new(&["b"]);
        keep_a_stamp(&mut desk);
        desk.command("view history");
        let text = fs::read_to_string(desk.at_home("editor.ron")).unwrap();
        fs::write(desk.at_home("editor.ron"), text.replace(sound, unsound)).unwrap();
        desk.restart();
        assert!(desk.shows("Stamp 1") && !desk.shows("As opened"), "{unsound}");
    }
}

#[test]
fn a_stamp_that_another_editor_has_kept_is_not_overwritten() {
    let mut desk = Desk::new(&["b"]);
    let other = r#"(format: 1, data: (stamps: [(legend: {'a': "base:red"}, grid: ["aa"])]))"#;
    fs::write(desk.at_home("editor.ron"), other).unwrap();
    keep_a_stamp(&mut desk);
    desk.restart();
    assert!(desk.shows("Stamp 2"));
}

#[test]
fn a_stamp_is_forgotten_only_after_a_question() {
    let mut desk = Desk::new(&["b"]);
    keep_a_stamp(&mut desk);
    for (answer, stays) in [("Cancel", true), ("Forget", false)] {
        desk.ui.get_by_label("Stamp 1").click_secondary();
        desk.settle();
        desk.press(answer);
        assert_eq!(desk.shows("Stamp 1"), stays);
    }
}

#[test]
fn a_damaged_picture_in_the_recovery_file_is_not_taken_for_a_deletion() {
    let (mut desk, file) = journalled();
    fs::create_dir(desk.path("sprites")).unwrap();
    fs::write(desk.path("sprites/dot.svg"), PICTURE).unwrap();
    let text = fs::read_to_string(&file).unwrap();
    assert!(text.contains("assets: {}"));
    fs::write(file, text.replace("assets: {}", r#"assets: {"sprites/dot.svg": "?"}"#)).unwrap();
    desk.restart();
    desk.press("Restore");
    desk.expect_grid(&["bb"]);
    assert_eq!(desk.read("sprites/dot.svg"), PICTURE);
}

#[test]
fn a_recovery_file_that_could_not_be_written_is_tried_again() {
    let mut desk = Desk::new(&["b"]);
    fs::write(desk.at_home("recovery"), "in the way").unwrap();
    desk.click((1, 0));
    desk.wait_for("cannot be kept safe");
    fs::remove_file(desk.at_home("recovery")).unwrap();
    desk.ui.state_mut().rescue(&Crash::catch(|| panic!("out of cheese")).unwrap_err());
    assert!(has_journal(&mut desk));
}
