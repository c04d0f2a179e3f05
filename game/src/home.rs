//! A game's folders on a desktop.

use std::{
    path::{Path, PathBuf},
    sync::Arc,
};

use directories::ProjectDirs;
use mortar_player::Store;

use crate::desktop::Disk;

/// Where a game keeps its player's settings, saves, scores, replays and installed packs.
///
/// Folders are made when they are first written to.
#[derive(Clone, Debug)]
pub struct Home {
    config: PathBuf,
    data: PathBuf,
}

impl Home {
    /// Mortar's own, which is `Home::named("mortar")`.
    pub fn locate() -> Self {
        Self::named("mortar")
    }

    /// The platform's usual folders for a program, whose name should be of small letters, digits, `_` and `-`.
    ///
    /// The player can choose another folder with an environment variable: `PEBBLE_RUN_HOME` for the name `pebble-run`.
    pub fn named(program: &str) -> Self {
        let variable = format!("{}_HOME", program.to_uppercase().replace('-', "_"));
        if let Some(folder) = std::env::var_os(variable).filter(|folder| !folder.is_empty()) {
            return Self::at(folder);
        }
        match ProjectDirs::from("", "", program) {
            Some(folders) => Self { config: folders.config_dir().into(), data: folders.data_dir().into() },
            None => Self::at(format!(".{program}")),
        }
    }

    /// Everything in one folder.
    pub fn at(folder: impl Into<PathBuf>) -> Self {
        let folder = folder.into();
        Self { config: folder.clone(), data: folder }
    }

    /// The folder for settings.
    pub fn config(&self) -> &Path {
        &self.config
    }

    /// The folder for everything else.
    pub fn data(&self) -> &Path {
        &self.data
    }

    /// The folder of installed packs.
    #[doc(hidden)]
    pub fn shelf(&self) -> PathBuf {
        self.store().shelf()
    }

    pub(crate) fn crashes(&self) -> PathBuf {
        self.data.join("crashes")
    }

    pub(crate) fn store(&self) -> Store {
        Store::new(Arc::new(Disk), &self.config, &self.data)
    }
}
