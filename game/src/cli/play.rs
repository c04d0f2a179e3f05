//! `mortar` and `mortar play`

use std::path::PathBuf;

use mortar_engine::{Content, Setup};
use mortar_game::{Game, Options};
use mortar_player::TraceLog;
use serde_json::json;

use super::{
    Session,
    output::{Failure, show_problems, vet_destination},
    trace::{self, Trace},
};

#[derive(clap::Args)]
pub struct Request {
    /// A pack id, a campaign id or a level id
    target: String,
    /// Decide everything that is left to chance
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// How many play. The first two share the keyboard and the bot is the others, until the pause panel says otherwise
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

/// How a program is to play.
#[derive(clap::Args)]
pub struct Choices {
    /// One of the campaign's difficulties, in the place of its usual one
    #[arg(long, value_name = "NAME")]
    difficulty: Option<String>,
    /// How many seats it plays in
    #[arg(long, value_name = "N")]
    players: Option<usize>,
}

impl Choices {
    pub fn applied_to(&self, content: &Content, mut setup: Setup) -> Result<Setup, Failure> {
        if let Some(name) = &self.difficulty {
            setup = setup.with_difficulty(content, name)?;
        }
        seated(content, setup, self.players)
    }
}

pub fn run(session: &Session, Request { target, seed, players, watch, record, trace }: Request) -> Result<(), Failure> {
    // Better to hear of this now than after the game of a lifetime.
    record.as_deref().map(vet_destination).transpose()?;
    let mut options = Options::default();
    (options.seed, options.watch, options.record) = (seed, watch, record);
    options.trace = trace.tracing().map(|tracing| TraceLog { tracing, write: trace::write });
    options.players = players.unwrap_or(1);
    let mut game = session.game(options);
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

/// For the number of players that was asked for, if it can have that many.
fn seated(content: &Content, setup: Setup, players: Option<usize>) -> Result<Setup, Failure> {
    let (seats, level) = (setup.seats(content), &content.about(setup.levels[0]).id);
    match (players, seats.start(), seats.end()) {
        (None, &fewest, _) => Ok(setup.with_players(fewest)),
        (Some(players), ..) if seats.contains(&players) => Ok(setup.with_players(players)),
        (Some(players), 1, 1) => Err(Failure::Message(format!("{level} is for one player, not {players}"))),
        (Some(players), fewest, most) if fewest == most => {
            Err(Failure::Message(format!("{level} is for {most} players, not {players}")))
        }
        (Some(players), fewest, most) => {
            Err(Failure::Message(format!("{level} is for {fewest} to {most} players, not {players}")))
        }
    }
}

/// A setup for each level of a target.
pub fn each_level(content: &Content, target: &str, choices: &Choices) -> Result<Vec<Setup>, Failure> {
    let mut setups: Vec<Setup> = Vec::new();
    for whole in Setup::find(content, target)? {
        for &level in &whole.levels {
            if setups.iter().all(|setup| setup.levels != [level]) {
                setups.push(choices.applied_to(content, whole.clone().only(level))?);
            }
        }
    }
    Ok(setups)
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
