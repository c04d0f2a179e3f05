//! A shelf is a folder in which each folder or zip is a pack. This lists, installs and removes them.

use std::{
    fs, io,
    path::{Path, PathBuf},
};

use super::{Pack, is_clutter};
use crate::{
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
    let target = shelf.join(format!("{}.zip", pack.id()));
    let write = || fs::create_dir_all(shelf).and_then(|()| write_atomically(&target, &pack.to_zip()?));
    write().map_err(|error| ShipError::Io(target.clone(), error))?;
    older.into_iter().filter(|path| *path != target).try_for_each(remove)?;
    Ok(target)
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
