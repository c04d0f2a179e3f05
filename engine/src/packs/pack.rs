//! A pack's files, wherever they came from.

use std::{
    collections::{BTreeMap, BTreeSet},
    path::{Path, PathBuf},
    sync::Arc,
};

use super::{
    PackFile, Role, archive,
    file::MANIFEST,
    folder,
    manifest::{Header, newer_format},
    portable, recordings,
};
use crate::{Diagnostic, Severity, defs::Manifest, limits, text::Span};

/// The files of one pack, read from a folder, a zip or memory. What could not be read is kept as a problem.
#[derive(Clone, Debug)]
pub struct Pack {
    origin: String,
    location: Option<PathBuf>,
    /// Whether it came as a folder or a zip, and not with the program, so that its assets have to be checked.
    pub(crate) is_foreign: bool,
    files: BTreeMap<String, Arc<PackFile>>,
    /// By the path that could not be read; the empty path stands for the whole pack.
    faults: BTreeMap<String, Diagnostic>,
    /// The working files in its folder that are too large to be read.
    pub(super) unread: BTreeSet<String>,
    /// The manifests of the packs in its zip, its own first.
    zipped_manifests: Vec<String>,
    warnings: Vec<Diagnostic>,
    bytes: u64,
    pub(super) header: Header,
}

