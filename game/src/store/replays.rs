//! The replays of the last run and of the best ones. The scores say which file is which.

use std::{
    fs,
    path::{Path, PathBuf},
};

use mortar_engine::{Content, Replay, ReplayError};

pub(crate) struct Replays(pub(super) PathBuf);

impl Replays {
    pub const LAST: &str = "last.replay";

    pub fn open(&self, file: &str, content: &Content) -> Result<Replay, ReplayError> {
        Replay::open(&self.0.join(file), content)
    }

    /// Takes the place of any replay of that name, unless that is from a newer Mortar.
    pub fn keep(&self, file: &str, replay: &Replay, content: &Content) -> Result<(), String> {
        let path = self.0.join(file);
        match path.exists().then(|| self.open(file, content)) {
            Some(Err(error)) if !error.is_damaged() => Err(format!("{error}\nIt is left as it is.")),
            _ => write_replay(replay, &path),
        }
    }
}

pub(crate) fn write_replay(replay: &Replay, path: &Path) -> Result<(), String> {
    let written = path.parent().map_or(Ok(()), fs::create_dir_all).and_then(|()| replay.save(path));
    written.map_err(|error| format!("{}: {error}", path.display()))
}
