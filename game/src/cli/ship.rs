//! `mortar new`, `pack`, `install` and `uninstall`

use std::path::Path;

use mortar_engine::Pack;
use mortar_game::{InstallError, create_pack};
use serde_json::json;

use super::{
    Session, check,
    output::{Failure, counted, show_problems, vet_destination},
};

pub fn new(session: &Session, dir: &Path) -> Result<(), Failure> {
    let id = create_pack(dir).map_err(|error| Failure::at(dir, error))?;
    let json = json!({"id": id, "path": dir.display().to_string()});
    session.out.report(&json, || format!("Made the pack `{id}`. {}", next_steps(&id, dir)));
    Ok(())
}

pub fn next_steps(id: &str, dir: &Path) -> String {
    let path = dir.display().to_string();
    let path = if path.contains(' ') { format!("\"{path}\"") } else { path };
    format!("Next:\n  mortar play {id} --pack {path} --watch\n  mortar-editor {path}")
}

pub fn pack(mut session: Session, dir: &Path, output: &Path) -> Result<(), Failure> {
    vet_destination(output)?;
    let pack = Pack::open(dir);
    session.extra.push(pack.clone());
    let (problems, _) = check::problems(&session.library().load(), std::slice::from_ref(&pack));
    if problems.iter().any(|problem| problem.is_error()) {
        return Err(Failure::Content(problems));
    }
    show_problems(&problems);
    let files = pack.export(output).map_err(|error| Failure::at(output, error))?;
    let path = output.display().to_string();
    let text = || format!("Wrote {path}: the pack `{}`, {}.", pack.id(), counted(files, "file"));
    session.out.report(&json!({"id": pack.id(), "path": path, "files": files}), text);
    Ok(())
}

pub fn install(session: &Session, file: &Path) -> Result<(), Failure> {
    let before = session.home.library([]).packs();
    let pack = session.home.install(file, session.extra.iter().cloned()).map_err(|error| match error {
        InstallError::Unusable(errors) => Failure::Content(errors),
        other => other.into(),
    })?;
    let version = |pack: &Pack| pack.manifest().map(|manifest| manifest.version.0.to_string());
    let replaced = before.iter().find(|other| other.id() == pack.id()).and_then(|other| version(other));
    session.out.report(&json!({"id": pack.id(), "version": version(&pack), "replaced": replaced}), || {
        let instead = replaced.as_ref().map_or(String::new(), |old| format!(", in the place of {old}"));
        format!("Installed `{}` {}{instead}.", pack.id(), version(&pack).unwrap_or_default())
    });
    // It may have put another pack out of use.
    show_problems(session.library().load().errors());
    Ok(())
}

pub fn uninstall(session: &Session, id: &str) -> Result<(), Failure> {
    mortar_engine::uninstall(id, &session.home.shelf())?;
    session.out.report(&json!({"id": id}), || format!("Uninstalled `{id}`."));
    show_problems(session.library().load().errors());
    Ok(())
}
