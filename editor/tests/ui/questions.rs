//! Asking the editor why a rule did not run, whether a level can be won, and whether the tests pass.

use egui::{Key, accesskit::Role};

use crate::desk::{Desk, FIRST, tick};

const HERO: &str = r#"Kind(name: "Hero", tags: ["hero"], shape: Box(80, 80), speed: 300, motion: [Control(x: "move")], rules: [
    (name: "count", on: Every(0.25), then: [Add("beats", 1), Log("beat {=beats}")]),
    (name: "cheer", on: Every(0.25), when: ["x > 700"], then: [Add("beats", 10)]),
    (name: "fall", on: Died, then: [Add("beats", -1)]),
])"#;
const MODE: &str = r#"Mode(axes: {"move": ()}, counters: {"beats": ()}, things: [(kind: "hero", at: (400, 300))])"#;
/// In the place of the template's, which is about bricks.
const TEST: &str = r#"Test(level: "first", steps: [Expect("beats == 0")])"#;

fn stroll(win: &str, more: &[(&str, &str)]) -> Desk {
    let level = format!(r#"Level(name: "First", mode: "stroll", win: ["{win}"])"#);
    let own = [(FIRST, &*level), ("actors/hero.ron", HERO), ("modes/stroll.ron", MODE), ("tests/clearing.ron", TEST)];
    Desk::editing(&[&own, more].concat())
}

fn paused_after(desk: &mut Desk, ticks: u32) {
    desk.key(Key::F5);
    desk.wait_until("some play", |desk| tick(desk) > ticks);
    desk.key(Key::F6);
}

fn pick_the_hero(desk: &mut Desk) {
    desk.gesture(egui::PointerButton::Primary, egui::Modifiers::NONE, &[desk.place(400.0, 300.0)]);
}

#[test]
fn a_rule_says_what_held_it_back_and_can_stop_the_game() {
    let mut desk = stroll("beats > 4", &[]);
    paused_after(&mut desk, 32);
    pick_the_hero(&mut desk);
    assert!(
        desk.shows("for want of `x > 700` (x = 400)") && desk.shows("Nothing has set it off") && desk.shows("Ran ")
    );
    desk.press(r#"Stop at "count" Every(0.25)"#);
    let next = tick(&desk).next_multiple_of(30);
    desk.key(Key::F6);
    desk.ui.run_steps(60);
    assert!([next, next + 30].contains(&tick(&desk)), "{}", tick(&desk));
}

#[test]
fn watches_and_the_log_follow_the_timeline() {
    let mut desk = stroll("false", &[]);
    paused_after(&mut desk, 62);
    pick_the_hero(&mut desk);
    desk.command("view watch");
    for expression in ["x / 8", "baets"] {
        desk.fill_in(Role::TextInput, "Watch an expression", expression);
        desk.key(Key::Enter);
    }
    assert!(desk.shows("= 50") && desk.shows("did you mean `beats`?") && desk.shows("beat 2"));
    desk.press_part("beat 1");
    assert!(tick(&desk) == 30 && desk.shows("= 1") && !desk.shows("beat 2"));
}

#[test]
fn a_play_test_is_kept_as_a_test_which_an_edit_then_fails() {
    let mut desk = stroll("false", &[]);
    paused_after(&mut desk, 32);
    desk.press("Keep the play-test as a test");
    desk.wait_for("2 passed, 0 failed");
    desk.ctrl(Key::S);
    assert!(desk.read("tests/first_as_played.ron").contains(r#"Expect("beats == "#));
    std::fs::write(desk.path("actors/hero.ron"), HERO.replace("x > 700", "x > 7")).unwrap();
    desk.wait_until("the edit to fail it", |desk| {
        desk.ctrl(Key::T);
        desk.wait_for(" failed.");
        desk.shows("1 passed, 1 failed")
    });
    assert!(desk.shows("does not hold: beats = "));
    desk.press("Watch First as played");
    assert!(desk.shows("Tick "));
}

#[test]
fn the_solver_answers_and_its_win_can_be_watched() {
    let mut desk = stroll("first('hero').x < 100", &[]);
    desk.ctrl(Key::U);
    desk.wait_for("Yes, in ");
    desk.press_part("Watch the win");
    assert!(desk.shows("Tick "));
}

#[test]
fn a_search_can_be_stopped_and_then_claims_no_proof() {
    let mut desk = stroll("first('hero').x < -100", &[]);
    desk.ctrl(Key::U);
    desk.press("Stop");
    desk.wait_for("No win was found, but there may be one. The best try still wanted `first('hero').x < -100`");
}

#[test]
fn an_idle_rule_is_a_problem() {
    let mut desk =
        stroll("false", &[("actors/post.ron", r#"Kind(name: "Post", rules: [(on: Arrived, then: [Remove])])"#)]);
    desk.wait_for("this rule can never run");
}
