//! The game in a tall window: 390 × 844 points, of two pixels each.

use mortar_engine::Vec2;
use mortar_player::{Button, DeviceEvent, Rect};

use crate::support::*;

const DENSITY: f32 = 2.0;
const PHONE: Vec2 = Vec2::new(390.0 * DENSITY, 844.0 * DENSITY);

fn phone(sandbox: &Sandbox) -> Sitting {
    let mut sitting = Sitting::new(sandbox, &[]);
    sitting.game.resize(PHONE);
    sitting.game.set_density(DENSITY);
    sitting
}

fn boxes(sitting: &Sitting) -> Vec<(String, Rect)> {
    sitting.game.scene().texts().map(|(text, rect)| (text.to_owned(), rect)).collect()
}

#[track_caller]
fn assert_all_on_screen(sitting: &Sitting) {
    for (text, rect) in boxes(sitting) {
        assert!(rect.min.cmpge(Vec2::splat(-1.0)).all() && rect.max.cmple(PHONE + 1.0).all(), "{text:?} at {rect:?}");
    }
}

#[test]
fn each_page_fits_and_a_finger_may_miss_a_buttons_middle_by_22_points_either_way() {
    let sandbox = Sandbox::new();
    for miss in [-21.9, 21.9] {
        let mut sitting = phone(&sandbox);
        let way = [
            ("Settings", "Sensitivity"),
            ("Controls", "Back"),
            ("Back", "Sensitivity"),
            ("Back", "Replays"),
            ("Packs", "Back"),
            ("Back", "Replays"),
            ("Endless Voyage", "Start Game"),
            ("Seed 1", "Erase"),
            ("7", "7|"),
            ("Back", "Start Game"),
            ("Help", "How to Play"),
            ("Back", "Start Game"),
            ("Scores", "High Scores"),
        ];
        for (label, next) in way {
            // A label above a description is not in the middle of its button.
            let miss = if label == "Endless Voyage" { Vec2::ZERO } else { Vec2::splat(miss * DENSITY) };
            sitting.touch(sitting.pixel_of(label) + miss);
            assert!(sitting.shows(next), "{label}: {:?}", sitting.texts());
            assert_all_on_screen(&sitting);
        }
    }
}

#[test]
fn a_swipe_scrolls_a_list_and_chooses_nothing() {
    let mut sitting = phone(&Sandbox::new());
    assert!(sitting.shows("Endless Voyage") && !sitting.shows("LBreakout"));
    let start = sitting.pixel_of("Reef Raider");
    for step in 0..=30 {
        sitting.handle(DeviceEvent::Finger(1, start - Vec2::Y * 70.0 * step as f32));
    }
    sitting.handle(DeviceEvent::FingerLifted(1));
    assert!(sitting.shows("LBreakout") && sitting.game.run().is_none());
}

#[test]
fn the_hud_lies_above_and_below_the_field_at_its_own_size_and_the_buttons_below_that() {
    let mut sitting = phone(&Sandbox::new()).playing("voyage:harbour_6_lighthouse");
    sitting.touch(Vec2::new(PHONE.x / 2.0, 0.75 * PHONE.y));
    sitting.wait(0.2);
    assert_all_on_screen(&sitting);
    let hint = boxes(&sitting).into_iter().find(|(text, _)| text.contains("to launch")).unwrap().1.centre();
    let [score, orders, launch] = ["SCORE", "ORDERS", "Launch"].map(|text| sitting.pixel_of(text));
    assert!(score.y < hint.y && hint.y < orders.y && orders.y < launch.y);
    let gold = boxes(&sitting).into_iter().find(|(text, _)| text == "0 done").unwrap().1;
    assert!(gold.size().y >= 13.0 * DENSITY, "{gold:?}");

    sitting.touch(launch + Vec2::X * 21.9 * DENSITY);
    sitting.wait(0.6);
    assert!(!sitting.shows("to launch"));
    sitting.touch(Vec2::new(PHONE.x - 30.0 * DENSITY, launch.y));
    assert!(sitting.shows("Paused"));
    sitting.tap(Button::Pause);
    assert!(!sitting.shows("Paused"));
}

#[test]
fn nothing_of_any_shipped_games_hud_is_lost() {
    for target in ["voyage", "skywar", "classic", "lbreakout", "base:errands"] {
        let mut sitting = Sitting::new(&Sandbox::new(), &[]).playing(target);
        let mut wide = sitting.texts();
        sitting.game.resize(PHONE);
        sitting.game.set_density(DENSITY);
        let mut tall = sitting.texts();
        wide.sort();
        tall.sort();
        assert_eq!(tall, wide, "{target}");
    }
}
