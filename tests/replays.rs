//! The runs that the game keeps, and how they are watched.

use mortar_engine::defs::{Key, PadButton};
use mortar_player::{Button, DeviceEvent};

use crate::support::*;

/// Plays for a while, and returns the score.
fn play(sandbox: &Sandbox, seconds: f32, launches: bool) -> f64 {
    let mut sitting = Sitting::new(sandbox, &[]).playing("base:errands");
    launches.then(|| sitting.key(Key::Space));
    sitting.wait(seconds);
    let score = sitting.world().counter("score");
    sitting.game.quit();
    score
}

fn watching(sandbox: &Sandbox, badge: &str) -> Sitting {
    let mut sitting = Sitting::new(sandbox, &[]);
    sitting.click("Replays");
    sitting.click(badge);
    sitting
}

#[test]
fn the_last_run_and_the_best_are_kept() {
    let sandbox = Sandbox::new();
    let best = play(&sandbox, 12.0, true);
    assert!(best > play(&sandbox, 3.0, false));
    for (badge, ticks, score) in [("Best", 1440, best), ("Last run", 360, 0.0)] {
        let mut sitting = watching(&sandbox, badge);
        sitting.wait(15.0);
        assert_eq!((sitting.world().tick(), sitting.world().counter("score")), (ticks, score));
        assert!(sitting.shows("Again") && !sitting.shows("Out of sync"));
        sitting.tap(Button::Pause);
        assert!(sitting.shows("Last run"));
    }
    std::fs::write(sandbox.path("home/replays/last.replay"), "scribble").unwrap();
    assert!(watching(&sandbox, "Last run").shows("last.replay"));
}

#[test]
fn a_replay_is_paused_hurried_and_wound_by_every_device() {
    let sandbox = Sandbox::new();
    play(&sandbox, 20.0, false);
    let keys = [Key::Space, Key::Right, Key::Left, Key::Up].map(Button::Key);
    let pad = [PadButton::South, PadButton::Right, PadButton::Left, PadButton::Up].map(Button::Pad);
    type Device<'a> = &'a dyn Fn(&mut Sitting, usize, &str);
    let devices: [Device; 4] = [
        &|sitting, control, _| sitting.tap(keys[control]),
        &|sitting, control, _| sitting.tap(pad[control]),
        &|sitting, _, label| sitting.click(label),
        &|sitting, _, label| sitting.touch(sitting.pixel_of(label)),
    ];
    for work in devices {
        let mut sitting = watching(&sandbox, "Last run");
        let steps = [
            (0, "Pause", 0),
            (1, "5 s →", 600),
            (1, "5 s →", 1200),
            (2, "← 5 s", 600),
            (3, "↑", 600),
            (0, "Play", 840),
        ];
        for (control, label, tick) in steps {
            work(&mut sitting, control, label);
            sitting.wait(1.0);
            assert_eq!(sitting.world().tick(), tick, "{label}");
        }
    }

    let mut sitting = watching(&sandbox, "Last run");
    let start = sitting.pixel_of("5 s →").lerp(sitting.pixel_of("0:00 / 0:20"), 0.5);
    [DeviceEvent::MouseMoved(start), DeviceEvent::Pressed(LEFT)]
        .into_iter()
        .for_each(|event| sitting.game.handle(event));
    assert!((1000..1500).contains(&sitting.world().tick()));
    sitting.game.handle(DeviceEvent::MouseMoved(start.with_x(2000.0)));
    assert_eq!(sitting.world().tick(), 2400);
}
