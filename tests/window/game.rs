use mortar_engine::{Event, Fate, Replay, Vec2, defs::Key};

use crate::support::*;

const ACCENT: [u8; 3] = [255, 194, 71];

fn is_blue([red, _, blue]: [u8; 3]) -> bool {
    blue > 190 && red < 120
}

/// Waits for a button to be the focused one. The pixel beside its label is looked at.
fn see_focused(desktop: &Desktop, label: Vec2) {
    desktop.see("a focused button", |shot| alike(colour_at(shot, label + Vec2::X * 85.0), ACCENT, 2));
}

/// Leaves a run that was started from the command line, and returns the events of its replay.
fn quit_and_replay(desktop: &mut Desktop, sandbox: &Sandbox, twin: &Sitting) -> Vec<Event> {
    desktop.key("Escape Down Return Escape");
    assert_eq!(desktop.ended(), Some(0));
    let (mut playback, mut events) =
        (Replay::open(&sandbox.path("run"), twin.world().content()).unwrap().play(), Vec::new());
    while let Some(step) = playback.step() {
        events.extend_from_slice(step);
    }
    assert_eq!(playback.out_of_sync(), None);
    events
}

/// A key that is pressed during it does nothing.
fn do_without_the_countdown(sandbox: &Sandbox) {
    sandbox.write("home/settings.ron", "(format: 2, data: (resume_countdown: false))");
}

#[test]
fn from_the_menu_through_the_start_panel_to_a_launch_and_a_broken_brick() {
    let (_turn, sandbox) = (turn_at_the_screen(), Sandbox::new());
    // The same game without a window says where things are.
    let mut twin = Sitting::new(&sandbox, &[]);
    let desktop = Desktop::running(sandbox.command("mortar", ""));
    desktop.click(twin.pixel_of("Classic"));
    twin.click("Classic");
    eventually("the start panel", || desktop.title().starts_with("Classic"));
    desktop.point(twin.pixel_of("Start Game"));
    see_focused(&desktop, twin.pixel_of("Start Game"));
    desktop.click(twin.pixel_of("Start Game"));
    let bricks = [368.0, 432.0].map(|x| twin.pixel_at(Vec2::new(x - 18.0, 144.0)));
    desktop.see("the bricks", |shot| bricks.iter().all(|&brick| is_blue(colour_at(shot, brick))));
    desktop.key("space");
    desktop.see("a broken brick", |shot| {
        bricks.iter().any(|&brick| colour_at(shot, brick)[0] > 190 && colour_at(shot, brick)[2] < 110)
    });
}

#[test]
fn the_penguin_refuses_the_poor_and_sells_speed_boots_whose_bar_then_shows() {
    let (_turn, sandbox) = (turn_at_the_screen(), Sandbox::new());
    penguin_stall(&sandbox);
    let mut twin = Sitting::new(&sandbox, &["shop"]).playing("shop");
    twin.key(Key::E);
    twin.wait(0.1);
    let yes = twin.pixel_of("YES");
    let mut desktop = Desktop::running(sandbox.command("mortar", "play shop --pack shop --record run"));
    let accept = || {
        desktop.click(twin.pixel_at(PENGUIN));
        see_focused(&desktop, yes);
        desktop.click(yes);
    };
    let bar = |shot: &_| amount(shot, twin.pixel_at(Vec2::new(802.0, 0.0)), SCREEN, [0x6f, 0xd8, 0xff]);
    accept();
    desktop.see("Not Enough Gold", |shot| {
        amount(shot, Vec2::new(300.0, 260.0), Vec2::new(980.0, 350.0), [255, 107, 125]) > 1500
    });
    assert!(bar(&desktop.shot()) < 100);
    let ball = twin.pixel_at(Vec2::new(400.0, 544.0));
    desktop.point(ball);
    desktop.see("the ball, at rest", |shot| colour_at(shot, ball)[0] > 200);
    desktop.key("space");
    desktop.see("the ball, gone", |shot| colour_at(shot, ball)[0] < 200);
    accept();
    desktop.see("the bar", |shot| bar(shot) > 300);
    let events = quit_and_replay(&mut desktop, &sandbox, &twin);
    let dealings: Vec<_> =
        events.iter().filter(|event| matches!(event, Event::Bought(_) | Event::Refused { .. })).collect();
    assert!(matches!(dealings[..], [Event::Refused { .. }, Event::Bought(_)]));
}

