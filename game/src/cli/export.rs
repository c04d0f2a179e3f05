//! `mortar export`

use std::path::{Path, PathBuf};

use clap::ArgGroup;
use mortar_engine::Pack;
use mortar_game::export::{Export, Target};
use serde_json::json;

use super::{Session, check, output::Failure};

#[derive(clap::Args)]
#[command(group = ArgGroup::new("game").required(true))]
pub struct Request {
    /// A pack's folder or zip, or the id of a shipped or installed one
    #[arg(group = "game", value_name = "PACK")]
    game_pack: Option<String>,
    /// Export Mortar's own game, with all the packs that are switched on
    #[arg(long, group = "game")]
    all: bool,
    /// Where it is to be played
    #[arg(long)]
    target: Target,
    /// The folder to write, or the zip if this ends in .zip
    #[arg(short, long, value_name = "PATH")]
    output: PathBuf,
}

pub fn run(mut session: Session, Request { game_pack, target, output, .. }: Request) -> Result<(), Failure> {
    let pack = game_pack.map(|name| find(&session, &name)).transpose()?;
    session.extra.extend(pack.clone());
    let loaded = session.load()?;
    let id = pack.as_ref().map(Pack::id);
    let mut problems = pack.as_ref().map_or(Vec::new(), |pack| check::problems(&loaded, std::slice::from_ref(pack)).0);
    problems.retain(|problem| Some(problem.pack()) == id);
    let export = Export::new(&loaded.content, id, target)?;
    export.write(&output)?;
    problems.extend(export.warnings);
    let (diagnostics, path) = (session.out.diagnostics(&problems), output.display().to_string());
    let json = json!({"id": export.id, "target": target.name(), "path": path, "diagnostics": diagnostics});
    let next = match target {
        Target::Web => "Put it on a web server, or upload its zip to a host such as itch.io.",
        _ => "Players start the program in it, and need nothing else.",
    };
    session.out.report(&json, || format!("Wrote {path}: the game `{}`, for {}. {next}", export.id, target.name()))
}

/// A folder that merely has the name of a pack's id, such as an earlier export, does not hide that pack.
fn find(session: &Session, name: &str) -> Result<Pack, Failure> {
    let (path, packs) = (Path::new(name), session.library().packs());
    let known = packs.iter().find(|pack| pack.id() == name.to_lowercase()).map(|pack| Pack::clone(pack));
    match known {
        Some(pack) if !path.join("pack.ron").exists() => Ok(pack),
        _ if path.exists() => Ok(Pack::open(path)),
        _ => Err(Failure::at(path, "there is no such folder or zip, and no pack has this id")),
    }
}
