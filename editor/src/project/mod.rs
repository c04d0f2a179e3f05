//! The pack being edited, apart from any user interface.
//!
//! The text of each file is the only truth. Every edit is a splice in that text, which is why undo restores the very
//! bytes and a save keeps comments and layout. Content is rebuilt from the texts when something needs it.

mod disk;
mod draft;
mod history;
mod journal;
mod naming;
mod renames;
mod tree;

use std::{
    collections::BTreeMap,
    ops::Range,
    path::{Path, PathBuf},
    sync::Arc,
};

use mortar_engine::{
    Content, Diagnostic, Live, Pack,
    text::{Encoding, Node, Parsed, Source, Span, parse},
};
use mortar_game::Home;

pub use self::{
    disk::SaveError,
    history::History,
    journal::Journal,
    tree::{Place, Step},
};
use self::{draft::Draft, history::Splice};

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
    history: History,
    /// Goes up with every change of any text.
    revision: u64,
    /// Files that changed on disk while they had unsaved edits, with what the disk has now.
    conflicts: BTreeMap<String, String>,
    /// Open files that were renamed outside, old name first, until the tabs have been told.
    renames: Vec<(String, String)>,
}

struct Document {
    text: String,
    /// What the disk is known to hold; `None` once the file is gone.
    saved: Option<String>,
    encoding: Encoding,
    /// See [`Project::outline`].
    outline: Option<Node>,
}

impl Document {
    fn is_unsaved(&self) -> bool {
        self.saved.as_ref() != Some(&self.text)
    }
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
        let disk = Live::new(home.library([Pack::open(&root)]));
        let mut project = Self {
            root,
            home: home.clone(),
            draft: Draft::new(&disk),
            disk,
            documents: BTreeMap::new(),
            history: History::default(),
            revision: 1,
            conflicts: BTreeMap::new(),
            renames: Vec::new(),
        };
        project.refresh();
        Ok((project, file))
    }

    pub fn root(&self) -> &Path {
        &self.root
    }

    /// The pack as it is on disk.
    pub fn pack(&self) -> &Arc<Pack> {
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
        self.file_at(&problem.span)
    }

    fn file_at<'a>(&self, span: &'a Span) -> Option<&'a FilePath> {
        span.source().name.strip_prefix(&*self.root.to_string_lossy())?.strip_prefix('/')
    }

    pub fn revision(&self) -> u64 {
        self.revision
    }

    pub fn history(&self) -> &History {
        &self.history
    }

    pub fn text(&mut self, file: &FilePath) -> &str {
        &self.document(file).text
    }

    pub fn parsed(&mut self, file: &FilePath) -> Parsed {
        parse(&Source::decode(file, "", self.text(file).as_bytes()))
    }

    /// The file's tree for showing in forms, in which painted cells may be out of date. Parsing it anew in each frame
    /// of a stroke would make painting cost more the larger the level.
    pub fn outline(&mut self, file: &FilePath) -> Node {
        let outline = self.document(file).outline.take().unwrap_or_else(|| self.parsed(file).root);
        self.document(file).outline.insert(outline).clone()
    }

    pub fn is_unsaved(&self, file: &FilePath) -> bool {
        self.documents.get(file).is_some_and(Document::is_unsaved)
    }

    /// Each file with unsaved edits, and its text.
    pub fn unsaved(&self) -> impl Iterator<Item = (&FilePath, &str)> {
        self.documents
            .iter()
            .filter(|(_, document)| document.is_unsaved())
            .map(|(file, document)| (&**file, &*document.text))
    }

    /// Names the edits that follow. They are one undo step until [`end_gesture`](Self::end_gesture) or another name.
    pub fn begin(&mut self, label: impl Into<String>) {
        self.history.begin(label.into());
    }

    pub fn end_gesture(&mut self) {
        self.history.close();
    }

    pub fn splice(&mut self, file: &FilePath, range: Range<usize>, text: &str) {
        let old = &self.document(file).text[range.clone()];
        if old != text {
            let splice = Splice { file: file.to_owned(), at: range.start, old: old.to_owned(), new: text.to_owned() };
            self.perform(&splice);
            self.history.record(splice);
        }
    }

    /// Replaces one ASCII character of a grid with another, which leaves the file's outline as it is.
    pub fn set_cell(&mut self, file: &FilePath, at: usize, symbol: char) {
        let outline = self.document(file).outline.take();
        self.splice(file, at..at + 1, symbol.encode_utf8(&mut [0; 4]));
        self.document(file).outline = outline;
    }

    /// Replaces a file's whole text, remembering only the part that differs.
    pub fn rewrite(&mut self, file: &FilePath, text: &str) {
        let old = self.text(file);
        let length = |same: &mut dyn Iterator<Item = (char, char)>| {
            same.take_while(|(a, b)| a == b).map(|(a, _)| a.len_utf8()).sum()
        };
        let head: usize = length(&mut old.chars().zip(text.chars()));
        let tail: usize = length(&mut old[head..].chars().rev().zip(text[head..].chars().rev()));
        let range = head..old.len() - tail;
        self.splice(file, range, &text[head..text.len() - tail]);
    }

    /// Undoes or redoes until this many steps are done, and returns a file that this changed.
    pub fn travel_to(&mut self, done: usize) -> Option<String> {
        let splices = self.history.travel_to(done);
        splices.iter().for_each(|splice| self.perform(splice));
        splices.into_iter().map(|splice| splice.file).rfind(|file| file != MANIFEST)
    }

    fn perform(&mut self, splice: &Splice) {
        let document = self.document(&splice.file);
        document.outline = None;
        document.text.replace_range(splice.at..splice.at + splice.old.len(), &splice.new);
        self.revision += 1;
    }

    fn document(&mut self, file: &FilePath) -> &mut Document {
        if !self.documents.contains_key(file) {
            let stored = self.pack().file(file);
            let source = Source::decode(file, "", stored.map_or(&[], |stored| &stored.bytes));
            let document = Document {
                text: source.text.clone(),
                saved: Some(source.text.clone()),
                encoding: source.encoding,
                outline: None,
            };
            self.documents.insert(file.to_owned(), document);
        }
        self.documents.get_mut(file).expect("it has just been put there")
    }
}
