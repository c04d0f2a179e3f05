//! A game that another program makes of its own packs.

use mortar_engine::Pack;
use mortar_game::{Game, Home, Options};

use crate::support::*;

const FILES: [(&str, &str); 3] = [
    ("pack.ron", r#"Pack(format: 1, id: "pebbles", name: "Beach", version: "1.0.0")"#),
    ("modes/calm.ron", "Mode()"),
    ("levels/shore.ron", r#"Level(name: "Shore", mode: "calm")"#),
];

fn pebbles(sandbox: &Sandbox, more: &[(&str, &str)]) -> Sitting {
    let mut options = Options::default();
    (options.name, options.menu_pack) = ("Pebbles".to_owned(), "pebbles".to_owned());
    let pack = Pack::from_files("pebbles", FILES.iter().chain(more).copied());
    Sitting::at(Game::new([pack], sandbox.home(), options))
}

#[test]
fn it_has_its_own_name_and_logo_and_none_of_mortars_packs() {
    let sandbox = Sandbox::new();
    let mut sitting = pebbles(&sandbox, &[]);
    assert!(sitting.shows("Pebbles") && !sitting.shows("Mortar") && !sitting.shows("Voyage"));
    sitting.click("Beach");
    assert_eq!(sitting.game.title(), "Shore – Pebbles");

    let logo = r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 4 1"/>"#;
    let sitting = pebbles(&sandbox, &[("sprites/logo.svg", logo)]);
    assert!(sitting.sprites("logo.svg") == 1 && !sitting.shows("Pebbles"));
}

#[test]
fn its_players_install_packs_that_build_on_its_own_and_not_on_mortars() {
    let sandbox = Sandbox::new();
    sandbox.write("more/pack.ron", r#"Pack(format: 1, id: "more", version: "1.0.0", requires: {"pebbles": "1"})"#);
    sandbox.write("more/levels/cove.ron", r#"Level(mode: "calm")"#);
    let mut sitting = pebbles(&sandbox, &[]);
    sitting.game.install(&sandbox.pack("foreign", &[]));
    assert!(sitting.shows("Not installed"));
    sitting.game.install(&sandbox.path("more"));
    assert!([sitting, pebbles(&sandbox, &[])].iter().all(|sitting| sitting.texts().contains(&"more".to_owned())));
}

#[test]
fn its_folders_are_not_mortars() {
    let (own, mortars) = (Home::named("pebbles"), Home::locate());
    assert!(own.data() != mortars.data() && own.config() != mortars.config());
}
