//! The replays of the last run and of the best ones. The scores say which file is which.

use std::{
    io,
    path::{Path, PathBuf},
};

use mortar_engine::{Content, Replay, ReplayError};

use super::Storage;

pub(crate) struct Replays<'a> {
    pub(super) storage: &'a dyn Storage,
    pub(super) folder: PathBuf,
}

impl Replays<'_> {
    pub const LAST: &'static str = "last.replay";

    pub fn open(&self, file: &str, content: &Content) -> Result<Replay, ReplayError> {
        read_replay(self.storage, &self.folder.join(file), content)
    }

    pub fn bytes(&self, file: &str) -> io::Result<Vec<u8>> {
        self.storage.read(&self.folder.join(file))
    }

    /// Takes the place of any replay of that name, unless that is from a newer Mortar.
    pub fn keep(&self, file: &str, replay: &Replay, content: &Content) -> Result<(), String> {
        let path = self.folder.join(file);
        match self.storage.contains(&path).then(|| self.open(file, content)) {
            Some(Err(error)) if !error.is_damaged() => Err(format!("{error}\nIt is left as it is.")),
            _ => write_replay(self.storage, &path, replay),
        }
    }
}

pub(super) fn read_replay(storage: &dyn Storage, path: &Path, content: &Content) -> Result<Replay, ReplayError> {
    let bytes = storage.read(path).map_err(|error| ReplayError::unreadable(path, error))?;
    Replay::from_bytes(path, &bytes, content)
}

pub(crate) fn write_replay(storage: &dyn Storage, path: &Path, replay: &Replay) -> Result<(), String> {
    let written = replay.to_bytes().and_then(|bytes| storage.write(path, &bytes));
    written.map_err(|error| format!("{}: {error}", path.display()))
}
