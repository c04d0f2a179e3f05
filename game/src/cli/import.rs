//! `mortar import`

use std::{io::ErrorKind, path::PathBuf};

use mortar_engine::{ImportOptions, Pack};
use mortar_game::packs::{ImportError, import};
use serde_json::{Value, json};

use super::{
    Session,
    new::next_steps,
    output::{Failure, counted},
};

#[derive(clap::Args)]
pub struct Request {
    /// The map, the project or the set
    file: PathBuf,
    /// The folder to make, whose name becomes the pack's id; or a pack to update, which has the mode or was made of this file
    #[arg(short, long, value_name = "DIR")]
    output: PathBuf,
    /// The game that the levels are for
    #[arg(long, value_name = "ID")]
    mode: Option<String>,
    /// The kind that a class, an IntGrid value or a layer is; with no KIND, it makes no entity
    #[arg(long = "match", value_name = "CLASS=KIND", value_parser = class_and_kind)]
    matches: Vec<(String, Option<String>)>,
    /// Replace a pack that is in that folder, with all that is in it
    #[arg(long)]
    force: bool,
}

fn class_and_kind(text: &str) -> Result<(String, Option<String>), &'static str> {
    let (class, kind) = text.rsplit_once('=').ok_or("write it as CLASS=KIND")?;
    Ok((class.to_owned(), (!kind.is_empty()).then(|| kind.to_owned())))
}

pub fn run(session: &Session, Request { file, output, mode, matches, force }: Request) -> Result<(), Failure> {
    let mut options = ImportOptions::default();
    (options.mode, options.matches) = (mode, matches.into_iter().collect());
    let written = import(&file, &output, force, &session.load()?.content, options);
    let import = written.map_err(|error| match error {
        ImportError::File(problem) => Failure::Content(vec![*problem]),
        ImportError::Folder(_, ref cause) if cause.kind() == ErrorKind::AlreadyExists => Failure::Message(format!(
            "{error}; to add levels to a pack that is in it, name one of its modes with --mode; to replace it, add --force"
        )),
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
        "mode": import.mode,
        "updated": import.is_update(),
        "classes": import.classes.iter().map(|class| json!({"name": class.name, "kind": class.kind})).collect::<Value>(),
        "diagnostics": session.out.diagnostics(&warnings),
    });
    session.out.report(&json, || {
        let [levels, warnings] = [counted(import.levels, "level"), counted(warnings.len(), "warning")];
        let done = if import.is_update() {
            format!("Updated the pack `{id}` from")
        } else {
            format!("Made the pack `{id}` of")
        };
        let mode = import.mode.as_ref().map_or(String::new(), |mode| format!(" for the mode `{mode}`"));
        format!("{done} the {}: {levels}{mode}, {warnings}. {}", import.format, next_steps(id, &output))
    })
}
