//! Writes a save while the game goes on.

use std::sync::{
    Mutex,
    mpsc::{self, Receiver, TryRecvError},
};

use mortar_engine::Replay;

use super::{SaveNote, Slot, Store};
use crate::Spawn;

/// Dropping it waits for it, so that no program ends in the middle of one.
pub(crate) struct PendingSave(Mutex<Receiver<SaveResult>>);

pub(crate) struct SaveResult {
    pub written: Result<(), String>,
    /// Whether the menu has been told of it.
    pub noted: Result<(), String>,
}

impl PendingSave {
    /// Without a game, removes the save.
    pub fn start(store: Store, slot: Slot, game: Option<(Replay, SaveNote)>, thread: Option<Spawn>) -> Self {
        let (sender, result) = mpsc::channel();
        let work = Box::new(move || _ = sender.send(write(&store, &slot, game)));
        thread.unwrap_or(|work| work())(work);
        Self(Mutex::new(result))
    }

    /// How it went, if it is done.
    pub fn poll(&mut self) -> Option<SaveResult> {
        match self.0.get_mut().ok()?.try_recv() {
            Err(TryRecvError::Empty) => None,
            result => Some(result.unwrap_or_else(|_| SaveResult::lost())),
        }
    }

    pub fn wait(&mut self) -> SaveResult {
        self.0.get_mut().ok().and_then(|result| result.recv().ok()).unwrap_or_else(SaveResult::lost)
    }
}

impl Drop for PendingSave {
    fn drop(&mut self) {
        self.wait();
    }
}

impl SaveResult {
    fn lost() -> Self {
        Self { written: Err("The game could not be saved.".to_owned()), noted: Ok(()) }
    }
}

fn write(store: &Store, slot: &Slot, game: Option<(Replay, SaveNote)>) -> SaveResult {
    let (replay, note) = game.unzip();
    let (bytes, mut written) = (replay.map(|replay| replay.to_bytes()), Ok(()));
    // The save and its note are written in one turn, so that they are of the same game.
    let noted = store.progress().change(|progress| {
        written = store.saves().write(slot, bytes);
        if written.is_ok() {
            progress.note_save(slot, note);
        }
    });
    SaveResult { written, noted }
}
