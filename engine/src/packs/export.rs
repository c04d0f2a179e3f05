//! A pack on its way out: as a zip that others can install, or as a folder.

use std::{io, path::Path};

use super::{Pack, write_zip};
use crate::{atomic::write_folder, write_atomically};

impl Pack {
    /// All its files as a zip. The same files always give the same bytes.
    pub fn to_zip(&self) -> io::Result<Vec<u8>> {
        write_zip(self.contents())
    }

    /// Writes a zip, atomically, of the files that are loaded and of the read-me and the licences. Returns how many
    /// files that is.
    pub fn export(&self, zip: &Path) -> io::Result<usize> {
        let shipped = || self.files().filter(|file| file.is_shipped()).map(|file| (file.path.as_str(), &*file.bytes));
        write_atomically(zip, &write_zip(shipped())?).map(|()| shipped().count())
    }

    /// The paths of the files that [`export`](Self::export) leaves out.
    #[doc(hidden)]
    pub fn left_out(&self) -> Vec<&str> {
        let read = self.files().filter(|file| !file.is_shipped()).map(|file| file.path.as_str());
        let mut paths: Vec<_> = read.chain(self.unread.iter().map(String::as_str)).collect();
        paths.sort_unstable();
        paths
    }

    /// Writes it to a folder that is empty or not there yet. If this fails, nothing has changed.
    #[doc(hidden)]
    pub fn write_to(&self, folder: &Path) -> io::Result<()> {
        write_folder(&self.contents(), folder, false)
    }

    pub(crate) fn contents(&self) -> Vec<(&str, &[u8])> {
        self.files().map(|file| (file.path.as_str(), &*file.bytes)).collect()
    }
}
