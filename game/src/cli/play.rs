//! `mortar`, `mortar play` and `mortar replay`

use std::path::{Path, PathBuf};

use mortar_engine::{Outcome, Phase, Replay, Setup};
use mortar_game::{Game, Options};
use serde_json::json;

use super::{
    Session,
    output::{Failure, show_problems, vet_destination},
};

pub fn menu(session: &Session) -> Result<(), Failure> {
    let game = Game::new(session.library(), session.home.clone(), Options::default());
    show_problems(game.packs().latest().errors());
    run(game)
}

pub fn play(
    session: &Session,
    target: &str,
    seed: Option<u64>,
    watch: bool,
    record: Option<PathBuf>,
) -> Result<(), Failure> {
    // Better to hear of this now than after the game of a lifetime.
    record.as_deref().map(vet_destination).transpose()?;
    let mut options = Options::default();
    (options.seed, options.watch, options.record) = (seed, watch, record);
    let mut game = Game::new(session.library(), session.home.clone(), options);
    let loaded = game.packs().latest();
    if watch && loaded.errors().next().is_some() {
        show_problems(loaded.errors());
    } else {
        session.vet(loaded)?;
        Setup::find(&loaded.content, target)?;
    }
    game.play(target);
    run(game)
}

pub fn replay(session: &Session, file: &Path, headless: bool) -> Result<(), Failure> {
    let mut library = session.library();
    let loaded = library.load();
    session.vet(&loaded)?;
    let replay = Replay::open(file, &loaded.content)?;
    if !headless {
        let mut game = Game::new(library, session.home.clone(), Options::default());
        game.show_replay(replay.clone());
        run(game)?;
    }
    let playback = replay.play().finished();
    let (run, desync) = (playback.run(), playback.out_of_sync());
    let outcome = match run.phase() {
        Phase::Over(Outcome::Won) => "won",
        Phase::Over(Outcome::Lost) => "lost",
        _ => "unfinished",
    };
    let json = json!({
        "outcome": outcome,
        "ticks": run.steps(),
        "hash": run.hash(),
        "in_sync": desync.is_none(),
        "out_of_sync_at": desync,
    });
    session.out.report(&json, || {
        let sync = desync.map_or("in sync".to_owned(), |tick| format!("out of sync at tick {tick}"));
        format!("{}: {outcome} after {} ticks, hash {}, {sync}", file.display(), run.steps(), run.hash())
    });
    desync.map_or(Ok(()), |_| Err(Failure::Reported))
}

fn run(game: Game) -> Result<(), Failure> {
    match game.run_in_window()?.failures() {
        [] => Ok(()),
        failures => Err(Failure::Message(failures.join("\n"))),
    }
}