#[test]
fn it_runs_on_at_double_scale_resized_to_nothing_and_minimised() {
    let (_turn, sandbox) = (turn_at_the_screen(), Sandbox::new());
    do_without_the_countdown(&sandbox);
    let twin = Sitting::new(&sandbox, &[]).playing("classic");
    let mut paused = Sitting::new(&sandbox, &[]).playing("classic");
    paused.tap(mortar_player::Button::Pause);
    let (mut desktop, mut command) = (Desktop::new(2700, 1700), sandbox.command("mortar", "play classic --record run"));
    command.env("WINIT_X11_SCALE_FACTOR", "2");
    desktop.start(command);
    let (window, brick) = (desktop.window.clone(), twin.pixel_at(Vec2::new(160.0, 112.0)));
    desktop.see("a brick at double scale", |shot| is_blue(colour_at(shot, brick * 2.0)));
    for change in [
        format!("windowsize --sync {window} 1 1"),
        format!("windowunmap --sync {window}"),
        format!("windowmap --sync {window}"),
    ] {
        desktop.xdotool(&change);
    }
    desktop.xdotool(&format!("windowsize --sync {window} 1280 720 windowfocus --sync {window}"));
    see_focused(&desktop, paused.pixel_of("Resume"));
    desktop.key("Return");
    desktop.see("a brick at the new size", |shot| is_blue(colour_at(shot, brick)));
    desktop.key("space");
    let struck = [350.0, 414.0].map(|x| twin.pixel_at(Vec2::new(x, 144.0)));
    desktop.see("a broken brick", |shot| struck.iter().any(|&brick| !is_blue(colour_at(shot, brick))));
    assert!(
        quit_and_replay(&mut desktop, &sandbox, &twin)
            .iter()
            .any(|event| matches!(event, Event::Gone { fate: Fate::Died, .. }))
    );
}

#[test]
fn the_paddle_follows_a_pointer_that_heads_out_of_the_window() {
    let (_turn, sandbox) = (turn_at_the_screen(), Sandbox::new());
    let twin = Sitting::new(&sandbox, &[]).playing("base:errands");
    let mut desktop = Desktop::new(1800, 900);
    desktop.start(sandbox.command("mortar", "play base:errands"));
    for (pointer, x) in [(twin.pixel_at(Vec2::new(200.0, 300.0)), 200.0), (Vec2::new(1790.0, 890.0), 748.0)] {
        desktop.point(pointer);
        desktop.see("the ball on the paddle", |shot| colour_at(shot, twin.pixel_at(Vec2::new(x, 544.0)))[0] > 200);
    }
}

#[test]
fn without_a_display_or_an_adapter_both_programs_say_so() {
    let (sandbox, desktop) = (Sandbox::new(), Desktop::new(320, 240));
    for binary in ["mortar", "mortar-editor"] {
        let mut blind = sandbox.command(binary, "");
        blind.env("DISPLAY", &desktop.display);
        blind.envs(
            ["VK_DRIVER_FILES", "VK_ICD_FILENAMES", "__EGL_VENDOR_LIBRARY_FILENAMES"]
                .map(|name| (name, sandbox.path("absent"))),
        );
        for (mut command, reason) in
            [(sandbox.command(binary, ""), "there is no display"), (blind, "no usable graphics adapter")]
        {
            let output = command.output().unwrap();
            let said = String::from_utf8_lossy(&output.stderr);
            assert!(output.status.code() == Some(1) && said.contains(reason), "{binary}: {said}");
        }
    }
}

