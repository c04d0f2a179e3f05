//! Keeps unsaved work where a crash cannot take it.

use std::{
    cmp::Reverse,
    fs::{self, File, TryLockError},
    io,
    path::{Path, PathBuf},
};

use mortar_game::Home;
use mortar_player::Stored;

use super::{
    FilePath, Project,
    contents::stable_hash,
    is_text,
    recovery::{FORMAT, Identity, Recovery, modified},
};

/// One editor's unsaved work on one pack.
pub struct Journal {
    /// There is one only while there is work to keep.
    file: Option<RecoveryFile>,
    /// As of when the pack's folder was last there.
    identity: Identity,
    /// Whether the file has work from before a crash that the user has not been asked about. Nothing is written until
    /// they have.
    pending: bool,
    /// Whether the last write failed, so that the file lacks what it is thought to hold.
    is_behind: bool,
}

impl Journal {
    /// Takes up the latest work on this pack that no running editor has. Any older waits for the next time.
    pub fn of(project: &Project) -> Self {
        let identity = Identity::of(project);
        let is_ours = |path: &PathBuf| read(path).is_for(&project.root, &identity);
        let mut paths: Vec<_> = recovery_files(&project.home).filter(is_ours).collect();
        paths.sort_by_cached_key(|path| Reverse(modified(path)));
        let mut unclaimed = paths.into_iter().filter_map(|path| RecoveryFile::claim(path).ok()?);
        let file = unclaimed.find(|file| {
            let is_news = file.stored.would_change(project);
            if !is_news && file.stored.fault().is_none() {
                // It was all saved, so it does no harm if it stays.
                fs::remove_file(&file.path).ok();
            }
            is_news
        });
        Self { pending: file.is_some(), file, identity, is_behind: false }
    }

    /// The folders of the packs that have unsaved work.
    pub fn packs_with_work(home: &Home) -> Vec<PathBuf> {
        let work = recovery_files(home).map(|path| read(&path)).filter(|recovery| !recovery.is_empty());
        work.map(|recovery| PathBuf::from(&recovery.pack)).collect()
    }

    /// Why a pack's recovery file cannot be used, if it is damaged or from a newer editor.
    pub fn fault(project: &Project) -> Option<String> {
        let stem = stem(project);
        let is_ours = |path: &PathBuf| path.file_name().is_some_and(|name| name.to_string_lossy().starts_with(&stem));
        recovery_files(&project.home).filter(is_ours).find_map(|path| read(&path).fault())
    }

    /// Whether work from before a crash waits to be offered back.
    pub fn is_offering(&self) -> bool {
        self.offered().is_some()
    }

    /// The files whose work from before a crash waits to be offered back.
    pub fn recoverable(&self) -> Vec<&FilePath> {
        self.offered().into_iter().flat_map(|file| file.stored.paths()).collect()
    }

    /// The folder in which that work was done.
    pub fn origin(&self) -> Option<&Path> {
        self.offered().map(|file| Path::new(&file.stored.pack))
    }

    /// Takes that work back, and returns the texts among it.
    pub fn restore(&mut self, project: &mut Project) -> Vec<String> {
        let Some(file) = self.offered() else { return Vec::new() };
        file.stored.restore(project, modified(&file.path));
        let texts =
            file.stored.paths().filter(|file| is_text(file) && project.exists(file)).map(str::to_owned).collect();
        self.pending = false;
        texts
    }

    /// Lets that work go, with the next [`write`](Self::write).
    pub fn decline(&mut self) {
        self.pending = false;
    }

    /// Leaves that work where it is, to be offered again.
    pub fn postpone(&mut self) {
        (self.file, self.pending) = (None, false);
    }

    pub fn write(&mut self, project: &Project) -> Result<(), String> {
        if self.pending {
            return Ok(());
        }
        if !project.has_unsaved() {
            return self.discard();
        }
        if !project.is_gone() {
            self.identity = Identity::of(project);
        }
        let recovery = Recovery::of(project, self.identity.clone());
        let file = match &mut self.file {
            Some(file) => file,
            none => none.insert(RecoveryFile::vacant(project)?),
        };
        if recovery != *file.stored || self.is_behind {
            self.is_behind = true;
            file.stored.change(|stored| *stored = recovery)?;
            self.is_behind = false;
        }
        Ok(())
    }

    /// Forgets the work that the user has chosen not to save. If they had no folder to save it in, it is left for the
    /// pack at its new place.
    pub fn close(&mut self, project: &Project) -> Result<(), String> {
        if self.pending {
            Ok(())
        } else if project.is_gone() {
            self.write(project).map(|()| self.file = None)
        } else {
            self.discard()
        }
    }

    fn offered(&self) -> Option<&RecoveryFile> {
        self.file.as_ref().filter(|_| self.pending)
    }

    fn discard(&mut self) -> Result<(), String> {
        // One with a fault was never written to, and is not this editor's to remove.
        if let Some(file) = self.file.as_ref().filter(|file| file.stored.fault().is_none() && file.path.exists()) {
            fs::remove_file(&file.path).map_err(|error| format!("{}: {error}", file.path.display()))?;
        }
        self.file = None;
        Ok(())
    }
}

/// A recovery file that other editors leave alone for as long as this one runs.
struct RecoveryFile {
    path: PathBuf,
    stored: Stored<Recovery>,
    /// A file beside it, since each write replaces the file itself.
    _lock: File,
}

impl RecoveryFile {
    const LOCK_EXTENSION: &str = "in-use";

    /// `None` if another editor has it.
    fn claim(path: PathBuf) -> io::Result<Option<Self>> {
        path.parent().map_or(Ok(()), fs::create_dir_all)?;
        let lock = File::create(path.with_extension(Self::LOCK_EXTENSION))?;
        // Where there are no locks, work must be kept all the same.
        let is_taken = matches!(lock.try_lock(), Err(TryLockError::WouldBlock));
        Ok((!is_taken).then(|| Self { stored: read(&path), path, _lock: lock }))
    }

    /// The first of a pack's that holds nobody's work.
    fn vacant(project: &Project) -> Result<Self, String> {
        let stem = stem(project);
        let names = [format!("{stem}.ron")].into_iter().chain((2..).map(|number| format!("{stem}-{number}.ron")));
        let mut files = names.map(|name| folder(&project.home).join(name)).filter_map(|path| {
            let claimed = Self::claim(path.clone()).map_err(|error| format!("{}: {error}", path.display()));
            claimed.map(|file| file.filter(|file| file.stored.is_empty() && !file.stored.is_out_of_reach())).transpose()
        });
        files.next().expect("the names never run out")
    }
}

impl Drop for RecoveryFile {
    fn drop(&mut self) {
        // One that stays behind does no harm.
        fs::remove_file(self.path.with_extension(Self::LOCK_EXTENSION)).ok();
    }
}

/// What the names of a pack's recovery files start with.
fn stem(project: &Project) -> String {
    format!("{:016x}", stable_hash([project.root.to_string_lossy().as_bytes()]))
}

fn folder(home: &Home) -> PathBuf {
    home.data().join("recovery")
}

fn recovery_files(home: &Home) -> impl Iterator<Item = PathBuf> + use<> {
    let paths = fs::read_dir(folder(home)).into_iter().flatten().flatten().map(|entry| entry.path());
    paths.filter(|path| path.extension().is_some_and(|extension| extension == "ron"))
}

fn read(path: &Path) -> Stored<Recovery> {
    Stored::open(std::sync::Arc::new(mortar_game::desktop::Disk), path.to_owned(), FORMAT)
}
