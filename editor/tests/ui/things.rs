//! Placements, paths, waves and settings.

use egui::{Key, Modifiers, PointerButton, accesskit::Role, vec2};
use egui_kittest::kittest::Queryable;

use crate::desk::{Desk, FIRST, level};

#[test]
fn a_thing_snaps_unless_alt_is_held() {
    let mut desk = Desk::new(&["b"]);
    desk.key(Key::T);
    desk.trace(Modifiers::NONE, &[(405.0, 303.0)]);
    desk.expect_text("(kind: \"blue\", at: (400, 300))");
    desk.trace(Modifiers::ALT, &[(400.0, 300.0), (205.0, 303.0)]);
    desk.expect_text("(kind: \"blue\", at: (205, 303))");
    desk.ctrl(Key::D);
    desk.expect_text("at: (253, 303)");
    desk.key(Key::Delete);
    assert_eq!(desk.saved().matches("kind:").count(), 1);
}

#[test]
fn one_thing_gets_a_property_of_its_own() {
    let mut desk = Desk::new(&["b"]);
    desk.key(Key::T);
    desk.click((3, 3));
    desk.click((6, 3));
    desk.ui.get_by_role_and_label(Role::Button, "Drop").click();
    desk.settle();
    desk.write("extra_life");
    desk.key(Key::Enter);
    desk.expect_text("at: (184, 108)),");
    desk.expect_text("at: (328, 108), drop: \"extra_life\"),");
}

#[test]
fn a_path_is_drawn_dragged_and_trimmed() {
    let mut desk = Desk::new(&["b"]);
    desk.key(Key::P);
    let view = desk.cell((0, 0));
    for cell in [(0, 1), (4, 4), (8, 1)] {
        desk.click(cell);
    }
    desk.expect_text("points: [(40, 60), (232, 132), (424, 60)]");
    assert_eq!(desk.cell((0, 0)), view, "the view holds still");
    desk.drag((4, 4), (4, 6));
    desk.stroke(Modifiers::SHIFT, &[(0, 1)]);
    desk.expect_text("points: [(232, 180), (424, 60)]");
}

#[test]
fn a_wave_follows_the_selected_path() {
    let mut desk = Desk::new(&["b"]);
    desk.key(Key::P);
    desk.click((0, 1));
    desk.click((8, 8));
    desk.command("add a wave");
    desk.expect_text("times: 5, path: \"path_1\"");
    assert!(desk.shows("Wave 1"), "the strip comes forward");
}

#[test]
fn dragging_a_wave_along_the_strip_changes_its_start_in_one_step() {
    let mut desk = Desk::new(&["b"]);
    desk.command("add a wave");
    let before = desk.saved();
    let from = desk.ui.get_by_label("Wave 1").rect().center();
    desk.gesture(PointerButton::Primary, Modifiers::NONE, &[0.0, 40.0, 150.0].map(|x| from + vec2(x, 0.0)));
    let moved = desk.ui.get_by_label("Wave 1").rect().center().x - from.x;
    assert!((moved - 150.0).abs() < 8.0, "moved by {moved}");
    assert!(before.contains("start: 1,") && !desk.saved().contains("start: 1,"));
    desk.ctrl(Key::Z);
    assert_eq!(desk.saved(), before);
}

#[test]
fn a_wave_is_tuned_in_the_inspector() {
    let mut desk = Desk::new(&["b"]);
    desk.command("add a wave");
    desk.fill_in(Role::SpinButton, "Times", "12");
    desk.key(Key::Enter);
    desk.expect_text("times: 12,");
}

#[test]
fn level_settings_are_typed_without_setting_off_shortcuts() {
    let mut desk = Desk::new(&["b"]);
    desk.fill_in(Role::TextInput, "Author", "Zoë \"Z\"");
    desk.key(Key::E);
    desk.expect_text(r#"author: "Zoë \"Z\"","#);
    desk.click((1, 0));
    desk.expect_grid(&["bb"]);
}

#[test]
fn f2_renames_the_level_and_its_file() {
    let mut desk = Desk::new(&["b"]);
    desk.key(Key::F2);
    desk.write("The Hive");
    desk.key(Key::Enter);
    desk.expect_file("levels/the_hive.ron", &level(&["b"]).replace("First", "The Hive"));
    assert!(!desk.path(FIRST).exists() && desk.read("campaigns/main.ron").contains("\"the_hive\""));
}

#[test]
fn a_wave_follows_the_path_that_was_just_ended() {
    let mut desk = Desk::new(&["b"]);
    desk.key(Key::P);
    [(0, 1), (4, 4)].into_iter().for_each(|cell| desk.click(cell));
    desk.key(Key::Escape);
    (0..2).for_each(|_| desk.command("add a wave"));
    assert_eq!(desk.saved().matches(r#"path: "path_1""#).count(), 1);
}

const RAIL: (&str, &[u8]) = ("bricks/rail.ron", br#"Kind(name: "Rail", shape: Chain(3))"#);

#[test]
fn a_thing_is_turned_by_dragging_and_a_chain_is_drawn_as_a_path() {
    let mut desk = Desk::with_files(&[(FIRST, level(&["b"]).as_bytes()), RAIL]);
    desk.key(Key::T);
    desk.trace(Modifiers::NONE, &[(400.0, 300.0)]);
    desk.trace(Modifiers::SHIFT, &[(418.0, 300.0), (487.0, 352.0)]);
    desk.expect_text("at: (400, 300), rotation: 30)");
    desk.choose("Rail", Modifiers::NONE);
    desk.key(Key::P);
    [(0, 1), (4, 4)].into_iter().for_each(|cell| desk.click(cell));
    desk.expect_text("(points: [(40, 60), (232, 132)])");
    desk.expect_text("(kind: \"rail\", path: \"path_1\")");
}

#[test]
fn a_click_on_the_minimap_of_a_large_level_goes_there_and_paints_nothing() {
    let text = level(&["b"]).replacen("mode:", "field: (8000, 600), mode:", 1);
    let mut desk = Desk::with_files(&[(FIRST, text.as_bytes())]);
    let (map, start) = (desk.ui.get_by_label("Minimap").rect(), desk.place(400.0, 300.0));
    desk.gesture(PointerButton::Primary, Modifiers::NONE, &[map.center()]);
    assert!(desk.place(4000.0, 300.0).distance(start) < 30.0);
    assert_eq!(desk.saved(), text);
}
