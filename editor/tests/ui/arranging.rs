//! Several things, waves and paths at once.

use egui::{Event, Key, Modifiers, PointerButton, accesskit::Role, vec2};
use egui_kittest::kittest::Queryable;

use crate::desk::{Desk, FIRST, level};

const THINGS: &str =
    r#"things: [(kind: "red", at: (100, 300)), (kind: "blue", at: (200, 340)), (kind: "red", at: (600, 300))],"#;
const WAVES: &str = r#"paths: {"dive": (points: [(50, 0), (300, 400)])},
    spawners: [(kind: "scout", start: 4, path: "dive"), (kind: "scout", start: 9, path: "dive", count: 2, formation: Line(40, 10))],
    rules: [(on: After(20), then: [Spawn(kind: "scout", path: "dive")])],"#;

fn with(fields: &str) -> Desk {
    let text = level(&["b"]).replacen("legend:", &format!("{fields}\n    legend:"), 1);
    let second = level(&["b"]).replace("First", "Second");
    let mut desk = Desk::with_files(&[(FIRST, text.as_bytes()), ("levels/second.ron", second.as_bytes())]);
    desk.key(Key::V);
    desk
}

#[track_caller]
fn expect_places(desk: &mut Desk, places: &[&str]) {
    let text = desk.saved();
    assert_eq!(text.split("at: (").skip(1).filter_map(|rest| rest.split(')').next()).collect::<Vec<_>>(), places);
}

#[test]
fn a_frame_selects_several_to_move_flip_align_copy_and_delete() {
    let mut desk = with(THINGS);
    desk.trace(Modifiers::NONE, &[(40.0, 250.0), (150.0, 300.0), (260.0, 400.0)]);
    desk.trace(Modifiers::ALT, &[(100.0, 300.0), (105.0, 310.0), (110.0, 320.0)]);
    expect_places(&mut desk, &["110, 320", "210, 360", "600, 300"]);
    desk.key(Key::X);
    expect_places(&mut desk, &["210, 320", "110, 360", "600, 300"]);
    desk.trace(Modifiers::SHIFT, &[(600.0, 300.0)]);
    desk.press("Align tops");
    expect_places(&mut desk, &["210, 300", "110, 300", "600, 300"]);
    desk.trace(Modifiers::SHIFT, &[(210.0, 300.0)]);
    desk.key(Key::Delete);
    expect_places(&mut desk, &["210, 300"]);
    (0..4).for_each(|_| desk.ctrl(Key::Z));
    desk.expect_text(THINGS);
}

#[test]
fn a_wave_is_copied_to_another_level_with_its_path() {
    let mut desk = with(WAVES);
    desk.press("Wave 1");
    let text = desk.clipboard(Event::Copy);
    desk.press("Second");
    (0..2).for_each(|_| desk.send(Event::Paste(text.clone())));
    desk.sound_content();
    let second = desk.read("levels/second.ron");
    assert!(
        second.contains(r#"start: 4, path: "dive")"#) && second.contains(r#"start: 4, path: "dive_2")"#),
        "{second}"
    );
}

#[test]
fn a_pincer_is_drawn_once() {
    let mut desk = with(WAVES);
    desk.press("Wave 2");
    desk.chord(Modifiers::SHIFT, Key::X);
    desk.expect_text(r#""dive": (points: [(50, 0), (300, 400)]), "dive_2": (points: [(750, 0), (500, 400)])"#);
    desk.expect_text(r#"start: 9, path: "dive_2", count: 2, formation: Line(-40, 10)"#);
}

#[test]
fn flipping_a_wave_leaves_the_others_on_its_path_alone() {
    let mut desk = with(WAVES);
    desk.press("Wave 1");
    desk.key(Key::X);
    desk.expect_text(r#""dive": (points: [(50, 0), (300, 400)]), "dive_2": (points: [(750, 0), (500, 400)])"#);
    desk.expect_text(r#"start: 4, path: "dive_2"), (kind: "scout", start: 9, path: "dive","#);
}

#[test]
fn a_path_is_renamed_wherever_it_is_followed() {
    let mut desk = with(WAVES);
    let before = desk.saved();
    desk.trace(Modifiers::NONE, &[(175.0, 200.0)]);
    desk.fill_in(Role::TextInput, "Name of the path", "Left Hook");
    desk.key(Key::Enter);
    assert_eq!(desk.saved(), before.replace("dive", "left_hook"));
}

#[test]
fn layers_change_places() {
    let mut desk = with(r#"layers: [(name: "Low", grid: ["b"]), (name: "High", grid: ["r"])],"#);
    desk.press("Low ");
    desk.press("Raise Low");
    desk.key(Key::B);
    desk.click((0, 0));
    desk.expect_text(r#"layers: [(name: "High", grid: ["r"]), (name: "Low", grid: ["b"])],"#);
}

#[test]
fn the_playhead_shows_the_waves_at_its_moment() {
    let mut desk = with(WAVES);
    let strip = desk.ui.get_by_label("Playhead").rect();
    let mut scouts_at = |seconds: f32| {
        desk.gesture(
            PointerButton::Primary,
            Modifiers::NONE,
            &[strip.left_center() + vec2(strip.width() * seconds / 25.0, 0.0)],
        );
        let scene = desk.ui.state_mut().take_scene().unwrap();
        scene.sprites().filter(|(file, _)| file.path.contains("scout")).map(|(_, at)| at.y).collect::<Vec<_>>()
    };
    let (late, early, before) = (scouts_at(6.0), scouts_at(5.0), scouts_at(3.0));
    assert!(before.is_empty() && early.len() == 1 && late[0] > early[0], "{before:?} {early:?} {late:?}");
    assert_eq!(scouts_at(6.0), late);
}
