//! The player's storage on a desktop.

use std::{
    any::Any,
    fs::{self, File, TryLockError},
    io::{self, ErrorKind},
    path::Path,
    thread,
    time::Duration,
};

use mortar_engine::{limits, write_atomically};
use mortar_player::Storage;

const PAUSE: Duration = Duration::from_millis(2);
/// About ten seconds. A copy that is suspended in its turn must not hang the others for ever.
const TRIES: usize = 5000;

/// The file system.
#[derive(Clone, Copy, Debug)]
pub struct Disk;

impl Storage for Disk {
    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        // Opening a pipe or a device could wait for ever.
        match path.metadata()? {
            file if !file.is_file() => Err(io::Error::other("it is not an ordinary file")),
            file if file.len() > limits::PACK_BYTES => Err(ErrorKind::FileTooLarge.into()),
            _ => fs::read(path),
        }
    }

    fn write(&self, path: &Path, bytes: &[u8]) -> io::Result<()> {
        path.parent().map_or(Ok(()), fs::create_dir_all).and_then(|()| write_atomically(path, bytes))
    }

    fn remove(&self, path: &Path) -> io::Result<()> {
        fs::remove_file(path)
    }

    fn rename(&self, from: &Path, to: &Path) -> io::Result<()> {
        fs::rename(from, to)
    }

    fn contains(&self, path: &Path) -> bool {
        path.exists()
    }

    /// Turns at one folder cannot be nested.
    fn lock(&self, folder: &Path) -> io::Result<Box<dyn Any>> {
        fs::create_dir_all(folder)?;
        // The files themselves cannot be locked, since each write puts a new one in the place of the old.
        let file = if cfg!(unix) { File::open(folder) } else { File::create(folder.join(".lock")) }?;
        for _ in 0..TRIES {
            match file.try_lock() {
                Err(TryLockError::WouldBlock) => thread::sleep(PAUSE),
                // A file system without locks must still keep what one game writes.
                Ok(()) | Err(TryLockError::Error(_)) => return Ok(Box::new(file)),
            }
        }
        Err(io::Error::other("another running program keeps it locked"))
    }
}
