//! What the game keeps for its user.

mod import;
mod install;
mod progress;
mod saves;
mod scores;
mod settings;
mod stored;

use std::path::{Path, PathBuf};

use directories::ProjectDirs;
use mortar_engine::{Library, Pack};

pub use self::{
    import::{ImportError, import, name_for_import},
    install::InstallError,
    stored::Stored,
};
pub(crate) use self::{
    progress::{Progress, SaveNote, Win},
    saves::{Resumed, Saves, Slot, write_replay},
    scores::{Board, Kept, Score, Scores},
    settings::{PerCent, Settings},
};

/// Where the user's files are.
#[derive(Clone, Debug)]
pub struct Home {
    config: PathBuf,
    data: PathBuf,
}

impl Home {
    /// The folder that `MORTAR_HOME` names or, without that, the platform's usual folders.
    pub fn locate() -> Self {
        if let Some(folder) = std::env::var_os("MORTAR_HOME").filter(|folder| !folder.is_empty()) {
            return Self::at(folder);
        }
        match ProjectDirs::from("", "", "mortar") {
            Some(folders) => Self { config: folders.config_dir().into(), data: folders.data_dir().into() },
            None => Self::at(".mortar"),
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
    pub fn shelf(&self) -> PathBuf {
        self.data.join("packs")
    }

    /// The folder of the runs that are kept.
    pub fn replays(&self) -> PathBuf {
        self.data.join("replays")
    }

    /// The shipped packs, then the installed ones, then `extra`; a later one replaces an earlier one with its id.
    /// Packs that the user has switched off are left out, unless they are among `extra` or needed by one that is.
    pub fn library(&self, extra: impl IntoIterator<Item = Pack>) -> Library {
        let mut library: Library = shipped_packs().collect();
        library.check_assets_with(crate::assets::check);
        library.add_shelf(self.shelf());
        let mut needed = Vec::new();
        for pack in extra {
            needed.push(pack.id().to_owned());
            library.add(pack);
        }
        let (packs, mut off) = (library.packs(), self.settings().packs_off.clone());
        while let Some(id) = needed.pop() {
            let manifest = packs.iter().find(|pack| pack.id() == id).and_then(|pack| pack.manifest());
            off.remove(&id);
            needed.extend(
                manifest
                    .iter()
                    .flat_map(|m| &*m.requires)
                    .map(|(id, _)| id.to_lowercase())
                    .filter(|id| off.contains(id)),
            );
        }
        library.switch_off(off);
        library
    }

    pub(crate) fn crashes(&self) -> PathBuf {
        self.data.join("crashes")
    }

    pub(crate) fn settings(&self) -> Stored<Settings> {
        Stored::open(self.config.join("settings.ron"), settings::FORMAT)
    }

    pub(crate) fn progress(&self) -> Stored<Progress> {
        Stored::open(self.data.join("progress.ron"), progress::FORMAT)
    }

    pub(crate) fn saves(&self) -> Saves {
        Saves(self.data.join("saves"))
    }

    pub(crate) fn scores(&self) -> Stored<Scores> {
        Stored::open(self.data.join("scores.ron"), scores::FORMAT)
    }
}

/// The packs that are built into the program.
pub fn shipped_packs() -> impl Iterator<Item = Pack> {
    mortar_content::packs().map(|(id, files)| Pack::from_files(&format!("<{id}>"), files))
}
