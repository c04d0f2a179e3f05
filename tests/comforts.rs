//! What makes a game easy to take up, read and put down.

use mortar_engine::{Vec2, defs::Key};
use mortar_player::{Button, DeviceEvent, PadEvent, Rect};

use crate::support::*;

fn boxes(sitting: &Sitting) -> Vec<(String, Rect)> {
    sitting.game.scene().texts().map(|(text, rect)| (text.to_owned(), rect)).collect()
}

#[test]
fn the_first_level_shows_only_the_score_and_the_lives_and_names_the_device_in_use() {
    let mut sitting = Sitting::new(&Sandbox::new(), &[]).playing("voyage");
    assert_eq!(sitting.texts(), ["Press Space to launch", "LEVEL 1", "First Light", "SCORE", "0"]);
    for (event, hint) in [
        (DeviceEvent::MouseMoved(Vec2::splat(300.0)), "Press Left Click to launch"),
        (DeviceEvent::Gamepad(0, PadEvent::Stick(mortar_engine::defs::Stick::LeftX, 1.0)), "Press A to launch"),
        (DeviceEvent::MouseMoved(Vec2::splat(310.0)), "Move with the mouse"),
    ] {
        sitting.handle(event);
        sitting.wait(0.25);
        assert!(sitting.shows(hint), "{:?}", sitting.texts());
    }
    let lowest_brick =
        sitting.world().tagged("target").map(|brick| brick.position().y + brick.size().y).fold(0.0, f32::max);
    assert!(sitting.pixel_of("Move with the mouse").y > sitting.pixel_at(Vec2::Y * lowest_brick).y + 20.0);
}

#[test]
fn play_resumes_after_a_count_of_three_with_what_is_held_meanwhile() {
    let mut sitting = Sitting::new(&Sandbox::new(), &[]).playing("voyage");
    sitting.tap(Button::Pause);
    sitting.click("Resume");
    sitting.handle(DeviceEvent::Pressed(Button::Key(Key::Left)));
    sitting.key(Key::Space);
    for beat in ["3", "2", "1"] {
        assert!(sitting.texts().contains(&beat.to_owned()) && sitting.world().tick() == 0);
        sitting.wait(0.5);
    }
    sitting.wait(0.2);
    assert!(sitting.player().x < 300.0 && sitting.shows("to launch"));
}

#[test]
fn the_pause_panel_restarts_the_level_or_the_game_and_the_score_so_far_is_kept() {
    let mut sitting = on_a_trip(&Sandbox::new());
    sitting.click("Start Game");
    sitting.win_level();
    for (choice, level) in [("This Level", 2), ("From the Start", 1)] {
        sitting.wait(1.0);
        sitting.tap(Button::Pause);
        sitting.clicks(&["Restart", choice]);
        assert_eq!((sitting.game.run().unwrap().level_number(), sitting.world().tick()), (level, 0));
    }
    sitting.tap(Button::Pause);
    sitting.click("Quit");
    assert!(sitting.shows("Best 1"));
}

#[test]
fn help_opens_on_how_to_play_a_difficulty_is_described_and_back_goes_back() {
    let mut sitting = Sitting::new(&Sandbox::new(), &[]);
    sitting.clicks(&["Voyage", "Fair Wind"]);
    assert!(sitting.shows("Storm: A faster ball") && !sitting.shows("Quit"));
    sitting.click("Help");
    assert!(sitting.shows("How to Play") && sitting.shows("Break every brick") && sitting.shows("Forks and ports"));
    sitting.clicks(&["Back", "Back"]);
    assert!(sitting.shows("Sky War"));
}

#[test]
fn larger_text_is_larger_on_every_page_and_stays_on_the_screen() {
    let (usual, larger) = (Sandbox::new(), Sandbox::new());
    larger.write("home/settings.ron", "(format: 2, data: (text_size: 150))");
    let ways: [(&[&str], &str); 4] =
        [(&[], "Settings"), (&["Settings"], "Music"), (&["Classic"], "Start Game"), (&["Voyage", "Help"], "Aiming")];
    for (way, text) in ways {
        let [before, after] = [&usual, &larger].map(|sandbox| {
            let mut sitting = Sitting::new(sandbox, &[]);
            for label in way {
                while !sitting.texts().contains(&label.to_string()) {
                    sitting.key(Key::Down);
                }
                sitting.click(label);
            }
            let all = boxes(&sitting);
            assert!(
                all.iter().all(|(_, rect)| rect.min.min_element() >= 0.0 && rect.max.cmple(SCREEN).all()),
                "{all:?}"
            );
            all.into_iter().rfind(|(shown, _)| shown == text).unwrap().1.size().y
        });
        assert!(after > 1.25 * before, "{text}: {before} and {after}");
    }
}

