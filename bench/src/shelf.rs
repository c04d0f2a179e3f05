//! The menu with a hundred more games installed.

use std::fs;

use mortar_engine::Pack;
use mortar_game::{Game, Home, Options, packs::lazy_shipped_packs};

use crate::measure::{best_of, heap};

const GAMES: usize = 100;

/// Copies of a whole game, each under an id of its own.
fn install_games(home: &Home) {
    let (own_id, files) = mortar_content::packs().find(|(id, _)| *id == "arcade_maze").expect("it is shipped");
    fs::create_dir_all(home.shelf()).expect("the folder is ours");
    for id in (0..GAMES).map(|number| format!("game_{number}")) {
        let renamed = files.iter().map(|(path, bytes)| (path, String::from_utf8_lossy(bytes).replace(own_id, &id)));
        let zip = Pack::from_files(&id, renamed).to_zip().expect("it can be zipped");
        fs::write(home.shelf().join(format!("{id}.zip")), zip).expect("the folder is ours");
    }
}

/// Returns the game at its menu, and the mebibytes that it holds.
fn start(home: &Home) -> (Game, f64) {
    let before = heap();
    let game = Game::new(lazy_shipped_packs(), home.clone(), Options::default());
    assert!(game.scene().sprites().count() > 12, "the shelf is full of cards");
    (game, heap() - before)
}

/// The milliseconds that each installed game adds to the start.
pub fn against_the_shipped_games() -> f64 {
    let folder = tempfile::tempdir().expect("there is a folder for temporary files");
    let homes = ["few", "many"].map(|name| Home::at(folder.path().join(name)));
    install_games(&homes[1]);
    let times = best_of(5, [&mut || drop(start(&homes[0])), &mut || drop(start(&homes[1]))]);
    let counts = [0, 1].map(|which| {
        let (game, memory) = start(&homes[which]);
        let count = game.packs().content().packs().len();
        println!("  {count} packs: {:.0} ms and {memory:.1} MiB to the menu's scene", times[which] * 1e3);
        count
    });
    assert_eq!(counts[1] - counts[0], GAMES);
    (times[1] - times[0]) * 1e3 / GAMES as f64
}
