//! The set of packs that a program works with.

use std::{
    collections::{BTreeMap, BTreeSet},
    path::PathBuf,
    sync::Arc,
};

use super::{index::Index, opening::OpenPacks};
use crate::{
    Content, Diagnostic,
    defs::DefType,
    packs::{self, Pack, PackFile, shelved},
    text::Span,
};

/// Packs, and what has been built from them so far, so that a reload repeats only what changed.
///
/// Of several packs with one id, the one added last is used. Within a folder of packs, it is the highest version.
#[derive(Clone, Default)]
pub struct Library {
    pub(super) sources: Vec<Source>,
    pub(super) switched_off: BTreeSet<String>,
    /// The last builds of all the packs, of those that play, and of what was salvaged. Each is reused by the next of
    /// its sort, so that a reload stays quick while there are errors.
    pub(super) indexed: Arc<Index>,
    pub(super) played: Arc<Index>,
    pub(super) salvaged: Arc<Index>,
    pub(super) check_asset: Option<AssetCheck>,
    pub(super) opening: OpenPacks,
}

/// Looks into a picture, recording or typeface, which the engine cannot decode. The span stands for the file.
pub type AssetCheck = fn(DefType, &PackFile, &Span) -> Option<Diagnostic>;

#[derive(Clone)]
pub(super) enum Source {
    Pack(Arc<Pack>),
    /// A folder in which each folder or zip is a pack.
    Shelf(Shelf),
}

#[derive(Clone)]
pub(super) struct Shelf {
    pub folder: PathBuf,
    pub open: fn(PathBuf) -> Pack,
    pub packs: Vec<Arc<Pack>>,
}

/// The result of loading: whatever can be used, and every problem.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Loaded {
    /// The definitions of the packs that have no errors and whose needs are met.
    pub content: Arc<Content>,
    /// Errors and warnings, in reading order.
    pub diagnostics: Vec<Diagnostic>,
    /// Every pack, by id, and what became of it.
    pub packs: Vec<(Arc<Pack>, PackState)>,
    /// What is known of every pack that is switched on, whether or not it plays.
    #[doc(hidden)]
    pub index: Arc<Index>,
    /// The ids of the packs that were left out for errors in definitions.
    pub(super) culprits: Vec<String>,
}

/// What became of a pack.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum PackState {
    /// It is part of the content.
    Active,
    /// The user switched it off.
    SwitchedOff,
    /// It has errors, or needs a pack that cannot be used.
    Unusable,
}

impl Loaded {
    /// The problems that keep packs from being used.
    pub fn errors(&self) -> impl Iterator<Item = &Diagnostic> {
        self.diagnostics.iter().filter(|diagnostic| diagnostic.is_error())
    }
}

impl FromIterator<Pack> for Library {
    fn from_iter<I: IntoIterator<Item = Pack>>(packs: I) -> Self {
        Self { sources: packs.into_iter().map(|pack| Source::Pack(Arc::new(pack))).collect(), ..Self::default() }
    }
}

impl Library {
    /// Adds a pack.
    pub fn add(&mut self, pack: Pack) {
        self.remove(pack.id());
        self.sources.push(Source::Pack(Arc::new(pack)));
    }

    /// Takes out a pack that was added. One in a folder of packs stays.
    pub fn remove(&mut self, id: &str) {
        self.sources.retain(|source| !matches!(source, Source::Pack(old) if old.id() == id));
    }

    /// Adds every folder and zip in a folder, which need not exist yet.
    pub fn add_shelf(&mut self, folder: impl Into<PathBuf>) {
        self.add_shelf_with(folder.into(), Pack::open);
    }

    /// The same, but its games are left [closed](Pack::open_lazily) until they are loaded.
    #[doc(hidden)]
    pub fn add_shelf_lazily(&mut self, folder: impl Into<PathBuf>) {
        self.add_shelf_with(folder.into(), Pack::open_lazily);
    }

    fn add_shelf_with(&mut self, folder: PathBuf, open: fn(PathBuf) -> Pack) {
        let packs = shelved(&folder).into_iter().map(|path| Arc::new(open(path))).collect();
        self.sources.push(Source::Shelf(Shelf { folder, open, packs }));
    }

    /// Has each asset of the packs that come from folders and zips checked, once, as part of loading.
    pub fn check_assets_with(&mut self, check: AssetCheck) {
        self.check_asset = Some(check);
    }

    /// Sets which packs are left out, by id.
    pub fn switch_off(&mut self, ids: impl IntoIterator<Item = String>) {
        self.switched_off = ids.into_iter().collect();
    }

    /// The packs, by id.
    pub fn packs(&self) -> Vec<Arc<Pack>> {
        let all = self.sources.iter().flat_map(|source| match source {
            Source::Pack(pack) => vec![pack],
            Source::Shelf(Shelf { packs, .. }) => packs::newest_last(packs),
        });
        all.map(|pack| (pack.id(), pack.clone())).collect::<BTreeMap<_, _>>().into_values().collect()
    }

    pub(super) fn each_pack_mut(&mut self) -> impl Iterator<Item = &mut Arc<Pack>> {
        self.sources.iter_mut().flat_map(|source| match source {
            Source::Pack(pack) => std::slice::from_mut(pack),
            Source::Shelf(Shelf { packs, .. }) => packs,
        })
    }
}
