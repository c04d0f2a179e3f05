//! Levels, scores, settings and help.

use mortar_engine::{
    Vec2,
    defs::{Key, PadButton},
};
use mortar_player::{Button, DeviceEvent};

use crate::support::*;

#[test]
fn winning_opens_the_next_level_and_earns_the_medals_whose_conditions_hold() {
    let sandbox = Sandbox::new();
    let mut sitting = on_a_trip(&sandbox);
    sitting.click("Levels");
    assert!(sitting.shows("1 of 3 reached  ·  0 of 6 medals") && !sitting.shows("Two"));
    sitting.clicks(&["Back", "Start Game"]);
    sitting.win_level();
    sitting.game.quit();

    let mut sitting = on_a_trip(&sandbox);
    sitting.click("Levels");
    assert!(sitting.shows("2 of 3 reached  ·  1 of 6 medals") && sitting.shows("Far Away"), "it opens at the furthest");
    sitting.clicks(&["2. Two", "Practise"]);
    sitting.win_level();
    assert!(sitting.shows("Quick") && sitting.shows("Slow"));
    sitting.clicks(&["Quit", "Back"]);
    assert!(sitting.shows("2 of 3 reached  ·  2 of 6 medals"), "practice earns medals, and opens nothing");
    sitting.clicks(&["2. Two", "Start Here", "Start Over"]);
    assert_eq!(sitting.game.run().unwrap().level_number(), 2);
}

#[test]
fn a_lost_level_is_tried_again_with_new_lives_and_no_score() {
    let mut sitting = on_a_trip(&Sandbox::new());
    sitting.click("Start Game");
    sitting.win_level();
    sitting.wait(32.0);
    sitting.click("Try This Level Again");
    let (run, world) = (sitting.game.run().unwrap(), sitting.world());
    assert_eq!((run.level_number(), world.counter("score"), world.counter("lives")), (2, 0.0, 4.0));
}

#[test]
fn a_high_score_is_signed_by_typing_or_by_gamepad_and_the_name_stays_text() {
    let sandbox = Sandbox::new();
    let win = |sitting: &mut Sitting| (0..3).for_each(|_| sitting.win_level());
    let mut sitting = on_a_trip(&sandbox);
    sitting.click("Start Game");
    win(&mut sitting);
    sitting.click("Enter Name");
    sitting.key(Key::S);
    sitting.type_in("Zoë \"{x}\\\n!\u{8}");
    sitting.key(Key::Enter);
    sitting.clicks(&["Back", "Play Again"]);
    win(&mut sitting);
    assert!(sitting.shows("High score no. 2, by Zoë \"{x}\\"));
    sitting.click("Enter Name");
    use PadButton::{Down, Right, South, Up};
    [Up, South, Right, South, Down, South].into_iter().for_each(|button| sitting.tap(Button::Pad(button)));

    let mut sitting = on_a_trip(&sandbox);
    sitting.click("Scores");
    let texts = sitting.texts();
    let name_at = |place: &str| &texts[texts.iter().position(|text| text == place).unwrap() + 1];
    assert_eq!([name_at("1."), name_at("2.")], ["Zoë \"{x}\\", "UV"]);
}

#[test]
fn a_slowed_game_runs_slower_and_has_high_scores_of_its_own() {
    let sandbox = Sandbox::new();
    let mut sitting = on_a_trip(&sandbox);
    sitting.click("Settings");
    sitting.turn_down("Game speed", 9);
    assert!(sitting.shows("50%"));
    let mut sitting = on_a_trip(&sandbox);
    sitting.click("Start Game");
    sitting.wait(1.0);
    assert_eq!(sitting.world().tick(), 60);
    (0..3).for_each(|_| sitting.win_level());
    assert!(sitting.shows("Best 3"));
    std::fs::remove_file(sandbox.path("home/settings.ron")).unwrap();
    assert!(!on_a_trip(&sandbox).shows("Best"));
}

