//! The command line: what can be asked for, and which file answers.

mod autoplay;
mod check;
mod explain;
mod import;
mod list;
mod output;
mod play;
mod ship;

use std::{path::PathBuf, process::ExitCode};

use clap::{Parser, Subcommand};
use mortar_engine::{Library, Loaded, Pack};
use mortar_game::Home;

use self::output::{Failure, Output};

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
    Play {
        /// A pack id, a campaign id or a level id
        target: String,
        /// Decide everything that is left to chance
        #[arg(long, value_name = "N")]
        seed: Option<u64>,
        /// Reload packs when their files change
        #[arg(long)]
        watch: bool,
        /// Write a replay of the last run
        #[arg(long, value_name = "FILE")]
        record: Option<PathBuf>,
    },
    /// Look for errors and likely mistakes in packs
    Check {
        /// Folders or zips; without any, the pack that you are in, or else every pack
        #[arg(value_name = "PATH")]
        paths: Vec<PathBuf>,
        /// Check again whenever a file changes
        #[arg(long)]
        watch: bool,
    },
    /// List all definitions
    List,
    /// Have the bot play each level
    Autoplay(autoplay::Request),
    /// Show or verify a replay
    Replay {
        file: PathBuf,
        /// Verify it without a window
        #[arg(long)]
        headless: bool,
    },
    /// Make a small playable pack, whose id is the folder's name
    New { dir: PathBuf },
    /// Make a pack of an LBreakout set or a Tiled map
    Import {
        file: PathBuf,
        /// The folder to make, whose name becomes the pack's id
        #[arg(short, long, value_name = "DIR")]
        output: PathBuf,
        /// Replace a pack that is in that folder
        #[arg(long)]
        force: bool,
    },
    /// Check a pack and zip it
    Pack {
        dir: PathBuf,
        /// The zip to write
        #[arg(short, long, value_name = "FILE.zip")]
        output: PathBuf,
    },
    /// Check a pack and add it to your packs
    Install { file: PathBuf },
    /// Remove one of your packs
    Uninstall { id: String },
    /// Show a definition after inheritance and patches, and where each field comes from
    Explain {
        /// Such as base:ball
        id: String,
    },
}

/// What every command works with.
struct Session {
    home: Home,
    /// The packs named on the command line.
    extra: Vec<Pack>,
    out: Output,
}

impl Session {
    fn library(&self) -> Library {
        self.home.library(self.extra.iter().cloned())
    }

    /// Loads the packs. An error in one that was asked for is a failure; any other pack is only left out.
    fn load(&self) -> Result<Loaded, Failure> {
        let loaded = self.library().load();
        self.vet(&loaded)?;
        Ok(loaded)
    }

    fn vet(&self, loaded: &Loaded) -> Result<(), Failure> {
        if loaded.errors().any(|error| self.extra.iter().any(|pack| pack.id() == error.pack())) {
            return Err(Failure::Content(loaded.errors().cloned().collect()));
        }
        output::show_problems(loaded.errors());
        Ok(())
    }
}

pub fn run() -> ExitCode {
    let Arguments { command, packs, json } = Arguments::try_parse().unwrap_or_else(|error| {
        if error.use_stderr() && std::env::args_os().any(|argument| argument == "--json") {
            Output { json: true }.report(&serde_json::json!({"error": error.to_string()}), String::new);
        }
        error.exit()
    });
    let session = Session { home: Home::locate(), extra: packs.iter().map(Pack::open).collect(), out: Output { json } };
    let out = session.out;
    out.finish(match command {
        None => play::menu(&session),
        Some(Command::Play { target, seed, watch, record }) => play::play(&session, &target, seed, watch, record),
        Some(Command::Check { paths, watch }) => check::check(session, &paths, watch),
        Some(Command::List) => list::list(&session),
        Some(Command::Autoplay(request)) => autoplay::autoplay(&session, &request),
        Some(Command::Replay { file, headless }) => play::replay(&session, &file, headless),
        Some(Command::New { dir }) => ship::new(&session, &dir),
        Some(Command::Import { file, output, force }) => import::import(&session, &file, &output, force),
        Some(Command::Pack { dir, output }) => ship::pack(session, &dir, &output),
        Some(Command::Install { file }) => ship::install(&session, &file),
        Some(Command::Uninstall { id }) => ship::uninstall(&session, &id),
        Some(Command::Explain { id }) => explain::explain(&session, &id),
    })
}
