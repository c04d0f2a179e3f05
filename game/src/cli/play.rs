//! `mortar` and `mortar play`

use std::path::PathBuf;

use mortar_engine::Setup;
use mortar_game::Game;
use mortar_player::{Options, TraceLog};
use serde_json::json;

use super::{
    Session,
    output::{Failure, show_problems, vet_destination},
    setups::seated,
    trace::{self, Trace},
};

#[derive(clap::Args)]
pub struct Request {
    /// A pack id, a campaign id or a level id
    target: String,
    /// Decide everything that is left to chance
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// How many play. The first two share the keyboard and the bot plays the rest; the pause panel can change that
    #[arg(long, value_name = "N")]
    players: Option<usize>,
    /// Reload packs when their files change
    #[arg(long)]
    watch: bool,
    /// Write a replay of the last run
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
    #[command(flatten)]
    trace: Trace,
}

pub fn run(session: &Session, Request { target, seed, players, watch, record, trace }: Request) -> Result<(), Failure> {
    // Better to hear of this now than after the game of a lifetime.
    record.as_deref().map(vet_destination).transpose()?;
    let trace = trace.tracing().map(|tracing| TraceLog { tracing, write: trace::write });
    let mut game =
        session.game(Options { seed, watch, record, trace, players: players.unwrap_or(1), ..Options::default() });
    game.open_packs_for(&target);
    let loaded = game.packs().latest();
    if watch && loaded.errors().next().is_some() {
        show_problems(loaded.errors());
    } else {
        session.vet(loaded)?;
        seated(&loaded.content, Setup::find(&loaded.content, &target)?.swap_remove(0), players)?;
    }
    game.play(&target);
    play(session, game)
}

pub fn menu(session: &Session) -> Result<(), Failure> {
    let game = session.game(Options::default());
    show_problems(game.packs().latest().errors());
    play(session, game)
}

fn play(session: &Session, game: Game) -> Result<(), Failure> {
    open_window(game)?;
    if session.out.json {
        session.out.report(&json!({}), String::new)?;
    }
    Ok(())
}

pub fn open_window(game: Game) -> Result<(), Failure> {
    match game.run_in_window()?.failures() {
        [] => Ok(()),
        failures => Err(Failure::Message(failures.join("\n"))),
    }
}
