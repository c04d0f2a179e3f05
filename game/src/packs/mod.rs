//! Where packs come from: built in, installed, imported or newly made.

mod assets;
mod import;
mod install;
mod starter;

use std::collections::BTreeSet;

use mortar_engine::{Library, Pack};

pub(crate) use self::import::import_to_shelf;
pub use self::{
    assets::asset_fault,
    import::{ImportError, import, name_for_import},
    install::{InstallError, install},
    starter::create_pack,
};
use crate::Home;

/// The packs that come with Mortar. `base` is the library that the others build on.
pub fn shipped_packs() -> impl Iterator<Item = Pack> {
    mortar_content::packs().map(|(id, files)| Pack::from_files(&format!("<{id}>"), files))
}

/// A program's built-in packs, then the installed ones, then `extra`; a later one replaces an earlier one with its id.
/// Packs that the user has switched off are left out, unless they are among `extra` or needed by one that is.
pub(crate) fn library(
    built_in: impl IntoIterator<Item = Pack>,
    home: &Home,
    extra: impl IntoIterator<Item = Pack>,
) -> Library {
    let mut library = Library::from_iter(built_in);
    library.check_assets_with(assets::check);
    library.add_shelf(home.shelf());
    let mut needed = Vec::new();
    for pack in extra {
        needed.push(pack.id().to_owned());
        library.add(pack);
    }
    let (packs, mut off) = (library.packs(), home.settings().packs_off.clone());
    let mut seen = BTreeSet::new();
    while let Some(id) = needed.pop() {
        off.remove(&id);
        let manifest = packs.iter().find(|pack| pack.id() == id).and_then(|pack| pack.manifest());
        let needs = manifest.iter().flat_map(|manifest| &*manifest.requires).map(|(id, _)| id.to_lowercase());
        needed.extend(needs.filter(|id| seen.insert(id.clone())));
    }
    library.switch_off(off);
    library
}

#[doc(hidden)]
impl Home {
    /// What Mortar's own programs work with: the shipped packs, the installed ones and `extra`.
    pub fn library(&self, extra: impl IntoIterator<Item = Pack>) -> Library {
        library(shipped_packs(), self, extra)
    }
}
