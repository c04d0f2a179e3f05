//! Saving, and changes that come from outside.

use std::{fs, io, path::PathBuf};

use mortar_engine::{text::Source, write_atomically};

use super::{Draft, FilePath, MANIFEST, Project};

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

    /// Writes every file that has unsaved edits. One that fails does not stop the others.
    pub fn save(&mut self) -> Result<(), SaveError> {
        self.end_gesture();
        let files: Vec<_> = self.unsaved().map(|(file, _)| file.to_owned()).collect();
        let results: Vec<_> = files.iter().map(|file| self.save_file(file)).collect();
        self.reread(&files);
        results.into_iter().collect()
    }

    /// Writes a new file, under a name that is still free, and returns its path.
    pub fn create(&mut self, folder: &str, name: &str, text: &str) -> Result<String, SaveError> {
        let stem: String = name
            .to_lowercase()
            .split(|c: char| !c.is_alphanumeric())
            .filter(|word| !word.is_empty())
            .collect::<Vec<_>>()
            .join("_");
        let stem = if stem.is_empty() { "untitled".to_owned() } else { stem.chars().take(60).collect() };
        let is_free = |stem: &String| {
            let rivals =
                self.pack().files().filter(|file| file.path.starts_with(folder)).filter_map(|file| file.defines());
            rivals.into_iter().all(|(_, name)| name != stem) && !self.root.join(format!("{folder}/{stem}.ron")).exists()
        };
        let mut stems = std::iter::once(stem.clone()).chain((2..).map(|number| format!("{stem}_{number}")));
        let file = format!("{folder}/{}.ron", stems.find(is_free).expect("the names never run out"));
        // The new file may need a pack that is required only in the unsaved manifest.
        if self.is_unsaved(MANIFEST) {
            self.save_file(MANIFEST)?;
        }
        self.write(&file, text.as_bytes())?;
        self.reread(&[file.clone(), MANIFEST.to_owned()]);
        Ok(file)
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
        let mine = self.text(&file).to_owned();
        self.take_from_disk(&file, theirs);
        if keep_mine {
            self.begin("Keep my edits");
            self.rewrite(&file, &mine);
            self.end_gesture();
        }
    }

    fn save_file(&mut self, file: &FilePath) -> Result<(), SaveError> {
        // Asked afresh, since a change may be too recent to have been reported.
        let now = self.read(file);
        let document = self.document(file);
        if let Some(theirs) = now.filter(|now| Some(now) != document.saved.as_ref() && *now != document.text) {
            self.conflicts.insert(file.to_owned(), theirs);
            return Err(SaveError::Conflict(file.to_owned()));
        }
        let (text, encoding) = (document.text.clone(), document.encoding);
        self.write(file, &encoding.encode(&text))?;
        self.document(file).saved = Some(text);
        Ok(())
    }

    fn read(&self, file: &FilePath) -> Option<String> {
        Some(Source::decode(file, "", &fs::read(self.root.join(file)).ok()?).text.clone())
    }

    fn write(&self, file: &FilePath, bytes: &[u8]) -> Result<(), SaveError> {
        let path = self.root.join(file);
        let written = path.parent().map_or(Ok(()), fs::create_dir_all).and_then(|()| write_atomically(&path, bytes));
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
        let redirections = self.follow_renames();
        for file in self.documents.keys().cloned().collect::<Vec<_>>() {
            let stored = self.pack().file(&file).map(|stored| Source::decode(&file, "", &stored.bytes));
            let document = self.document(&file);
            let Some(stored) = stored else {
                // What was open when its file went is unsaved work.
                document.saved = if document.text.is_empty() { Some(String::new()) } else { None };
                continue;
            };
            document.encoding = stored.encoding;
            if document.text == stored.text || document.saved.as_ref() == Some(&stored.text) {
                document.saved = Some(stored.text.clone());
                self.conflicts.remove(&file);
            } else if document.is_unsaved() {
                self.conflicts.insert(file, stored.text.clone());
            } else {
                self.take_from_disk(&file, stored.text.clone());
            }
        }
        self.redirect(redirections);
        self.draft = Draft::new(&self.disk);
        self.revision += 1;
        self.refresh();
    }

    fn take_from_disk(&mut self, file: &FilePath, text: String) {
        self.end_gesture();
        self.begin("Reload from disk");
        self.rewrite(file, &text);
        self.end_gesture();
        self.document(file).saved = Some(text);
    }
}
