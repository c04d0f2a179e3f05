//! The packs of the open files, with the editor's unsaved texts laid over them.

use std::{
    collections::BTreeMap,
    fs,
    path::{Path, PathBuf},
};

use lsp_types::{TextDocumentPositionParams, Url};
use mortar_engine::{
    Library, Loaded, Pack, PackFile,
    assist::{Caret, Location},
    limits, write_atomically,
};

use super::positions::{offset_of, range_of};
use crate::Home;

pub struct Workspace {
    home: Home,
    extra: Vec<Pack>,
    documents: BTreeMap<PathBuf, Document>,
    /// By folder.
    packs: BTreeMap<PathBuf, Pack>,
    library: Library,
    loaded: Loaded,
    /// Whether `loaded` lags behind `packs`, and whether those may lag behind the disk.
    has_edits: bool,
    is_in_doubt: bool,
}

struct Document {
    /// The folder of its pack, and its path within that.
    root: PathBuf,
    path: String,
    text: String,
}

impl Workspace {
    pub fn new(home: Home, extra: Vec<Pack>) -> Self {
        let (mut library, (documents, packs)) = (Library::default(), Default::default());
        Self { home, extra, documents, packs, loaded: library.load(), library, has_edits: false, is_in_doubt: true }
    }

    /// A file that is in no pack is passed over.
    pub fn open(&mut self, file: PathBuf, text: String) {
        let Some(root) = Pack::folder_around(&file) else { return };
        let Ok(within) = file.strip_prefix(&root) else { return };
        let path = within.iter().map(|part| part.to_string_lossy()).collect::<Vec<_>>().join("/");
        if path.to_lowercase().ends_with(".ron") {
            self.documents.insert(file, Document { root, path, text });
            self.doubt_the_disk();
        }
    }

    pub fn edit(&mut self, file: &Path, text: String) -> Option<()> {
        let document = self.documents.get_mut(file)?;
        (document.text, self.has_edits) = (text, true);
        // The manifest has the id, and a pack under an old one must not stay behind.
        self.is_in_doubt |= document.path.eq_ignore_ascii_case("pack.ron");
        let pack = self.packs.get_mut(&document.root)?;
        *pack = document.laid_over(pack);
        Some(())
    }

    pub fn close(&mut self, file: &Path) {
        self.documents.remove(file);
        self.doubt_the_disk();
    }

    pub fn doubt_the_disk(&mut self) {
        self.is_in_doubt = true;
    }

    /// Brings everything up to date.
    pub fn load(&mut self) -> &Loaded {
        if std::mem::take(&mut self.is_in_doubt) {
            self.packs.clear();
            for document in self.documents.values() {
                let pack =
                    self.packs.entry(document.root.clone()).or_insert_with(|| Pack::open(&document.root).with_tests());
                *pack = document.laid_over(pack);
            }
            let extra = self.extra.iter().map(|pack| pack.location().map_or_else(|| pack.clone(), Pack::open));
            (self.library, self.has_edits) = (self.home.library(extra.chain(self.packs.values().cloned())), true);
        }
        if std::mem::take(&mut self.has_edits) {
            self.packs.values().for_each(|pack| self.library.add(pack.clone()));
            self.loaded = self.library.load();
        }
        &self.loaded
    }

    /// Enough for what has to be quick, which can do with the names as they were a few keys ago.
    pub fn load_if_in_doubt(&mut self) {
        if self.is_in_doubt {
            self.load();
        }
    }

    pub fn loaded(&self) -> &Loaded {
        &self.loaded
    }

    pub fn open_packs(&self) -> impl Iterator<Item = &Pack> {
        self.packs.values()
    }

    pub fn open_files(&self) -> impl Iterator<Item = (&Pack, &PackFile)> {
        self.documents.values().filter_map(|document| self.file_of(document))
    }

    pub fn caret(&self, at: &TextDocumentPositionParams) -> Option<Caret<'_>> {
        let document = self.documents.get(&at.text_document.uri.to_file_path().ok()?)?;
        let (pack, file) = self.file_of(document)?;
        let offset = offset_of(&Caret::new(&self.loaded, pack, file, 0).source().text, at.position);
        Some(Caret::new(&self.loaded, pack, file, offset))
    }

    /// A file that is built in or zipped is copied out, to be read.
    pub fn locate(&self, Location { pack, file, span, .. }: &Location) -> Option<lsp_types::Location> {
        let path = match pack.location().filter(|folder| folder.is_dir()) {
            Some(folder) => std::path::absolute(folder.join(&file.path)).ok()?,
            None => {
                let copy = self.home.data().join("copies").join(pack.id()).join(&file.path);
                if fs::read(&copy).ok().as_deref() != Some(&*file.bytes) {
                    fs::create_dir_all(copy.parent()?).and_then(|()| write_atomically(&copy, &file.bytes)).ok()?;
                }
                copy
            }
        };
        Some(lsp_types::Location::new(Url::from_file_path(path).ok()?, range_of(&span.source().text, span.range())))
    }

    fn file_of(&self, document: &Document) -> Option<(&Pack, &PackFile)> {
        let pack = self.packs.get(&document.root)?;
        Some((pack, pack.file(&document.path)?))
    }
}

impl Document {
    /// A text that is past the limit is left to be refused when it is saved.
    fn laid_over(&self, pack: &Pack) -> Pack {
        if self.text.len() as u64 > limits::TEXT_BYTES {
            pack.clone()
        } else {
            pack.with_file(&self.path, self.text.as_bytes())
        }
    }
}