#[test]
fn an_offer_says_what_is_lacking_before_it_is_answered() {
    let sandbox = Sandbox::new();
    penguin_stall(&sandbox);
    let mut sitting = Sitting::new(&sandbox, &["shop"]).playing("shop");
    sitting.key(Key::E);
    sitting.wait(0.1);
    assert!(sitting.shows("You are 20 Gold short") && sitting.shows("YES"));
}

#[test]
fn a_key_that_is_in_use_is_swapped() {
    let mut sitting = Sitting::new(&Sandbox::new(), &[]);
    sitting.clicks(&["Voyage", "Settings", "Controls", "Rage"]);
    sitting.key(Key::E);
    let row_of = |text: &str| sitting.pixel_of(text).y.round();
    assert_eq!([row_of("E  ·  Pad X"), row_of("R  ·  Pad Y")], [row_of("Rage"), row_of("Shop")]);
    assert!(sitting.shows("Shop now has: R"));
}

#[test]
fn f11_and_alt_enter_switch_the_full_screen_and_choose_nothing() {
    let mut sitting = Sitting::new(&Sandbox::new(), &[]);
    sitting.tap(Button::FullScreen);
    assert!(sitting.game.wants_full_screen());
    sitting.handle(DeviceEvent::Pressed(Button::Key(Key::Alt)));
    sitting.type_in("\r");
    sitting.key(Key::Enter);
    assert!(!sitting.game.wants_full_screen() && sitting.game.run().is_none());
}

#[test]
fn words_that_float_up_together_do_not_cover_each_other_and_a_hint_is_on_top() {
    let sandbox = Sandbox::new();
    let level = r#"Level(mode: "breaker", things: [(kind: "red", at: (400, 20)), (kind: "wide", at: (400, 300))], rules: [
        (on: Started, then: [Grant("rage")]),
        (on: Every(0.1), then: [For(All("target"), [Cue("good_catch")]), For(All("good"), [Cue("good_catch")]), Cue("showcase_luck")])])"#;
    sandbox.pack("words", &[("levels/l.ron", level)]);
    let mut sitting = Sitting::new(&sandbox, &["words"]).playing("words");
    sitting.wait(0.7);
    let all = boxes(&sitting);
    let labels: Vec<_> = all.iter().filter(|(text, _)| text.contains("Red Brick") || text.contains("Wide")).collect();
    let cover = |a: &Rect, b: &Rect| (a.max.min(b.max) - a.min.max(b.min)).min_element() > 2.0;
    assert!(labels.len() > 6 && labels.iter().all(|(_, a)| labels.iter().filter(|(_, b)| cover(a, b)).count() == 1));
    assert!(all.last().unwrap().0.contains("luck"));
}

#[test]
fn a_replays_bar_lies_beneath_the_field() {
    let mut sitting = Sitting::new(&Sandbox::new(), &[]).playing("base:errands");
    sitting.wait(1.0);
    let replay = sitting.game.recording().unwrap();
    sitting.game.show_replay(replay);
    let bar = boxes(&sitting).into_iter().find(|(text, _)| text == "Pause").unwrap().1;
    assert!(
        sitting.game.scene().sprites().all(|(_, at)| at.y < bar.min.y)
            && sitting.pixel_of("Press Z").y < bar.min.y - 8.0
    );
}

#[test]
fn the_bot_is_the_rival_in_a_duel_and_leaves_every_device_to_the_one_person() {
    let mut sitting = Sitting::new(&Sandbox::new(), &[]);
    sitting.click("Brick Duel");
    assert!(sitting.shows("You and Bot"));
    sitting.click("Start Duel");
    sitting.handle(DeviceEvent::Pressed(Button::Key(Key::Left)));
    sitting.wait(0.3);
    assert!(sitting.player().x < 300.0);
    sitting.tap(Button::Pause);
    sitting.clicks(&["Quit", "Back", "Voyage", "1 Player", "1"]);
    assert!(sitting.shows("Right keys"), "{:?}", sitting.texts());
}
