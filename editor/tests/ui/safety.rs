//! Nothing is ever lost.

use std::fs;

use egui::Key;

use crate::desk::{Desk, FIRST, has_journal, level};

/// With a second cell painted and not saved.
fn edited() -> Desk {
    let mut desk = Desk::new(&["b"]);
    desk.click((1, 0));
    desk
}

fn in_conflict() -> Desk {
    let mut desk = edited();
    fs::write(desk.path(FIRST), level(&["b", "r"])).unwrap();
    desk.wait_for("has changed on disk");
    desk
}

#[test]
fn a_save_keeps_every_byte_in_any_encoding() {
    let encodings: [fn(&str) -> Vec<u8>; 5] = [
        |text| text.into(),
        |text| text.replace('\n', "\r\n").into(),
        |text| format!("\u{feff}{text}").into(),
        |text| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
        |text| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_be_bytes).collect(),
    ];
    for encode in encodings {
        let bytes = |row| encode(&level(&[row]).replace("By hand", "Färdig ✓"));
        let mut desk = Desk::with_files(&[(FIRST, &bytes("b"))]);
        let expect = |desk: &mut Desk, row| {
            desk.ctrl(Key::S);
            assert_eq!(fs::read(desk.path(FIRST)).unwrap(), bytes(row));
        };
        expect(&mut desk, "b");
        desk.click((1, 0));
        expect(&mut desk, "bb");
        desk.ctrl(Key::Z);
        expect(&mut desk, "b");
    }
}

#[test]
fn a_cell_of_a_new_kind_changes_its_row_and_adds_a_legend_line() {
    let mut desk = Desk::new(&["b"]);
    desk.choose("Green Brick", egui::Modifiers::NONE);
    desk.click((1, 0));
    assert_eq!(desk.saved(), level(&["bg"]).replace("    },", "        'g': \"green\",\n    },"));
}

#[test]
fn quick_saves_are_not_taken_for_outside_changes() {
    let mut desk = edited();
    for column in 2..6 {
        desk.ctrl(Key::S);
        desk.click((column, 0));
    }
    // Once this has been noticed, so have the saves before it.
    fs::write(desk.path("levels/later.ron"), level(&["b"]).replace("First", "Later")).unwrap();
    desk.wait_for("Later");
    assert!(!desk.shows("has changed on disk"));
    desk.expect_grid(&["bbbbbb"]);
    assert_eq!(fs::read_dir(desk.path("levels")).unwrap().count(), 2);
}

#[test]
fn a_save_that_fails_loses_nothing() {
    let mut desk = edited();
    fs::remove_file(desk.path(FIRST)).unwrap();
    fs::create_dir(desk.path(FIRST)).unwrap();
    desk.ctrl(Key::S);
    assert!(desk.shows("was not saved") && has_journal(&mut desk));
    desk.press("OK");
    fs::remove_dir(desk.path(FIRST)).unwrap();
    assert_eq!(desk.saved(), level(&["bb"]));
}

#[test]
fn unsaved_work_is_offered_back() {
    let mut desk = edited();
    desk.wait_until("the journal", has_journal);
    desk.restart();
    assert_eq!(desk.read(FIRST), level(&["b"]));
    desk.press("Restore");
    desk.expect_grid(&["bb"]);
    assert!(!has_journal(&mut desk));
}

#[test]
fn after_a_panic_the_latest_work_is_offered_back_and_a_report_holds_the_play_test() {
    let mut desk = edited();
    desk.key(Key::F5);
    desk.wait_until("a few ticks", |desk| crate::desk::tick(desk) > 10);
    let told = desk.ui.state_mut().rescue(&mortar_game::desktop::Crash::catch(|| panic!("out of cheese")).unwrap_err());
    let folder = std::path::Path::new(told.split_once("A report is in ").unwrap().1);
    assert!(fs::read_to_string(folder.join("report.txt")).unwrap().contains("out of cheese"));
    let nothing = mortar_engine::Library::default().load().content;
    let playback = mortar_engine::Replay::open(&folder.join("run.replay"), &nothing).unwrap().play().finished();
    assert!(playback.run().steps() > 10 && playback.out_of_sync().is_none());
    desk.restart();
    desk.press("Restore");
    assert!(desk.shows("A report is in"));
    desk.key(Key::Escape);
    desk.expect_grid(&["bb"]);
}

#[test]
fn restoring_opens_the_level_that_was_edited() {
    let mut desk = Desk::with_files(&[("levels/second.ron", level(&["b"]).as_bytes())]);
    desk.click((1, 0));
    desk.wait_until("the journal", has_journal);
    desk.restart();
    desk.press("Restore");
    desk.key(Key::E);
    desk.click((0, 0));
    desk.ctrl(Key::S);
    assert_eq!(desk.read("levels/second.ron"), level(&[".b"]));
}

