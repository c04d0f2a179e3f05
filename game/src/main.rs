//! The `mortar` command.

#![windows_subsystem = "windows"]

mod cli;

fn main() -> std::process::ExitCode {
    mortar_game::desktop::attach_console();
    cli::run()
}
