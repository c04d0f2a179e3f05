//! Keyboard, mouse, gamepad, touch and tilt, as injected events.

use mortar_engine::{
    Vec2,
    defs::{Key, PadButton, Stick},
};
use mortar_game::internal::{Accelerometer, Button, DeviceEvent};

use crate::support::*;

fn sky_war() -> Sitting {
    Sitting::new(&Sandbox::new(), &[]).playing("skywar")
}

/// How far the ship goes in half a second after some events.
fn travel(events: &[DeviceEvent]) -> f32 {
    let mut sitting = sky_war();
    events.iter().for_each(|&event| sitting.game.handle(event));
    sitting.wait(0.5);
    (sitting.player().x - 400.0).round()
}

#[test]
fn keys_and_pad_buttons_move_at_full_speed_and_sticks_and_tilt_by_degrees() {
    assert_eq!(travel(&[DeviceEvent::Pressed(Button::Key(Key::Right))]), 150.0);
    assert_eq!(travel(&[DeviceEvent::Pressed(Button::Pad(PadButton::Left))]), -150.0);
    for analogue in [DeviceEvent::Tilt, |amount| DeviceEvent::Stick(Stick::LeftX, amount)] {
        assert_eq!(
            [0.1, -1.0].map(|amount| travel(&[analogue(amount)])),
            [0.0, -150.0],
            "the dead zone, and full travel"
        );
        assert!((50.0..80.0).contains(&travel(&[analogue(0.5)])));
    }
}

#[test]
fn unplugging_a_gamepad_pauses_and_lets_go_and_one_plugged_in_again_works() {
    let mut sitting = sky_war();
    sitting.game.handle(DeviceEvent::Stick(Stick::LeftX, 1.0));
    sitting.game.handle(DeviceEvent::PadUnplugged);
    assert!(sitting.shows("Paused"));
    sitting.tap(Button::Pad(PadButton::South));
    sitting.wait(0.5);
    assert_eq!((sitting.player().x, sitting.world().tick(), sitting.world().count("player_shot")), (400.0, 60, 0));
}

#[test]
fn touch_buttons_appear_at_the_first_touch_and_three_fingers_work_at_once() {
    let mut sitting = sky_war();
    assert!(!sitting.texts().iter().any(|text| text == "Gas" || text == "Fire"));
    sitting.game.handle(DeviceEvent::Finger(1, sitting.pixel_at(Vec2::new(300.0, 300.0))));
    let mut idle = sky_war();
    for (finger, label) in [(2, "Gas"), (3, "Fire")] {
        sitting.game.handle(DeviceEvent::Finger(finger, sitting.pixel_of(label)));
    }
    sitting.wait(1.0);
    idle.wait(1.0);
    assert!((sitting.player().x - 300.0).abs() < 2.0);
    assert!(sitting.world().count("player_shot") > 3);
    let scroll = sitting.world().content()[sitting.world().level()].backdrop_in(sitting.world().mode())[0]
        .speed_counter
        .unwrap();
    assert!(sitting.world().counter(scroll) > idle.world().counter(idle.world().content().spelling(scroll)));

    sitting.game.handle(DeviceEvent::FingerLifted(3));
    sitting.game.handle(DeviceEvent::Finger(1, sitting.pixel_at(Vec2::new(500.0, 300.0))));
    sitting.wait(1.5);
    assert!((sitting.player().x - 500.0).abs() < 2.0 && sitting.world().count("player_shot") == 0);
    sitting.touch(sitting.pixel_at(Vec2::new(770.0, 30.0)));
    assert!(sitting.shows("Paused"));
}

