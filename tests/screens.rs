//! The game as a whole: time, pausing, hot reload and the Packs screen.

use std::time::Duration;

use mortar_engine::{
    Event, Pack, Replay, Vec2,
    defs::{Key, PadButton, Stick},
};
use mortar_player::{Button, DeviceEvent};

use crate::support::*;

#[test]
fn every_frame_rate_gives_the_same_game_and_the_same_replay() {
    let sandbox = Sandbox::new();
    let results = [30, 60, 144, 240].map(|rate: u64| {
        let mut sitting =
            Sitting::with(&sandbox, &[], |options| options.record = Some(sandbox.path("run"))).playing("skywar");
        for key in [Key::Space, Key::Left, Key::Up] {
            sitting.game.handle(DeviceEvent::Pressed(Button::Key(key)));
            let end_of = |frame: u64| Duration::from_nanos(frame * 1_000_000_000 / rate);
            for frame in 0..2 * rate {
                sitting.game.advance(end_of(frame + 1) - end_of(frame));
            }
        }
        let (ticks, hash) = (sitting.world().tick(), sitting.world().hash());
        sitting.game.quit();
        (ticks, hash, std::fs::read(sandbox.path("run")).unwrap())
    });
    assert_eq!(results[0].0, 720);
    assert!(results.iter().all(|result| *result == results[0]));
}

#[test]
fn motion_is_drawn_between_ticks_and_a_long_frame_is_played_tick_by_tick() {
    let mut sitting = Sitting::new(&Sandbox::new(), &[]).playing("classic");
    let height = |sitting: &Sitting| {
        sitting.game.scene().sprites().find(|(file, _)| file.path.ends_with("/ball.svg")).unwrap().1.y
    };
    sitting.key(Key::Space);
    sitting.wait(0.1);
    let (tick, before) = (sitting.world().tick(), height(&sitting));
    sitting.game.advance(Duration::from_millis(4));
    assert!(sitting.world().tick() == tick && (1.5..2.0).contains(&(before - height(&sitting))));
    sitting.game.advance(Duration::from_secs(60));
    assert_eq!(sitting.world().tick(), tick + 30);
}

#[test]
fn no_timer_runs_while_paused_out_of_focus_or_in_the_shop() {
    let sandbox = Sandbox::new();
    penguin_stall(&sandbox);
    for stop in
        [DeviceEvent::Pressed(Button::Pause), DeviceEvent::Focus(false), DeviceEvent::Pressed(Button::Key(Key::E))]
    {
        let mut sitting = Sitting::with(&sandbox, &["shop"], |_| {}).playing("shop");
        sitting.game.handle(stop);
        sitting.wait(0.1);
        let hash = sitting.world().hash();
        assert!(!sitting.game.advance(Duration::from_millis(100)), "nothing is redrawn");
        sitting.wait(30.0);
        sitting.game.handle(DeviceEvent::Focus(true));
        assert_eq!(sitting.world().hash(), hash);
        sitting.tap(Button::Pause);
        sitting.wait(COUNTDOWN + 0.1);
        assert_ne!(sitting.world().hash(), hash);
    }
}

#[test]
fn the_ball_and_hostile_shots_are_drawn_over_particles_pickups_and_bricks() {
    let sandbox = Sandbox::new();
    let level = r#"Level(mode: "breaker", rules: [(on: Started, then: [Cue("brick_burst")])],
        things: [(kind: "hostile_shot", at: (9, 99)), (kind: "wide", at: (9, 99)), (kind: "stone", at: (9, 99))])"#;
    sandbox.pack("busy", &[("levels/l.ron", level)]);
    let mut sitting = Sitting::new(&sandbox, &["busy"]).playing("busy");
    sitting.wait(0.1);
    let scene = sitting.game.scene();
    let depth = |name: &str| {
        scene
            .sprites()
            .map(|(file, _)| &file.path)
            .collect::<Vec<_>>()
            .iter()
            .rposition(|path| **path == format!("sprites/{name}.svg"))
            .unwrap()
    };
    let clutter = ["burst", "shard", "pickup_good", "brick_stone"].map(depth).into_iter().max();
    assert!(Some(depth("ball").min(depth("hostile_shot"))) > clutter);

    let content = sitting.world().content();
    let is_shot = |id: &&str| id.contains("shot") || id.ends_with(":mine");
    for kind in content
        .all::<mortar_engine::defs::Kind>()
        .filter(|&kind| content[kind].tags.contains(&content.word("hostile").unwrap()))
    {
        let id = content.about(kind).id.as_str();
        assert!(!is_shot(&id) || content[kind].look.layer >= Some(5), "{id} can be hidden");
    }
}

