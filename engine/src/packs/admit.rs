//! What a pack may hold.

use super::Role;
use crate::limits;

/// Why a file was not taken into a pack.
#[derive(Debug, thiserror::Error)]
pub(crate) enum ReadError {
    #[error("the pack holds more than the limit of {} files", limits::PACK_FILES)]
    TooManyFiles,
    #[error("the pack unpacks to more than the limit of {} MiB", limits::PACK_BYTES >> 20)]
    TooLarge,
    #[error("the zip is larger than the limit of {} MiB", limits::ZIP_BYTES >> 20)]
    ZipTooLarge,
    #[error("`{0}` is larger than the limit of {limit} MiB", limit = .1 >> 20)]
    FileTooLarge(String, u64),
    #[error("`{0}` lies more than {limit} folders deep", limit = limits::FOLDER_DEPTH)]
    TooDeep(String),
    #[error("`{0}` is a link or a special file; a pack holds only ordinary files")]
    Link(String),
    #[error("`{0}` points outside the pack")]
    Escapes(String),
    #[error("cannot be read: {0}")]
    Unreadable(#[from] std::io::Error),
    #[error("cannot be read as a zip: {0}")]
    BadZip(#[from] zip::result::ZipError),
}

pub(super) fn size_limit(path: &str) -> u64 {
    if Role::of(path).is_text() { limits::TEXT_BYTES } else { limits::FILE_BYTES }
}

/// Whether a file of this size may join files that already come to `total` bytes.
pub(super) fn admit(path: &str, size: u64, limit: u64, total: u64) -> Result<(), ReadError> {
    if size > limit {
        Err(ReadError::FileTooLarge(path.to_owned(), limit))
    } else if total + size > limits::PACK_BYTES {
        Err(ReadError::TooLarge)
    } else if path.matches('/').count() > limits::FOLDER_DEPTH {
        Err(ReadError::TooDeep(path.to_owned()))
    } else {
        Ok(())
    }
}
