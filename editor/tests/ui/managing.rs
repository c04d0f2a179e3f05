//! Making, copying, finding, renaming and deleting definitions.

use egui::{Key, accesskit::Role};

use crate::desk::{CANDY, Desk, FIRST, GEM, PICTURE};

const DROPPER: &str = r#"Kind(like: "stone", name: "Gem", rules: [(on: Died, then: [Spawn(kind: "coin")])])"#;

fn with_candy_open() -> Desk {
    let mut desk = Desk::editing(&[(GEM, r#"Kind(like: "mine:candy") // Not "candy" itself."#)]);
    desk.open(CANDY);
    desk
}

/// Whatever is done must be one step: before a save, after one, and when it is redone.
#[track_caller]
fn as_one_step(desk: &mut Desk, act: impl FnOnce(&mut Desk)) {
    let before = desk.saved_pack();
    act(desk);
    assert_eq!(crate::desk::contents(&desk.path("")), before, "nothing is written until a save");
    desk.ctrl(Key::Z);
    assert_eq!(desk.saved_pack(), before);
    desk.ctrl(Key::Y);
    let after = desk.saved_pack();
    desk.ctrl(Key::Z);
    assert_eq!(desk.saved_pack(), before);
    desk.ctrl(Key::Y);
    assert!(desk.saved_pack() == after && after != before);
}

#[test]
fn a_new_definition_starts_from_a_template() {
    let mut desk = Desk::new(&["b"]);
    as_one_step(&mut desk, |desk| {
        desk.press("New in bricks");
        desk.write("Rock Candy");
        desk.fill_in(Role::TextInput, "Search templates", "stone");
        desk.press("Create");
    });
    assert_eq!(desk.read("bricks/rock_candy.ron"), "Kind(\n    like: \"stone\",\n    name: \"Rock Candy\",\n)\n");
    assert!(desk.shows("The kind mine:rock_candy"));
    desk.press("New in bricks");
    assert!(desk.shows("plain_brick"), "the search is forgotten");
}

#[test]
fn something_new_in_any_folder_loads() {
    let mut desk = Desk::new(&["b"]);
    let kinds = ["bricks", "enemies", "pickups", "actors"];
    for folder in
        kinds.into_iter().chain(["statuses", "upgrades", "orders", "cues", "sounds", "music", "sprites", "campaigns"])
    {
        desk.name(&format!("new in {folder}"), &format!("My {folder}"));
        assert!(desk.shows(&format!("{folder}/my_{folder}.ron")) && !desk.shows("once it loads"), "{folder}");
    }
}

#[test]
fn a_duplicate_keeps_the_comments() {
    let mut desk = with_candy_open();
    as_one_step(&mut desk, |desk| desk.name("duplicate definition", "Fudge"));
    assert_eq!(desk.read("bricks/fudge.ron"), desk.read(CANDY).replace("Candy Brick", "Fudge"));
}

#[test]
fn a_duplicate_of_a_patched_definition_has_what_the_patch_changed() {
    let patch = r#"Kind(patch: "stone", health: Scale(2), tags: Change(add: ["shiny"], remove: ["solid"]))"#;
    let mut desk = Desk::editing(&[("patches/stone.ron", patch)]);
    as_one_step(&mut desk, |desk| desk.name("duplicate definition", "Flint"));
    let copy = desk.read("bricks/flint.ron");
    assert!(copy.contains("health: 6,") && copy.contains(r#"description: "Takes three hits.","#), "{copy}");
    let tags = copy.lines().find(|line| line.contains("tags: Only([")).expect(&copy);
    assert!(tags.contains("shiny") && tags.contains("target") && !tags.contains("solid"), "{tags}");
    desk.wait_for("No problems");
}

#[test]
fn uses_are_listed_and_lead_to_their_files() {
    let mut desk = with_candy_open();
    desk.command("view uses");
    assert!(desk.shows("levels/first.ron:6") && !desk.shows("bricks/candy.ron:"));
    desk.press_part("bricks/gem.ron:1");
    assert!(desk.shows("Nothing names mine:gem."));
}

#[test]
fn deleting_shows_what_would_break() {
    let mut desk = with_candy_open();
    as_one_step(&mut desk, |desk| {
        desk.command("delete definition");
        assert!(desk.shows("would break") && desk.shows("levels/first.ron:6") && desk.shows("bricks/gem.ron:1"));
        desk.press("Delete");
    });
    assert!(!desk.path(CANDY).exists());
}

#[test]
fn renaming_a_kind_updates_every_reference() {
    let mut desk = with_candy_open();
    let (candy, level) = (desk.read(CANDY), desk.read(FIRST));
    as_one_step(&mut desk, |desk| desk.name("rename", "Toffee"));
    assert_eq!(desk.read("bricks/toffee.ron"), candy.replace("Candy Brick", "Toffee"));
    assert_eq!(desk.read(FIRST), level.replace("candy", "toffee"));
    assert_eq!(desk.read(GEM), r#"Kind(like: "mine:toffee") // Not "candy" itself."#);
    assert!(!desk.path(CANDY).exists());
}

#[test]
fn renaming_a_sprite_takes_its_picture_along() {
    let (sheet, user) = ("Sprite(columns: 4)", r#"Kind(look: (sprite: "dot"))"#);
    let mut desk = Desk::editing(&[("sprites/dot.ron", sheet), ("sprites/dot.svg", PICTURE), (GEM, user)]);
    as_one_step(&mut desk, |desk| desk.name("rename", "spot"));
    assert_eq!(["sprites/spot.ron", "sprites/spot.svg"].map(|file| desk.read(file)), [sheet, PICTURE]);
    assert_eq!(desk.read(GEM), user.replace("dot", "spot"));
    assert_eq!(desk.path("sprites").read_dir().unwrap().count(), 2);
}

#[test]
fn a_name_that_is_taken_is_refused() {
    let mut desk = with_candy_open();
    let before = desk.saved_pack();
    desk.name("rename", "Gem");
    assert!(desk.shows("has a kind gem already"));
    desk.press("Cancel");
    assert_eq!(desk.saved_pack(), before);
}

#[test]
fn a_new_definition_with_a_borrowed_name_changes_no_meaning() {
    let patch = ("patches/blue.ron", r#"Kind(patch: "blue", health: 2)"#);
    let mut desk = Desk::editing(&[patch]);
    let level = desk.read(FIRST);
    as_one_step(&mut desk, |desk| desk.name("new in bricks", "Blue"));
    assert_eq!(desk.read(FIRST), level.replace("\"blue\"", "\"base:blue\""));
    assert_eq!(desk.read(patch.0), patch.1.replace("blue", "base:blue"));
}

#[test]
fn renaming_to_a_borrowed_name_changes_no_meaning() {
    let mut desk = with_candy_open();
    let level = desk.read(FIRST);
    as_one_step(&mut desk, |desk| desk.name("rename", "Blue"));
    assert_eq!(desk.read(FIRST), level.replace("\"blue\"", "\"base:blue\"").replace("candy", "blue"));
}

#[test]
fn a_duplicate_with_a_borrowed_name_means_what_the_original_does() {
    for (name, file, written) in [("Coin", "bricks/coin.ron", "base:coin"), ("Stone", "bricks/stone.ron", "coin")] {
        let mut desk = Desk::editing(&[(GEM, DROPPER)]);
        desk.name("duplicate definition", name);
        desk.expect_file(file, &DROPPER.replace("Gem", name).replace("coin", written));
    }
}

#[test]
fn the_brush_still_paints_after_its_kind_is_renamed() {
    let first = r#"Level(name: "Mine", mode: "breaker", legend: {'g': "gem"}, grid: ["g"])"#;
    let mut desk = Desk::with_files(&[(FIRST, first.as_bytes()), (GEM, br#"Kind(like: "red", name: "Gem")"#)]);
    desk.visit("mine:gem", "Gem");
    desk.name("rename", "Jewel");
    desk.press_part("Mine");
    desk.click((1, 0));
    desk.expect_grid(&["gg"]);
}
