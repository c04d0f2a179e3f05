//! A pack's files, wherever they came from.

use std::{
    collections::{BTreeMap, BTreeSet},
    path::{Path, PathBuf},
    sync::Arc,
};

use super::{
    PackFile, Role,
    closed::OpenState,
    manifest::{Header, newer_format},
    originals, portable,
};
use crate::{
    Diagnostic, Severity,
    defs::{MANIFEST, Manifest, PACK_FORMAT},
    text::Span,
};

/// The files of one pack, read from a folder, a zip or memory. What could not be read is kept as a problem.
#[derive(Clone, Debug)]
pub struct Pack {
    pub(super) origin: String,
    pub(super) location: Option<PathBuf>,
    /// Whether it came as a folder or a zip, and not with the program, so that its assets have to be checked.
    pub(crate) is_foreign: bool,
    pub(crate) loads_tests: bool,
    pub(super) files: BTreeMap<String, Arc<PackFile>>,
    /// By the path that could not be read; the empty path stands for the whole pack.
    pub(super) faults: BTreeMap<String, Diagnostic>,
    /// The paths of what has a name that is not UTF-8, as near as they can be written.
    pub(super) misnamed: BTreeSet<String>,
    /// The working files in its folder that are too large to be read.
    pub(super) unread: BTreeSet<String>,
    /// The manifests of the packs in its zip, its own first.
    pub(super) zipped_manifests: Vec<String>,
    pub(super) warnings: Vec<Diagnostic>,
    pub(super) bytes: u64,
    pub(super) header: Header,
    pub(super) open_state: OpenState,
}

impl Pack {
    /// Makes a pack of files in memory, given by their paths. `origin` stands for its folder in messages.
    pub fn from_files<P: AsRef<str>, B: AsRef<[u8]>>(origin: &str, files: impl IntoIterator<Item = (P, B)>) -> Self {
        let mut pack = Self::empty(origin.to_owned());
        files.into_iter().for_each(|(path, bytes)| pack.insert(path.as_ref(), bytes.as_ref().into()));
        pack.update_derived();
        pack
    }

    pub(super) fn empty(origin: String) -> Self {
        Self {
            origin,
            location: None,
            is_foreign: false,
            loads_tests: false,
            files: BTreeMap::new(),
            faults: BTreeMap::new(),
            misnamed: BTreeSet::new(),
            unread: BTreeSet::new(),
            zipped_manifests: Vec::new(),
            warnings: Vec::new(),
            bytes: 0,
            header: Header::default(),
            open_state: OpenState::default(),
        }
    }

    /// The same, but its tests are loaded too, so that an error in one is an error of the pack.
    #[must_use]
    pub fn with_tests(self) -> Self {
        Self { loads_tests: true, ..self }
    }

    /// The id from its manifest or, if that cannot be read, the name of its folder or file.
    pub fn id(&self) -> &str {
        &self.header.id
    }

    /// The name from its manifest, or else its id.
    pub fn name(&self) -> &str {
        self.manifest().map(|manifest| manifest.name.as_str()).filter(|name| !name.is_empty()).unwrap_or(self.id())
    }

    /// Its name and version.
    pub fn title(&self) -> String {
        self.manifest().map_or(self.name().to_owned(), |manifest| format!("{} {}", self.name(), manifest.version.0))
    }

    /// The ids of the packs that it requires, and of those that it can use.
    #[doc(hidden)]
    pub fn dependencies(&self) -> impl Iterator<Item = String> {
        let named = self.manifest().into_iter().flat_map(|it| it.requires.iter().chain(it.optional.iter()));
        named.map(|(id, _)| crate::text::fold(id))
    }

    /// Its manifest, unless that has errors.
    pub fn manifest(&self) -> Option<&Manifest> {
        self.header.manifest.as_deref()
    }

    pub(crate) fn format(&self) -> u32 {
        self.manifest().map_or(PACK_FORMAT, |manifest| manifest.format.0)
    }

    /// The places of the files in its loaded folders that are too large to be read.
    pub(crate) fn too_large_to_load(&self) -> impl Iterator<Item = Span> {
        let paths = self.unread.iter().filter(|path| Role::of(path) != Role::Other);
        paths.map(|path| Span::of_file(format!("{}/{path}", self.origin), self.id()))
    }

    /// The folder or zip that it was read from.
    pub fn location(&self) -> Option<&Path> {
        self.location.as_deref()
    }

    /// Its files, in the order of their paths.
    pub fn files(&self) -> impl Iterator<Item = &Arc<PackFile>> {
        self.files.values()
    }

    /// A copy with one file added or replaced, as when an editor tries out what is not saved yet.
    pub fn with_file(&self, path: &str, bytes: &[u8]) -> Self {
        let mut pack = self.clone();
        pack.insert(path, bytes.into());
        pack.reuse_unchanged(self);
        pack
    }

    /// A copy without one file, as when an editor tries out a deletion that is not saved yet.
    pub fn without_file(&self, path: &str) -> Self {
        self.without(|file| file.path == path)
    }