/// Why a file was not taken into a pack.
#[derive(Debug, thiserror::Error)]
pub(crate) enum Refusal {
    #[error("the pack holds more than the limit of {} files", limits::PACK_FILES)]
    TooManyFiles,
    #[error("the pack unpacks to more than the limit of {} MiB", limits::PACK_BYTES >> 20)]
    TooLarge,
    #[error("the zip is larger than the limit of {} MiB", limits::ZIP_BYTES >> 20)]
    ZipTooLarge,
    #[error("`{0}` is larger than the limit of {limit} MiB", limit = .1 >> 20)]
    FileTooLarge(String, u64),
    #[error("`{0}` lies more than {limit} folders deep", limit = limits::FOLDER_DEPTH)]
    TooDeep(String),
    #[error("`{0}` is a link or a special file; a pack holds only ordinary files")]
    Link(String),
    #[error("`{0}` points outside the pack")]
    Escapes(String),
    #[error("cannot be read: {0}")]
    Unreadable(#[from] std::io::Error),
    #[error("cannot be read as a zip: {0}")]
    BadZip(#[from] zip::result::ZipError),
}

impl Pack {
    /// Reads a folder or a zip.
    pub fn open(path: impl AsRef<Path>) -> Self {
        let path = path.as_ref();
        let mut pack =
            Self { location: Some(path.to_owned()), is_foreign: true, ..Self::empty(path.display().to_string()) };
        if path.is_dir() {
            folder::read(&mut pack, path, "");
        } else {
            pack.take_zipped(archive::read_pack(path));
        }
        pack.take_stock();
        pack
    }

    /// Reads a zip that is in memory. `origin` stands for its file in messages.
    pub fn from_zip(origin: &str, zip: &[u8]) -> Self {
        let mut pack = Self { is_foreign: true, ..Self::empty(origin.to_owned()) };
        pack.take_zipped(archive::unzip_pack(std::io::Cursor::new(zip)));
        pack.take_stock();
        pack
    }

    fn take_zipped(&mut self, zipped: Result<archive::Zipped, Refusal>) {
        match zipped {
            Ok(zipped) => {
                zipped.files.into_iter().for_each(|(path, bytes)| self.insert(&path, bytes.into()));
                self.zipped_manifests = zipped.manifests;
            }
            Err(refusal) => self.refuse("", &refusal),
        }
    }

    /// The folder of the pack that a file lies in.
    pub fn folder_around(file: &Path) -> Option<PathBuf> {
        let find =
            |file: &Path| file.ancestors().skip(1).find(|folder| folder.join(MANIFEST).is_file()).map(Path::to_owned);
        let found = find(file).or_else(|| find(&file.canonicalize().ok()?))?;
        Some(if found.as_os_str().is_empty() { ".".into() } else { found })
    }

    /// Makes a pack of files in memory, given by their paths. `origin` stands for its folder in messages.
    pub fn from_files<P: AsRef<str>, B: AsRef<[u8]>>(origin: &str, files: impl IntoIterator<Item = (P, B)>) -> Self {
        let mut pack = Self::empty(origin.to_owned());
        files.into_iter().for_each(|(path, bytes)| pack.insert(path.as_ref(), bytes.as_ref().into()));
        pack.take_stock();
        pack
    }

    fn empty(origin: String) -> Self {
        Self {
            origin,
            location: None,
            is_foreign: false,
            files: BTreeMap::new(),
            faults: BTreeMap::new(),
            unread: BTreeSet::new(),
            zipped_manifests: Vec::new(),
            warnings: Vec::new(),
            bytes: 0,
            header: Header::default(),
        }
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

    /// Its manifest, unless that has errors.
    pub fn manifest(&self) -> Option<&Manifest> {
        self.header.manifest.as_deref()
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
        pack.settle(self);
        pack
    }

    /// A copy without one file, as when an editor sets aside one that is broken.
    pub fn without_file(&self, path: &str) -> Self {
        let mut pack = self.clone();
        pack.files.remove(path);
        pack.settle(self);
        pack
    }

    /// One of its files, by its path within the pack.
    pub fn file(&self, path: &str) -> Option<&Arc<PackFile>> {
        self.files.get(path)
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

    /// Reads again whatever lies at or under these paths within the pack. `None` if nothing is different.
    pub(crate) fn refreshed(&self, changed: &[String]) -> Option<Self> {
        let location = self.location.as_ref()?;
        let whole = !location.is_dir() || self.faults.contains_key("") || changed.iter().any(String::is_empty);
        let mut pack = if whole { Self::open(location) } else { self.clone() };
        for path in changed.iter().filter(|_| !whole) {
            let within =
                |other: &String| other.strip_prefix(path).is_some_and(|rest| rest.is_empty() || rest.starts_with('/'));
            pack.files.retain(|other, _| !within(other));
            pack.faults.retain(|other, _| !within(other));
            pack.unread.retain(|other| !within(other));
            pack.bytes = pack.files.values().map(|file| file.bytes.len() as u64).sum();
            folder::read(&mut pack, location, path);
        }
        pack.settle(self);
        let loaded =
            |pack: &Self| -> Vec<_> { pack.files().filter(|f| f.role != Role::Other).map(Arc::as_ptr).collect() };
        let said = |pack: &Self| -> Vec<_> { pack.faults.values().map(|fault| fault.message.clone()).collect() };
        (loaded(&pack) != loaded(self) || said(&pack) != said(self)).then_some(pack)
    }

    /// Takes over the files of an earlier state that did not change, with their parsed trees.
    fn settle(&mut self, earlier: &Self) {
        for (path, file) in &mut self.files {
            if let Some(same) = earlier.files.get(path).filter(|old| Arc::ptr_eq(old, file) || old.bytes == file.bytes)
            {
                *file = same.clone();
            }
        }
        self.take_stock();
        if self.id() != earlier.id() {
            // Parsed trees remember the id of their pack.
            for file in self.files.values_mut() {
                *file = Arc::new(file.in_role(&self.origin, file.role.clone()));
            }
        }
    }

    /// Works out what follows from its files, after they have changed.
    fn take_stock(&mut self) {
        self.read_header();
        recordings::choose(&mut self.files, &self.origin);
        // Such a zip is not installed, but one that was put among the packs by hand gives its first.
        let several = self.several_in_zip().map(|problem| Diagnostic { severity: Severity::Warning, ..problem });
        self.warnings = several.into_iter().chain(portable::warnings(self)).collect();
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

    /// Checks the limits before a file is read.
    pub(super) fn admit(&self, path: &str, size: u64) -> Result<(), Refusal> {
        admit(path, size, size_limit(path), self.bytes)
    }

    pub(super) fn insert(&mut self, path: &str, bytes: Arc<[u8]>) {
        self.bytes += bytes.len() as u64;
        self.files.insert(path.to_owned(), Arc::new(PackFile::new(&self.origin, path, bytes)));
    }

    pub(super) fn refuse(&mut self, path: &str, refusal: &Refusal) {
        let name = if path.is_empty() { self.origin.clone() } else { format!("{}/{path}", self.origin) };
        self.faults.insert(path.to_owned(), Diagnostic::error(&Span::of_file(name, ""), refusal.to_string()));
    }

    pub(super) fn file_count(&self) -> usize {
        self.files.len()
    }
}

pub(super) fn size_limit(path: &str) -> u64 {
    if Role::of(path).is_text() { limits::TEXT_BYTES } else { limits::FILE_BYTES }
}

/// Whether a file of this size may join files that already come to `total` bytes.
pub(super) fn admit(path: &str, size: u64, limit: u64, total: u64) -> Result<(), Refusal> {
    if size > limit {
        Err(Refusal::FileTooLarge(path.to_owned(), limit))
    } else if total + size > limits::PACK_BYTES {
        Err(Refusal::TooLarge)
    } else if path.matches('/').count() > limits::FOLDER_DEPTH {
        Err(Refusal::TooDeep(path.to_owned()))
    } else {
        Ok(())
    }
}