#[test]
fn a_rebound_key_and_gamepad_button_work_and_hints_name_them() {
    let sandbox = Sandbox::new();
    let mut sitting = Sitting::new(&sandbox, &[]);
    sitting.clicks(&["Voyage", "Settings", "Controls", "Launch"]);
    sitting.key(Key::K);
    sitting.click("Launch");
    sitting.tap(Button::Pad(PadButton::LeftTrigger));
    assert!(sitting.shows("K  ·  Pad LT"));
    for (button, launches) in [
        (Button::Key(Key::Space), false),
        (Button::Key(Key::K), true),
        (Button::Pad(PadButton::South), false),
        (Button::Pad(PadButton::LeftTrigger), true),
    ] {
        let mut sitting = Sitting::new(&sandbox, &[]).playing("voyage");
        sitting.tap(button);
        sitting.wait(0.3);
        assert_eq!(sitting.world().tagged("ball").next().unwrap().parent().is_none(), launches, "{button:?}");
        sitting.tap(Button::Pause);
        assert!(sitting.shows(if matches!(button, Button::Key(_)) { "Serve with K" } else { "Serve with LT" }));
    }
}

#[test]
fn the_mouse_can_be_made_to_steer_only_by_dragging() {
    let sandbox = Sandbox::new();
    let follows = || {
        let mut sitting = Sitting::new(&sandbox, &[]).playing("voyage");
        sitting.game.handle(DeviceEvent::MouseMoved(Vec2::new(300.0, 600.0)));
        sitting.wait(0.3);
        sitting.player().x < 390.0
    };
    assert!(follows());
    let mut sitting = Sitting::new(&sandbox, &[]);
    sitting.click("Settings");
    sitting.turn_down("Mouse", 1);
    assert!(sitting.shows("Drag") && !follows());
}

#[test]
fn help_lists_what_the_game_holds_and_nothing_from_other_games() {
    let read_all = |campaign: &str| {
        let (mut sitting, mut texts) = (Sitting::new(&Sandbox::new(), &[]), Vec::new());
        sitting.clicks(&[campaign, "Help"]);
        for _ in 0..6 {
            for _ in 0..20 {
                texts.extend(sitting.texts());
                sitting.game.handle(DeviceEvent::Wheel(-4.0));
            }
            sitting.key(Key::Right);
        }
        move |name: &str| texts.iter().any(|text| text == name)
    };
    let (voyage, classic) = (read_all("Voyage"), read_all("Classic"));
    assert!(["Bell Buoy", "Aim Line", "Deck Gun", "Recall"].into_iter().all(|name| voyage(name) && !classic(name)));
}

#[test]
fn the_same_seed_deals_the_same_endless_game() {
    let second_level = |seed: &str| {
        let mut sitting = Sitting::new(&Sandbox::new(), &[]);
        sitting.clicks(&["Endless Voyage", "Seed 1"]);
        sitting.type_in(seed);
        sitting.clicks(&["Done", "Start Game"]);
        sitting.wait(1.0);
        (sitting.game.run().unwrap().setup().seed, sitting.world().hash())
    };
    assert_eq!(second_level("4x2"), second_level("42"));
    assert_ne!(second_level("42").1, second_level("43").1);
    assert_eq!(second_level(&"9".repeat(40)).0, 9_999_999_999_999_999_999);
}

#[test]
fn every_page_is_reached_and_left_by_touch_and_by_gamepad_and_fits_any_window() {
    let ways: [&[&str]; 10] = [
        &["Replays"],
        &["Settings", "Controls", "Left"],
        &["Voyage", "Gear"],
        &["Voyage", "Records"],
        &["Packs", "Deep Dig 1.0.0"],
        &["Voyage", "Levels", "1. First Light"],
        &["Voyage", "Scores"],
        &["Voyage", "Help"],
        &["Voyage", "Settings"],
        &["Endless Voyage", "Seed 1"],
    ];
    let mut sitting = Sitting::new(&Sandbox::new(), &[]);
    // Without the caption, which follows the focus.
    let title = sitting.texts().split_off(1);
    for way in ways {
        way.iter().for_each(|label| sitting.touch(sitting.pixel_of(label)));
        for size in [Vec2::new(600.0, 900.0), Vec2::new(2560.0, 1440.0), SCREEN] {
            sitting.game.resize(size);
            let back = sitting.pixel_of("Back");
            assert!(back.min_element() > 0.0 && back.cmplt(size).all(), "{way:?} at {size}");
        }
        sitting.touch(sitting.pixel_of("Back"));
        way[1..].iter().for_each(|_| sitting.tap(Button::Pad(PadButton::East)));
        assert!(sitting.texts().ends_with(&title), "{way:?}");
    }
}

