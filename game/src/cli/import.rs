//! `mortar import`

use std::path::Path;

use mortar_game::ImportError;
use serde_json::{Value, json};

use super::{
    Session,
    output::{Failure, counted, show_problems, to_json},
    ship::next_steps,
};

pub fn import(session: &Session, file: &Path, folder: &Path, replace: bool) -> Result<(), Failure> {
    let import = mortar_game::import(file, folder, replace, &session.load()?.content).map_err(|error| match error {
        ImportError::File(problem) => Failure::Content(vec![*problem]),
        ImportError::Folder(_, ref cause) if cause.kind() == std::io::ErrorKind::AlreadyExists => {
            Failure::Message(format!("{error}; to replace a pack that is in it, add --force"))
        }
        error => error.into(),
    })?;
    show_problems(import.warnings.iter().filter(|_| !session.out.json));
    let (id, diagnostics) = (import.pack.id(), import.warnings.iter().map(to_json).collect::<Value>());
    let json = json!({"id": id, "path": folder.display().to_string(), "format": import.format, "levels": import.levels, "diagnostics": diagnostics});
    session.out.report(&json, || {
        let [levels, warnings] = [counted(import.levels, "level"), counted(import.warnings.len(), "warning")];
        format!("Made the pack `{id}` of the {}: {levels}, {warnings}. {}", import.format, next_steps(id, folder))
    });
    Ok(())
}
