//! Installs packs that have been checked.

use std::path::Path;

use mortar_engine::{Diagnostic, Pack, ShipError};

use super::library;
use crate::Home;

/// Why a pack was not installed. Nothing has been changed.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum InstallError {
    /// The pack has errors, or needs what is not there.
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
    let pack = Pack::open(path);
    let loaded = library(built_in, home, extra.iter().chain([&pack]).cloned()).load();
    let errors: Vec<_> = loaded.errors().filter(|error| error.pack() == pack.id()).cloned().collect();
    if !errors.is_empty() {
        return Err(InstallError::Unusable(errors));
    }
    mortar_engine::install(&pack, &home.shelf())?;
    Ok(pack)
}
