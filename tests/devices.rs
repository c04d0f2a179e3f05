//! Keyboard, mouse, gamepad, touch and tilt, as injected events.

use std::time::Duration;

use mortar_engine::{
    Vec2,
    defs::{Key, PadButton, Stick},
};
use mortar_game::desktop::Accelerometer;
use mortar_player::{Button, DeviceEvent};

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
    sitting.wait(COUNTDOWN + 0.5);
    assert_eq!((sitting.player().x, sitting.world().tick(), sitting.world().count("player_shot")), (400.0, 60, 0));
}

#[test]
fn touch_buttons_appear_at_the_first_touch_and_three_fingers_work_at_once() {
    let mut sitting = sky_war();
    assert!(!sitting.texts().iter().any(|text| text == "Gas" || text == "Fire"));
    sitting.handle(DeviceEvent::Finger(1, sitting.pixel_at(Vec2::new(300.0, 300.0))));
    let mut idle = sky_war();
    for (finger, label) in [(2, "Gas"), (3, "Fire")] {
        sitting.handle(DeviceEvent::Finger(finger, sitting.pixel_of(label)));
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
    sitting.handle(DeviceEvent::Finger(1, sitting.pixel_at(Vec2::new(500.0, 300.0))));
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
    sitting.wait(COUNTDOWN + 0.1);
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
fn tilt_is_read_from_the_screens_accelerometer_as_the_kernel_and_udev_lay_it_out() {
    let sandbox = Sandbox::new();
    let set = |files: &[(&str, &str)]| {
        files.iter().for_each(|(path, text)| sandbox.write(&format!("sys/bus/iio/devices/{path}"), format!("{text}\n")))
    };
    let percent = || Accelerometer::find_in(&sandbox.path(""))?.tilt().map(|tilt| (tilt * 100.0).round());
    set(&[("device0/name", "als"), ("device0/in_illuminance_raw", "80")]);
    assert_eq!(percent(), None);
    set(&[("device1/label", "accel-base"), ("device1/in_accel_x_raw", "-999")]);
    set(&[("device2/dev", "240:2"), ("device2/in_accel_x_raw", "-999")]);
    sandbox.write("run/udev/data/c240:2", "E:ACCEL_LOCATION=base\n");
    set(&[("device3/dev", "240:3"), ("device3/in_accel_scale", "0.01"), ("device3/in_accel_x_raw", "205")]);
    assert_eq!(percent(), Some(50.0), "the right side is down");
    set(&[("device3/in_accel_x_offset", "-205")]);
    assert_eq!(percent(), Some(0.0));
    set(&[("device3/in_accel_mount_matrix", "0, -1, 0; 1, 0, 0; 0, 0, 1"), ("device3/in_accel_y_raw", "981")]);
    assert_eq!(percent(), Some(-100.0), "the chip is mounted sideways");
    sandbox.write("run/udev/data/c240:3", "I:1234\nE:ACCEL_MOUNT_MATRIX=0, 1, 0; -1, 0, 0; 0, 0, 1\nG:systemd\n");
    assert_eq!(percent(), Some(100.0), "udev knows better");
    set(&[("device3/in_accel_y_raw", "junk")]);
    assert_eq!(percent(), None);
}

#[test]
fn tilt_can_be_inverted() {
    let sandbox = Sandbox::new();
    sandbox.write("home/settings.ron", "(format: 1, data: (tilt: true))");
    Sitting::new(&sandbox, &[]).clicks(&["Settings", "Invert tilt"]);
    let mut sitting = Sitting::new(&sandbox, &[]).playing("skywar");
    sitting.game.handle(DeviceEvent::Tilt(1.0));
    sitting.wait(0.5);
    assert_eq!(sitting.player().x.round(), 250.0);
}

#[test]
fn a_gamepad_works_no_menu_while_the_window_lacks_the_focus() {
    let mut sitting = sky_war();
    sitting.game.handle(DeviceEvent::Focus(false));
    [1.0, 0.0].into_iter().for_each(|lean| sitting.game.handle(DeviceEvent::Stick(Stick::LeftY, lean)));
    for button in [Button::Pad(PadButton::South), Button::Pad(PadButton::East), Button::Pause] {
        sitting.tap(button);
        assert!(sitting.shows("Paused"), "{button:?}");
    }
    sitting.game.handle(DeviceEvent::Focus(true));
    sitting.tap(Button::Pad(PadButton::South));
    sitting.wait(COUNTDOWN + 0.5);
    assert_eq!(sitting.world().tick(), 60, "Resume was still the chosen button");
}

fn point_at(sitting: &mut Sitting, x: f32) {
    sitting.handle(DeviceEvent::MouseMoved(sitting.pixel_at(Vec2::new(x, 500.0))));
}

#[test]
fn a_mouse_that_moved_while_the_game_stood_still_steers_only_when_it_moves_again() {
    let (escape, focus) = (DeviceEvent::Pressed(Button::Pause), DeviceEvent::Focus);
    for (watch, [stop, go]) in [(false, [escape, escape]), (true, [focus(false), focus(true)])] {
        let mut sitting = Sitting::with(&Sandbox::new(), &[], |options| options.watch = watch).playing("voyage");
        let settled = |sitting: &mut Sitting, x| {
            point_at(sitting, x);
            sitting.wait(0.5);
            (sitting.player().x / 10.0).round() * 10.0
        };
        assert_eq!(settled(&mut sitting, 200.0), 200.0);
        sitting.game.handle(stop);
        point_at(&mut sitting, 700.0);
        sitting.game.handle(go);
        sitting.wait(COUNTDOWN);
        assert_eq!([700.0, 600.0].map(|x| settled(&mut sitting, x)), [200.0, 600.0]);
    }
}

/// Moves the mouse and clicks at once. Says where something was first launched, and after how many ticks.
fn flick_and_click(mut sitting: Sitting, x: f32, tag: &str) -> (f32, u64) {
    point_at(&mut sitting, 400.0);
    sitting.wait(0.1);
    point_at(&mut sitting, x);
    sitting.game.handle(DeviceEvent::Pressed(LEFT));
    let start = sitting.world().tick();
    for _ in 0..240 {
        sitting.game.advance(Duration::from_millis(4));
        if let Some(launched) = sitting.world().tagged(tag).find(|it| it.parent().is_none()) {
            return ((launched.position().x / 10.0).round() * 10.0, sitting.world().tick() - start);
        }
    }
    panic!("nothing was launched");
}

#[test]
fn a_click_that_comes_with_a_move_acts_at_the_new_place_unless_that_is_too_far_to_wait_for() {
    let voyage = || Sitting::new(&Sandbox::new(), &[]).playing("voyage");
    assert_eq!([100.0, 420.0, 700.0].map(|x| flick_and_click(voyage(), x, "ball").0), [100.0, 420.0, 700.0]);
    assert_eq!(flick_and_click(voyage(), 400.0, "ball"), (400.0, 1), "with no move, it does not wait");
    assert_eq!(flick_and_click(sky_war(), 450.0, "player_shot").0, 450.0);
    let [far, unmoved] = [750.0, 400.0].map(|x| flick_and_click(sky_war(), x, "player_shot").1);
    assert!(far <= unmoved + 1, "{far} ticks, against {unmoved}");
}

const AZERTY: &[(Key, char)] = &[(Key::W, 'z'), (Key::A, 'q')];
const COLEMAK: &[(Key, char)] = &[(Key::S, 'r'), (Key::D, 's')];
const DVORAK: &[(Key, char)] = &[(Key::W, ','), (Key::S, 'o'), (Key::D, 'e')];

/// On a keyboard, in a mode whose actions each add to a counter of their own name.
fn typing_on(sandbox: &Sandbox, layout: &[(Key, char)]) -> Sitting {
    let actions = [("up", "W, Up"), ("back", "Down, S"), ("dance", "Z"), ("rage", "R"), ("attack", "A"), ("shop", "E")];
    let list = |entry: fn(&str, &str) -> String| actions.map(|(name, keys)| entry(name, keys)).join(", ");
    let mode = format!(
        r#"Mode(actions: {{{}}}, counters: {{{}}}, rules: [{}], axes: {{"turn": (positive: (keys: [D]))}},
            texts: (help: "{{key:up}} {{key:dance}} {{key:rage}} {{key:attack}} {{key:shop}}"))"#,
        list(|name, keys| format!(r#""{name}": (keys: [{keys}])"#)),
        list(|name, _| format!(r#""{name}": ()"#)),
        list(|name, _| format!(r#"(on: Pressed("{name}"), then: [Add("{name}", 1)])"#)),
    );
    sandbox.pack("p", &[("modes/keys.ron", &mode), ("levels/l.ron", r#"Level(mode: "keys")"#)]);
    let mut sitting = Sitting::with(sandbox, &["p"], |_| {}).playing("p");
    layout.iter().for_each(|&(place, printed)| sitting.game.handle(DeviceEvent::Legend { place, printed }));
    sitting
}

/// The actions that a key sets off, with `+` between them.
fn worked_by(sitting: &mut Sitting, key: Key) -> String {
    let names = ["up", "back", "dance", "rage", "attack", "shop"];
    let before = names.map(|name| sitting.world().counter(name));
    sitting.key(key);
    sitting.wait(0.05);
    let worked = names.into_iter().zip(before).filter(|&(name, before)| sitting.world().counter(name) > before);
    worked.map(|(name, _)| name).collect::<Vec<_>>().join("+")
}

#[test]
fn movement_goes_by_place_other_keys_by_letter_and_hints_say_what_is_printed() {
    let keys = [Key::W, Key::Z, Key::A, Key::S, Key::R, Key::D, Key::E];
    let cases = [
        (&[][..], ["up", "dance", "attack", "back", "rage", "", "shop"], "W Z R A E"),
        (AZERTY, ["dance", "up", "attack", "back", "rage", "", "shop"], "Z W R A E"),
        (COLEMAK, ["up", "dance", "attack", "", "back", "rage", "shop"], "W Z D A E"),
        (DVORAK, ["up", "dance", "attack", "", "rage", "shop", ""], ", Z R A D"),
        (&[(Key::W, 'ц')], ["up", "dance", "attack", "back", "rage", "", "shop"], "W Z R A E"),
    ];
    for (layout, actions, hint) in cases {
        let sandbox = Sandbox::new();
        let mut sitting = typing_on(&sandbox, layout);
        assert_eq!(keys.map(|key| worked_by(&mut sitting, key)), actions);
        let mut next_day = typing_on(&sandbox, &[]);
        next_day.tap(Button::Pause);
        assert!(next_day.shows(hint), "{:?}", next_day.texts());
    }
}

#[test]
fn a_key_that_the_player_has_chosen_keeps_its_letter_and_a_change_of_layout_is_followed() {
    let sandbox = Sandbox::new();
    sandbox.write("home/settings.ron", r#"(format: 1, data: (bindings: (keys: {"rage": Z, "shop": W})))"#);
    let mut sitting = typing_on(&sandbox, AZERTY);
    assert_eq!([Key::Z, Key::W].map(|key| worked_by(&mut sitting, key)), ["rage", "shop"]);
    let mut sitting = typing_on(&Sandbox::new(), &[(Key::W, 'z'), (Key::Z, 'w'), (Key::Z, 'z')]);
    assert_eq!([Key::Z, Key::W].map(|key| worked_by(&mut sitting, key)), ["dance", "up"]);
}

#[test]
fn menus_go_by_place_too() {
    let mut sitting = typing_on(&Sandbox::new(), AZERTY);
    sitting.tap(Button::Pause);
    [Key::S, Key::W, Key::Z, Key::Enter].into_iter().for_each(|key| sitting.key(key));
    sitting.wait(COUNTDOWN + 0.5);
    assert_eq!(sitting.world().tick(), 60, "down, nothing, up and Resume");
}

#[test]
fn a_finger_in_each_half_of_the_screen_works_a_stick() {
    let sandbox = Sandbox::new();
    let mode = r#"Mode(axes: {"run": (stick: LeftX, finger_drag: true), "aim": (stick: RightY, finger_drag: true)}, lose: [Elapsed(99)],
        hud: [(at: (9, 9), show: Text("{=100 * axis('run')} {=100 * axis('aim')} {=if(pointing, 1, 0)}", 20))])"#;
    let manifest = r#"Pack(format: 2, id: "twin", version: "1.0.0")"#;
    sandbox.pack("twin", &[("pack.ron", manifest), ("modes/m.ron", mode), ("levels/l.ron", r#"Level(mode: "m")"#)]);
    let mut sitting = Sitting::new(&sandbox, &["twin"]).playing("twin");
    let drags = [
        (1, 300.0, 400.0, "0 0 0"),
        (1, 900.0, 400.0, "100 0 0"),
        (2, 900.0, 400.0, "100 0 0"),
        (2, 900.0, 200.0, "100 -100 0"),
        (1, 760.0, 400.0, "-100 -100 0"),
    ];
    for (finger, x, y, shown) in drags {
        sitting.handle(DeviceEvent::Finger(finger, Vec2::new(x, y)));
        sitting.wait(0.05);
        assert_eq!(sitting.texts(), [shown]);
    }
    sitting.handle(DeviceEvent::FingerLifted(1));
    sitting.wait(0.1);
    assert_eq!(sitting.texts(), ["0 -100 0"]);
}
