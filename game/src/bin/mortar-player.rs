//! The program of an exported game. It holds no packs: it plays the bundle that lies beside it.

#![windows_subsystem = "windows"]

use std::{env, error::Error, fs, path::Path, process::ExitCode};

use mortar_game::{Game, Home, desktop};
use mortar_player::Bundle;

fn main() -> ExitCode {
    desktop::attach_console();
    match play() {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            desktop::report_failure(&error.to_string());
            ExitCode::FAILURE
        }
    }
}

fn play() -> Result<(), Box<dyn Error>> {
    let program = env::current_exe()?.canonicalize()?;
    let read = |name: &str| {
        let path = program.parent().unwrap_or(Path::new(".")).join(name);
        let advice = "Keep the program with the files that it came with, and take all of them out of the zip.";
        fs::read(&path).map_err(|error| format!("{}: {error}\n{advice}", path.display()))
    };
    let bundle: Bundle =
        serde_json::from_slice(&read(Bundle::FILE)?).map_err(|error| format!("{}: {error}", Bundle::FILE))?;
    let packs = bundle.packs.iter().map(|id| read(&Bundle::path_of(id)).map(|zip| Bundle::open_pack(id, &zip)));
    // With its bare id, a game called `java` would take that program's folders, and obey its `JAVA_HOME`.
    let home = if bundle.main_pack.is_some() { Home::named(&format!("mortar-{}", bundle.id)) } else { Home::locate() };
    let game = Game::with(packs.collect::<Result<Vec<_>, _>>()?, home, bundle.options());
    match game.run_in_window()?.failures() {
        [] => Ok(()),
        failures => Err(failures.join("\n").into()),
    }
}
