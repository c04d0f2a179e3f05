//! The one way in which Mortar writes a file or a folder: all of it, or nothing.

mod folder;
mod scratch;

use std::{
    fs::{self, File},
    io::{self, Write},
    path::Path,
};

pub(crate) use self::folder::write_folder;
use self::scratch::Scratch;

/// Writes a file so that a crash or a full disk leaves either the old contents or the new, never a part.
///
/// The temporary files that a killed program left in the same folder are cleared.
pub fn write_atomically(path: &Path, bytes: &[u8]) -> io::Result<()> {
    // Writing through a link keeps the link.
    let path = path.canonicalize().unwrap_or_else(|_| path.to_owned());
    if path.exists() && !path.is_file() {
        return Err(io::Error::other("it is not an ordinary file"));
    }
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    scratch::clear_abandoned(folder);
    let scratch = Scratch::within(folder)?;
    let mut file = File::create_new(scratch.path())?;
    file.write_all(bytes)?;
    if let Ok(existing) = path.metadata() {
        file.set_permissions(existing.permissions())?;
    }
    file.sync_all()?;
    drop(file);
    fs::rename(scratch.path(), path)
}
