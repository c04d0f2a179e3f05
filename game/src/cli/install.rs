//! `mortar install`

use std::path::PathBuf;

use mortar_engine::Pack;
use mortar_game::{
    packs::{InstallError, install},
    shipped_packs,
};
use serde_json::json;

use super::{Session, output::Failure};

#[derive(clap::Args)]
pub struct Request {
    /// A pack's zip or folder
    file: PathBuf,
}

pub fn run(session: &Session, Request { file }: Request) -> Result<(), Failure> {
    let before = session.home.library([]).packs();
    let pack = install(&file, shipped_packs(), &session.home, &session.extra).map_err(|error| match error {
        InstallError::Unusable(errors) => Failure::Content(errors),
        other => other.into(),
    })?;
    let version = |pack: &Pack| pack.manifest().map(|manifest| manifest.version.0.to_string());
    let replaced = before.iter().find(|other| other.id() == pack.id()).and_then(|other| version(other));
    session.out.report(&json!({"id": pack.id(), "version": version(&pack), "replaced": replaced}), || {
        let instead = replaced.as_ref().map_or(String::new(), |old| format!(", in the place of {old}"));
        format!("Installed `{}` {}{instead}.", pack.id(), version(&pack).unwrap_or_default())
    })
}