    pub(crate) fn without(&self, is_unwanted: impl Fn(&PackFile) -> bool) -> Self {
        let mut pack = self.clone();
        pack.files.retain(|_, file| !is_unwanted(file));
        pack.reuse_unchanged(self);
        pack
    }

    /// One of its files, by its path within the pack.
    pub fn file(&self, path: &str) -> Option<&Arc<PackFile>> {
        self.files.get(path)
    }

    /// Whether reading was given up, as for a pack that is past a limit.
    pub(crate) fn is_refused(&self) -> bool {
        self.faults.contains_key("")
    }

    pub(crate) fn is_in_newer_format(&self) -> bool {
        self.header.tree.as_ref().and_then(newer_format).is_some()
    }

    /// What is doubtful about its files as files, whatever they say.
    #[doc(hidden)]
    pub fn warnings(&self) -> &[Diagnostic] {
        &self.warnings
    }

    /// An error that names the packs in its zip, if there are several.
    #[doc(hidden)]
    pub fn several_in_zip(&self) -> Option<Diagnostic> {
        (self.zipped_manifests.len() > 1).then(|| {
            let message = format!("this zip holds more than one pack: {}", self.zipped_manifests.join(", "));
            Diagnostic::error(&self.span(), message).with_help("unzip it, and install each pack's folder")
        })
    }

    pub(crate) fn version_span(&self) -> Option<Span> {
        self.manifest_span("version")
    }

    pub(super) fn manifest_span(&self, field: &str) -> Option<Span> {
        Some(self.header.tree.as_ref()?.field(field)?.span.clone())
    }

    /// Stands for its folder or zip.
    pub(super) fn span(&self) -> Span {
        Span::of_file(&self.origin, self.id())
    }

    pub(crate) fn problems(&self) -> impl Iterator<Item = Diagnostic> {
        // Faults are found before the manifest has said whose they are.
        let claim = |fault: &Diagnostic| Diagnostic {
            span: Span::of_file(&fault.span.source().name, self.id()),
            ..fault.clone()
        };
        self.faults.values().map(claim).chain(self.header.problems.iter().cloned())
    }

    /// Takes over the files of an earlier state that did not change, with their parsed trees.
    pub(super) fn reuse_unchanged(&mut self, earlier: &Self) {
        for (path, file) in &mut self.files {
            if let Some(same) = earlier.files.get(path).filter(|old| Arc::ptr_eq(old, file) || old.bytes == file.bytes)
            {
                *file = same.clone();
            }
        }
        let manifest = |pack: &Self| pack.files().find(|file| file.role == Role::Manifest).map(Arc::as_ptr);
        // Most edits change neither the manifest nor any name, and nothing else goes into what is derived.
        if manifest(self).is_some_and(|own| Some(own) == manifest(earlier))
            && self.zipped_manifests == earlier.zipped_manifests
            && self
                .files()
                .map(|file| (&file.path, &file.role))
                .eq(earlier.files().map(|file| (&file.path, &file.role)))
        {
            (self.header, self.warnings) = (earlier.header.clone(), earlier.warnings.clone());
            return;
        }
        self.update_derived();
        if self.id() != earlier.id() {
            // Parsed trees remember the id of their pack.
            for file in self.files.values_mut() {
                *file = Arc::new(file.in_role(&self.origin, file.role.clone()));
            }
        }
    }

    /// Works out what follows from its files, after they have changed.
    pub(super) fn update_derived(&mut self) {
        self.read_header();
        let format = self.format();
        originals::choose(&mut self.files, &self.origin, format);
        // Such a zip is not installed, but one that was put among the packs by hand gives its first.
        let several = self.several_in_zip().map(|problem| Diagnostic { severity: Severity::Warning, ..problem });
        let portable = portable::warnings(self.id(), self.manifest_span("id"), self.files());
        let misnamed = self.misnamed.iter().map(|path| {
            let place = Span::of_file(format!("{}/{path}", self.origin), self.id());
            Diagnostic::warning(&place, "this is not loaded, since its name is not UTF-8").with_help("rename it")
        });
        self.warnings = several.into_iter().chain(portable).chain(misnamed).collect();
    }

    fn read_header(&mut self) {
        let file = self.files().find(|file| file.role == Role::Manifest).cloned();
        self.header = Header::read(&self.origin, file.as_deref());
        if file.is_none() && self.faults.is_empty() {
            let problem = Diagnostic::error(&self.span(), format!("there is no {MANIFEST} here"));
            self.header
                .problems
                .push(problem.with_help("a pack is a folder or zip with that file; `mortar new` makes one"));
        }
    }

    pub(super) fn insert(&mut self, path: &str, bytes: Arc<[u8]>) {
        self.bytes += bytes.len() as u64;
        self.files.insert(path.to_owned(), Arc::new(PackFile::new(&self.origin, path, bytes)));
    }
}
