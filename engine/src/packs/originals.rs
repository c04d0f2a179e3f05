//! Which file counts when an asset's original lies beside what was made of it.

use std::{
    collections::{BTreeMap, BTreeSet},
    sync::Arc,
};

use super::{PackFile, Role, is_aseprite};
use crate::{defs::DefType, text::fold};

/// The formats that people convert from. Each gives way to those before it, and to every other.
const ORIGINALS: [&str; 4] = [".flac", ".mp3", ".aseprite", ".ase"];

/// Has each original that gives way be a file that is not loaded, and each that does not be an asset.
pub(super) fn choose(files: &mut BTreeMap<String, Arc<PackFile>>, origin: &str, format: u32) {
    let rank = |path: &str| ORIGINALS.iter().position(|ending| fold(path).ends_with(ending));
    let may_be_one = |file: &&mut Arc<PackFile>| {
        matches!(file.role, Role::Asset(DefType::Sound | DefType::Sprite, _) | Role::Unloadable | Role::Other)
    };
    let mut candidates: Vec<_> = files.values_mut().filter(may_be_one).collect();
    candidates.sort_by_cached_key(|file| rank(&file.path));
    let mut taken = BTreeSet::new();
    for file in candidates {
        let Role::Asset(def_type, name) = Role::of(&file.path) else { continue };
        let gives_way = !taken.insert((def_type, name.clone())) && rank(&file.path).is_some();
        let role = match is_aseprite(&file.path) {
            true if gives_way || format < 2 => Role::Unloadable,
            false if gives_way => Role::Other,
            _ => Role::Asset(def_type, name),
        };
        if file.role != role {
            *file = Arc::new(file.in_role(origin, role));
        }
    }
}
