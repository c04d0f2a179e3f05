//! The documented API of `mortar-game` 0.1.0, as a program would use it. `./run semver` checks the rest.

use std::{
    error::Error,
    fmt::Debug,
    path::{Path, PathBuf},
};

use mortar_engine::Pack;
use mortar_game::{Game, Home, Options, WindowError, shipped_packs};

use crate::support::Sandbox;

fn plain<T: Clone + Debug + Send + Sync + Unpin>(value: &T) -> T {
    value.clone()
}

#[test]
fn a_program_written_against_the_first_release_compiles_and_runs() {
    let mut options = plain(&Options::default());
    assert_eq!([&options.name, &options.app_id, &options.menu_pack], ["Mortar", "mortar", "base"]);
    (options.extra_packs, options.seed, options.watch, options.record) =
        (Vec::<Pack>::new(), Some(7u64), false, None::<PathBuf>);

    let pack = shipped_packs().next().unwrap();
    assert!(std::panic::catch_unwind(|| !pack.id().is_empty()).unwrap());

    let sandbox = Sandbox::new();
    let home = plain(&Home::at(sandbox.path("home")));
    let folders: [&Path; 2] = [home.config(), home.data()];
    assert_eq!(folders, [&sandbox.path("home"); 2]);
    let _: fn() -> Home = Home::locate;
    let _: fn(&str) -> Home = Home::named;

    let mut game = Game::new(shipped_packs(), home, options);
    Game::play(&mut game, "classic");
    let game = std::thread::spawn(move || game).join().unwrap();
    assert_eq!(Game::failures(&game), [] as [String; 0]);
    let _: fn(Game) -> Result<Game, WindowError> = Game::run_in_window;

    let errors = [
        WindowError::NoDisplay,
        WindowError::NoAdapter,
        WindowError::Crashed("a".into()),
        WindowError::Other("b".into()),
    ];
    assert!(errors.map(Box::<dyn Error + Send + Sync>::from).iter().all(|error| !error.to_string().is_empty()));
}
