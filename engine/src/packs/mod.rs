//! Packs as files: reading folders and zips, manifests, load order and shipping.

mod archive;
mod file;
mod folder;
mod manifest;
mod order;
mod pack;
mod ship;

pub(crate) use archive::{read_zip, write_zip};
pub use file::PackFile;
pub(crate) use file::{Role, is_clutter};
pub use manifest::is_valid_name;
pub(crate) use order::arrange;
pub use pack::Pack;
pub use ship::{ShipError, install, uninstall, write_atomically};
