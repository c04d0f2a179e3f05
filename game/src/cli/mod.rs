//! The command line. Each command has a file, with a `Request` for its arguments and a `run` that answers it.

mod autoplay;
mod check;
mod completions;
mod explain;
mod export;
mod import;
mod install;
mod list;
mod lsp;
mod new;
mod output;
mod pack;
mod play;
mod replay;
mod session;
mod setups;
mod solve;
mod test;
mod trace;
mod uninstall;

use std::{path::PathBuf, process::ExitCode};

use clap::{Parser, Subcommand};
use mortar_engine::Pack;
use mortar_game::Home;

use self::{
    output::{Output, delivered},
    session::Session,
};

/// A data-driven 2D arcade game. Without a command, it opens the menu.
#[derive(Parser)]
#[command(
    name = "mortar",
    version,
    after_help = "Exit status: 0 fine, 1 the content or a file has errors, 2 wrong usage."
)]
struct Arguments {
    #[command(subcommand)]
    command: Option<Command>,
    /// Add a pack (a folder or a zip), in the place of any other with its id
    #[arg(long = "pack", value_name = "PATH", global = true)]
    packs: Vec<PathBuf>,
    /// Write one JSON document to standard output
    #[arg(long, global = true)]
    json: bool,
}

#[derive(Subcommand)]
enum Command {
    /// Start straight in a level
    Play(play::Request),
    /// Look for errors and likely mistakes in packs
    Check(check::Request),
    /// Run the tests in packs
    Test(test::Request),
    /// List all definitions
    List,
    /// Have the bot play each level
    Autoplay(autoplay::Request),
    /// Search for a win in each level, with no hints
    Solve(solve::Request),
    /// Show or verify a replay
    Replay(replay::Request),
    /// Make a small playable pack, whose id is the folder's name
    New(new::Request),
    /// Make or update a pack of a Tiled map, an LDtk project or an LBreakout set
    Import(import::Request),
    /// Check a pack and zip it
    Pack(pack::Request),
    /// Make a stand-alone game of a pack, for a browser or a desktop
    Export(export::Request),
    /// Check a pack and add it to your packs
    Install(install::Request),
    /// Remove one of your packs
    Uninstall(uninstall::Request),
    /// Show a definition after inheritance and patches, and where each field comes from
    Explain(explain::Request),
    /// Serve a text editor, as a language server on standard input and output
    Lsp(lsp::Request),
    /// Write a script that completes these commands in a shell
    Completions(completions::Request),
}

pub fn run() -> ExitCode {
    let Arguments { command, packs, json } = match Arguments::try_parse() {
        Ok(arguments) => arguments,
        // This is how the help and the version arrive.
        Err(answer) if !answer.use_stderr() => return Output { json: false }.finish(delivered(answer.print())),
        Err(error) => {
            if std::env::args_os().any(|argument| argument == "--json") {
                Output { json: true }.report(&serde_json::json!({"error": error.to_string()}), String::new).ok();
            }
            error.exit()
        }
    };
    let session = Session { home: Home::locate(), extra: packs.iter().map(Pack::open).collect(), out: Output { json } };
    let out = session.out;
    out.finish(match command {
        None => play::menu(&session),
        Some(Command::Play(request)) => play::run(&session, request),
        Some(Command::Check(request)) => check::run(session, request),
        Some(Command::Test(request)) => test::run(session, request),
        Some(Command::Solve(request)) => solve::run(&session, request),
        Some(Command::Lsp(_)) => lsp::run(session),
        Some(Command::List) => list::run(&session),
        Some(Command::Autoplay(request)) => autoplay::run(&session, request),
        Some(Command::Replay(request)) => replay::run(&session, request),
        Some(Command::New(request)) => new::run(&session, request),
        Some(Command::Import(request)) => import::run(&session, request),
        Some(Command::Pack(request)) => pack::run(session, request),
        Some(Command::Export(request)) => export::run(session, request),
        Some(Command::Install(request)) => install::run(&session, request),
        Some(Command::Uninstall(request)) => uninstall::run(&session, request),
        Some(Command::Explain(request)) => explain::run(&session, request),
        Some(Command::Completions(request)) => completions::run(&session, request),
    })
}
