//! Playing the level in the canvas.

use egui::{
    Key, Modifiers,
    accesskit::{Role, Toggled},
};
use egui_kittest::kittest::{NodeT, Queryable};

use crate::desk::{Desk, FIRST, contents, tick};

/// How many sprites the next frame has with this in the name of their file.
fn drawn(desk: &mut Desk, name: &str) -> usize {
    desk.ui.step();
    desk.ui.state_mut().take_scene().unwrap().sprites().filter(|(file, _)| file.path.contains(name)).count()
}

#[test]
fn unsaved_edits_are_played_and_the_same_key_returns() {
    let mut desk = Desk::new(&["b"]);
    let pack = contents(&desk.path(""));
    desk.key(Key::F5);
    let bricks = drawn(&mut desk, "brick");
    desk.key(Key::F5);
    desk.drag((0, 1), (4, 1));
    desk.key(Key::F5);
    assert_eq!(drawn(&mut desk, "brick"), 6 * bricks);
    assert!(bricks > 0);
    desk.key(Key::F5);
    assert!(!desk.shows("Tick "));
    assert_eq!(contents(&desk.path("")), pack);
}

#[test]
fn playing_changes_no_file() {
    let mut desk = Desk::new(&["b"]);
    let before = contents(&desk.path(""));
    desk.key(Key::F5);
    desk.click((3, 3));
    desk.wait_until("a second of play", |desk| tick(desk) > 60);
    desk.key(Key::F5);
    desk.ctrl(Key::S);
    assert_eq!(contents(&desk.path("")), before);
    assert_eq!(contents(&desk.folder.path().join("home")).len(), 1, "only the editor's preferences");
}

#[test]
fn a_paused_game_moves_one_step_at_a_time() {
    let mut desk = Desk::new(&["b"]);
    desk.key(Key::F5);
    desk.key(Key::F6);
    let paused_at = tick(&desk);
    desk.settle();
    desk.key(Key::F7);
    assert_eq!(tick(&desk), paused_at + 1);
    desk.key(Key::F6);
    desk.wait_until("play to go on", |desk| tick(desk) > paused_at + 5);
}

#[test]
fn play_starts_from_the_chosen_wave() {
    let late = br#"Level(mode: "shooter", spawners: [(kind: "blue", start: 600, at: (400, 100))])"#;
    let mut desk = Desk::with_files(&[(FIRST, late)]);
    desk.key(Key::F5);
    assert_eq!(drawn(&mut desk, "brick"), 0);
    desk.key(Key::F5);
    desk.press("Wave 1");
    desk.chord(Modifiers::COMMAND, Key::F5);
    assert!(desk.shows("Tick ") && drawn(&mut desk, "brick") > 0);
}

#[test]
fn play_starts_from_the_pointer() {
    let paddle_at = |column| {
        let mut desk = Desk::new(&["b"]);
        desk.send(egui::Event::PointerMoved(desk.cell((column, 17))));
        desk.chord(Modifiers::SHIFT, Key::F5);
        let scene = desk.ui.state_mut().take_scene().unwrap();
        scene.sprites().find(|(file, _)| file.path.contains("paddle")).unwrap().1.x
    };
    assert!(paddle_at(2) + 100.0 < paddle_at(13));
}

#[test]
fn several_upgrades_are_ticked_in_one_visit_to_the_menu() {
    let mut desk = Desk::new(&["b"]);
    desk.press("Upgrades: 0");
    for index in 0..2 {
        desk.ui.get_all_by_role(Role::CheckBox).nth(index).unwrap().click();
        desk.settle();
    }
    let ticked = |node: &egui_kittest::Node| node.accesskit_node().toggled() == Some(Toggled::True);
    assert_eq!(desk.ui.get_all_by_role(Role::CheckBox).filter(ticked).count(), 2);
}

#[test]
fn play_starts_with_the_chosen_upgrades() {
    let mut desk = Desk::new(&["b"]);
    desk.press("Upgrades: 0");
    desk.ui.get_by_role_and_label(Role::CheckBox, "Escort").click();
    desk.settle();
    desk.key(Key::F5);
    assert!(drawn(&mut desk, "wingman") > 0);
}

#[test]
fn slow_motion_takes_a_quarter_of_the_ticks() {
    let ticks_in_ten_frames = |desk: &mut Desk| {
        let before = tick(desk);
        desk.ui.run_steps(10);
        tick(desk) - before
    };
    let mut desk = Desk::new(&["b"]);
    desk.key(Key::F5);
    let usual = ticks_in_ten_frames(&mut desk);
    desk.key(Key::F8);
    assert!(usual >= 12 && (4 * ticks_in_ten_frames(&mut desk)).abs_diff(usual) <= 4);
}
