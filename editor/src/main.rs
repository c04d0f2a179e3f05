//! The `mortar-editor` command.

#![windows_subsystem = "windows"]

use std::{
    io::{self, ErrorKind, Write},
    path::PathBuf,
    process::ExitCode,
};

use clap::{CommandFactory, Parser, ValueHint};
use clap_complete::Shell;
use mortar_editor::Editor;
use mortar_game::{Home, desktop};

const NAME: &str = "mortar-editor";

/// Edits Mortar's levels and packs.
#[derive(Parser)]
#[command(name = NAME, version)]
struct Arguments {
    /// A pack's folder, or a file in one
    #[arg(value_hint = ValueHint::AnyPath)]
    path: Option<PathBuf>,
    /// Print a completion script for a shell
    #[arg(long, value_name = "SHELL", conflicts_with = "path")]
    completions: Option<Shell>,
}

fn main() -> ExitCode {
    desktop::attach_console();
    let Arguments { path, completions } = Arguments::parse();
    match completions.map_or_else(|| edit(path), print_completions) {
        Ok(()) => ExitCode::SUCCESS,
        Err(message) => {
            desktop::report_failure(&message);
            ExitCode::FAILURE
        }
    }
}

fn edit(path: Option<PathBuf>) -> Result<(), String> {
    let mut editor = Editor::new(Home::locate());
    if let Some(path) = path {
        editor.open(&path)?;
    }
    mortar_editor::run(editor).map_err(|error| error.to_string())
}

fn print_completions(shell: Shell) -> Result<(), String> {
    // `generate` panics if it cannot write.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Arguments::command(), NAME, &mut script);
    match io::stdout().write_all(&script) {
        Err(error) if error.kind() != ErrorKind::BrokenPipe => Err(error.to_string()),
        _ => Ok(()),
    }
}
