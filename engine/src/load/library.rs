//! The set of packs that a program works with.

use std::{
    collections::{BTreeMap, BTreeSet},
    path::{Component, Path, PathBuf},
    sync::Arc,
};

use super::{catalog::Catalog, index::Index, opening::Opening, validate};
use crate::{
    Content, Diagnostic,
    defs::DefType,
    packs::{self, Pack, PackFile, is_clutter, shelved},
    text::{Span, diagnostic},
};

/// Packs, and what has been built from them so far, so that a reload repeats only what changed.
///
/// Of several packs with one id, the one added last is used. Within a folder of packs, it is the highest version.
#[derive(Clone, Default)]
pub struct Library {
    sources: Vec<Source>,
    switched_off: BTreeSet<String>,
    /// The last builds of all the packs, of those that play, and of what was salvaged. Each is reused by the next of
    /// its sort, so that a reload stays quick while there are errors.
    indexed: Arc<Index>,
    played: Arc<Index>,
    pub(super) salvaged: Arc<Index>,
    check_asset: Option<AssetCheck>,
    pub(super) opening: Opening,
}

/// Looks into a picture, recording or typeface, which the engine cannot decode. The span stands for the file.
pub type AssetCheck = fn(DefType, &PackFile, &Span) -> Option<Diagnostic>;

#[derive(Clone)]
enum Source {
    Pack(Arc<Pack>),
    /// A folder in which each folder or zip is a pack.
    Shelf(PathBuf, Vec<Arc<Pack>>),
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

/// What some packs come to together. The content is of use only if it [`is_whole`](Self::is_whole).
pub(super) struct Build {
    pub index: Arc<Index>,
    pub content: Content,
    pub problems: Vec<Diagnostic>,
}

impl Build {
    pub fn is_whole(&self) -> bool {
        self.index.all().all(|built| built.definition.is_some()) && !self.problems.iter().any(Diagnostic::is_error)
    }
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

    /// The same, but its games are left [closed](Pack::open_closed) until they are loaded.
    pub fn add_closed_shelf(&mut self, folder: impl Into<PathBuf>) {
        self.add_shelf_with(folder.into(), Pack::open_closed);
    }

