//! Words that change only what is shown, or how a device is read.

use mortar_engine::{Vec2, defs::Key};
use mortar_player::{Button, DeviceEvent};

use crate::support::*;

const SHEET: &str = r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 2 1"/>"#;

fn playing(sandbox: &Sandbox, mode: &str, files: &[(&str, &str)]) -> Sitting {
    let mode = format!(r#"Mode(counters: {{"n": ()}}, hud: [(at: (9, 9), show: Text("{{name}} {{n}}", 20))], {mode})"#);
    let own = [
        ("pack.ron", r#"Pack(format: 2, id: "own", version: "1.0.0")"#),
        ("modes/m.ron", &mode),
        ("levels/basis.ron", r#"Level(template: true, mode: "m")"#),
        ("levels/one.ron", r#"Level(like: "basis", name: "One")"#),
        ("sprites/dot.svg", SHEET),
    ];
    sandbox.pack("own", &[&own, files].concat());
    Sitting::new(sandbox, &["own"]).playing("own")
}

#[test]
fn a_win_lingers_and_then_the_next_level_is_described() {
    let second = r#"Level(like: "basis", name: "Two", description: "Mind the gap.", hud: [(at: (9, 50), show: Text("Hint: {description}", 20))])"#;
    let mut sitting =
        playing(&Sandbox::new(), "win: [Elapsed(1)], banner_delay: 1, interlude: 2", &[("levels/two.ron", second)]);
    sitting.wait(1.5);
    assert_eq!(sitting.texts(), ["One 0"]);
    sitting.wait(1.0);
    assert_eq!(sitting.texts(), ["One 0", "Level 2", "Mind the gap."]);
    sitting.wait(1.0);
    assert_eq!(sitting.texts(), ["Two 0", "Hint: Mind the gap."]);
}

#[test]
fn a_held_key_repeats_and_a_lifted_finger_presses() {
    let mode = r#"actions: {"go": (keys: [Space], finger_lift: true, repeat: (after: 0.5, every: 0.1))},
        rules: [(on: Pressed("go"), then: [Add("n", 1)])]"#;
    let mut sitting = playing(&Sandbox::new(), mode, &[]);
    let (space, mut counts) = (Button::Key(Key::Space), Vec::new());
    let finger = DeviceEvent::Finger(1, Vec2::splat(400.0));
    let held = DeviceEvent::Pressed(space);
    for (event, seconds) in [
        (held, 0.45),
        (held, 0.5),
        (DeviceEvent::Released(space), 1.0),
        (finger, 1.0),
        (DeviceEvent::FingerLifted(1), 1.0),
    ] {
        sitting.handle(event);
        sitting.wait(seconds);
        counts.push(sitting.world().counter("n"));
    }
    assert_eq!(counts, [1.0, 6.0, 6.0, 6.0, 7.0]);
}

#[test]
fn a_level_that_cannot_be_won_gives_medals_as_it_ends_and_a_cue_computes() {
    let mode =
        r#"lose: [Elapsed(2)], medals: [(name: "Stayer", icon: "dot")], rules: [(on: After(0.5), then: [Cue("say")])]"#;
    let mut sitting = playing(&Sandbox::new(), mode, &[("cues/say.ron", r#"Cue(banner: "{=6 * 7} to go")"#)]);
    sitting.wait(1.0);
    assert!(sitting.shows("42 to go"));
    sitting.wait(3.0);
    assert!(sitting.shows("Game Over") && sitting.shows("Stayer"));
}
