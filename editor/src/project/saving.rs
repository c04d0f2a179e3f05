//! Saving. It replaces only what the editor has seen, and what is not marked as read-only.

use std::{
    fs, io,
    path::{Path, PathBuf},
};

use mortar_engine::write_atomically;

use super::{Contents, FilePath, Project};

#[derive(Debug, thiserror::Error)]
pub enum SaveError {
    #[error("{} was not saved: {}. The file on disk is unchanged, and your edits are still here.", .0.display(), .1)]
    Io(PathBuf, io::Error),
    #[error(
        "Nothing was saved, because {} has been moved or deleted. Open the pack at its new place, and your edits are offered back.",
        .0.display()
    )]
    FolderGone(PathBuf),
}

impl Project {
    /// Writes every file that has unsaved edits, but for those that call for a [`conflict`](Self::conflict) or a
    /// [`read_only`](Self::read_only) question.
    pub fn save(&mut self) -> Result<(), SaveError> {
        self.save_overriding(&[])
    }

    /// The files that the last save left alone because they are read-only, until the user has been asked.
    pub fn read_only(&self) -> &[String] {
        &self.read_only
    }

    /// Saves those files all the same. They stay read-only.
    pub fn save_read_only(&mut self) -> Result<(), SaveError> {
        self.save_overriding(&self.read_only.clone())
    }

    pub fn spare_read_only(&mut self) {
        self.read_only.clear();
    }

    /// Writes the zip of the pack as it is on disk, and returns the number of files in it.
    pub fn export(&self, zip: &Path) -> io::Result<usize> {
        if is_read_only(zip) {
            return Err(io::Error::other("it is read-only"));
        }
        self.stored().export(zip)
    }

    /// A file that is not written does not stop the others, but then nothing is deleted, since it may be the only copy
    /// of a file that was renamed.
    fn save_overriding(&mut self, read_only: &[String]) -> Result<(), SaveError> {
        self.end_step();
        self.read_only.clear();
        if self.is_gone() {
            return Err(SaveError::FolderGone(self.root.clone()));
        }
        let files: Vec<_> = self.unsaved().map(str::to_owned).collect();
        let (kept, deleted): (Vec<_>, Vec<_>) = files.iter().partition(|file| self.exists(file));
        let mut result = Ok(());
        for batch in [kept, deleted] {
            for file in &batch {
                let saved = self.save_file(file, read_only.contains(file));
                result = result.and(saved.map_err(|error| SaveError::Io(self.root.join(file), error)));
            }
            if batch.iter().any(|file| self.is_unsaved(file)) {
                break;
            }
        }
        self.reread(&files);
        result
    }

    fn save_file(&mut self, file: &FilePath, even_if_read_only: bool) -> io::Result<()> {
        // Read afresh, since a change may be too recent to have been reported.
        let on_disk = self.read(file)?.map(|bytes| Contents::decode(file, &bytes));
        let (path, edited) = (self.root.join(file), self.edited(file));
        if on_disk != edited {
            if self.conflicts.contains_key(file) || on_disk.is_some() && on_disk != self.saved(file) {
                // Following the disk raises the question.
                return Ok(());
            }
            if is_read_only(&path) && !even_if_read_only {
                self.read_only.push(file.to_owned());
                return Ok(());
            }
            match self.contents(file) {
                Some(bytes) => {
                    path.parent().map_or(Ok(()), fs::create_dir_all)?;
                    write_atomically(&path, &bytes)?;
                }
                None => fs::remove_file(&path)?,
            }
        }
        self.note_saved(file, edited);
        Ok(())
    }
}

/// Judged by its mode: that stops neither root, nor a write that replaces the file.
fn is_read_only(path: &Path) -> bool {
    path.metadata().is_ok_and(|about| about.permissions().readonly())
}
