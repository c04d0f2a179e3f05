//! Installs packs that have been checked.

use std::path::Path;

use mortar_engine::{Diagnostic, Pack, ShipError};

use super::Home;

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

impl Home {
    /// Checks the pack in a zip or folder, beside the other packs and `extra`, and installs it.
    pub fn install(&self, path: &Path, extra: impl IntoIterator<Item = Pack>) -> Result<Pack, InstallError> {
        let pack = Pack::open(path);
        let loaded = self.library(extra.into_iter().chain([pack.clone()])).load();
        let errors: Vec<_> = loaded.errors().filter(|error| error.pack() == pack.id()).cloned().collect();
        if !errors.is_empty() {
            return Err(InstallError::Unusable(errors));
        }
        mortar_engine::install(&pack, &self.shelf())?;
        Ok(pack)
    }
}