#[test]
fn an_outside_change_to_a_clean_file_is_loaded_and_can_be_undone() {
    let mut desk = Desk::new(&["b"]);
    fs::write(desk.path(FIRST), level(&["r"]).replace("First", "Changed")).unwrap();
    desk.wait_for("Changed");
    desk.click((1, 0));
    desk.expect_grid(&["rb"]);
    desk.ctrl(Key::Z);
    desk.ctrl(Key::Z);
    desk.press("Cancel");
    desk.expect_grid(&["r"]);
    desk.ctrl(Key::Z);
    assert!(desk.shows(r#"-     name: "First","#) && desk.shows(r#"+     name: "Changed","#));
    desk.press("Undo it");
    assert_eq!(desk.saved(), level(&["b"]));
}

#[test]
fn keeping_my_edits_can_be_undone() {
    let mut desk = in_conflict();
    desk.press("Keep my edits");
    desk.expect_grid(&["bb"]);
    desk.ctrl(Key::Z);
    desk.expect_grid(&["b", "r"]);
}

#[test]
fn taking_the_file_on_disk_can_be_undone() {
    let mut desk = in_conflict();
    desk.press("Use the file on disk");
    desk.expect_grid(&["b", "r"]);
    desk.ctrl(Key::Z);
    desk.expect_grid(&["bb"]);
}

#[test]
fn history_survives_saving_playing_and_a_changed_definition() {
    let mut desk = Desk::new(&["b"]);
    desk.choose("Candy Brick", egui::Modifiers::NONE);
    desk.click((1, 0));
    desk.ctrl(Key::S);
    desk.key(Key::F5);
    desk.key(Key::F5);
    fs::write(desk.path("bricks/candy.ron"), desk.read("bricks/candy.ron").replace("Candy", "Toffee")).unwrap();
    desk.wait_for("Toffee Brick");
    desk.ctrl(Key::Z);
    assert_eq!(desk.saved(), level(&["b"]));
    desk.ctrl(Key::Y);
    desk.expect_grid(&["bc"]);
}

#[test]
fn history_and_references_survive_a_definition_being_renamed() {
    let mut desk = Desk::new(&["b"]);
    desk.choose("Candy Brick", egui::Modifiers::NONE);
    desk.click((1, 0));
    fs::rename(desk.path("bricks/candy.ron"), desk.path("bricks/toffee.ron")).unwrap();
    desk.command("history");
    desk.wait_for("Follow a renamed file");
    desk.expect_text("'c': \"toffee\"");
    desk.expect_grid(&["bc"]);
    assert!(desk.shows("No problems"));
    desk.ctrl(Key::Z);
    desk.ctrl(Key::Z);
    assert_eq!(desk.saved(), level(&["b"]));
}

#[test]
fn edits_and_history_follow_a_level_whose_file_is_renamed() {
    let mut desk = edited();
    fs::rename(desk.path(FIRST), desk.path("levels/moved.ron")).unwrap();
    desk.command("history");
    desk.wait_for("Follow a renamed file");
    desk.ctrl(Key::S);
    assert_eq!(desk.read("levels/moved.ron"), level(&["bb"]));
    assert!(desk.read("campaigns/main.ron").contains("\"moved\""));
    desk.ctrl(Key::Z);
    desk.ctrl(Key::Z);
    desk.click((2, 0));
    desk.ctrl(Key::S);
    assert_eq!(desk.read("levels/moved.ron"), level(&["b.b"]));
    assert!(!desk.path(FIRST).exists());
}

#[test]
fn a_file_with_errors_is_shown_and_left_alone() {
    let broken = level(&["b"]).replace("\"blue\"", "\"bleu\"");
    let mut desk = Desk::with_files(&[(FIRST, broken.as_bytes())]);
    assert!(desk.shows("bleu"));
    desk.ctrl(Key::A);
    desk.key(Key::Delete);
    assert_eq!(desk.saved(), broken);
}

#[test]
fn closing_asks_about_unsaved_work() {
    for (answer, quits, row) in [("Cancel", false, "b"), ("Don't save", true, "b"), ("Save", true, "bb")] {
        let mut desk = edited();
        desk.ctrl(Key::Q);
        assert!(!desk.ui.state().has_quit());
        desk.press(answer);
        assert_eq!((desk.ui.state().has_quit(), desk.read(FIRST)), (quits, level(&[row])));
        assert!(!quits || !has_journal(&mut desk));
    }
}

#[test]
fn work_stays_journalled_when_another_pack_fails_to_open() {
    let mut desk = edited();
    desk.wait_until("the journal", has_journal);
    desk.ctrl(Key::O);
    // The chooser starts in the folder above the pack, which is not one.
    desk.wait_until("the chooser", |desk| {
        desk.press_part(" Open");
        desk.shows("Don't save")
    });
    desk.press("Don't save");
    assert!(desk.shows("is not in a pack") && has_journal(&mut desk));
}
