//! A shelf is a folder in which each folder or zip is a pack. This lists, installs and removes them.

use std::{
    fs, io,
    path::{Path, PathBuf},
    sync::Arc,
};

use super::{Pack, is_clutter, portable::fault_on_windows};
use crate::{
    Diagnostic,
    text::{fold, printable},
    write_atomically,
};

/// Why a pack could not be installed or removed.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ShipError {
    /// No installed pack has this id.
    #[error("no pack `{}` is installed", printable(.0))]
    NotInstalled(String),
    /// The pack is a folder, which may be its author's only copy.
    #[error("{} is a folder that may hold someone's work; move or delete it yourself", .0.display())]
    IsFolder(PathBuf),
    /// The disk refused.
    #[error("{}: {}", .0.display(), .1)]
    Io(PathBuf, io::Error),
}

/// Puts a pack, which the caller has checked, into a folder of packs, in the place of any other version of it.
pub fn install(pack: &Pack, shelf: &Path) -> Result<PathBuf, ShipError> {
    let older = installed(pack.id(), shelf)?;
    let target = place_for(pack.id(), &older, shelf);
    let write = || fs::create_dir_all(shelf).and_then(|()| write_atomically(&target, &pack.to_zip()?));
    write().map_err(|error| ShipError::Io(target.clone(), error))?;
    // A link makes two names for the file that was just written.
    let written = target.canonicalize().ok();
    older.into_iter().filter(|path| *path != target && path.canonicalize().ok() != written).try_for_each(remove)?;
    Ok(target)
}

/// The zip that is named after the pack, unless another pack's file or a device on Windows has that name.
///
/// An older copy keeps its spelling, since on Windows and macOS `Sweets.zip` is `sweets.zip`.
fn place_for(id: &str, older: &[PathBuf], shelf: &Path) -> PathBuf {
    let plain = fault_on_windows(id).is_none().then(|| format!("{id}.zip"));
    let mut names = plain.into_iter().chain((2..).map(|number| format!("{id}-{number}.zip")));
    let place = |name: String| {
        let own = older.iter().find(|path| path.file_name().is_some_and(|own| fold(&own.to_string_lossy()) == name));
        own.cloned().or_else(|| Some(shelf.join(name)).filter(|path| path.symlink_metadata().is_err()))
    };
    names.find_map(place).expect("the names never run out")
}

/// Removes a pack from a folder of packs.
pub fn uninstall(id: &str, shelf: &Path) -> Result<(), ShipError> {
    match installed(&fold(id), shelf)? {
        paths if paths.is_empty() => Err(ShipError::NotInstalled(id.to_owned())),
        paths => paths.into_iter().try_for_each(remove),
    }
}

/// The folders and zips in a folder of packs.
pub(crate) fn shelved(folder: &Path) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    let mut paths: Vec<_> =
        entries.filter(|entry| !is_clutter(&entry.file_name().to_string_lossy())).map(|e| e.path()).collect();
    paths.retain(|path| {
        path.is_dir() || path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("zip"))
    });
    paths.sort();
    paths
}

/// A shelf's packs in an order in which the last of each id is the one to use: the highest version, and of equals a
/// folder, where someone may be at work.
pub(crate) fn newest_last(packs: &[Arc<Pack>]) -> Vec<&Arc<Pack>> {
    let mut packs: Vec<_> = packs.iter().collect();
    packs.sort_by_cached_key(|&pack| (version(pack), pack.location().is_some_and(Path::is_dir)));
    packs
}

/// A warning for each pack of a shelf that is hidden by the one of them that is `used`.
pub(crate) fn hidden_copies(shelf: &[Arc<Pack>], used: &[Arc<Pack>]) -> Vec<Diagnostic> {
    let title = |pack: &Pack| {
        let version = version(pack).map_or("whose pack.ron cannot be used".to_owned(), |it| format!("version {it}"));
        format!("{} ({version})", pack.span().source().name)
    };
    let warning = |hidden: &Arc<Pack>| {
        let is_on_shelf = |pack: &Arc<Pack>| shelf.iter().any(|other| Arc::ptr_eq(other, pack));
        let used = used.iter().find(|it| it.id() == hidden.id() && !Arc::ptr_eq(it, hidden) && is_on_shelf(it))?;
        let message =
            format!("`{}` is installed twice: {} is used, and {} is not", used.id(), title(used), title(hidden));
        Some(Diagnostic::warning(&used.span(), message).with_help("move or delete one of them"))
    };
    shelf.iter().filter_map(warning).collect()
}

fn version(pack: &Pack) -> Option<&semver::Version> {
    pack.manifest().map(|manifest| &manifest.version.0)
}

fn installed(id: &str, shelf: &Path) -> Result<Vec<PathBuf>, ShipError> {
    let paths: Vec<_> = shelved(shelf).into_iter().filter(|path| Pack::open(path).id() == id).collect();
    match paths.iter().find(|path| path.is_dir()) {
        Some(folder) => Err(ShipError::IsFolder(folder.clone())),
        None => Ok(paths),
    }
}

fn remove(path: PathBuf) -> Result<(), ShipError> {
    fs::remove_file(&path).map_err(|error| ShipError::Io(path, error))
}
