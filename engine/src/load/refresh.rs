//! Reads again what has changed on disk.

use std::{
    path::{Component, Path, PathBuf},
    sync::Arc,
};

use super::library::{Library, Shelf, Source};
use crate::packs::{Pack, is_clutter, shelved};

impl Library {
    /// The folders and zips that it reads.
    #[cfg(feature = "watch")]
    pub(super) fn locations(&self) -> impl Iterator<Item = PathBuf> {
        self.sources.iter().filter_map(|source| match source {
            Source::Pack(pack) => pack.location().map(real_folder),
            Source::Shelf(Shelf { folder, .. }) => Some(real_folder(folder)),
        })
    }

    /// Reads again whatever lies at or under these paths, and says whether anything is different.
    pub fn refresh(&mut self, changed: &[PathBuf]) -> bool {
        let changed: Vec<_> = changed.iter().map(|path| real(path)).collect();
        let refresh = |pack: &mut Arc<Pack>| {
            let Some(root) = pack.location().map(real_folder) else { return false };
            let paths: Vec<_> = changed.iter().filter_map(|path| within(&root, path)).collect();
            let fresh = if paths.is_empty() { None } else { pack.refreshed(&paths) };
            fresh.map(|fresh| *pack = Arc::new(fresh)).is_some()
        };
        let mut different = false;
        for source in &mut self.sources {
            match source {
                Source::Pack(pack) => different |= refresh(pack),
                Source::Shelf(Shelf { folder, open, packs }) => {
                    let (paths, before) = (shelved(folder), std::mem::take(packs));
                    different |= !paths.iter().map(|path| Some(&**path)).eq(before.iter().map(|pack| pack.location()));
                    for path in paths {
                        let known = before.iter().find(|pack| pack.location() == Some(&path)).cloned();
                        packs.push(known.unwrap_or_else(|| Arc::new(open(path))));
                    }
                    packs.iter_mut().for_each(|pack| different |= refresh(pack));
                }
            }
        }
        different
    }
}

/// The path from the root of the file system, without following its last part, which may be gone or a link.
fn real(path: &Path) -> PathBuf {
    let path = std::path::absolute(path).unwrap_or_else(|_| path.to_owned());
    match (path.parent(), path.file_name()) {
        (Some(parent), Some(name)) => real_folder(parent).join(name),
        _ => path,
    }
}

fn real_folder(path: &Path) -> PathBuf {
    path.canonicalize().unwrap_or_else(|_| real(path))
}

/// A changed path as a path within a pack; the empty path if it is the pack or something that holds the pack.
fn within(root: &Path, changed: &Path) -> Option<String> {
    if root.starts_with(changed) {
        return Some(String::new());
    }
    let name = |part: Component| Some(part.as_os_str().to_string_lossy().into_owned()).filter(|name| !is_clutter(name));
    Some(changed.strip_prefix(root).ok()?.components().map(name).collect::<Option<Vec<_>>>()?.join("/"))
}
