//! What every command works with.

use mortar_engine::{Library, Loaded, Pack};
use mortar_game::{Game, Home, packs::lazy_shipped_packs};
use mortar_player::Options;

use super::output::{Failure, Output, show_problems};

pub struct Session {
    pub home: Home,
    /// The packs named on the command line.
    pub extra: Vec<Pack>,
    pub out: Output,
}

impl Session {
    pub fn library(&self) -> Library {
        self.home.library(self.extra.iter().cloned())
    }

    pub fn game(&self, mut options: Options) -> Game {
        options.extra_packs = self.extra.clone();
        Game::with(lazy_shipped_packs(), self.home.clone(), options)
    }

    /// Loads the packs. An error in one that was asked for is a failure; any other pack is only left out.
    pub fn load(&self) -> Result<Loaded, Failure> {
        let loaded = self.library().load();
        self.vet(&loaded)?;
        Ok(loaded)
    }

    pub fn vet(&self, loaded: &Loaded) -> Result<(), Failure> {
        if loaded.errors().any(|error| self.extra.iter().any(|pack| pack.id() == error.pack())) {
            return Err(Failure::Content(loaded.errors().cloned().collect()));
        }
        show_problems(loaded.errors());
        Ok(())
    }
}
