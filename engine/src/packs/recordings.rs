//! Which recording plays when a sound has several.

use std::{
    collections::{BTreeMap, BTreeSet},
    sync::Arc,
};

use super::{PackFile, Role};
use crate::{defs::DefType, text::fold};

/// The formats that people convert from and then leave beside the result. Each gives way to those before it, and to
/// every other.
const ORIGINALS: [&str; 2] = [".flac", ".mp3"];

/// Has each original that gives way be a file that is not loaded, and each that does not be a sound's.
pub(super) fn choose(files: &mut BTreeMap<String, Arc<PackFile>>, origin: &str) {
    let rank = |path: &str| ORIGINALS.iter().position(|ending| fold(path).ends_with(ending));
    let may_be_recording =
        |file: &&mut Arc<PackFile>| matches!(file.role, Role::Asset(DefType::Sound, _) | Role::Other);
    let mut candidates: Vec<_> = files.values_mut().filter(may_be_recording).collect();
    candidates.sort_by_cached_key(|file| rank(&file.path));
    let mut taken = BTreeSet::new();
    for file in candidates {
        let Role::Asset(def_type, name) = Role::of(&file.path) else { continue };
        let gives_way = !taken.insert(name.clone()) && rank(&file.path).is_some();
        let role = if gives_way { Role::Other } else { Role::Asset(def_type, name) };
        if file.role != role {
            *file = Arc::new(file.in_role(origin, role));
        }
    }
}
