//! The `mortar-editor` command.

use std::{path::PathBuf, process::ExitCode};

use clap::Parser;
use mortar_editor::Editor;
use mortar_game::Home;

/// Edits Mortar's levels and packs.
#[derive(Parser)]
#[command(name = "mortar-editor", version)]
struct Arguments {
    /// A pack's folder, or a level file in one
    path: Option<PathBuf>,
}

fn main() -> ExitCode {
    let Arguments { path } = Arguments::parse();
    let mut editor = Editor::new(Home::locate());
    let opened = path.map_or(Ok(()), |path| editor.open(&path));
    match opened.and_then(|()| mortar_editor::run(editor).map_err(|error| error.to_string())) {
        Ok(()) => ExitCode::SUCCESS,
        Err(message) => {
            eprintln!("error: {message}");
            ExitCode::FAILURE
        }
    }
}
