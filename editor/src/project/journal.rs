//! Keeps unsaved work where a crash cannot take it.

use std::{
    collections::BTreeMap,
    hash::Hasher,
    path::{Component, Path, PathBuf},
    sync::Arc,
};

use base64::prelude::{BASE64_STANDARD, Engine};
use mortar_game::{Home, internal::Stored};
use serde::{Deserialize, Serialize};

use super::Project;

const FORMAT: u32 = 1;

/// The names of its fields are a stored format.
#[derive(Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
struct Recovery {
    /// The pack's folder, for whoever finds the file.
    pack: String,
    /// The whole text of each file that has unsaved edits.
    files: BTreeMap<String, String>,
    /// Each picture, recording and typeface that has not been saved, in base 64.
    assets: BTreeMap<String, String>,
    deleted: Vec<String>,
}

impl Recovery {
    fn of(project: &Project) -> Self {
        let mut recovery = Self { pack: project.root.display().to_string(), ..Self::default() };
        for file in project.unsaved() {
            match (project.documents.get(file).filter(|document| document.exists), project.contents(file)) {
                (Some(document), _) => recovery.files.extend([(file.to_owned(), document.text.clone())]),
                (None, Some(bytes)) => recovery.assets.extend([(file.to_owned(), BASE64_STANDARD.encode(bytes))]),
                (None, None) => recovery.deleted.push(file.to_owned()),
            }
        }
        recovery
    }

    /// Those that lie within the pack and can be read, as any that the editor wrote do.
    fn paths(&self) -> impl Iterator<Item = &str> {
        let is_within = |file: &&str| Path::new(file).components().all(|part| matches!(part, Component::Normal(_)));
        let assets = self.assets.keys().filter(|file| self.asset(file).is_some());
        self.files.keys().chain(assets).chain(&self.deleted).map(String::as_str).filter(is_within)
    }

    fn is_empty(&self) -> bool {
        self.paths().next().is_none()
    }

    fn asset(&self, file: &str) -> Option<Arc<[u8]>> {
        Some(BASE64_STANDARD.decode(self.assets.get(file)?).ok()?.into())
    }

    fn differs_at(&self, project: &mut Project, file: &str) -> bool {
        match self.files.get(file) {
            Some(text) => project.document(file).contents() != Some(text),
            None => project.contents(file) != self.asset(file),
        }
    }
}

/// The recovery file of one pack.
pub struct Journal {
    stored: Stored<Recovery>,
    path: PathBuf,
    /// Work from before a crash that the user has not been asked about. Nothing is written until they have.
    pending: bool,
    /// Whether the last write failed, so that the file lacks what `stored` has.
    is_behind: bool,
}

impl Journal {
    /// The file is named after the pack's folder: the FNV-1a hash of its path in UTF-8.
    pub fn open(home: &Home, pack: &Path) -> Self {
        let mut print = fnv::FnvHasher::default();
        print.write(pack.to_string_lossy().as_bytes());
        let path = home.data().join(format!("recovery/{:016x}.ron", print.finish()));
        let stored: Stored<Recovery> = Stored::open(path.clone(), FORMAT);
        let pending = !stored.is_empty();
        Self { stored, path, pending, is_behind: false }
    }

    pub fn of(project: &mut Project) -> Self {
        let mut journal = Self::open(&project.home, &project.root);
        journal.pending &= journal.stored.paths().any(|file| journal.stored.differs_at(project, file));
        journal
    }

    /// Why the file cannot be used, if it is damaged or from a newer editor.
    pub fn fault(&self) -> Option<String> {
        self.stored.fault()
    }

    /// The files whose work from before a crash waits to be offered back.
    pub fn recoverable(&self) -> Vec<&str> {
        self.stored.paths().filter(|_| self.pending).collect()
    }

    /// Takes that work back, as one undo step, or lets it go. Returns the texts that it restored.
    pub fn answer(&mut self, project: &mut Project, restore: bool) -> Vec<String> {
        self.pending = false;
        project.begin("Restore unsaved work");
        let mut files: Vec<_> = self.stored.paths().filter(|_| restore).map(str::to_owned).collect();
        for file in &files {
            match self.stored.files.get(file) {
                Some(text) => project.rewrite(file, text),
                None => project.put(file, self.stored.asset(file)),
            }
        }
        project.end_gesture();
        files.retain(|file| self.stored.files.contains_key(file));
        files
    }

    pub fn write(&mut self, project: &Project) -> Result<(), String> {
        if !project.has_unsaved() {
            return self.discard();
        }
        let recovery = Recovery::of(project);
        if self.pending || recovery == *self.stored && !self.is_behind { Ok(()) } else { self.replace(recovery) }
    }

    /// Forgets work that the user has chosen to lose.
    pub fn discard(&mut self) -> Result<(), String> {
        if self.pending || self.stored.is_empty() && !self.is_behind {
            Ok(())
        } else {
            self.replace(Recovery::default())
        }
    }

    fn replace(&mut self, recovery: Recovery) -> Result<(), String> {
        self.is_behind = true;
        self.stored.change(|stored| *stored = recovery)?;
        self.is_behind = false;
        if self.stored.is_empty() {
            // An empty file that stays behind does no harm.
            std::fs::remove_file(&self.path).ok();
        }
        Ok(())
    }
}
