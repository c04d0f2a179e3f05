//! Small things that a designer would trip over.

use egui::{Key, Modifiers, accesskit::Role};
use egui_kittest::kittest::Queryable;

use crate::desk::{Desk, FIRST, GEM, level, rows};

#[test]
fn escape_in_a_list_closes_only_the_list() {
    let mut desk = Desk::new(&["b"]);
    desk.command("add a wave");
    desk.ui.get_by_role_and_label(Role::Button, "Kind").click();
    desk.settle();
    assert!(desk.shows("Search, or type a new name"));
    desk.key(Key::Escape);
    assert!(!desk.shows("Search, or type a new name") && desk.shows("Back to the level"));
    desk.key(Key::Escape);
    assert!(!desk.shows("Back to the level"));
}

#[test]
fn a_new_name_in_the_sprite_picker_makes_the_sprite() {
    let mut desk = Desk::editing(&[(GEM, "Kind()")]);
    desk.pick("Sprite", "zircon");
    desk.sound_content();
    assert!(desk.read(GEM).contains(r#"sprite: "zircon""#) && desk.path("sprites/zircon.png").exists());
}

#[test]
fn a_first_tint_comes_out_as_it_is() {
    let mut desk = Desk::editing(&[(GEM, r##"Kind(look: (sprite: "scout", tint: "#ffffff"))"##)]);
    desk.ui.get_by_role_and_label(Role::TextInput, "Tint").focus();
    desk.settle();
    desk.ctrl(Key::A);
    desk.write("#ffd23f");
    desk.expect_file(GEM, r##"Kind(look: (sprite: "scout", tint: "#ffd23f", bleached: true))"##);
}

#[test]
fn a_kind_that_is_painted_over_leaves_the_legend_and_its_pack_the_manifest() {
    let mut desk = Desk::new(&["b"]);
    let before = desk.saved_pack();
    desk.fill_in(Role::TextInput, "Search names and tags", "voyage:");
    let tiles = desk.ui.get_all_by_role(Role::Button);
    tiles.filter(|tile| tile.rect().size() == egui::vec2(38.0, 30.0)).take(1).for_each(|tile| tile.click());
    desk.settle();
    desk.click((1, 0));
    desk.ctrl(Key::S);
    assert!(desk.read("pack.ron").contains("voyage"));
    desk.key(Key::E);
    desk.click((1, 0));
    // The author's own unused entry for red stays.
    assert_eq!(desk.saved_pack(), before);
}

#[test]
fn a_pickup_that_is_painted_on_a_brick_becomes_its_drop() {
    let mut desk = Desk::new(&["b"]);
    desk.choose("Wider", Modifiers::NONE);
    desk.drag((0, 0), (1, 0));
    let text = desk.saved();
    assert_eq!([rows(&text, "grid"), rows(&text, "drops")], [["bw"], ["w"]]);
}

#[test]
fn starting_upgrades_are_searched_and_counted_on_their_button() {
    let mut desk = Desk::new(&["b"]);
    desk.press("Upgrades: 0");
    desk.fill_in(Role::TextInput, "Search upgrades", "boots");
    assert!(!desk.shows("Bullet Time"));
    desk.press_part("Boots");
    assert!(desk.shows("Upgrades: 1"));
}

#[test]
fn words_are_found_by_what_they_do() {
    let mut desk = Desk::editing(&[(GEM, "Kind(rules: [(on: Died, then: [])])")]);
    desk.pick("Add to then", "sound");
    desk.pick("Add to motion", "key");
    desk.ctrl(Key::S);
    assert!(
        desk.read(GEM).contains("then: [Cue(") && desk.read(GEM).contains("motion: [Control"),
        "{}",
        desk.read(GEM)
    );
}

#[test]
fn a_denied_condition_reads_as_a_sentence() {
    let desk = Desk::editing(&[(GEM, r#"Kind(like: "pickup")"#)]);
    assert!(desk.shows("if the other does not have the tag vanished"));
}

#[test]
fn levels_are_listed_as_they_are_played_and_namesakes_are_told_apart() {
    let (zoo, campaign) =
        (level(&["b"]).replace("First", "Zoo"), r#"Campaign(name: "Main", levels: ["zoo", "first"])"#);
    let mut desk = Desk::editing(&[
        ("cues/ping.ron", r#"Cue(sound: "ping")"#),
        ("sounds/ping.ron", "Sound(tones: [()])"),
        ("campaigns/main.ron", campaign),
        (FIRST, &level(&["b"])),
        ("levels/zoo.ron", &zoo),
    ]);
    let [zoo, first] = ["Zoo", "First"].map(|name| desk.ui.get_by_role_and_label(Role::Button, name).rect().top());
    assert!(zoo < first);
    desk.press("Open mine:ping");
    assert!(desk.shows("ping (cue)") && desk.shows("ping (sound)"));
}

#[test]
fn a_tall_pane_gives_its_room_back() {
    let mut desk = Desk::new(&["b"]);
    let usual = desk.cell((15, 17));
    desk.command("watch");
    assert!(desk.cell((15, 17)).y < usual.y - 20.0);
    desk.command("problems");
    assert_eq!(desk.cell((15, 17)), usual);
}

#[test]
fn an_export_says_what_the_manifest_lacks() {
    let mut desk = Desk::new(&["b"]);
    desk.ctrl(Key::E);
    assert!(desk.shows("The pack has no author, no description, no licence."));
}
