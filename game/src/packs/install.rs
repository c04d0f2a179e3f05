//! Installs packs that have been checked.

use std::path::Path;

use mortar_engine::{Diagnostic, Library, Loaded, Pack, PackState, ShipError, text::Span};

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
    if let Some(several) = pack.several_in_zip() {
        return Err(InstallError::Unusable(vec![several]));
    }
    let loaded = with(&[extra, std::slice::from_ref(&pack)].concat()).load();
    let errors: Vec<_> = loaded.errors().filter(|error| error.pack() == pack.id()).cloned().collect();
    if !errors.is_empty() {
        return Err(InstallError::Unusable(errors));
    }
    spares_the_others(&pack, path, with(extra)).map_err(InstallError::Unusable)?;
    if !extra.is_empty() {
        // The next start is without them.
        spares_the_others(&pack, path, with(&[])).map_err(InstallError::Unusable)?;
    }
    mortar_engine::install(&pack, &home.shelf())?;
    Ok(pack)
}

/// Refuses a pack, which came from `path`, if one that loads in the library would not load beside it. The first
/// problem says so, and the rest say why.
pub(super) fn spares_the_others(pack: &Pack, path: &Path, mut library: Library) -> Result<(), Vec<Diagnostic>> {
    let before = library.load();
    library.add(pack.clone());
    let after = library.load();
    let is_active = |loaded: &Loaded, id: &str| {
        loaded.packs.iter().any(|(other, state)| other.id() == id && *state == PackState::Active)
    };
    let lost: Vec<_> = before.content.packs().iter().map(|it| it.id()).filter(|id| !is_active(&after, id)).collect();
    if lost.is_empty() {
        return Ok(());
    }
    let names = lost.iter().map(|id| format!("`{id}`")).collect::<Vec<_>>().join(", ");
    let place = Span::of_file(path.display().to_string(), pack.id());
    let refusal = Diagnostic::error(&place, format!("it would stop {names} from loading"))
        .with_help(format!("to have it all the same, first uninstall or switch off {names}"));
    Err([refusal].into_iter().chain(after.errors().filter(|error| lost.contains(&error.pack())).cloned()).collect())
}
