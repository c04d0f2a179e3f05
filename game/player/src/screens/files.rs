//! Files that the player brings or takes away, where the shell has no folders to show them.

use std::path::{Path, PathBuf};

use mortar_engine::{Pack, Replay};

use super::{Player, play::Play};
use crate::packs::{vet_addition, vet_pack};

/// What the player has asked for that only a shell can do.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Request {
    /// Let them choose a pack or a replay.
    PickFile,
    /// Hand them a file.
    Download {
        /// What it is called.
        name: String,
        /// What it holds.
        bytes: Vec<u8>,
    },
}

impl Player {
    /// What has been asked for since the last call.
    pub fn take_requests(&mut self) -> Vec<Request> {
        std::mem::take(&mut self.requests)
    }

    /// Whether a file of this name is taken for a replay, and not for a pack.
    pub fn is_replay_name(name: &str) -> bool {
        Path::new(name)
            .extension()
            .is_some_and(|ending| ["replay", "save"].iter().any(|it| ending.eq_ignore_ascii_case(it)))
    }

    /// Shows a replay or installs a pack's zip, or tells the player why not.
    pub fn open_file(&mut self, name: &str, bytes: &[u8]) {
        self.open_all_packs();
        let opened = if Self::is_replay_name(name) { self.open_replay(name, bytes) } else { self.install(name, bytes) };
        opened.unwrap_or_else(|refusal| self.warn(refusal));
        self.changed = true;
    }

    fn open_replay(&mut self, name: &str, bytes: &[u8]) -> Result<(), String> {
        let replay =
            Replay::from_bytes(Path::new(name), bytes, self.live.content()).map_err(|error| error.to_string())?;
        self.keep_results();
        self.put_on(Play::replaying(replay));
        Ok(())
    }

    fn install(&mut self, name: &str, zip: &[u8]) -> Result<(), String> {
        let (pack, library) = (Pack::from_zip(name, zip), self.live.library());
        if library.packs().iter().any(|own| own.id() == pack.id())
            && !self.store.storage.contains(&self.zip_of(pack.id()))
        {
            return Err(format!("Not installed: this game has a pack of its own with the id `{}`", pack.id()));
        }
        vet_pack(&pack, self.store.library(library.clone(), [pack.clone()]))
            .and_then(|()| vet_addition(&pack, name, library.clone()))
            .map_err(|problems| format!("Not installed: {} ({})", problems[0].message, problems[0].span))?;
        self.store.storage.write(&self.zip_of(pack.id()), zip).map_err(|error| format!("Not installed: {error}"))?;
        self.tell(format!("Installed {}", pack.title()));
        self.change_packs(|library| library.add(pack));
        Ok(())
    }

    /// On a desktop, the packs are in a folder that the player can open.
    pub(super) fn can_uninstall(&self, pack: &str) -> bool {
        self.platform.is_browser && self.store.storage.contains(&self.zip_of(pack))
    }

    pub(super) fn uninstall(&mut self, pack: &str) {
        match self.store.storage.remove(&self.zip_of(pack)) {
            Ok(()) => self.change_packs(|library| library.remove(pack)),
            Err(error) => self.warn(format!("Not removed: {error}")),
        }
    }

    pub(super) fn download(&mut self, replay: &str) {
        match self.store.replays().bytes(replay) {
            Ok(bytes) => {
                self.requests.push(Request::Download { name: format!("{}-{replay}", self.options.app_id), bytes })
            }
            Err(error) => self.warn(format!("{replay}: {error}")),
        }
    }

    fn zip_of(&self, pack: &str) -> PathBuf {
        self.store.shelf().join(format!("{pack}.zip"))
    }
}
