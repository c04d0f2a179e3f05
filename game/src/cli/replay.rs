//! `mortar replay`

use std::path::PathBuf;

use mortar_engine::{Outcome, Phase, Replay};
use mortar_player::Options;
use serde_json::json;

use super::{
    Session,
    output::{Failure, conditions},
    play::open_window,
    trace::Trace,
};

#[derive(clap::Args)]
pub struct Request {
    /// A replay or a saved game
    file: PathBuf,
    /// Verify it without a window
    #[arg(long)]
    headless: bool,
    #[command(flatten)]
    trace: Trace,
}

pub fn run(session: &Session, Request { file, headless, trace }: Request) -> Result<(), Failure> {
    let replay = Replay::open(&file, &session.load()?.content)?;
    if !headless {
        let mut game = session.game(Options::default());
        game.show_replay(replay.clone());
        open_window(game)?;
    }
    let playback = trace.play(replay);
    let (run, desync) = (playback.run(), playback.out_of_sync());
    let outcome = match run.phase() {
        Phase::Over(Outcome::Won) => "won",
        Phase::Over(Outcome::Lost) => "lost",
        _ => "unfinished",
    };
    let json = json!({
        "outcome": outcome,
        "ended_by": conditions(&run.world().ending_conditions()),
        "ticks": run.steps(),
        "hash": run.hash(),
        "in_sync": desync.is_none(),
        "out_of_sync_at": desync,
    });
    session.out.report(&json, || {
        let sync = desync.map_or("in sync".to_owned(), |tick| format!("out of sync at tick {tick}"));
        let verdict = run.world().verdict().map_or(String::new(), |verdict| format!("\nIts last level was {verdict}."));
        format!("{}: {outcome} after {} ticks, hash {}, {sync}{verdict}", file.display(), run.steps(), run.hash())
    })?;
    desync.map_or(Ok(()), |_| Err(Failure::Reported))
}
