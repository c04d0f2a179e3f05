//! Saving, and changes that come from outside.

use std::{
    fs, io,
    path::{Path, PathBuf},
};

use mortar_engine::{text::Source, write_atomically};

use super::{Draft, FilePath, Project};

#[derive(Debug, thiserror::Error)]
pub enum SaveError {
    #[error("{} was not saved: {}. The file on disk is unchanged, and your edits are still here.", .0.display(), .1)]
    Io(PathBuf, io::Error),
    #[error("{0} was not saved, because it has changed on disk.")]
    Conflict(String),
}

impl Project {
    /// Follows the files on disk. `wake` is called from another thread when it is worth calling [`poll`](Self::poll).
    pub fn watch(&mut self, wake: impl Fn() + Send + 'static) -> io::Result<()> {
        self.disk.watch(wake)?;
        self.follow_disk();
        Ok(())
    }

    /// Takes in changes made outside, and says whether there were any.
    pub fn poll(&mut self) -> bool {
        self.disk.poll().map(|_| self.follow_disk()).is_some()
    }

    /// Writes every file that has unsaved edits. One that fails does not stop the others, but then nothing is deleted,
    /// since it may be the only copy of a file that was renamed.
    pub fn save(&mut self) -> Result<(), SaveError> {
        self.end_gesture();
        let files: Vec<_> = self.unsaved().map(str::to_owned).collect();
        let (kept, deleted): (Vec<_>, Vec<_>) = files.iter().partition(|file| self.exists(file));
        let mut save_all = |files: Vec<&String>| {
            files.iter().map(|file| self.save_file(file)).collect::<Vec<_>>().into_iter().collect::<Result<(), _>>()
        };
        let result = save_all(kept).and_then(|()| save_all(deleted));
        self.reread(&files);
        result
    }

    /// Writes the zip of the pack as it is on disk, and returns the number of files in it.
    pub fn export(&self, zip: &Path) -> io::Result<usize> {
        self.stored().export(zip)
    }

    /// The open files that were renamed outside since the last call, old name first.
    pub fn take_renames(&mut self) -> Vec<(String, String)> {
        std::mem::take(&mut self.renames)
    }

    /// A file that changed on disk while it had unsaved edits.
    pub fn conflict(&self) -> Option<&FilePath> {
        self.conflicts.keys().next().map(String::as_str)
    }

    /// Settles the first conflict. The text that is not taken is one undo away.
    pub fn settle_conflict(&mut self, keep_mine: bool) {
        let Some((file, theirs)) = self.conflicts.pop_first() else { return };
        let mine = self.document(&file).contents().cloned();
        self.take_from_disk(&file, theirs);
        if keep_mine {
            self.begin("Keep my edits");
            self.replace_text(&file, mine.as_deref());
            self.end_gesture();
        }
    }

    fn save_file(&mut self, file: &FilePath) -> Result<(), SaveError> {
        // Asked afresh, since a change may be too recent to have been reported.
        let now = fs::read(self.root.join(file)).ok();
        if let Some(asset) = self.assets.get(file) {
            if now.is_some_and(|now| ![&asset.saved, &asset.bytes].iter().any(|known| known.as_deref() == Some(&now))) {
                return Err(SaveError::Conflict(file.to_owned()));
            }
            self.write(file)?;
            self.note_saved(file);
            return Ok(());
        }
        let (now, document) = (now.map(|bytes| Source::decode(file, "", &bytes).text.clone()), self.document(file));
        if let Some(theirs) = now.filter(|now| ![document.saved.as_ref(), document.contents()].contains(&Some(now))) {
            self.conflicts.insert(file.to_owned(), theirs);
            return Err(SaveError::Conflict(file.to_owned()));
        }
        self.write(file)?;
        let document = self.document(file);
        document.saved = document.contents().cloned();
        Ok(())
    }

    fn write(&self, file: &FilePath) -> Result<(), SaveError> {
        let path = self.root.join(file);
        let written = match self.contents(file) {
            Some(bytes) => {
                path.parent().map_or(Ok(()), fs::create_dir_all).and_then(|()| write_atomically(&path, &bytes))
            }
            None if path.exists() => fs::remove_file(&path),
            None => Ok(()),
        };
        written.map_err(|error| SaveError::Io(path, error))
    }

    fn reread(&mut self, files: &[String]) {
        let paths: Vec<_> = files.iter().map(|file| self.root.join(file)).collect();
        self.disk.change(|library| {
            library.refresh(&paths);
        });
        self.follow_disk();
    }

    fn follow_disk(&mut self) {
        self.documents.retain(|_, document| document.opened);
        let renamed = self.follow_renames();
        for file in self.documents.keys().cloned().collect::<Vec<_>>() {
            let stored = self.stored_bytes(&file).map(|bytes| Source::decode(&file, "", &bytes));
            let document = self.document(&file);
            let Some(stored) = stored else {
                // What was open when its file went is unsaved work.
                document.saved = None;
                self.conflicts.remove(&file);
                continue;
            };
            document.encoding = stored.encoding;
            if [document.saved.as_ref(), document.contents()].contains(&Some(&stored.text)) {
                document.saved = Some(stored.text.clone());
                self.conflicts.remove(&file);
            } else if document.is_unsaved() {
                self.conflicts.insert(file, stored.text.clone());
            } else {
                self.take_from_disk(&file, stored.text.clone());
            }
        }
        self.follow_assets();
        self.draft = Draft::new(&self.disk, self.stored());
        self.revision += 1;
        self.refresh();
        self.redirect_all(&renamed);
        self.refresh();
    }

    /// An asset that changes outside takes the place of the editor's, which is one undo away. Without that step, undoing
    /// an earlier one would lose the change.
    fn follow_assets(&mut self) {
        let changed = self.assets.iter().filter(|(file, asset)| self.stored_bytes(file) != asset.saved);
        for file in changed.map(|(file, _)| file.clone()).collect::<Vec<_>>() {
            self.end_gesture();
            self.begin("Reload from disk");
            self.put(&file, self.stored_bytes(&file));
            self.note_saved(&file);
            self.end_gesture();
        }
    }

    fn note_saved(&mut self, file: &FilePath) {
        if let Some(asset) = self.assets.get_mut(file) {
            asset.saved = asset.bytes.clone();
        }
    }

    fn take_from_disk(&mut self, file: &FilePath, text: String) {
        self.end_gesture();
        self.begin("Reload from disk");
        self.rewrite(file, &text);
        self.end_gesture();
        self.document(file).saved = Some(text);
    }
}
