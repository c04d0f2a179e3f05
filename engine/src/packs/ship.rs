//! Zips, installs and removes packs.

use std::{
    fs,
    io::{self, Write},
    path::{Path, PathBuf},
};

use super::{Pack, write_zip};
use crate::text::{fold, printable};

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

impl Pack {
    /// The pack as a zip. The same files always give the same bytes.
    pub fn to_zip(&self) -> io::Result<Vec<u8>> {
        write_zip(self.files().map(|file| (file.path.as_str(), &*file.bytes)))
    }

    /// Writes its zip, atomically, and returns the number of files in that. An earlier zip at the same place in the
    /// pack's own folder is left out.
    pub fn export(&self, zip: &Path) -> io::Result<usize> {
        let places = self.location().and_then(|folder| folder.canonicalize().ok()).zip(zip.canonicalize().ok());
        let within =
            places.and_then(|(folder, zip)| Some(zip.strip_prefix(folder).ok()?.to_string_lossy().replace('\\', "/")));
        let pack = self.without_file(&within.unwrap_or_default());
        write_atomically(zip, &pack.to_zip()?).map(|()| pack.files().count())
    }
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

fn installed(id: &str, shelf: &Path) -> Result<Vec<PathBuf>, ShipError> {
    let paths: Vec<_> = crate::load::shelved(shelf).into_iter().filter(|path| Pack::open(path).id() == id).collect();
    match paths.iter().find(|path| path.is_dir()) {
        Some(folder) => Err(ShipError::IsFolder(folder.clone())),
        None => Ok(paths),
    }
}

fn remove(path: PathBuf) -> Result<(), ShipError> {
    fs::remove_file(&path).map_err(|error| ShipError::Io(path, error))
}

/// Writes a file so that a crash or a full disk leaves either the old contents or the new, never a part.
pub fn write_atomically(path: &Path, bytes: &[u8]) -> io::Result<()> {
    // Writing through a link keeps the link.
    let path = path.canonicalize().unwrap_or_else(|_| path.to_owned());
    if path.exists() && !path.is_file() {
        return Err(io::Error::other("it is not an ordinary file"));
    }
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    // Created as any other file is, so that it gets the usual permissions and not a temporary file's.
    let mut temporary = tempfile::Builder::new().make_in(folder, |path| fs::File::create_new(path))?;
    temporary.write_all(bytes)?;
    if let Ok(existing) = path.metadata() {
        temporary.as_file().set_permissions(existing.permissions())?;
    }
    temporary.as_file().sync_all()?;
    temporary.persist(&path).map(drop).map_err(|failure| failure.error)
}
