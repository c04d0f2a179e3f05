//! Saved games. A save is the replay of its run, which ends in a snapshot.

use std::{
    io::{self, ErrorKind},
    path::PathBuf,
    sync::Arc,
};

use mortar_engine::{Content, Recorder, ResumeError, Setup};
use serde::{Deserialize, Serialize};

use super::{Storage, replays::read_replay, storage::set_aside};

/// Each campaign has one save, and so have the loose levels of each pack.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub(crate) struct Slot(pub String);

pub(crate) struct Saves<'a> {
    pub(super) storage: &'a dyn Storage,
    pub(super) folder: PathBuf,
}

pub(crate) struct Resumed {
    pub recorder: Recorder,
    /// Whether its level starts again, because it has no snapshot and its input does not play back.
    pub is_set_back: bool,
}

enum Fault {
    Damaged(String),
    /// It is sound, but cannot be played with what is installed.
    Unplayable(String),
    /// It is from a newer Mortar, or cannot be read just now.
    OutOfReach(String),
}

impl Slot {
    pub fn of(content: &Content, setup: &Setup) -> Self {
        Self(match setup.campaign {
            Some(campaign) => content.about(campaign).id.clone(),
            None => content.about(setup.levels[0]).pack().to_owned(),
        })
    }

    pub fn pack(&self) -> &str {
        self.0.split(':').next().unwrap_or_default()
    }
}

impl Saves<'_> {
    /// Windows allows no `:` in a name, and a slot that was read from a file could hold anything.
    fn path(&self, Slot(id): &Slot) -> PathBuf {
        let escaped = |letter: char| match letter {
            ':' => ".".to_owned(),
            '_' | '-' => letter.to_string(),
            _ if letter.is_alphanumeric() => letter.to_string(),
            _ => format!("%{:02x}", u32::from(letter)),
        };
        self.folder.join(id.chars().map(escaped).collect::<String>() + ".save")
    }

    pub fn has(&self, slot: &Slot) -> bool {
        self.storage.contains(&self.path(slot))
    }

    /// Without the bytes of a replay, removes the save.
    pub fn write(&self, slot: &Slot, replay: Option<io::Result<Vec<u8>>>) -> Result<(), String> {
        let path = self.path(slot);
        let done = match replay {
            Some(bytes) => bytes.and_then(|bytes| self.storage.write(&path, &bytes)),
            None => self
                .storage
                .remove(&path)
                .or_else(|error| (error.kind() == ErrorKind::NotFound).then_some(()).ok_or(error)),
        };
        done.map_err(|error| format!("{}: {error}", path.display()))
    }

    /// The saved run, or a message that says why not and what has become of the file.
    pub fn resume(&self, slot: &Slot, content: &Arc<Content>) -> Result<Resumed, String> {
        self.open(slot, content).map_err(|fault| match fault {
            Fault::Damaged(cause) => self.set_aside(slot, &cause).unwrap_or_else(|failure| failure),
            Fault::Unplayable(cause) | Fault::OutOfReach(cause) => format!("{cause}\nThe saved game is kept."),
        })
    }

    /// Makes way for a new game. A save that could not have been continued is set aside, which the message tells.
    /// After an error, the slot must not be written.
    pub fn clear(&self, slot: &Slot, content: &Arc<Content>) -> Result<Option<String>, String> {
        match self.has(slot).then(|| self.open(slot, content)) {
            None | Some(Ok(_)) => Ok(None),
            Some(Err(Fault::Damaged(cause) | Fault::Unplayable(cause))) => self.set_aside(slot, &cause).map(Some),
            Some(Err(Fault::OutOfReach(cause))) => {
                Err(format!("{cause}\nIt is left as it is, and this game is not saved."))
            }
        }
    }

    fn open(&self, slot: &Slot, content: &Arc<Content>) -> Result<Resumed, Fault> {
        let path = self.path(slot);
        let replay = read_replay(self.storage, &path, content).map_err(|error| match error.is_damaged() {
            true => Fault::Damaged(error.to_string()),
            false => Fault::OutOfReach(error.to_string()),
        })?;
        let resumed = match replay.resume(content) {
            Err(ResumeError::OutOfSync) => {
                replay.restart_level(content).map(|recorder| Resumed { recorder, is_set_back: true })
            }
            resumed => resumed.map(|recorder| Resumed { recorder, is_set_back: false }),
        };
        resumed.map_err(|error| Fault::Unplayable(format!("{}: {error}", path.display())))
    }

    fn set_aside(&self, slot: &Slot, cause: &str) -> Result<String, String> {
        match set_aside(self.storage, &self.path(slot)) {
            Ok(path) => Ok(format!("{cause}\nIt has been set aside as {}", path.display())),
            Err(error) => Err(format!("{cause}\nIt could not be set aside: {error}")),
        }
    }
}
