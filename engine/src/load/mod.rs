//! From packs to [`Content`](crate::Content): finding definitions, inheriting, patching, checking and decoding.

mod build;
mod catalog;
mod library;
mod live;
mod names;
mod validate;
#[cfg(feature = "watch")]
mod watch;

pub use library::{AssetCheck, Library, Loaded, PackState};
pub use live::{Live, Reload};
pub(crate) use names::{Names, Words};
