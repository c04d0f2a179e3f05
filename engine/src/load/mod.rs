//! From packs to [`Content`](crate::Content): finding definitions, inheriting, patching, checking and decoding.

mod build;
mod catalog;
mod excerpt;
mod index;
mod library;
mod live;
mod loading;
mod opening;
mod refresh;
mod salvage;
mod sheets;
mod test_level;
mod unloaded;
mod validate;
#[cfg(feature = "watch")]
mod watch;

pub use self::opening::OpenPacks;
pub use index::Index;
pub use library::{AssetCheck, Library, Loaded, PackState};
pub use live::{Live, Reload};
