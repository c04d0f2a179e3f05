//! The menu with many games.

use mortar_engine::{Pack, defs::Key};

use crate::support::*;

fn install_games(sandbox: &Sandbox, count: usize) {
    for number in 0..count {
        let pack = format!("home/packs/game_{number:02}");
        let campaign = format!(r#"Campaign(name: "Game {number}", picture: "card", levels: ["one"])"#);
        sandbox.write(
            &format!("{pack}/pack.ron"),
            format!(r#"Pack(format: 2, id: "game_{number:02}", version: "1.0.0")"#),
        );
        sandbox.write(&format!("{pack}/campaigns/main.ron"), campaign);
        sandbox.write(&format!("{pack}/levels/one.ron"), r#"Level(mode: "own")"#);
        sandbox.write(&format!("{pack}/modes/own.ron"), "Mode(lose: [Elapsed(1)])");
        sandbox.write(
            &format!("{pack}/sprites/card.svg"),
            r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 4 3"/>"#,
        );
    }
}

fn open_packs(sitting: &Sitting) -> Vec<&str> {
    sitting
        .game
        .packs()
        .content()
        .packs()
        .iter()
        .filter(|pack| pack.listings().is_none())
        .map(|pack| pack.id())
        .collect()
}

fn cards(sitting: &Sitting) -> usize {
    sitting.game.scene().sprites().filter(|(file, _)| file.path.ends_with("card.svg")).count()
}

#[test]
fn only_what_is_played_is_loaded() {
    let sandbox = Sandbox::new();
    install_games(&sandbox, 40);
    let mut sitting = Sitting::new(&sandbox, &[]);
    assert_eq!((open_packs(&sitting), cards(&sitting) == 18), (vec!["base"], true));
    sitting.click("Game 39");
    assert_eq!((open_packs(&sitting), sitting.shows("Start Game")), (vec!["base", "game_39"], true));
    sitting.clicks(&["Back", "Voyage"]);
    assert!(open_packs(&sitting).contains(&"voyage") && !open_packs(&sitting).contains(&"game_39"));
    sitting.click("Back");
    assert_eq!(open_packs(&sitting), ["base"]);
}

#[test]
fn a_closed_pack_is_listed_as_it_would_be_if_it_were_open() {
    let all = mortar_game::shipped_packs().collect::<mortar_engine::Library>().load().content;
    for pack in mortar_game::packs::lazy_shipped_packs() {
        let open = mortar_engine::Setup::find(&all, pack.id()).unwrap().into_iter().map(|setup| setup.listing(&all));
        let mut open: Vec<_> = open.collect();
        open.sort_by(|a, b| a.id.cmp(&b.id));
        assert_eq!(format!("{:?}", pack.listings().unwrap()), format!("{open:?}"));
    }
}

#[test]
fn after_voyage_come_the_last_played_and_what_was_just_installed() {
    let sandbox = Sandbox::new();
    install_games(&sandbox, 40);
    let mut sitting = Sitting::new(&sandbox, &[]);
    sitting.clicks(&["Game 30", "Start Game"]);
    sitting.wait(5.0);
    let newcomer = sandbox.pack("fresh", &[("levels/one.ron", r#"Level(mode: "breaker", things: [(kind: "red")])"#)]);
    mortar_engine::install(&Pack::open(newcomer), &sandbox.home().shelf()).unwrap();
    let mut sitting = Sitting::new(&sandbox, &[]);
    let [first, second, third] = ["Voyage", "Game 30", "fresh"].map(|name| sitting.pixel_of(name));
    assert!(first.x < second.x && second.x < third.x && first.y == third.y);
    assert!(
        sitting.pixel_of("Last played").x == second.x && sitting.sprites("brick.svg") == 1,
        "it is pictured by its level"
    );
    sitting.key(Key::Enter);
    assert_eq!(sitting.game.title(), "Game 30 – Mortar");
}

#[test]
fn a_game_that_turns_out_to_be_broken_says_why() {
    let sandbox = Sandbox::new();
    install_games(&sandbox, 1);
    sandbox.write("home/packs/game_00/modes/own.ron", "Mode(loose: [])");
    let mut sitting = Sitting::new(&sandbox, &[]);
    sitting.click("Game 0");
    assert!(sitting.shows("modes/own.ron:1") && sitting.shows("`lose`"), "{:?}", sitting.texts());
}

#[test]
fn a_dropped_pack_leaves_the_other_games_closed() {
    let sandbox = Sandbox::new();
    install_games(&sandbox, 3);
    sandbox.mortar("new pebbles", 0);
    let mut sitting = Sitting::new(&sandbox, &[]);
    sitting.game.install(&sandbox.path("pebbles"));
    sitting.wait(0.1);
    assert!(sitting.shows("Installed"));
    assert!(!open_packs(&sitting).iter().any(|pack| pack.starts_with("game_")), "{:?}", open_packs(&sitting));
}
