//! Changes that come from outside.

use std::{fs, io};

use mortar_engine::{limits, text::Source};

use super::{Contents, Difference, Draft, FilePath, Project, is_text};

/// A file that changed on disk while it had unsaved edits.
pub(super) struct Conflict {
    pub theirs: Contents,
    /// Whether the edits are from before a crash, and so were not made to any version that this editor has seen.
    pub is_restored: bool,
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

    /// The open files that were renamed outside since the last call, old name first.
    pub fn take_renames(&mut self) -> Vec<(String, String)> {
        std::mem::take(&mut self.renames)
    }

    /// A file that changed on disk while it had unsaved edits.
    pub fn conflict(&self) -> Option<&FilePath> {
        self.conflicts.keys().next().map(String::as_str)
    }

    /// How its two versions differ.
    pub fn conflict_differences(&self) -> Vec<Difference> {
        let Some((file, conflict)) = self.conflicts.first_key_value() else { return Vec::new() };
        Difference::between(self.edited(file).as_ref(), Some(&conflict.theirs))
    }

    /// Settles that conflict. The version that is not taken is one undo away.
    pub fn settle_conflict(&mut self, keep_mine: bool) {
        let Some((file, Conflict { theirs, .. })) = self.conflicts.pop_first() else { return };
        let mine = self.edited(&file);
        self.end_step();
        self.begin("Take the file on disk");
        self.replace(&file, Some(theirs.clone()));
        self.note_saved(&file, Some(theirs));
        if keep_mine {
            self.begin("Keep my edits");
            self.replace(&file, mine);
        }
        self.end_step();
    }

    /// Whether the pack's folder has been moved or deleted.
    pub(super) fn is_gone(&self) -> bool {
        !self.root.is_dir()
    }

    /// A file as it is this moment. One that is there but cannot be read is an error, lest it be taken for no file.
    pub(super) fn read(&self, file: &FilePath) -> io::Result<Option<Vec<u8>>> {
        let path = self.root.join(file);
        match path.metadata() {
            Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
            Err(error) => Err(error),
            Ok(about) if !about.is_file() => Err(io::Error::other("it is not an ordinary file")),
            Ok(about) if about.len() > limits::FILE_BYTES => Err(io::ErrorKind::FileTooLarge.into()),
            Ok(_) => fs::read(path).map(Some),
        }
    }

    /// Takes in these files or folders without waiting for the watcher.
    pub(super) fn reread(&mut self, files: &[String]) {
        let paths: Vec<_> = files.iter().map(|file| self.root.join(file)).collect();
        self.disk.change(|library| {
            library.refresh(&paths);
        });
        self.follow_disk();
    }

    fn follow_disk(&mut self) {
        if self.is_gone() {
            // The edits are kept as they are, for the pack at its new place.
            return;
        }
        self.documents.retain(|_, document| document.opened);
        let renamed = self.follow_renames();
        for file in self.documents.keys().chain(self.assets.keys()).cloned().collect::<Vec<_>>() {
            match self.read(&file) {
                Ok(Some(bytes)) => self.follow_change(&file, &bytes),
                // Until the watcher has reported it too, it may yet turn out to be renamed.
                Ok(None) if self.stored().file(&file).is_none() => self.follow_deletion(&file),
                _ => {}
            }
        }
        self.draft = Draft::new(&self.disk, self.stored());
        self.revision += 1;
        self.refresh();
        self.redirect_all(&renamed);
        self.refresh();
    }

    fn follow_change(&mut self, file: &FilePath, bytes: &[u8]) {
        if let Some(document) = self.documents.get_mut(file) {
            document.encoding = Source::decode(file, "", bytes).encoding;
        }
        let theirs = Contents::decode(file, bytes);
        let is_restored = self.conflicts.remove(file).is_some_and(|conflict| conflict.is_restored);
        if self.edited(file).as_ref() == Some(&theirs) {
            self.note_saved(file, Some(theirs));
        } else if !is_restored && !self.is_unsaved(file) {
            self.reload(file, Some(theirs));
        } else if is_restored || self.saved(file).as_ref() != Some(&theirs) {
            self.conflicts.insert(file.to_owned(), Conflict { theirs, is_restored });
        }
    }

    fn follow_deletion(&mut self, file: &FilePath) {
        self.conflicts.remove(file);
        if is_text(file) || self.is_unsaved(file) {
            // What was open when its file went is unsaved work.
            self.note_saved(file, None);
        } else if self.exists(file) {
            self.reload(file, None);
        }
    }

    fn reload(&mut self, file: &FilePath, theirs: Option<Contents>) {
        self.history.begin_outside(file, self.edited(file));
        self.replace(file, theirs.clone());
        self.note_saved(file, theirs);
        self.end_step();
    }
}
