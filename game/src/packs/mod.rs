//! Where packs come from on a desktop: built in, installed, imported or newly made.

mod import;
mod install;
mod starter;

pub use mortar_content::{TEMPLATES, Template};
use mortar_engine::{Library, Pack};

pub(crate) use self::import::import_to_shelf;
pub use self::{
    import::{ImportError, import, name_for_import, read_import},
    install::{InstallError, install},
    starter::{create_pack, create_pack_from, pack_from},
};
use crate::Home;

/// The packs that come with Mortar. `base` is the library that the others build on.
pub fn shipped_packs() -> impl Iterator<Item = Pack> {
    mortar_content::packs().map(|(id, files)| Pack::from_files(&format!("<{id}>"), files))
}

/// The same, [closed](Pack::open_lazily) until they are needed.
pub fn lazy_shipped_packs() -> impl Iterator<Item = Pack> {
    mortar_content::packs().map(|(id, files)| Pack::from_files_lazily(&format!("<{id}>"), files))
}

/// A program's built-in packs, then the installed ones, then `extra`; a later one replaces an earlier one with its id.
/// Packs that the user has switched off are left out, unless they are among `extra` or needed by one that is.
pub(crate) fn library(
    built_in: impl IntoIterator<Item = Pack>,
    home: &Home,
    extra: impl IntoIterator<Item = Pack>,
) -> Library {
    let mut library = Library::from_iter(built_in);
    library.add_shelf(home.shelf());
    home.store().library(library, extra)
}

impl Home {
    /// What Mortar's own programs work with: the shipped packs, the installed ones and `extra`.
    pub fn library(&self, extra: impl IntoIterator<Item = Pack>) -> Library {
        library(shipped_packs(), self, extra)
    }
}
