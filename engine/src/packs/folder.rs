//! Reads a pack from a folder without ever leaving it.

use std::{fs, io::ErrorKind, path::Path};

use super::{Pack, file::is_working_file, is_clutter, pack::Refusal};
use crate::limits;

/// Reads the file or folder at `start` within the pack's folder. One that is not there is no fault: it was removed.
pub(super) fn read(pack: &mut Pack, root: &Path, start: &str) {
    // A change reported from behind a link is read from the link, which refuses it.
    let mut ancestors = start.match_indices('/').map(|(at, _)| &start[..at]);
    let start = ancestors.find(|folder| root.join(folder).is_symlink()).unwrap_or(start);
    let mut pending = vec![start.to_owned()];
    let mut seen = pack.file_count();
    while let Some(path) = pending.pop() {
        match visit(pack, root, &path) {
            Ok(children) => {
                seen += children.len();
                pending.extend(children);
            }
            Err(Refusal::Unreadable(error)) if error.kind() == ErrorKind::NotFound => {}
            Err(Refusal::FileTooLarge(..)) if is_working_file(&path) => drop(pack.unread.insert(path)),
            Err(refusal @ Refusal::TooLarge) => return pack.refuse("", &refusal),
            Err(refusal) => pack.refuse(&path, &refusal),
        }
        if seen > limits::PACK_FILES {
            return pack.refuse("", &Refusal::TooManyFiles);
        }
    }
}

/// Takes in a file, or lists a folder.
fn visit(pack: &mut Pack, root: &Path, path: &str) -> Result<Vec<String>, Refusal> {
    let full = root.join(path);
    // The pack's own folder may be a link: whoever named it chose that.
    let metadata = if path.is_empty() { fs::metadata(&full)? } else { fs::symlink_metadata(&full)? };
    if metadata.is_file() {
        pack.admit(path, metadata.len())?;
        pack.insert(path, fs::read(&full)?.into());
        return Ok(Vec::new());
    }
    if !metadata.is_dir() {
        return Err(Refusal::Link(path.to_owned()));
    }
    pack.admit(path, 0)?;
    let mut children = Vec::new();
    for entry in fs::read_dir(&full)?.take(limits::PACK_FILES + 1) {
        let name = entry?.file_name().to_string_lossy().into_owned();
        if !is_clutter(&name) {
            children.push(if path.is_empty() { name } else { format!("{path}/{name}") });
        }
    }
    children.sort();
    Ok(children)
}