#[test]
fn from_a_first_start_through_play_and_quitting_to_continuing() {
    let (_turn, sandbox) = (turn_at_the_screen(), Sandbox::new());
    let saved = || {
        let mut twin = Sitting::new(&sandbox, &[]);
        twin.click("Continue Voyage");
        twin
    };
    let mut twin = Sitting::new(&Sandbox::new(), &[]).playing("voyage");
    let ball = twin.pixel_at(twin.world().tagged("ball").next().unwrap().position());
    twin.tap(mortar_player::Button::Pause);
    let (resume, save) = (twin.pixel_of("Resume"), sandbox.path("home/saves/voyage.voyage.save"));
    let mut desktop = Desktop::running(sandbox.command("mortar", ""));
    desktop.key("Return Return");
    desktop.see("the ball, at rest", |shot| colour_at(shot, ball).iter().all(|&part| part > 190));
    desktop.key("space");
    desktop.see("the ball, gone", |shot| colour_at(shot, ball)[0] < 150);
    // Pause, Quit, back to the title, and round its ends to Quit.
    desktop.key("Escape Down Return Escape Left Left Return");
    assert_eq!(desktop.ended(), Some(0));
    let (first, bytes) = (saved(), std::fs::read(&save).unwrap());
    assert!(first.world().tagged("ball").all(|ball| ball.parent().is_none()));

    do_without_the_countdown(&sandbox);
    desktop.start(sandbox.command("mortar", ""));
    desktop.key("Return");
    eventually("the saved game", || desktop.title().starts_with("Voyage"));
    desktop.see("the pause panel", |shot| amount(shot, resume - 60.0, resume + 60.0, ACCENT) > 2000);
    desktop.key("Return");
    desktop.see("play", |shot| amount(shot, resume - 60.0, resume + 60.0, ACCENT) < 500);
    eventually("a later save", || {
        desktop.key("Escape");
        std::fs::read(&save).unwrap() != bytes
    });
    let later = Replay::open(&save, first.world().content()).unwrap();
    let (mut playback, steps) = (later.play(), first.game.run().unwrap().steps());
    playback.seek(steps);
    assert_eq!(playback.run().hash(), first.world().hash());
    assert!(playback.finished().run().steps() > steps);
}

#[test]
fn each_key_types_its_letter_once() {
    let (_turn, sandbox) = (turn_at_the_screen(), Sandbox::new());
    let desktop = Desktop::running(sandbox.command("mortar", ""));
    // Endless Voyage, its seed, and then Start Game and a pause, which saves.
    desktop.key("Right Right Return Down Return 4 2 Return Up Return Escape");
    eventually("the save", || sandbox.path("home/saves/voyage.endless.save").exists());
    let mut twin = Sitting::new(&sandbox, &[]);
    twin.click("Continue Endless Voyage");
    assert_eq!(twin.game.run().unwrap().setup().seed, 42);
}

#[test]
fn both_programs_give_the_desktop_their_class() {
    let (_turn, sandbox) = (turn_at_the_screen(), Sandbox::new());
    for binary in ["mortar", "mortar-editor"] {
        let desktop = Desktop::running(sandbox.command(binary, ""));
        assert_eq!(desktop.xdotool(&format!("search --onlyvisible --class ^{binary}$")), desktop.window);
    }
}

#[test]
fn a_french_keyboard_is_known_before_a_key_is_pressed_and_its_z_goes_up() {
    let (_turn, sandbox) = (turn_at_the_screen(), Sandbox::new());
    let mut desktop = Desktop::new(1400, 900);
    let layout = std::process::Command::new("setxkbmap").args(["-display", &desktop.display, "fr"]).status();
    assert!(layout.expect("setxkbmap comes with Xvfb").success());
    desktop.start(sandbox.command("mortar", "play classic"));
    assert!(sandbox.read("home/settings.ron").contains("W: 'z'"));
    // From Resume down past Quit, and up to it again.
    desktop.key("Escape s s z Return Escape");
    assert_eq!(desktop.ended(), Some(0));
}

#[test]
fn the_first_window_fits_a_small_desktop_and_its_size_is_remembered() {
    let (_turn, sandbox) = (turn_at_the_screen(), Sandbox::new());
    let has_size = |desktop: &Desktop, size: &str| {
        desktop.xdotool(&format!("getwindowgeometry {}", desktop.window)).contains(size)
    };
    let mut desktop = Desktop::new(1280, 720);
    desktop.start(sandbox.command("mortar", ""));
    eventually("a window that fits", || has_size(&desktop, "1109x624"));
    desktop.xdotool(&format!("windowsize --sync {} 900 500", desktop.window));
    desktop.key("Left Return");
    assert_eq!(desktop.ended(), Some(0));
    desktop.start(sandbox.command("mortar", ""));
    eventually("the same window again", || has_size(&desktop, "900x500"));
}
