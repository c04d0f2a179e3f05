//! Unsaved work is offered back to its own pack, and overwrites nothing newer.

use std::{
    fs,
    path::{Path, PathBuf},
};

use egui::Key;
use mortar_game::packs::create_pack;

use crate::desk::{CANDY, Desk, FIRST, PICTURE, contents, has_journal, journals, level};

const OFFER: &str = "Restore unsaved work?";

/// With a second cell painted, and in the journal.
fn journalled() -> Desk {
    let mut desk = Desk::new(&["b"]);
    desk.click((1, 0));
    desk.wait_until("the journal", has_journal);
    desk
}

fn copy_pack(desk: &Desk, name: &str) -> PathBuf {
    let copy = desk.folder.path().join(name);
    for (path, bytes) in contents(&desk.path("")) {
        let path = copy.join(Path::new(&path).strip_prefix(desk.path("")).unwrap());
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, bytes).unwrap();
    }
    copy
}

fn move_pack(desk: &Desk) -> PathBuf {
    let moved = desk.folder.path().join("moved");
    fs::rename(desk.path(""), &moved).unwrap();
    moved
}

#[track_caller]
fn expect_work_at(desk: &mut Desk, pack: &Path) {
    desk.restart_at(pack);
    desk.press("Restore");
    desk.ctrl(Key::S);
    assert_eq!(fs::read_to_string(pack.join(FIRST)).unwrap(), level(&["bb"]));
    assert!(!has_journal(desk));
}

#[test]
fn restoring_over_an_outside_change_asks_and_shows_the_differences() {
    let (mine, theirs) = (["bb"], ["b", "r"]);
    for (answer, taken, other) in [("Keep my edits", &mine[..], &theirs[..]), ("Use the file on disk", &theirs, &mine)]
    {
        let mut desk = journalled();
        fs::write(desk.path(FIRST), level(&theirs)).unwrap();
        // The question outlasts a save and another crash.
        for _ in 0..2 {
            desk.restart();
            desk.press("Restore");
            desk.expect_grid(&theirs);
        }
        assert!(desk.shows("has changed on disk") && desk.shows("-         \"bb..") && desk.shows("+         \"r..."));
        desk.press(answer);
        desk.expect_grid(taken);
        desk.ctrl(Key::Z);
        desk.expect_grid(other);
    }
}

#[test]
fn restoring_the_deletion_of_a_picture_that_has_changed_since_asks() {
    let (file, wider) = ("sprites/dot.svg", PICTURE.replace("40", "80"));
    let mut desk = Desk::editing(&[(file, PICTURE)]);
    desk.command("delete definition");
    desk.press("Delete");
    desk.wait_until("the journal", has_journal);
    fs::write(desk.path(file), &wider).unwrap();
    desk.restart();
    desk.press("Restore");
    desk.expect_file(file, &wider);
    assert!(desk.shows("has changed on disk"));
}

#[test]
fn work_follows_a_pack_that_is_moved() {
    let mut desk = journalled();
    let moved = move_pack(&desk);
    expect_work_at(&mut desk, &moved);
}

#[test]
fn work_follows_a_pack_that_is_moved_to_another_disk() {
    let mut desk = journalled();
    let copy = copy_pack(&desk, "far/away");
    fs::remove_dir_all(desk.path("")).unwrap();
    expect_work_at(&mut desk, &copy);
}

#[test]
fn work_follows_a_pack_that_is_moved_while_it_is_open() {
    let mut desk = journalled();
    let moved = move_pack(&desk);
    desk.ctrl(Key::S);
    assert!(desk.shows("has been moved or deleted") && !desk.path("").exists());
    desk.press("OK");
    desk.ctrl(Key::Q);
    desk.press("Don't save");
    expect_work_at(&mut desk, &moved);
}

#[test]
fn a_copy_does_not_take_the_work_of_its_original() {
    let mut desk = journalled();
    let (original, copy) = (desk.path(""), copy_pack(&desk, "backup/mine"));
    desk.restart_at(&copy);
    assert!(!desk.shows(OFFER));
    expect_work_at(&mut desk, &original);
}

#[test]
fn work_is_not_offered_to_another_pack_with_its_id_or_in_its_place() {
    let mut desk = journalled();
    let (moved, namesake) = (move_pack(&desk), desk.folder.path().join("other/mine"));
    create_pack(&namesake).unwrap();
    desk.restart_at(&namesake);
    assert!(!desk.shows(OFFER));

    let successor = desk.folder.path().join("successor");
    create_pack(&successor).unwrap();
    fs::rename(successor, desk.path("")).unwrap();
    desk.restart();
    assert!(!desk.shows(OFFER));
    desk.click((5, 0));
    desk.wait_until("its own journal", |desk| journals(desk).len() == 2);
    desk.ctrl(Key::S);
    fs::remove_dir_all(desk.path("")).unwrap();
    expect_work_at(&mut desk, &moved);
}

#[test]
fn work_that_is_put_off_outlasts_other_work() {
    let mut desk = journalled();
    desk.restart();
    desk.press("Not now");
    desk.visit("mine:candy", "Candy Brick");
    desk.name("duplicate definition", "Fudge");
    desk.wait_until("a second journal", |desk| journals(desk).len() == 2);
    desk.expect_file("bricks/fudge.ron", &desk.read(CANDY).replace("Candy Brick", "Fudge"));
    let pack = desk.path("");
    expect_work_at(&mut desk, &pack);
}

#[test]
fn a_second_editor_leaves_the_work_of_the_first_alone() {
    let mut desk = journalled();
    let first = desk.start_another();
    assert!(!desk.shows(OFFER));
    desk.click((2, 0));
    desk.wait_until("a second journal", |desk| journals(desk).len() == 2);
    desk.ctrl(Key::Q);
    desk.press("Don't save");
    drop(first);
    let pack = desk.path("");
    expect_work_at(&mut desk, &pack);
}