#[test]
fn a_replay_with_a_refusal_and_a_purchase_plays_back_in_sync() {
    let sandbox = Sandbox::new();
    penguin_stall(&sandbox);
    let mut sitting =
        Sitting::with(&sandbox, &["shop"], |options| options.record = Some(sandbox.path("run"))).playing("shop");
    for key in [Key::E, Key::Enter, Key::Space, Key::E, Key::Enter, Key::Left] {
        sitting.key(key);
        sitting.wait(0.5);
    }
    let (hash, content) = (sitting.world().hash(), sitting.world().content().clone());
    sitting.game.quit();
    let (mut playback, mut dealings) = (Replay::open(&sandbox.path("run"), &content).unwrap().play(), Vec::new());
    while let Some(events) = playback.step() {
        dealings
            .extend(events.iter().filter(|event| matches!(event, Event::Bought(_) | Event::Refused { .. })).cloned());
    }
    assert!(matches!(dealings[..], [Event::Refused { .. }, Event::Bought(_)]));
    assert_eq!((playback.run().hash(), playback.out_of_sync()), (hash, None));
}

const LEVEL: &str =
    r##"Level(name: "A {score} B", mode: "classic:classic", legend: {'#': "mine"}, grid: ["", "#.....#"])"##;

#[test]
fn a_running_game_follows_its_files_and_keeps_its_state() {
    let sandbox = Sandbox::new();
    sandbox.pack("p", &[("levels/l.ron", LEVEL), ("bricks/mine.ron", r#"Kind(like: "last")"#)]);
    let mut sitting = Sitting::new(&sandbox, &["p"]).playing("p");
    assert!(sitting.shows("A {score} B"), "a name stays text");
    sitting.key(Key::Space);
    sitting.wait(1.3);
    let ball = |sitting: &Sitting| {
        sitting.world().tagged("ball").map(|ball| (ball.position(), ball.stats().speed)).next().unwrap()
    };
    let (place, _) = ball(&sitting);

    sandbox.write("p/patches/slow.ron", r#"Kind(patch: "ball", speed: 100)"#);
    sitting.reload_until(|sitting| ball(sitting).1 == 100.0);
    sandbox.write("p/sprites/new.svg", r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 1 1"/>"#);
    sandbox.write("p/bricks/mine.ron", r#"Kind(like: "last", look: (sprite: "new"))"#);
    sitting.reload_until(|sitting| sitting.sprites("new.svg") == 1);
    assert_eq!(ball(&sitting).0, place);

    sandbox.write("p/sprites/new.svg", "<svg");
    sitting.reload_until(|sitting| sitting.shows("not a usable SVG"));
    sitting.wait(0.5);
    assert!(sitting.shows("new.svg") && (ball(&sitting).0.distance(place) - 50.0).abs() < 0.1, "play goes on");
    sandbox.write("p/sprites/new.svg", r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 2 2"/>"#);
    sitting.reload_until(|sitting| !sitting.shows("not a usable SVG"));
    assert!(sitting.game.scene().sprites().any(|(file, _)| file.bytes.ends_with(b"2 2\"/>")));

    sandbox.write("p/levels/l.ron", LEVEL.replace("#.....#", "####"));
    sitting.reload_until(|sitting| sitting.world().count("brick") == 4);
    assert_eq!((sitting.world().counter("score"), sitting.world().counter("lives")), (1.0, 3.0));
}

#[test]
fn a_watched_game_follows_a_renamed_level_and_ignores_a_broken_pack_that_is_not_in_play() {
    let sandbox = Sandbox::new();
    sandbox.write("home/packs/broken/pack.ron", "Pack(");
    sandbox.pack("p", &[("levels/l.ron", &LEVEL.replace("mine", "last"))]);
    let mut sitting = Sitting::new(&sandbox, &["p"]).playing("p");
    std::fs::rename(sandbox.path("p/levels/l.ron"), sandbox.path("p/levels/m.ron")).unwrap();
    sitting.reload_until(|sitting| {
        sitting.game.run().is_some_and(|run| run.world().content().about(run.level()).id == "p:m")
    });
    assert!(!sitting.shows("broken"), "{:?}", sitting.texts());
}

#[test]
fn a_level_that_is_broken_at_the_start_is_played_once_it_is_mended() {
    let sandbox = Sandbox::new();
    sandbox.pack("p", &[("levels/l.ron", LEVEL)]);
    let mut sitting = Sitting::new(&sandbox, &["p"]).playing("p");
    assert!(sitting.shows("unknown kind `mine`") && sitting.game.run().is_none());
    sandbox.write("p/bricks/mine.ron", r#"Kind(like: "last")"#);
    sitting.reload_until(|sitting| sitting.game.run().is_some());
    assert!(!sitting.shows("unknown"));
}

#[test]
fn a_dropped_zip_is_installed_and_the_packs_screen_switches_it_and_shows_problems() {
    let sandbox = Sandbox::new();
    let extra = sandbox.pack("extra", &[("levels/l.ron", &LEVEL.replace("mine", "last"))]);
    sandbox.write("extra.zip", Pack::open(extra).to_zip().unwrap());
    sandbox.write("junk.zip", "junk");
    sandbox.write(
        "home/packs/broken/pack.ron",
        r#"Pack(format: 1, id: "broken", version: "1.0.0", requires: {"gone": "1"})"#,
    );
    let mut sitting = Sitting::new(&sandbox, &[]);
    sitting.game.install(&sandbox.path("junk.zip"));
    sitting.game.install(&sandbox.path("extra.zip"));
    assert!(sitting.shows("Not installed") && sitting.shows("Installed extra 1.0.0"));
    let is_on_the_menu = |sitting: &mut Sitting| {
        sitting.game.handle(DeviceEvent::Wheel(-20.0));
        sitting.texts().contains(&"extra".to_owned())
    };
    assert!(is_on_the_menu(&mut sitting));

    sitting.click("Packs (1 failed)");
    sitting.click("broken 1.0.0");
    assert!(sitting.shows("it needs `gone`, which is missing"));
    sitting.tap(Button::Pause);
    sitting.click("extra 1.0.0");
    sitting.click("Switch Off");
    assert!(sitting.shows("Switch On"));
    assert!(!is_on_the_menu(&mut Sitting::new(&sandbox, &[])), "the choice is kept");
    sitting.click("Switch On");
    assert!(is_on_the_menu(&mut Sitting::new(&sandbox, &[])));
}

#[test]
fn the_start_panel_goes_through_the_difficulties() {
    let mut sitting = Sitting::new(&Sandbox::new(), &[]);
    sitting.click("Errands");
    sitting.click("Normal");
    sitting.click("Start Game");
    assert_eq!(sitting.world().counter("lives"), 3.0);
    sitting.tap(Button::Pause);
    sitting.click("Quit");
    sitting.click("Hard");
    assert_eq!(sitting.world().counter("lives"), 8.0);
}

#[test]
fn the_menu_works_by_gamepad_and_at_any_size() {
    let mut sitting = Sitting::new(&Sandbox::new(), &[]);
    for size in [Vec2::ZERO, Vec2::ONE, Vec2::new(5000.0, 3.0), SCREEN] {
        sitting.game.resize(size);
        assert!(
            sitting
                .game
                .scene()
                .texts()
                .all(|(_, rect)| rect.min.min_element() >= -1.0 && rect.max.cmple(size + 2.0).all())
        );
    }
    [0.9, 1.0, 0.5, 0.0].into_iter().for_each(|lean| sitting.game.handle(DeviceEvent::Stick(Stick::LeftX, lean)));
    (0..2).for_each(|_| sitting.tap(Button::Pad(PadButton::South)));
    sitting.wait(0.5);
    assert_eq!(
        (
            sitting.world().content().about(sitting.game.run().unwrap().setup().campaign.unwrap()).name(),
            sitting.world().tick()
        ),
        ("daily", 60)
    );
}
