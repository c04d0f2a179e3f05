//! Packs as files: reading folders and zips, manifests, load order and shipping.

mod admit;
mod archive;
mod closed;
mod export;
mod file;
mod manifest;
mod order;
mod originals;
mod pack;
mod portable;
mod read;
mod role;
mod shelf;

pub(crate) use admit::ReadError;
pub(crate) use archive::{read_whole, unzip, write_zip};
pub use closed::Listing;
pub use file::PackFile;
pub use manifest::is_valid_name;
pub(crate) use order::load_order;
pub use pack::Pack;
pub(crate) use role::{Role, is_aseprite, is_clutter};
pub use shelf::{ShipError, install, uninstall};
pub(crate) use shelf::{hidden_copies, newest_last, shelved};
