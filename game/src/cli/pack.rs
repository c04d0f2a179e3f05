//! `mortar pack`

use std::path::PathBuf;

use mortar_engine::{Pack, text::printable};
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
    let (path, left_out) = (output.display().to_string(), pack.left_out());
    let json =
        json!({"id": pack.id(), "path": path, "file_count": files, "left_out": left_out, "diagnostics": diagnostics});
    session.out.report(&json, || {
        let heading = if left_out.is_empty() { "" } else { "\nLeft out, as neither loaded nor a read-me or licence:" };
        let list: String = left_out.iter().map(|path| format!("\n  {}", printable(path))).collect();
        format!("Wrote {path}: the pack `{}`, {}.{heading}{list}", pack.id(), counted(files, "file"))
    })
}
