//! Installs packs that have been checked.

use std::path::Path;

use mortar_engine::{Diagnostic, Pack, ShipError};
use mortar_player::{vet_addition, vet_pack};

use super::library;
use crate::Home;

/// Why a pack was not installed. Nothing has been changed.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum InstallError {
    /// The pack has errors, needs what is not there, or would put another out of use.
    #[error("Not installed: {} ({})", .0[0].message, .0[0].span)]
    Unusable(Vec<Diagnostic>),
    /// It could not be put in place.
    #[error("Not installed: {0}")]
    Ship(#[from] ShipError),
}

/// Checks the pack in a zip or folder, beside the program's other packs, and installs it.
pub fn install(
    path: &Path,
    built_in: impl IntoIterator<Item = Pack>,
    home: &Home,
    extra: &[Pack],
) -> Result<Pack, InstallError> {
    let (pack, built_in) = (Pack::open(path), Vec::from_iter(built_in));
    let with = |more: &[Pack]| library(built_in.iter().cloned(), home, more.iter().cloned());
    vet_pack(&pack, with(&[extra, std::slice::from_ref(&pack)].concat())).map_err(InstallError::Unusable)?;
    let origin = path.display().to_string();
    vet_addition(&pack, &origin, with(extra)).map_err(InstallError::Unusable)?;
    if !extra.is_empty() {
        // The next start is without them.
        vet_addition(&pack, &origin, with(&[])).map_err(InstallError::Unusable)?;
    }
    mortar_engine::install(&pack, &home.shelf())?;
    Ok(pack)
}