#[test]
fn the_ends_of_an_axis_are_named_in_plain_words() {
    let mut sitting = Sitting::new(&Sandbox::new(), &[]);
    sitting.clicks(&["Last Ember", "Settings", "Controls"]);
    let texts = sitting.texts();
    assert!(["Left", "Up", "Aim right", "Aim down"].iter().all(|name| texts.contains(&name.to_string())), "{texts:?}");
}

#[test]
fn a_pack_dropped_on_a_start_panel_does_not_mix_up_its_levels() {
    let sandbox = Sandbox::new();
    let first = sandbox.pack("aaa", &[("levels/l.ron", r#"Level(mode: "classic:classic")"#)]);
    let mut sitting = on_a_trip(&sandbox);
    sitting.game.install(&first);
    sitting.clicks(&["Levels", "1. One", "Practise"]);
    assert_eq!(sitting.world().content().about(sitting.world().level()).id, "trip:one");
    sitting.tap(Button::Pause);
    sitting.click("Quit");
    assert!(sitting.shows("1. One"));
}

#[test]
fn two_running_games_keep_each_others_scores() {
    let sandbox = Sandbox::new();
    for mut sitting in [on_a_trip(&sandbox), on_a_trip(&sandbox)] {
        sitting.click("Start Game");
        (0..3).for_each(|_| sitting.win_level());
    }
    let mut sitting = on_a_trip(&sandbox);
    sitting.click("Scores");
    assert!(sitting.shows("2."));
}

#[test]
fn a_key_given_to_a_control_of_one_game_is_not_missed_in_another() {
    let sandbox = Sandbox::new();
    let mut sitting = Sitting::new(&sandbox, &[]);
    sitting.clicks(&["Sky War", "Settings", "Controls", "Gas"]);
    sitting.key(Key::Space);
    assert!(sitting.shows("Fire now has: Enter"), "here it was the key for firing");
    let mut sitting = Sitting::new(&sandbox, &[]).playing("voyage");
    sitting.key(Key::Space);
    sitting.wait(0.2);
    assert!(sitting.world().tagged("ball").all(|ball| ball.parent().is_none()));
}

#[test]
fn a_mouse_alone_reaches_the_walls_pauses_and_continues_with_the_focus_on_resume() {
    let sandbox = Sandbox::new();
    sandbox.write("home/settings.ron", "(format: 1, data: (sensitivity: 50))");
    let mut sitting = Sitting::new(&sandbox, &[]);
    sitting.clicks(&["Voyage", "Start Game"]);
    sitting.handle(DeviceEvent::MouseMoved(sitting.pixel_at(Vec2::new(0.0, 500.0))));
    sitting.wait(1.0);
    assert!(sitting.player().x < 70.0);
    sitting.click_at(sitting.pixel_at(Vec2::new(770.0, 30.0)));
    sitting.clicks(&["Quit", "Continue"]);
    sitting.key(Key::Enter);
    assert!(!sitting.shows("Resume") && !sitting.shows("Start Game"));
}

#[test]
fn one_end_of_an_axis_is_given_another_key() {
    let sandbox = Sandbox::new();
    let mut sitting = Sitting::new(&sandbox, &[]);
    sitting.clicks(&["Classic", "Settings", "Controls", "Move left"]);
    sitting.key(Key::J);
    assert!(sandbox.read("home/settings.ron").contains(r#""move:-": J"#));
    let mut sitting = Sitting::new(&sandbox, &[]).playing("classic");
    sitting.game.handle(DeviceEvent::Pressed(Button::Key(Key::J)));
    sitting.wait(0.3);
    assert!(sitting.player().x < 390.0);
}
