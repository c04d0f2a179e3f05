//! `mortar new`

use std::path::{Path, PathBuf};

use mortar_engine::Pack;
use mortar_game::packs::create_pack;
use serde_json::json;

use super::{Session, output::Failure};

#[derive(clap::Args)]
pub struct Request {
    /// A folder that is empty or not there yet
    dir: PathBuf,
}

pub fn run(session: &Session, Request { dir }: Request) -> Result<(), Failure> {
    let id = create_pack(&dir).map_err(|error| Failure::at(&dir, error))?;
    let diagnostics = session.out.diagnostics(Pack::open(&dir).warnings());
    let json = json!({"id": id, "path": dir.display().to_string(), "diagnostics": diagnostics});
    session.out.report(&json, || format!("Made the pack `{id}`. {}", next_steps(&id, &dir)))
}

pub fn next_steps(id: &str, dir: &Path) -> String {
    let path = dir.display().to_string();
    let path = if path.contains(' ') { format!("\"{path}\"") } else { path };
    format!("Next:\n  mortar play {id} --pack {path} --watch\n  mortar-editor {path}")
}
