//! Several players at one game, shops, and a camera, as they are on the screen.

use mortar_engine::{
    Vec2,
    defs::{Key, PadButton, Stick},
};
use mortar_player::{Button, DeviceEvent, PadEvent};

use crate::support::*;

fn example(sandbox: &Sandbox, pack: &str, players: usize) -> Sitting {
    copy_folder(&content_folder().join("examples").join(pack), &sandbox.path(pack));
    Sitting::with(sandbox, &[pack], |options| options.players = players)
}

fn places(sitting: &Sitting) -> Vec<f32> {
    sitting.world().seats().map(|seat| sitting.world().controlled_by(seat).next().unwrap().position().x).collect()
}

/// Which way each player goes after some events.
fn ways(sitting: &mut Sitting, events: &[DeviceEvent]) -> Vec<i32> {
    events.iter().for_each(|&event| sitting.handle(event));
    sitting.wait(0.15);
    let before = places(sitting);
    sitting.wait(0.05);
    places(sitting).iter().zip(before).map(|(now, before)| ((now - before) / 4.0).clamp(-1.0, 1.0) as i32).collect()
}

fn stick(pad: usize, amount: f32) -> DeviceEvent {
    DeviceEvent::Gamepad(pad, PadEvent::Stick(Stick::LeftX, amount))
}

fn press_a(sitting: &mut Sitting, pad: usize) {
    let button = Button::Pad(PadButton::South);
    [PadEvent::Pressed(button), PadEvent::Released(button)]
        .into_iter()
        .for_each(|event| sitting.handle(DeviceEvent::Gamepad(pad, event)));
}

#[test]
fn two_share_a_keyboard_and_each_has_a_part_of_the_hud() {
    let sandbox = Sandbox::new();
    let mut sitting = example(&sandbox, "hills", 2).playing("hills");
    let keys = [Key::D, Key::Left].map(|key| DeviceEvent::Pressed(Button::Key(key)));
    assert_eq!(ways(&mut sitting, &keys), [1, -1]);
    let count = |sitting: &Sitting| sitting.texts().iter().filter(|text| *text == "Berries 0").count();
    let mut alone = example(&Sandbox::new(), "hills", 1).playing("hills");
    assert_eq!((count(&sitting), count(&alone), ways(&mut alone, &keys[1..])), (2, 1, vec![-1]));
}

#[test]
fn gamepads_join_and_one_that_comes_back_has_its_seat_again() {
    let sandbox = Sandbox::new();
    let mut sitting = example(&sandbox, "hills", 1);
    while !sitting.shows("Berry Hills") {
        sitting.key(Key::Down);
    }
    sitting.clicks(&["Berry Hills", "1 Player"]);
    [5, 2].into_iter().for_each(|pad| press_a(&mut sitting, pad));
    assert!(sitting.shows("Gamepad 6") && sitting.shows("Gamepad 3"), "{:?}", sitting.texts());
    sitting.clicks(&["Back", "Start Game"]);
    sitting.wait(1.0);
    assert_eq!(ways(&mut sitting, &[stick(5, 1.0), stick(2, 0.0)]), [1, 0]);
    sitting.handle(DeviceEvent::Gamepad(5, PadEvent::Unplugged));
    assert!(sitting.shows("Paused"));
    press_a(&mut sitting, 7);
    sitting.wait(COUNTDOWN);
    assert_eq!(ways(&mut sitting, &[stick(7, -1.0), stick(2, 1.0)]), [-1, 1]);
}

#[test]
fn the_bot_takes_the_seats_that_nobody_has_and_a_winner_is_named() {
    let sandbox = Sandbox::new();
    let mut sitting = example(&sandbox, "maze", 3).playing("maze");
    while sitting.world().outcome().is_none() {
        sitting.wait(1.0);
    }
    sitting.wait(1.0);
    let winner = sitting.world().winner().unwrap().number();
    assert!(sitting.shows(&format!("Player {winner} Wins")) && sitting.shows("Mouse 1: 0"), "{:?}", sitting.texts());
    assert!(sitting.world().counter("score") > 300.0);
}

#[test]
fn a_shop_shows_prices_and_sells_what_is_clicked() {
    let sandbox = Sandbox::new();
    copy_folder(&content_folder().join("examples/hills"), &sandbox.path("hills"));
    sandbox.write(
        "hills/levels/rich.ron",
        r#"Level(mode: "hills", rules: [(on: Started, then: [Add("berries", 9), OpenShop("stall")])])"#,
    );
    let mut sitting = Sitting::new(&sandbox, &["hills"]).playing("hills:rich");
    assert!(sitting.shows("You have 9 berries.") && sitting.shows("8 Berries"));
    sitting.clicks(&["Winged Boots", "Spare Heart"]);
    assert!(sitting.shows("You have 1 berries.") && !sitting.shows("Winged Boots"));
    sitting.click("Walk On");
    assert!(sitting.shows("Swift") && sitting.world().shop().is_none());
}

#[test]
fn the_field_moves_by_whole_pixels_the_scenery_by_less_and_the_hud_not_at_all() {
    let sandbox = Sandbox::new();
    let mut sitting = example(&sandbox, "hills", 1).playing("hills:ridge");
    let marks = |sitting: &Sitting| {
        let scene = sitting.game.scene();
        let first = |file: &str| {
            scene.sprites().find(|(drawn, _)| drawn.path.ends_with(file)).map_or(Vec2::NAN, |(_, at)| at).x
        };
        [first("/berry.svg"), first("/cloud.svg"), sitting.pixel_of("Berries 0").x]
    };
    sitting.wait(0.05);
    let before = marks(&sitting);
    sitting.wait(0.45);
    let [field, clouds, hud] = [0, 1, 2].map(|at| before[at] - marks(&sitting)[at]);
    assert!(
        field > 40.0 && (field - field.round()).abs() < 0.01 && (clouds - field / 2.0).abs() <= 1.0 && hud == 0.0,
        "{field} {clouds}"
    );
}

#[test]
fn a_duel_that_is_continued_after_a_restart_has_the_bot_in_its_seat() {
    let sandbox = Sandbox::new();
    let mut sitting = Sitting::new(&sandbox, &[]);
    sitting.clicks(&["Brick Duel", "Start Duel"]);
    sitting.wait(1.0);
    sitting.game.quit();
    let mut sitting = Sitting::new(&sandbox, &[]);
    sitting.click("Continue Brick Duel");
    assert!(sitting.shows("You and Bot"), "{:?}", sitting.texts());
}
