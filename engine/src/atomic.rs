//! The one way in which Mortar writes a file.

use std::{
    fs,
    io::{self, Write},
    path::Path,
};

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
