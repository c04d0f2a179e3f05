//! A mode's screen and controls, and a campaign's map.

use egui::{Key, vec2};
use egui_kittest::kittest::Queryable;
use mortar_engine::defs::{Campaign, Mode};

use crate::desk::{Desk, FIRST, level};

const MODE: &str = "modes/platformer.ron";

#[test]
fn a_part_of_the_hud_and_a_touch_button_are_dragged_where_they_are_seen() {
    let mut desk = Desk::from_template("platformer");
    let before = desk.read(MODE);
    desk.press("Edit the HUD and the start");
    for (label, by) in [("Tally", vec2(120.0, 60.0)), ("Touch: Jump", vec2(-200.0, 0.0))] {
        let from = desk.ui.get_by_label(label).rect().center();
        desk.nudge(label, by);
        assert!(desk.ui.get_by_label(label).rect().center().distance(from + by) < 2.0, "{label}");
    }
    desk.sound_content();
    assert_eq!(desk.read(MODE).lines().zip(before.lines()).filter(|(new, old)| new != old).count(), 2);
    (0..2).for_each(|_| desk.ctrl(Key::Z));
    desk.expect_file(MODE, &before);
}

#[test]
fn dragging_the_start_in_a_shipped_mode_patches_only_that() {
    let mut desk = Desk::new(&["b"]);
    let start = |desk: &mut Desk| {
        let content = desk.sound_content();
        let things = &content[content.find::<Mode>("base:breaker").unwrap()].script.things;
        (things.len(), things[0].at.0)
    };
    let (count, before) = start(&mut desk);
    desk.press("Edit the HUD and the start");
    desk.nudge("Start of Paddle", vec2(0.0, -40.0));
    let (same, after) = start(&mut desk);
    assert!(same == count && after.x == before.x && after.y < before.y - 40.0, "{before} to {after}");
}

#[test]
fn a_key_is_bound_by_pressing_it() {
    let mut desk = Desk::from_template("platformer");
    desk.open(MODE);
    desk.press("Controls");
    for key in [Key::Num1, Key::Escape, Key::Space, Key::ArrowUp, Key::ShiftLeft] {
        desk.press("Add to keys");
        desk.key(key);
    }
    desk.ctrl(Key::S);
    assert!(desk.read(MODE).contains("keys: [Space, Digit1, Up, Shift]"), "{}", desk.read(MODE));
}

#[test]
fn a_branch_is_drawn_from_level_to_level() {
    let text = level(&["b"]);
    let (second, third) = (text.replace("First", "Second"), text.replace("First", "Third"));
    let campaign = r#"Campaign(name: "Main", levels: ["first", "second", "third"], branches: [(after: "second", when: ["score > 9"])])"#;
    let mut desk = Desk::editing(&[
        ("campaigns/main.ron", campaign),
        (FIRST, &text),
        ("levels/second.ron", &second),
        ("levels/third.ron", &third),
    ]);
    desk.press("Map");
    desk.carry("1. First", "3. Third");
    assert!(desk.shows("if score > 9") && desk.shows("always"));
    let content = desk.sound_content();
    let branch = &content[content.find::<Campaign>("mine:main").unwrap()].branches[1];
    assert_eq!((Some(branch.after), branch.to), (content.find("mine:first"), content.find("mine:third")));
}
