//! The bot's report, and the timeline of a play-test.

use egui::{Key, Modifiers, accesskit::Role};
use egui_kittest::kittest::Queryable;
use glam::Vec2;
use mortar_player::{Button, DeviceEvent};

use crate::desk::{Desk, FIRST, level, tick};

fn study(desk: &mut Desk, runs: &str) {
    desk.command("view report");
    desk.fill_in(Role::SpinButton, "Runs", runs);
    desk.key(Key::Enter);
    desk.ctrl(Key::R);
}

fn watch() -> String {
    format!("{} Watch", egui_phosphor::regular::PLAY)
}

/// Where the next frame has the sprites of a file.
fn places(desk: &mut Desk, name: &str) -> Vec<Vec2> {
    desk.ui.step();
    let scene = desk.ui.state_mut().take_scene().unwrap();
    scene.sprites().filter(|(file, _)| file.path.ends_with(name)).map(|(_, at)| at).collect()
}

/// Those in the field. A ticket beside it may show one too.
fn bricks(desk: &mut Desk) -> usize {
    let edge = places(desk, "backdrop_night.svg")[0].x + (desk.place(800.0, 0.0) - desk.place(400.0, 0.0)).x;
    places(desk, "/brick.svg").iter().filter(|at| at.x < edge).count()
}

/// Paused, half a second after the ball has come back off a row of bricks.
fn after_a_rally() -> Desk {
    let mut desk = Desk::new(&["", "", "", "", "", "", "", "", "", "", "", "", "bbbbbbbbbbbbbbbb"]);
    desk.key(Key::F5);
    let space = Button::Key(mortar_engine::defs::Key::Space);
    [DeviceEvent::Pressed(space), DeviceEvent::Released(space)]
        .into_iter()
        .for_each(|event| desk.ui.state_mut().device(event));
    desk.wait_until("a rally", |desk| tick(desk) > 100);
    desk.key(Key::F6);
    desk
}

fn wind_to_the_start(desk: &mut Desk) {
    let bar = desk.ui.get_by_role_and_label(Role::Slider, "Timeline").rect();
    desk.gesture(
        egui::PointerButton::Primary,
        Modifiers::NONE,
        &[bar.center(), bar.left_center() - egui::vec2(20.0, 0.0)],
    );
}

#[test]
fn a_report_goes_stale_with_an_edit_and_has_a_win_to_watch() {
    let mut desk = Desk::new(&["", "", "", "", "", "", "", "", "......bbbb"]);
    study(&mut desk, "3");
    desk.wait_for("Cleared in 9 of 9 runs");
    assert!(
        desk.shows("the bot's estimates")
            && desk.shows("The last tenth of the targets takes")
            && desk.shows("Win rate")
    );
    desk.ctrl(Key::S);
    desk.click((0, 0));
    desk.wait_for("Stale");
    desk.ctrl(Key::Z);
    assert!(!desk.shows("Stale"));
    desk.press(&watch());
    let bar = desk.ui.get_by_role_and_label(Role::Slider, "Timeline").rect();
    assert_eq!(bricks(&mut desk), 4);
    desk.gesture(
        egui::PointerButton::Primary,
        Modifiers::NONE,
        &[bar.center(), bar.right_center() + egui::vec2(20.0, 0.0)],
    );
    assert_eq!(bricks(&mut desk), 0);
}

#[test]
fn a_level_that_is_not_cleared_is_not_called_impossible() {
    let text = level(&["www", "wbw", "www"]).replace("'r': \"red\"", "'w': \"wall\"").replace("breaker", "paddle_game");
    let mut desk = Desk::with_files(&[(FIRST, text.as_bytes())]);
    study(&mut desk, "1");
    desk.wait_for("Not cleared in 3 runs");
    assert!(
        desk.shows("A person may still find a way") && desk.shows("Targets never hit: 1.") && !desk.shows(&watch())
    );
}

#[test]
fn the_bot_can_be_cancelled_and_editing_goes_on_meanwhile() {
    let mut desk = Desk::new(&["bbbbbbbb"; 12]);
    study(&mut desk, "2000");
    desk.click((9, 0));
    desk.expect_text("bbbbbbbb.b");
    assert!(desk.shows("of 6000 runs"));
    // The palette has a pickup of that name too.
    desk.ui.get_all_by_label("Cancel").min_by_key(|node| node.rect().left() as i32).unwrap().click();
    desk.settle();
    assert!(!desk.shows("of 6000 runs") && !desk.shows("Cleared"));
}

#[test]
fn a_campaign_has_a_curve() {
    let mut desk = Desk::new(&["b"]);
    desk.open("campaigns/main.ron");
    study(&mut desk, "1");
    desk.wait_for("Win rate, level by level");
}

#[test]
fn a_play_test_is_wound_back_watched_and_taken_over() {
    let mut desk = after_a_rally();
    let (end, left) = (tick(&desk), bricks(&mut desk));
    desk.chord(Modifiers::SHIFT, Key::F7);
    assert_eq!(tick(&desk), end - 1);
    wind_to_the_start(&mut desk);
    assert_eq!((tick(&desk), left, bricks(&mut desk)), (0, 15, 16));
    desk.key(Key::F6);
    desk.wait_until("the end of the recording", |desk| tick(desk) == end);
    assert_eq!((tick(&desk), bricks(&mut desk)), (end, 15));

    desk.key(Key::F5);
    desk.key(Key::F4);
    assert_eq!(tick(&desk), end);
    wind_to_the_start(&mut desk);
    desk.key(Key::F10);
    desk.wait_until("play without a launch", |desk| tick(desk) > end);
    assert_eq!(bricks(&mut desk), 16);
}

#[test]
fn an_edit_while_paused_moves_the_trails_at_once() {
    let mut desk = after_a_rally();
    wind_to_the_start(&mut desk);
    let highest = |desk: &mut Desk| places(desk, "/ball.svg").iter().map(|at| at.y).fold(f32::MAX, f32::min);
    let before = highest(&mut desk);
    assert!(places(&mut desk, "/ball.svg").len() > 1, "the ball has ghosts");
    desk.key(Key::B);
    desk.drag((6, 17), (9, 17));
    assert!(highest(&mut desk) > before + 20.0);
    desk.ctrl(Key::Z);
    assert_eq!(highest(&mut desk), before);
}

#[test]
fn an_entity_shows_its_stats_and_the_rules_that_ran_on_it() {
    let mut desk = after_a_rally();
    let centre = desk.place(400.0, 300.0) - egui::Vec2::from(places(&mut desk, "backdrop_night.svg")[0].to_array());
    let ball = places(&mut desk, "/ball.svg")[0];
    desk.gesture(egui::PointerButton::Primary, Modifiers::NONE, &[centre + egui::vec2(ball.x, ball.y)]);
    assert!(desk.shows("400 px/s") && desk.shows("Touched(\"solid\")") && desk.shows("Pressed(\"launch\")"));
    desk.press("Strike");
    assert!(desk.shows("The kind base:ball"));
}