    fn add_shelf_with(&mut self, folder: PathBuf, open: fn(PathBuf) -> Pack) {
        let packs = shelved(&folder).into_iter().map(|path| Arc::new(open(path))).collect();
        self.sources.push(Source::Shelf(folder, packs));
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
            Source::Shelf(_, packs) => packs::newest_last(packs),
        });
        all.map(|pack| (pack.id(), pack.clone())).collect::<BTreeMap<_, _>>().into_values().collect()
    }

    pub(super) fn each_pack_mut(&mut self) -> impl Iterator<Item = &mut Arc<Pack>> {
        self.sources.iter_mut().flat_map(|source| match source {
            Source::Pack(pack) => std::slice::from_mut(pack),
            Source::Shelf(_, packs) => packs,
        })
    }

    /// The folders and zips that it reads.
    #[cfg(feature = "watch")]
    pub(super) fn locations(&self) -> impl Iterator<Item = PathBuf> {
        self.sources.iter().filter_map(|source| match source {
            Source::Pack(pack) => pack.location().map(real_folder),
            Source::Shelf(folder, _) => Some(real_folder(folder)),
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
                Source::Shelf(folder, packs) => {
                    let (paths, before) = (shelved(folder), std::mem::take(packs));
                    different |= !paths.iter().map(|path| Some(&**path)).eq(before.iter().map(|pack| pack.location()));
                    for path in paths {
                        let known = before.iter().find(|pack| pack.location() == Some(&path)).cloned();
                        packs.push(known.unwrap_or_else(|| Arc::new(Pack::open(&path))));
                    }
                    packs.iter_mut().for_each(|pack| different |= refresh(pack));
                }
            }
        }
        different
    }

    /// Builds content. A pack with errors is left out, with those that need it, and the rest still loads.
    pub fn load(&mut self) -> Loaded {
        self.open_and_close();
        let all = self.packs();
        let wanted = || all.iter().filter(|pack| !self.switched_off.contains(pack.id()));
        let mut diagnostics: Vec<_> = wanted().flat_map(|pack| pack.problems()).collect();
        let order = self.order(&[], &mut diagnostics);
        let rest = wanted().filter(|pack| !pack.is_refused() && !order.iter().any(|other| Arc::ptr_eq(other, pack)));
        let everything: Vec<_> = order.iter().chain(rest).cloned().collect();
        let wider = (everything.len() > order.len())
            .then(|| Arc::new(Index::new(Catalog::new(&everything, &mut Vec::new()), &self.indexed)));
        let mut build = self.build(order, if wider.is_some() { &self.played } else { &self.indexed });
        let (index, mut culprits) = (wider.unwrap_or_else(|| build.index.clone()), Vec::new());
        // One at a time: a pack takes its patches and its words with it, which can mend another or break it.
        while !build.is_whole() {
            culprits.push(self.culprit(build, &mut diagnostics));
            build = self.build(self.order(&culprits, &mut diagnostics), &self.played);
        }
        let content = Arc::new(build.content);
        // What only showed beside a pack that is now left out is no problem of the packs that are in.
        diagnostics.retain(|problem| content.packs.iter().all(|pack| pack.id() != problem.pack()));
        diagnostics.extend(build.problems);
        diagnostics.extend(self.file_warnings(&all).filter(|warning| !self.switched_off.contains(warning.pack())));
        diagnostic::arrange(&mut diagnostics);
        let state = |pack: &Pack| match pack.id() {
            id if content.packs.iter().any(|active| active.id() == id) => PackState::Active,
            id if self.switched_off.contains(id) => PackState::SwitchedOff,
            _ => PackState::Unusable,
        };
        let packs = all.iter().map(|pack| (pack.clone(), state(pack))).collect();
        (self.indexed, self.played) = (index.clone(), build.index);
        Loaded { content, diagnostics, packs, index, culprits }
    }

    /// The load order of the packs that can be used together, less some.
    pub(super) fn order(&self, less: &[String], problems: &mut Vec<Diagnostic>) -> Vec<Arc<Pack>> {
        let all = self.packs();
        let faulty = all.iter().filter(|pack| pack.problems().any(|problem| problem.is_error()));
        let unusable = self.switched_off.iter().chain(less).cloned().chain(faulty.map(|pack| pack.id().to_owned()));
        packs::load_order(&all, &unusable.collect(), problems)
    }

    /// What is doubtful about the files of the packs in use, whatever those say.
    fn file_warnings(&self, used: &[Arc<Pack>]) -> impl Iterator<Item = Diagnostic> {
        let hidden = self.sources.iter().flat_map(|source| match source {
            Source::Pack(_) => Vec::new(),
            Source::Shelf(_, shelf) => packs::hidden_copies(shelf, used),
        });
        used.iter().flat_map(|pack| pack.warnings()).cloned().chain(hidden)
    }

    /// The id of the first pack with which loading fails. An error can show in one pack and be caused by a later one,
    /// whose patch takes something away.
    fn culprit(&self, failed: Build, diagnostics: &mut Vec<Diagnostic>) -> String {
        let (order, errors) = (&failed.content.packs, failed.problems.iter().filter(|problem| problem.is_error()));
        let suspect = order.iter().position(|pack| errors.clone().any(|error| error.pack() == pack.id())).unwrap_or(0);
        let fails_up_to = |end: usize| {
            let is_later = |id: &str| order[end + 1..].iter().any(|later| later.id() == id);
            let mut broken = failed.index.all().filter(|built| built.definition.is_none());
            // What no later pack has a hand in fails without them too, which saves a build.
            broken.any(|built| {
                !is_later(&built.sources.pack) && !built.patches.iter().any(|it| is_later(&it.source().pack))
            }) || !self.build(order[..=end].to_vec(), &self.played).is_whole()
        };
        let last = order.len() - 1;
        let pack = &order[(suspect..last).find(|&end| fails_up_to(end)).unwrap_or(last)];
        diagnostics.extend(failed.problems);
        if diagnostics.iter().all(|problem| !problem.is_error() || problem.pack() != pack.id()) {
            let place = pack.version_span().unwrap_or_else(|| Span::of_file(pack.id(), pack.id()));
            let mut problem = Diagnostic::error(&place, format!("pack `{}` is off: it breaks another pack", pack.id()));
            if let Some(harm) = diagnostics.iter().rfind(|problem| problem.is_error()) {
                problem = problem.with_related(&harm.span, &harm.message);
            }
            diagnostics.push(problem.with_help("do not remove what other definitions use"));
        }
        pack.id().to_owned()
    }

    fn is_shelved(&self, pack: &Arc<Pack>) -> bool {
        let holds = |shelf: &[Arc<Pack>]| shelf.iter().any(|own| Arc::ptr_eq(own, pack));
        self.sources.iter().any(|source| matches!(source, Source::Shelf(_, shelf) if holds(shelf)))
    }

    pub(super) fn build(&self, packs: Vec<Arc<Pack>>, earlier: &Index) -> Build {
        let mut problems = Vec::new();
        let index = Arc::new(Index::new(Catalog::new(&packs, &mut problems), earlier));
        for pack in packs.iter().filter(|pack| pack.is_foreign) {
            problems.extend(validate::assets(pack, self.is_shelved(pack), self.check_asset));
        }
        problems.extend(index.problems().cloned());
        let content = index.content(packs);
        validate::stand_ins(&content, &mut problems);
        match validate::too_many_tags(&content, index.uses()) {
            Some(problem) => problems.push(problem),
            None => validate::words(&content, index.uses(), &mut problems),
        }
        Build { index, content, problems }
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
