//! The folders that a pack sorts its definitions into.

use mortar_engine::defs::DefType;

use super::FilePath;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Folder {
    pub def_type: DefType,
    pub name: &'static str,
}

impl Folder {
    /// The levels' first.
    pub fn all() -> impl Iterator<Item = Self> {
        let first = [DefType::Level, DefType::Campaign];
        let others = DefType::ALL.iter().copied().filter(move |def_type| !first.contains(def_type));
        let types = first.into_iter().chain(others);
        types.flat_map(|def_type| def_type.folders().iter().map(move |name| Self { def_type, name }))
    }

    /// Where a new definition goes if nobody says otherwise.
    pub fn usual(def_type: DefType) -> Self {
        Self { def_type, name: def_type.folders()[0] }
    }

    pub fn holds(self, file: &FilePath) -> bool {
        file.split('/').next().is_some_and(|first| first.eq_ignore_ascii_case(self.name))
    }

    pub fn named(name: &str) -> Self {
        Self::all().find(|folder| folder.name == name).expect("the engine has such a folder")
    }
}
