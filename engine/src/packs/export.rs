//! A pack as a zip that others can install.

use std::{io, path::Path};

use super::{Pack, write_zip};
use crate::write_atomically;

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
