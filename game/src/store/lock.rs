//! Has running copies of the game take turns at a folder's files.

use std::{
    fs::{self, File, TryLockError},
    io,
    path::Path,
    thread,
    time::Duration,
};

const PAUSE: Duration = Duration::from_millis(2);
/// About ten seconds. A copy that is suspended in its turn must not hang the others for ever.
const TRIES: usize = 5000;

/// A turn, which lasts until it is dropped or its program ends. Turns at one folder cannot be nested.
pub(super) struct FolderLock {
    _held: File,
}

impl FolderLock {
    /// Makes the folder if need be, and waits for its turn.
    pub fn take(folder: &Path) -> io::Result<Self> {
        fs::create_dir_all(folder)?;
        let file = lockable(folder)?;
        for _ in 0..TRIES {
            match file.try_lock() {
                Err(TryLockError::WouldBlock) => thread::sleep(PAUSE),
                // A file system without locks must still keep what one game writes.
                Ok(()) | Err(TryLockError::Error(_)) => return Ok(Self { _held: file }),
            }
        }
        Err(io::Error::other("another running program keeps it locked"))
    }
}

/// The files themselves cannot be locked, since each write puts a new one in the place of the old.
fn lockable(folder: &Path) -> io::Result<File> {
    if cfg!(unix) { File::open(folder) } else { File::create(folder.join(".lock")) }
}
