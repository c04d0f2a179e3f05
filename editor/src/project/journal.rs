//! Keeps unsaved work where a crash cannot take it.

use std::{
    collections::BTreeMap,
    hash::Hasher,
    path::{Path, PathBuf},
};

use mortar_game::{Home, Stored};
use serde::{Deserialize, Serialize};

use super::Project;

const FORMAT: u32 = 1;

#[derive(Debug, Default, Serialize, Deserialize)]
struct Recovery {
    pack: String,
    /// The whole text of each file that has unsaved edits.
    files: BTreeMap<String, String>,
}

/// The recovery file of one pack.
pub struct Journal {
    stored: Stored<Recovery>,
    path: PathBuf,
    /// Work from before a crash that the user has not been asked about. Nothing is written until they have.
    pending: bool,
}

impl Journal {
    pub fn open(home: &Home, pack: &Path) -> Self {
        let mut print = fnv::FnvHasher::default();
        print.write(pack.as_os_str().as_encoded_bytes());
        let path = home.data().join(format!("recovery/{:016x}.ron", print.finish()));
        let stored: Stored<Recovery> = Stored::open(path.clone(), FORMAT);
        Self { pending: !stored.files.is_empty(), stored, path }
    }

    pub fn of(project: &mut Project) -> Self {
        let mut journal = Self::open(&project.home, &project.root);
        journal.pending &= journal.stored.files.iter().any(|(file, text)| project.text(file) != text);
        journal
    }

    /// The files whose work from before a crash waits to be offered back.
    pub fn recoverable(&self) -> Vec<&str> {
        self.stored.files.keys().map(String::as_str).filter(|_| self.pending).collect()
    }

    /// Takes that work back, as one undo step, or lets it go. Returns the files that it restored.
    pub fn answer(&mut self, project: &mut Project, restore: bool) -> Vec<String> {
        self.pending = false;
        project.begin("Restore unsaved work");
        let files: Vec<_> = self.stored.files.keys().filter(|_| restore).cloned().collect();
        for file in &files {
            project.rewrite(file, &self.stored.files[file]);
        }
        project.end_gesture();
        files
    }

    pub fn write(&mut self, project: &Project) -> Result<(), String> {
        let files: BTreeMap<_, _> = project.unsaved().map(|(file, text)| (file.to_owned(), text.to_owned())).collect();
        if self.pending || files == self.stored.files {
            return Ok(());
        }
        self.replace(Recovery { pack: project.root.display().to_string(), files })
    }

    /// Forgets work that the user has chosen to lose.
    pub fn discard(&mut self) -> Result<(), String> {
        if self.pending || self.stored.files.is_empty() { Ok(()) } else { self.replace(Recovery::default()) }
    }

    fn replace(&mut self, recovery: Recovery) -> Result<(), String> {
        self.stored.change(|stored| *stored = recovery)?;
        if self.stored.files.is_empty() {
            // An empty file that stays behind does no harm.
            std::fs::remove_file(&self.path).ok();
        }
        Ok(())
    }
}
