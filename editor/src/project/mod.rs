//! The pack being edited, apart from any user interface.
//!
//! The text of each file is the only truth. Every edit is a splice in that text, which is why undo restores the very
//! bytes and a save keeps comments and layout. Content is rebuilt from the texts when something needs it.

mod contents;
mod disk;
mod documents;
mod draft;
mod files;
mod folder;
mod history;
mod journal;
mod naming;
mod place;
#[cfg(test)]
mod random_work;
mod recovery;
mod renames;
mod saving;
mod subjects;
mod tree;
mod undo;
mod uses;

use std::{
    collections::BTreeMap,
    path::{Path, PathBuf},
    sync::Arc,
};

use mortar_engine::{Content, Diagnostic, Library, Live, Pack};
use mortar_game::Home;

use self::{
    contents::Contents,
    disk::Conflict,
    documents::{Asset, Document},
    draft::Draft,
    subjects::PendingFile,
};
pub use self::{
    contents::Difference,
    documents::is_text,
    files::stem_of,
    folder::Folder,
    history::{History, UndoStep},
    journal::Journal,
    place::{Place, Step},
    saving::SaveError,
    subjects::Subject,
};

/// The path of a file within the pack.
pub type FilePath = str;

pub const MANIFEST: &FilePath = "pack.ron";

pub struct Project {
    root: PathBuf,
    home: Home,
    /// The packs as they are on disk.
    disk: Live,
    /// The packs with the unsaved texts laid over them.
    draft: Draft,
    documents: BTreeMap<String, Document>,
    assets: BTreeMap<String, Asset>,
    pending_files: BTreeMap<String, PendingFile>,
    history: History,
    /// Goes up with every change of any file.
    revision: u64,
    conflicts: BTreeMap<String, Conflict>,
    /// See [`read_only`](Self::read_only).
    read_only: Vec<String>,
    /// Open files that were renamed outside, old name first, until the tabs have been told.
    renames: Vec<(String, String)>,
}

#[derive(Debug, thiserror::Error)]
#[error("{} is not in a pack: there is no pack.ron in or above it. A zip has to be unpacked first.", .0.display())]
pub struct NotAPack(PathBuf);

impl Project {
    /// Opens the pack at or around a path. Also returns the file that the path names, if it is not the folder.
    pub fn open(path: &Path, home: &Home) -> Result<(Self, Option<String>), NotAPack> {
        let not_a_pack = || NotAPack(path.to_owned());
        let full = path.canonicalize().map_err(|_| not_a_pack())?;
        let root = Pack::folder_around(&full.join(MANIFEST)).ok_or_else(not_a_pack)?;
        let within = full.strip_prefix(&root).ok().filter(|_| full.is_file());
        let file = within.map(|within| within.iter().map(|part| part.to_string_lossy()).collect::<Vec<_>>().join("/"));
        Ok((Self::new(root, home, |pack| home.library([pack])), file))
    }

    /// `library` puts the pack among those that it may use.
    fn new(root: PathBuf, home: &Home, library: impl FnOnce(Pack) -> Library) -> Self {
        let pack = Pack::open(&root).with_tests();
        let disk = Live::new(library(pack.clone()));
        let mut project = Self {
            root,
            home: home.clone(),
            draft: Draft::new(&disk, &pack),
            disk,
            documents: BTreeMap::new(),
            assets: BTreeMap::new(),
            pending_files: BTreeMap::new(),
            history: History::default(),
            revision: 1,
            conflicts: BTreeMap::new(),
            read_only: Vec::new(),
            renames: Vec::new(),
        };
        project.refresh();
        project
    }

    pub fn root(&self) -> &Path {
        &self.root
    }

    /// The pack as of the last [`refresh`](Self::refresh).
    pub fn pack(&self) -> &Pack {
        &self.draft.pack
    }

    pub fn id(&self) -> &str {
        self.pack().id()
    }

    /// The pack as it is on disk.
    fn stored(&self) -> &Arc<Pack> {
        let packs = &self.disk.latest().packs;
        &packs.iter().find(|(pack, _)| pack.location() == Some(&self.root)).unwrap_or(&packs[0]).0
    }

    /// The content as of the last [`refresh`](Self::refresh), less the files that have errors.
    pub fn content(&self) -> &Arc<Content> {
        &self.draft.content
    }

    /// The pack's errors and warnings as of the last [`refresh`](Self::refresh).
    pub fn diagnostics(&self) -> &[Diagnostic] {
        &self.draft.diagnostics
    }

    /// The file of this pack that a problem is in.
    pub fn file_of<'a>(&self, problem: &'a Diagnostic) -> Option<&'a FilePath> {
        self.own_file(&problem.span.source().name)
    }

    /// The file of this pack that has this [`name`](mortar_engine::PackFile::name).
    pub fn own_file<'a>(&self, name: &'a str) -> Option<&'a FilePath> {
        name.strip_prefix(&*self.root.to_string_lossy())?.strip_prefix('/')
    }

    pub fn revision(&self) -> u64 {
        self.revision
    }

    pub fn history(&self) -> &History {
        &self.history
    }

    /// Names the edits that follow. They are one undo step until [`end_step`](Self::end_step) or another name.
    pub fn begin(&mut self, label: impl Into<String>) {
        self.history.begin(label.into());
    }

    pub fn end_step(&mut self) {
        self.history.close();
    }
}
