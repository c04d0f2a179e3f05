//! The player's files. A browser's database answers late, so they are all held here, and the page copies each change.

use std::{
    any::Any,
    collections::{BTreeMap, BTreeSet},
    io::{self, ErrorKind},
    path::{Path, PathBuf},
    sync::{Mutex, MutexGuard, PoisonError},
};

use mortar_player::Storage;

#[derive(Debug, Default)]
pub struct Memory(Mutex<Files>);

#[derive(Debug, Default)]
struct Files {
    contents: BTreeMap<PathBuf, Vec<u8>>,
    changed: BTreeSet<PathBuf>,
    /// Why the database did not take the last change.
    fault: Option<String>,
}

impl Memory {
    /// Follows the database. Without bytes, the file has gone from it.
    pub fn take_in(&self, path: &str, bytes: Option<Vec<u8>>) {
        match bytes {
            Some(bytes) => self.files().contents.insert(path.into(), bytes),
            None => self.files().contents.remove(Path::new(path)),
        };
    }

    pub fn take_changes(&self) -> Vec<(String, Option<Vec<u8>>)> {
        let mut files = self.files();
        let changed = std::mem::take(&mut files.changed);
        changed.iter().map(|path| (path.display().to_string(), files.contents.get(path).cloned())).collect()
    }

    pub fn files_in(&self, folder: &Path) -> impl Iterator<Item = (String, Vec<u8>)> + use<> {
        let files = self.files();
        let within = files.contents.iter().filter(|(path, _)| path.starts_with(folder));
        within.map(|(path, bytes)| (path.display().to_string(), bytes.clone())).collect::<Vec<_>>().into_iter()
    }

    /// Says whether that is news.
    pub fn set_fault(&self, fault: Option<String>) -> bool {
        std::mem::replace(&mut self.files().fault, fault.clone()) != fault
    }

    fn files(&self) -> MutexGuard<'_, Files> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Storage for Memory {
    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        self.files().contents.get(path).cloned().ok_or(ErrorKind::NotFound.into())
    }

    fn write(&self, path: &Path, bytes: &[u8]) -> io::Result<()> {
        let mut files = self.files();
        files.contents.insert(path.to_owned(), bytes.to_vec());
        files.changed.insert(path.to_owned());
        Ok(())
    }

    fn remove(&self, path: &Path) -> io::Result<()> {
        let mut files = self.files();
        files.changed.insert(path.to_owned());
        files.contents.remove(path).map(drop).ok_or(ErrorKind::NotFound.into())
    }

    fn rename(&self, from: &Path, to: &Path) -> io::Result<()> {
        self.write(to, &self.read(from)?).and_then(|()| self.remove(from))
    }

    fn contains(&self, path: &Path) -> bool {
        self.files().contents.contains_key(path)
    }

    /// Only the tab in front is played, and it has heard of the others' changes by then.
    fn lock(&self, _folder: &Path) -> io::Result<Box<dyn Any>> {
        Ok(Box::new(()))
    }

    fn is_lasting(&self) -> bool {
        self.files().fault.is_none()
    }
}
