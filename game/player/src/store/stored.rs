//! A user's file that carries a format version, and that is never lost to a fault or to an older program.

use std::{
    io::ErrorKind,
    ops::Deref,
    path::{Path, PathBuf},
    sync::Arc,
};

use mortar_engine::text::{Source, printable};
use serde::{Deserialize, Serialize, de::DeserializeOwned};

use super::{Storage, storage::set_aside};

/// A value kept in a RON file as `(format: N, data: …)`.
#[derive(Debug)]
pub struct Stored<T> {
    storage: Arc<dyn Storage>,
    path: PathBuf,
    format: u32,
    value: T,
    fault: Option<Fault>,
    /// The file as it was last read or written.
    seen: Option<Vec<u8>>,
}

#[derive(Debug, thiserror::Error)]
enum Fault {
    #[error("it is in format {0}, from a newer version, and is left as it is")]
    Newer(u32),
    #[error("{0}; it is left as it is")]
    Unreadable(std::io::Error),
    #[error("{0}; it will be set aside, not overwritten")]
    Damaged(String),
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "Stored")]
struct Envelope<T> {
    format: u32,
    data: T,
}

#[derive(Deserialize)]
#[serde(rename = "Stored")]
struct Header {
    format: u32,
}

impl<T: Serialize + DeserializeOwned + Default> Stored<T> {
    /// Reads the file. If it is missing or cannot be used, the value is the default.
    pub fn open(storage: Arc<dyn Storage>, path: PathBuf, format: u32) -> Self {
        let (seen, read) = match storage.read(&path) {
            Err(error) if error.kind() == ErrorKind::NotFound => (None, Ok(T::default())),
            Err(error) => (None, Err(Fault::Unreadable(error))),
            Ok(bytes) => {
                let read = decode(&bytes, format);
                (Some(bytes), read)
            }
        };
        let (value, fault) = read.map_or_else(|fault| (T::default(), Some(fault)), |value| (value, None));
        Self { storage, path, format, value, fault, seen }
    }

    /// Takes in what another running copy has written.
    pub(crate) fn refresh(&mut self) {
        if self.storage.read(&self.path).is_ok_and(|bytes| Some(bytes) != self.seen) {
            *self = Self::open(self.storage.clone(), self.path.clone(), self.format);
        }
    }

    /// Whether the file may be sound, but cannot be read by this program, which must therefore leave it alone.
    pub fn is_out_of_reach(&self) -> bool {
        matches!(self.fault, Some(Fault::Newer(_) | Fault::Unreadable(_)))
    }

    /// Why the file could not be used, with its path.
    pub fn fault(&self) -> Option<String> {
        self.fault.as_ref().map(|fault| format!("{}: {fault}", self.path.display()))
    }

    /// Changes the value and writes it. If that fails, the change holds only in memory, and the error says why.
    ///
    /// Other running copies wait meanwhile, so `change` gets their latest value and none of them overwrites its
    /// result unseen. It must not change another stored file.
    pub fn change(&mut self, change: impl FnOnce(&mut T)) -> Result<(), String> {
        let folder = self.path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
        let turn = self.storage.lock(folder);
        self.refresh();
        change(&mut self.value);
        if self.is_out_of_reach() {
            return self.fault().map_or(Ok(()), Err);
        }
        turn.and_then(|_turn| self.write()).map_err(|error| format!("{}: {error}", self.path.display()))
    }

    fn write(&mut self) -> std::io::Result<()> {
        if self.fault.is_some() && self.storage.contains(&self.path) {
            set_aside(&*self.storage, &self.path)?;
        }
        self.fault = None;
        let envelope = Envelope { format: self.format, data: &self.value };
        let text = ron::ser::to_string_pretty(&envelope, Default::default()).map_err(std::io::Error::other)?;
        let bytes = (text + "\n").into_bytes();
        self.storage.write(&self.path, &bytes).map(|()| self.seen = Some(bytes))
    }
}

impl<T> Deref for Stored<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.value
    }
}

fn decode<T: DeserializeOwned>(bytes: &[u8], format: u32) -> Result<T, Fault> {
    let text = &Source::decode("", "", bytes).text;
    let damaged = |error: ron::error::SpannedError| Fault::Damaged(printable(&error.to_string()));
    match ron::from_str(text).map_err(damaged)? {
        Header { format: found } if found > format => Err(Fault::Newer(found)),
        _ => ron::from_str(text).map(|Envelope { data, .. }| data).map_err(damaged),
    }
}
