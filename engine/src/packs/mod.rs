//! Packs as files: reading folders and zips, manifests, load order and shipping.

mod archive;
mod export;
mod file;
mod folder;
mod manifest;
mod order;
mod pack;
mod portable;
mod recordings;
mod shelf;

pub(crate) use archive::{read_whole, unzip, write_zip};
pub use file::PackFile;
pub(crate) use file::{MANIFEST, Role, is_clutter};
pub use manifest::is_valid_name;
pub(crate) use order::arrange;
pub use pack::Pack;
pub(crate) use pack::Refusal;
pub use shelf::{ShipError, install, uninstall};
pub(crate) use shelf::{hidden_copies, newest_last, shelved};
