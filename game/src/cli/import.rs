//! `mortar import`

use std::{io::ErrorKind, path::PathBuf};

use mortar_engine::Pack;
use mortar_game::packs::{ImportError, import};
use serde_json::json;

use super::{
    Session,
    new::next_steps,
    output::{Failure, counted},
};

#[derive(clap::Args)]
pub struct Request {
    /// The set or the map
    file: PathBuf,
    /// The folder to make, whose name becomes the pack's id
    #[arg(short, long, value_name = "DIR")]
    output: PathBuf,
    /// Replace a pack that is in that folder
    #[arg(long)]
    force: bool,
}

pub fn run(session: &Session, Request { file, output, force }: Request) -> Result<(), Failure> {
    let import = import(&file, &output, force, &session.load()?.content).map_err(|error| match error {
        ImportError::File(problem) => Failure::Content(vec![*problem]),
        ImportError::Folder(_, ref cause) if cause.kind() == ErrorKind::AlreadyExists => {
            Failure::Message(format!("{error}; to replace a pack that is in it, add --force"))
        }
        error => error.into(),
    })?;
    let id = import.pack.id();
    let warnings = [&import.warnings, Pack::open(&output).warnings()].concat();
    let json = json!({
        "id": id,
        "path": output.display().to_string(),
        // The tool's name alone, such as `tiled`.
        "format": import.format.split(' ').next().map(str::to_lowercase),
        "level_count": import.levels,
        "diagnostics": session.out.diagnostics(&warnings),
    });
    session.out.report(&json, || {
        let [levels, warnings] = [counted(import.levels, "level"), counted(warnings.len(), "warning")];
        format!("Made the pack `{id}` of the {}: {levels}, {warnings}. {}", import.format, next_steps(id, &output))
    })
}
