//! The manifest, patches of other packs, and exporting.

use egui::{Key, accesskit::Role};
use mortar_engine::Pack;

use crate::desk::{Desk, GEM};

fn at_the_manifest() -> Desk {
    let mut desk = Desk::editing(&[(GEM, "Kind()")]);
    desk.press("About the pack");
    desk
}

#[test]
fn looking_at_another_packs_definition_writes_nothing_and_editing_it_writes_a_patch() {
    let mut desk = Desk::editing(&[(GEM, "Kind()")]);
    let before = desk.saved_pack();
    desk.visit("base:stone", "Stone Brick");
    assert!(desk.shows("An edit makes a patch"));
    assert_eq!(desk.saved_pack(), before);
    desk.enter("Health", "5");
    desk.expect_file("patches/stone.ron", "Kind(\n    patch: \"base:stone\",\n    health: 5,\n)\n");
    desk.ctrl(Key::Z);
    assert!(desk.shows("An edit makes a patch"));
    assert_eq!(desk.saved_pack(), before);
}

#[test]
fn a_patch_makes_the_pack_require_what_it_changes() {
    let mut desk = Desk::editing(&[(GEM, "Kind()")]);
    desk.visit("skywar:stage_1", "Blue Frontier");
    desk.fill_in(Role::TextInput, "Name", "Home");
    desk.expect_file("patches/stage_1.ron", "Level(\n    patch: \"skywar:stage_1\",\n    name: \"Home\",\n)\n");
    assert!(desk.read("pack.ron").contains("\"skywar\": "));
}

#[test]
fn the_manifest_takes_only_a_version_that_is_one() {
    let mut desk = at_the_manifest();
    let before = desk.read("pack.ron");
    desk.fill_in(Role::TextInput, "License", "MIT");
    desk.fill_in(Role::TextInput, "Version", "2.x");
    let licensed = before.replace("license: \"\"", "license: \"MIT\"");
    desk.expect_file("pack.ron", &licensed);
    desk.fill_in(Role::TextInput, "Version", "2.0.0");
    desk.expect_file("pack.ron", &licensed.replace("0.1.0", "2.0.0"));
}

#[test]
fn an_id_that_starts_with_another_packs_can_be_typed() {
    let mut desk = at_the_manifest();
    desk.fill_in(Role::TextInput, "Id", "base");
    desk.write("ball");
    desk.wait_for("No problems");
    desk.visit("base:stone", "Stone Brick");
    desk.ctrl(Key::S);
    assert!(desk.read("pack.ron").contains("id: \"baseball\""));
    desk.wait_for("No problems");
}

#[test]
fn a_new_id_is_written_wherever_the_pack_names_itself() {
    let gem = r#"Kind(like: "mine:candy", look: (sprite: "base:brick")) // Not "mine:candy" itself."#;
    let mut desk = Desk::editing(&[(GEM, gem)]);
    let before = desk.saved_pack();
    desk.press("About the pack");
    desk.fill_in(Role::TextInput, "Id", "bas");
    desk.write("e");
    desk.write("ball");
    desk.expect_file(GEM, &gem.replacen("mine", "baseball", 1));
    desk.wait_for("No problems");
    desk.key(Key::Escape);
    desk.ctrl(Key::Z);
    assert_eq!(desk.saved_pack(), before);
}

#[test]
fn exporting_saves_and_writes_a_zip_of_the_pack() {
    let mut desk = Desk::editing(&[(GEM, "Kind(health: 1)")]);
    desk.enter("Health", "5");
    desk.ctrl(Key::E);
    desk.press("Save and export");
    assert!(desk.shows("Exported 6 files"));
    let zip = Pack::open(desk.folder.path().join("mine-0.1.0.zip"));
    assert_eq!((&*zip.file(GEM).unwrap().bytes, &*desk.read(GEM)), (&b"Kind(health: 5)"[..], "Kind(health: 5)"));
}

