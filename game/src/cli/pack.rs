//! `mortar pack`

use std::path::PathBuf;

use mortar_engine::Pack;
use serde_json::json;

use super::{
    Session, check,
    output::{Failure, counted, vet_destination},
};

#[derive(clap::Args)]
pub struct Request {
    /// The pack's folder
    dir: PathBuf,
    /// The zip to write
    #[arg(short, long, value_name = "FILE.zip")]
    output: PathBuf,
}

pub fn run(mut session: Session, Request { dir, output }: Request) -> Result<(), Failure> {
    vet_destination(&output)?;
    let pack = Pack::open(dir);
    session.extra.push(pack.clone());
    let (problems, _) = check::problems(&session.library().load(), std::slice::from_ref(&pack));
    if problems.iter().any(|problem| problem.is_error()) {
        return Err(Failure::Content(problems));
    }
    let diagnostics = session.out.diagnostics(&problems);
    let files = pack.export(&output).map_err(|error| Failure::at(&output, error))?;
    let path = output.display().to_string();
    let json = json!({"id": pack.id(), "path": path, "file_count": files, "diagnostics": diagnostics});
    session.out.report(&json, || format!("Wrote {path}: the pack `{}`, {}.", pack.id(), counted(files, "file")));
    Ok(())
}