#[test]
fn a_press_shorter_than_a_tick_counts_and_one_meant_for_a_panel_does_not() {
    let mut sitting = Sitting::new(&Sandbox::new(), &[]).playing("classic");
    let is_resting = |sitting: &Sitting| sitting.world().tagged("ball").all(|ball| ball.parent().is_some());
    sitting.tap(Button::Pause);
    sitting.game.handle(DeviceEvent::Pressed(Button::Key(Key::Space)));
    sitting.wait(0.1);
    assert!(!sitting.shows("Paused") && is_resting(&sitting));
    sitting.key(Key::Space);
    sitting.wait(0.05);
    assert!(!is_resting(&sitting));
}

#[test]
fn the_shop_works_by_mouse_keyboard_gamepad_and_touch() {
    let sandbox = Sandbox::new();
    penguin_stall(&sandbox);
    type Act = fn(&mut Sitting);
    let pad_opens: Act = |sitting| {
        let shop = sitting.world().action("shop").unwrap();
        sitting.tap(Button::Pad(sitting.world().mode().actions[shop].1.pad[0]));
    };
    let devices: [[Act; 3]; 4] = [
        [|s| s.click_at(s.pixel_at(PENGUIN)), |s| s.click("NO"), |s| s.click("YES")],
        [|s| s.key(Key::E), |s| [Key::Right, Key::Enter].into_iter().for_each(|key| s.key(key)), |s| s.key(Key::Enter)],
        [pad_opens, |s| s.tap(Button::Pad(PadButton::East)), |s| s.tap(Button::Pad(PadButton::South))],
        [|s| s.touch(s.pixel_at(PENGUIN)), |s| s.touch(s.pixel_of("NO")), |s| s.touch(s.pixel_of("YES"))],
    ];
    for [open, decline, accept] in devices {
        let mut sitting = Sitting::new(&sandbox, &["shop"]).playing("shop");
        let answer = |sitting: &mut Sitting, reply: Act| {
            open(sitting);
            sitting.wait(0.1);
            assert!(
                sitting.shows("Speed Boots")
                    && sitting.shows("20 Gold")
                    && sitting.sprites("upgrade_speed_boots.svg") > 0
            );
            reply(sitting);
            sitting.wait(0.1);
            assert!(!sitting.shows("YES"));
            sitting.world().counter("gold")
        };
        assert_eq!(answer(&mut sitting, accept), 0.0, "working the shop launches nothing");
        assert!(sitting.shows("Not Enough Gold"));
        sitting.key(Key::Space);
        sitting.wait(0.1);
        assert_eq!([decline, accept].map(|reply| answer(&mut sitting, reply)), [30.0, 10.0]);
        assert!(sitting.texts().contains(&"Speed Boots".to_owned()), "its bar is on the HUD");
    }
}

#[test]
fn tilt_is_read_from_the_screens_accelerometer_as_the_kernel_lays_it_out() {
    let sandbox = Sandbox::new();
    let set = |files: &[(&str, &str)]| files.iter().for_each(|(path, text)| sandbox.write(path, format!("{text}\n")));
    set(&[("device0/name", "als"), ("device0/in_illuminance_raw", "80")]);
    assert!(Accelerometer::find_in(&sandbox.path("")).is_none());
    set(&[("device1/label", "accel-base"), ("device1/in_accel_x_raw", "999")]);
    set(&[("device2/label", "accel-display"), ("device2/in_accel_scale", "0.01"), ("device2/in_accel_x_raw", "-205")]);
    let sensor = Accelerometer::find_in(&sandbox.path("")).unwrap();
    let percent = || sensor.tilt().map(|tilt| (tilt * 100.0).round());
    assert_eq!(percent(), Some(50.0), "the right side is down");
    set(&[("device2/in_accel_x_offset", "205")]);
    assert_eq!(percent(), Some(0.0));
    set(&[("device2/in_accel_mount_matrix", "0, -1, 0; 1, 0, 0; 0, 0, 1"), ("device2/in_accel_y_raw", "-981")]);
    assert_eq!(percent(), Some(-100.0), "the chip is mounted sideways");
    set(&[("device2/in_accel_y_raw", "junk")]);
    assert_eq!(percent(), None);
}
