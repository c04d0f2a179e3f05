//! Where the player's files are kept, and which is where.

use std::{
    any::Any,
    fmt::Debug,
    io,
    path::{Path, PathBuf},
    sync::Arc,
};

use super::{Progress, Recent, Replays, Saves, Scores, Settings, Stored, progress, recent, scores, settings};

/// Files, wherever a platform keeps them. One that is not there is an error of the kind `NotFound`.
pub trait Storage: Debug + Send + Sync {
    /// The whole of a file.
    fn read(&self, path: &Path) -> io::Result<Vec<u8>>;

    /// Leaves either the old contents or the new, never a part. It makes whatever folders that needs.
    fn write(&self, path: &Path, bytes: &[u8]) -> io::Result<()>;

    /// Takes a file away.
    fn remove(&self, path: &Path) -> io::Result<()>;

    /// Gives a file another path.
    fn rename(&self, from: &Path, to: &Path) -> io::Result<()>;

    /// Whether a file is there.
    fn contains(&self, path: &Path) -> bool;

    /// Has other running copies wait for a folder's files, until what this returns is dropped.
    fn lock(&self, folder: &Path) -> io::Result<Box<dyn Any>>;

    /// Whether what is written now will be there at the next start. A browser may refuse that.
    fn is_lasting(&self) -> bool {
        true
    }
}

/// One game's part of a [`Storage`].
#[derive(Clone, Debug)]
pub struct Store {
    pub(crate) storage: Arc<dyn Storage>,
    config: PathBuf,
    data: PathBuf,
}

impl Store {
    /// Settings go in the folder `config`, and all else in `data`.
    pub fn new(storage: Arc<dyn Storage>, config: impl Into<PathBuf>, data: impl Into<PathBuf>) -> Self {
        Self { storage, config: config.into(), data: data.into() }
    }

    /// The folder of installed packs.
    pub fn shelf(&self) -> PathBuf {
        self.data.join("packs")
    }

    pub(crate) fn settings(&self) -> Stored<Settings> {
        Stored::open(self.storage.clone(), self.config.join("settings.ron"), settings::FORMAT)
    }

    pub(crate) fn progress(&self) -> Stored<Progress> {
        Stored::open(self.storage.clone(), self.data.join("progress.ron"), progress::FORMAT)
    }

    pub(crate) fn recent(&self) -> Stored<Recent> {
        Stored::open(self.storage.clone(), self.data.join("recent.ron"), recent::FORMAT)
    }

    pub(crate) fn scores(&self) -> Stored<Scores> {
        Stored::open(self.storage.clone(), self.data.join("scores.ron"), scores::FORMAT)
    }

    pub(crate) fn saves(&self) -> Saves<'_> {
        Saves { storage: &*self.storage, folder: self.data.join("saves") }
    }

    pub(crate) fn replays(&self) -> Replays<'_> {
        Replays { storage: &*self.storage, folder: self.data.join("replays") }
    }
}

/// Gives a file a name that nothing will write to.
pub(super) fn set_aside(storage: &dyn Storage, path: &Path) -> io::Result<PathBuf> {
    let mut names = (1..).map(|number| path.with_extension(format!("damaged-{number}")));
    let name = names.find(|name| !storage.contains(name)).expect("the names never run out");
    storage.rename(path, &name).map(|()| name)
}