#[test]
fn a_game_is_not_exported_without_its_player_and_the_dialog_says_how_to_get_that() {
    let mut desk = Desk::editing(&[(GEM, "Kind()")]);
    desk.ctrl(Key::E);
    // None is ever built beside the tests.
    desk.press("A game for the web");
    desk.press("Save and export");
    assert!(desk.shows("the player for `web` is not installed") && desk.shows("./run export"));
    assert!(!desk.folder.path().join("mine-0.1.0-web.zip").exists());
}

#[test]
fn the_export_dialog_lists_what_is_not_shipped() {
    let mut desk = Desk::editing(&[(GEM, "Kind()"), ("sketches/gem.xcf", "a working file")]);
    assert!(!desk.shows("sketches/gem.xcf"));
    desk.ctrl(Key::E);
    assert!(desk.shows("Left out") && desk.shows("sketches/gem.xcf"));
    desk.press("Save and export");
    assert!(Pack::open(desk.folder.path().join("mine-0.1.0.zip")).file("sketches/gem.xcf").is_none());
}

#[test]
fn a_pack_with_errors_is_not_exported() {
    let mut desk = Desk::editing(&[(GEM, r#"Kind(like: "stoen")"#)]);
    desk.ctrl(Key::E);
    assert!(desk.shows("cannot be exported") && desk.shows("bricks/gem.ron: "));
    desk.press("Save and export");
    desk.key(Key::Enter);
    assert!(!desk.folder.path().join("mine-0.1.0.zip").exists());
}

#[test]
fn an_outside_change_is_asked_about_and_checked_before_the_export() {
    let mut desk = Desk::editing(&[(GEM, "Kind(health: 1)")]);
    desk.enter("Health", "5");
    desk.ctrl(Key::E);
    std::fs::write(desk.path(GEM), "Kind(").unwrap();
    desk.key(Key::Enter);
    desk.press("Use the file on disk");
    assert!(desk.shows("cannot be exported") && !desk.folder.path().join("mine-0.1.0.zip").exists());
}

#[test]
fn a_file_is_imported_and_its_warnings_shown() {
    let mut desk = Desk::at_start_screen();
    let set = desk.folder.path().join("Old Set");
    std::fs::write(&set, "Level:\nAnn\nStub\nBricks:\ndd\n").unwrap();
    desk.command("import");
    desk.write("nowhere");
    desk.key(Key::Enter);
    assert!(desk.shows("cannot be read"));
    desk.fill_in(Role::TextInput, "File", set.to_str().unwrap());
    desk.key(Key::Enter);
    assert!(desk.shows("Line 5: this row has 2 cells"));
    desk.press("Make the pack");
    assert!(desk.shows("Stub") && desk.at_home("packs/old_set/levels/01_stub.ron").is_file());
}

#[test]
fn a_class_that_matches_no_kind_is_matched_by_hand() {
    let mut desk = Desk::at_start_screen();
    let map = desk.folder.path().join("yard.tmx");
    std::fs::write(&map, r#"<map width="9" height="9" tilewidth="48" tileheight="24"><objectgroup><object type="rock"/></objectgroup></map>"#).unwrap();
    desk.command("import");
    desk.fill_in(Role::TextInput, "File", map.to_str().unwrap());
    desk.key(Key::Enter);
    assert!(desk.shows("the class `rock` matches no kind"));
    desk.press("Kind for rock");
    desk.press("Aim Line");
    assert!(!desk.shows("matches no kind") && !desk.at_home("packs/yard").exists());
    desk.press("Make the pack");
    assert!(std::fs::read_to_string(desk.at_home("packs/yard/levels/yard.ron")).unwrap().contains("aim_line"));
}

#[test]
fn a_text_that_is_added_to_a_list_takes_the_keyboard() {
    let mut desk = at_the_manifest();
    desk.press("Add to authors");
    desk.write("Me");
    desk.ctrl(Key::S);
    assert!(desk.read("pack.ron").contains(r#"authors: ["Me"]"#), "{}", desk.read("pack.ron"));
}
