//! Temporary files and folders that do not outlive a killed program for long.
//!
//! Each has an empty lock file beside it, which its writer holds. The system lets go of a lock when its program ends,
//! so a lock that can be taken marks what was abandoned.

use std::{
    fs::{self, File},
    io::{self, ErrorKind},
    path::{Path, PathBuf},
};

use super::folder::settle;

const PREFIX: &str = ".mortar-";
const LOCK: &str = ".lock";

/// A free name for a file or a folder. Whatever has it in the end is removed.
pub(super) struct Scratch {
    path: PathBuf,
    lock_path: PathBuf,
    _lock: File,
}

impl Scratch {
    pub fn within(folder: &Path) -> io::Result<Self> {
        let claim = |path: &Path| {
            let lock = File::create_new(path)?;
            // Where there are no locks, nothing is ever taken for abandoned.
            lock.lock().ok();
            // Another writer may have cleared it just before it was locked. This error has another name tried.
            if path.exists() { Ok(lock) } else { Err(ErrorKind::AlreadyExists.into()) }
        };
        let (lock, lock_path) = tempfile::Builder::new().prefix(PREFIX).suffix(LOCK).make_in(folder, claim)?.keep()?;
        Ok(Self::held(lock, lock_path))
    }

    fn abandoned(lock_path: PathBuf) -> Option<Self> {
        let lock = File::options().write(true).open(&lock_path).ok()?;
        lock.try_lock().ok().map(|()| Self::held(lock, lock_path))
    }

    fn held(lock: File, lock_path: PathBuf) -> Self {
        Self { path: lock_path.with_extension("tmp"), lock_path, _lock: lock }
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    fn remove(&self) -> io::Result<()> {
        match self.path.symlink_metadata() {
            Ok(found) if found.is_dir() => settle(&self.path).and_then(|()| fs::remove_dir_all(&self.path))?,
            Ok(_) => fs::remove_file(&self.path)?,
            Err(_) => {}
        }
        fs::remove_file(&self.lock_path)
    }
}

impl Drop for Scratch {
    fn drop(&mut self) {
        // What cannot be removed keeps its lock file, so the next writer tries again.
        self.remove().ok();
    }
}

/// Clears up after the writers that were killed in a folder, and says whether there were any.
pub(super) fn clear_abandoned(folder: &Path) -> bool {
    let is_lock = |entry: &fs::DirEntry| {
        entry.file_name().to_str().is_some_and(|name| name.starts_with(PREFIX) && name.ends_with(LOCK))
            && entry.file_type().is_ok_and(|sort| sort.is_file())
    };
    let locks = fs::read_dir(folder).into_iter().flatten().flatten().filter(is_lock);
    let abandoned: Vec<_> = locks.filter_map(|lock| Scratch::abandoned(lock.path())).collect();
    // Dropping them clears them.
    !abandoned.is_empty()
}

/// Whether a file or folder is a writer's own.
pub(super) fn is_scratch(name: &std::ffi::OsStr) -> bool {
    name.to_str().is_some_and(|name| name.starts_with(PREFIX) && (name.ends_with(LOCK) || name.ends_with(".tmp")))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_a_running_writer_holds_is_not_cleared() {
        let folder = tempfile::tempdir().unwrap();
        let scratch = Scratch::within(folder.path()).unwrap();
        fs::write(scratch.path(), "half").unwrap();
        assert!(!clear_abandoned(folder.path()) && scratch.path().exists());
        drop(scratch);
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 0);
    }
}
