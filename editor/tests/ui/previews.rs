//! What is shown and heard beside a form.

use egui::{Event, Key, Modifiers, PointerButton, accesskit::Role, vec2};
use egui_kittest::kittest::Queryable;

use crate::desk::{Desk, FIRST, PICTURE, tick};

const DROP: (&str, &str) =
    ("pickups/drop.ron", r#"Kind(like: "coin", name: "Drop", speed: 20, motion: [Cruise], look: (sprite: "dot"))"#);
const DOT: (&str, &str) = ("sprites/dot.svg", PICTURE);
const PING: &str = "sounds/ping.ron";

/// How far down the next frame has the dot.
fn depth(desk: &mut Desk) -> f32 {
    desk.ui.step();
    let scene = desk.ui.state_mut().take_scene().unwrap();
    scene.sprites().find(|(file, _)| file.path == DOT.0).unwrap().1.y
}

/// Drags a slider from its left end to this far along it, and does not let go.
fn hold_slider(desk: &mut Desk, label: &str, share: f32) {
    let rail = desk.ui.get_all_by_role_and_label(Role::Slider, label).next().unwrap().rect();
    let (pos, button, modifiers) = (rail.left_center() + vec2(8.0, 0.0), PointerButton::Primary, Modifiers::NONE);
    desk.send(Event::PointerMoved(pos));
    desk.send(Event::PointerButton { pos, button, pressed: true, modifiers });
    desk.send(Event::PointerMoved(rail.lerp_inside(vec2(share, 0.5))));
}

fn let_go(desk: &mut Desk) {
    let pos = desk.ui.ctx.pointer_latest_pos().unwrap();
    desk.send(Event::PointerButton { pos, button: PointerButton::Primary, pressed: false, modifiers: Modifiers::NONE });
}

fn heard(desk: &mut Desk) -> Vec<String> {
    let mut heard = Vec::new();
    desk.ui.state_mut().sound(|content, request| heard.push(content.about(request.sound).id.clone()));
    heard
}

#[test]
fn the_preview_follows_a_slider_in_mid_drag_and_the_drag_is_one_step() {
    let mut desk = Desk::editing(&[DROP, DOT]);
    desk.press("Pause the preview");
    let slow = depth(&mut desk);
    assert_eq!(depth(&mut desk), slow);
    hold_slider(&mut desk, "Speed", 0.3);
    assert!(depth(&mut desk) > slow + 5.0);
    let_go(&mut desk);
    desk.ctrl(Key::Z);
    assert_eq!(depth(&mut desk), slow);
    desk.expect_file(DROP.0, DROP.1);
}

#[test]
fn a_play_test_goes_on_beside_a_form_and_follows_a_slider() {
    let level = r#"Level(mode: "breaker", things: [(kind: "drop", at: (100, 50)), (kind: "red", at: (400, 50))])"#;
    let mut desk = Desk::editing(&[(FIRST, level), DROP, DOT]);
    let fall = |desk: &mut Desk| {
        let start = depth(desk);
        desk.ui.run_steps(10);
        depth(desk) - start
    };
    desk.key(Key::F5);
    desk.ui.run_steps(30);
    let before = tick(&desk);
    desk.visit("mine:drop", "Drop");
    assert!(desk.shows("The kind mine:drop") && tick(&desk) > before);
    let slow = fall(&mut desk);
    hold_slider(&mut desk, "Speed", 0.3);
    let fast = fall(&mut desk);
    assert!(slow > 0.0 && fast > 5.0 * slow, "{slow}, then {fast}");
}

#[test]
fn a_sprite_is_cut_into_frames_that_play() {
    let mut desk = Desk::editing(&[DOT]);
    assert!(desk.shows("40 × 10 px") && !desk.shows("Frame 1"));
    desk.enter("Columns", "4");
    for frame in 1..=4 {
        desk.wait_for(&format!("Frame {frame} of 4, 10 × 10 px"));
    }
    desk.expect_file("sprites/dot.ron", "Sprite(\n    columns: 4,\n)\n");
}

#[test]
fn a_sound_is_heard_on_play_and_after_a_preset() {
    let mut desk = Desk::editing(&[(PING, "Sound(\n    tones: [(pitch: 440)],\n)\n")]);
    assert!(heard(&mut desk).is_empty());
    desk.press(&format!("{} Play", egui_phosphor::regular::PLAY));
    assert_eq!(heard(&mut desk), ["mine:ping"]);
    desk.press("Zap");
    assert_eq!(heard(&mut desk), ["mine:ping"]);
    desk.expect_file(
        PING,
        "Sound(\n    tones: [\n        (wave: Saw, pitch: 1500, to: 180, length: 0.2),\n    ],\n)\n",
    );
    for preset in ["Blip", "Chime", "Thud", "Blast", "Rise", "Fall", "Fanfare"] {
        desk.press(preset);
        assert!(heard(&mut desk).len() == 1 && desk.shows("No problems"), "{preset}");
    }
}

#[test]
fn a_sound_is_heard_once_its_slider_is_let_go() {
    let mut desk = Desk::editing(&[(PING, "Sound(tones: [(pitch: 440)])")]);
    hold_slider(&mut desk, "Pitch", 0.9);
    assert!(heard(&mut desk).is_empty());
    let_go(&mut desk);
    assert_eq!(heard(&mut desk), ["mine:ping"]);
}
