//! Reads a pack from a zip, or from a folder without ever leaving it.

use std::{
    fs,
    io::ErrorKind,
    path::{Path, PathBuf},
    sync::Arc,
};

use super::{
    Pack, ReadError, Role,
    admit::{admit, size_limit},
    archive, is_clutter,
    role::is_working_file,
};
use crate::{Diagnostic, defs::MANIFEST, limits, text::Span};

/// Says, by its path, whether a file is read. Any other is taken to be empty.
pub(super) type FileFilter<'s> = &'s dyn Fn(&str) -> bool;

impl Pack {
    /// Reads a folder or a zip.
    pub fn open(path: impl AsRef<Path>) -> Self {
        Self::read_path(path.as_ref(), &|_| true)
    }

    pub(super) fn read_path(path: &Path, is_read: FileFilter) -> Self {
        let mut pack =
            Self { location: Some(path.to_owned()), is_foreign: true, ..Self::empty(path.display().to_string()) };
        if path.is_dir() {
            read_folder(&mut pack, path, "", is_read);
        } else {
            pack.take_zipped(archive::read_pack(path, is_read));
        }
        pack.update_derived();
        pack
    }

    /// Reads a zip that is in memory. `origin` stands for its file in messages.
    pub fn from_zip(origin: &str, zip: &[u8]) -> Self {
        Self::read_zip(origin, zip, &|_| true)
    }

    pub(super) fn read_zip(origin: &str, zip: &[u8], is_read: FileFilter) -> Self {
        let mut pack = Self { is_foreign: true, ..Self::empty(origin.to_owned()) };
        pack.take_zipped(archive::unzip_pack(std::io::Cursor::new(zip), is_read));
        pack.update_derived();
        pack
    }

    fn take_zipped(&mut self, zipped: Result<archive::Zipped, ReadError>) {
        match zipped {
            Ok(zipped) => {
                zipped.files.into_iter().for_each(|(path, bytes)| self.insert(&path, bytes.into()));
                self.zipped_manifests = zipped.manifests;
            }
            Err(error) => self.refuse("", &error),
        }
    }

    /// The folder of the pack that a file lies in.
    pub fn folder_around(file: &Path) -> Option<PathBuf> {
        let find =
            |file: &Path| file.ancestors().skip(1).find(|folder| folder.join(MANIFEST).is_file()).map(Path::to_owned);
        let found = find(file).or_else(|| find(&file.canonicalize().ok()?))?;
        Some(if found.as_os_str().is_empty() { ".".into() } else { found })
    }

    /// Reads again whatever lies at or under these paths within the pack. `None` if nothing is different.
    pub(crate) fn refreshed(&self, changed: &[String]) -> Option<Self> {
        let location = self.location.as_ref()?;
        let whole = !location.is_dir() || self.is_refused() || self.can_close() || changed.iter().any(String::is_empty);
        let mut pack = if whole { self.read_again(location) } else { self.clone() };
        for path in changed.iter().filter(|_| !whole) {
            let within =
                |other: &String| other.strip_prefix(path).is_some_and(|rest| rest.is_empty() || rest.starts_with('/'));
            pack.files.retain(|other, _| !within(other));
            pack.faults.retain(|other, _| !within(other));
            pack.unread.retain(|other| !within(other));
            pack.misnamed.retain(|other| !within(other));
            pack.bytes = pack.files.values().map(|file| file.bytes.len() as u64).sum();
            read_folder(&mut pack, location, path, &|_| true);
        }
        pack.reuse_unchanged(self);
        let loaded =
            |pack: &Self| -> Vec<_> { pack.files().filter(|f| f.role != Role::Other).map(Arc::as_ptr).collect() };
        let said = |pack: &Self| -> Vec<_> { pack.faults.values().map(|fault| fault.message.clone()).collect() };
        // Too little of a closed pack has been read to tell.
        (self.listings().is_some() || loaded(&pack) != loaded(self) || said(&pack) != said(self)).then_some(pack)
    }

    fn refuse(&mut self, path: &str, error: &ReadError) {
        let name = if path.is_empty() { self.origin.clone() } else { format!("{}/{path}", self.origin) };
        self.faults.insert(path.to_owned(), Diagnostic::error(&Span::of_file(name, ""), error.to_string()));
    }
}

/// Reads the file or folder at `start` within the pack's folder. One that is not there is no fault: it was removed.
fn read_folder(pack: &mut Pack, root: &Path, start: &str, is_read: FileFilter) {
    // A change reported from behind a link is read from the link, which refuses it.
    let mut ancestors = start.match_indices('/').map(|(at, _)| &start[..at]);
    let start = ancestors.find(|folder| root.join(folder).is_symlink()).unwrap_or(start);
    let mut pending = vec![start.to_owned()];
    let mut seen = pack.files.len();
    while let Some(path) = pending.pop() {
        match visit(pack, root, &path, is_read) {
            Ok(children) => {
                seen += children.len();
                pending.extend(children);
            }
            Err(ReadError::Unreadable(error)) if error.kind() == ErrorKind::NotFound => {}
            Err(ReadError::FileTooLarge(..)) if is_working_file(&path) => drop(pack.unread.insert(path)),
            Err(error @ ReadError::TooLarge) => return pack.refuse("", &error),
            Err(error) => pack.refuse(&path, &error),
        }
        if seen > limits::PACK_FILES {
            return pack.refuse("", &ReadError::TooManyFiles);
        }
    }
}

/// Takes in a file, or lists a folder.
fn visit(pack: &mut Pack, root: &Path, path: &str, is_read: FileFilter) -> Result<Vec<String>, ReadError> {
    let full = root.join(path);
    // The pack's own folder may be a link: whoever named it chose that.
    let metadata = if path.is_empty() { fs::metadata(&full)? } else { fs::symlink_metadata(&full)? };
    if metadata.is_file() {
        admit(path, metadata.len(), size_limit(path), pack.bytes)?;
        pack.insert(path, if is_read(path) { fs::read(&full)?.into() } else { Arc::default() });
        return Ok(Vec::new());
    }
    if !metadata.is_dir() {
        return Err(ReadError::Link(path.to_owned()));
    }
    admit(path, 0, size_limit(path), pack.bytes)?;
    let mut children = Vec::new();
    for entry in fs::read_dir(&full)?.take(limits::PACK_FILES + 1) {
        let own = entry?.file_name();
        let name = own.to_string_lossy();
        let child = if path.is_empty() { name.to_string() } else { format!("{path}/{name}") };
        match own.to_str() {
            _ if is_clutter(&name) => {}
            Some(_) => children.push(child),
            None => _ = pack.misnamed.insert(child),
        }
    }
    children.sort();
    Ok(children)
}
