//! The files as they are being edited, and the three ways in which they change.

use std::{ops::Range, sync::Arc};

use mortar_engine::text::{Encoding, Node, Parsed, Source, parse};

use super::{
    Contents, FilePath, Project,
    history::{Change, ChangeKind},
};

/// A text file.
pub(super) struct Document {
    /// Empty unless it exists.
    pub text: String,
    pub exists: bool,
    /// What the disk is known to hold.
    pub saved: Option<String>,
    pub encoding: Encoding,
    /// Whether it was ever opened or edited, and not merely read.
    pub opened: bool,
    /// See [`Project::outline`].
    outline: Option<Node>,
}

impl Document {
    pub fn contents(&self) -> Option<&String> {
        self.exists.then_some(&self.text)
    }

    pub fn is_unsaved(&self) -> bool {
        self.saved.as_ref() != self.contents()
    }
}

/// A picture, recording or typeface that the history has a step for. `None` stands for no file.
pub(super) struct Asset {
    pub bytes: Option<Arc<[u8]>>,
    pub saved: Option<Arc<[u8]>>,
}

impl Asset {
    fn is_unsaved(&self) -> bool {
        self.bytes != self.saved
    }
}

/// Whether a file is edited as text.
pub fn is_text(file: &FilePath) -> bool {
    file.rsplit_once('.').is_some_and(|(_, extension)| extension.eq_ignore_ascii_case("ron"))
}

impl Project {
    /// Notes that the user is looking at a file, so that it is kept even if it goes from the disk.
    pub fn hold(&mut self, file: &FilePath) {
        self.document(file).opened = true;
    }

    /// For a file that will come with its first edit, the text that it will start with.
    pub fn text(&mut self, file: &FilePath) -> &str {
        let exists = self.document(file).exists;
        self.pending_files.get(file).filter(|_| !exists).map_or(&self.documents[file].text, |pending| &pending.text)
    }

    pub fn parsed(&mut self, file: &FilePath) -> Parsed {
        let pack = self.id().to_owned();
        parse(&Source::new(file, &pack, self.text(file)))
    }

    /// The file's tree for showing in forms, in which painted cells may be out of date. Parsing it anew in each frame
    /// of a stroke would make painting cost more the larger the level.
    pub fn outline(&mut self, file: &FilePath) -> Node {
        // Its names are looked up from the pack's id, which may have changed.
        let kept = self.document(file).outline.take().filter(|kept| *kept.span.source().pack == *self.id());
        let outline = kept.unwrap_or_else(|| self.parsed(file).root);
        let document = self.document(file);
        document.outline = Some(outline.clone()).filter(|_| document.exists);
        outline
    }

    pub fn exists(&self, file: &FilePath) -> bool {
        let known = self.documents.get(file).map(|document| document.exists);
        known.unwrap_or_else(|| self.asset(file).is_some())
    }

    pub fn is_unsaved(&self, file: &FilePath) -> bool {
        self.documents.get(file).is_some_and(Document::is_unsaved)
            || self.assets.get(file).is_some_and(Asset::is_unsaved)
    }

    pub fn has_unsaved(&self) -> bool {
        self.unsaved().next().is_some()
    }

    /// Each file that a save would write or delete.
    pub fn unsaved(&self) -> impl Iterator<Item = &FilePath> {
        let texts = self.documents.iter().filter(|(_, document)| document.is_unsaved()).map(|(file, _)| file);
        let assets = self.assets.iter().filter(|(_, asset)| asset.is_unsaved()).map(|(file, _)| file);
        texts.chain(assets).map(String::as_str)
    }

    pub fn splice(&mut self, file: &FilePath, range: Range<usize>, new: &str) {
        let old = self.text(file)[range.clone()].to_owned();
        if old != new {
            self.bring_about(file);
            self.change(file, ChangeKind::Splice { at: range.start, old, new: new.to_owned() });
        }
    }

    /// Replaces one ASCII character of a grid with another, which leaves the file's outline as it is.
    pub fn set_cell(&mut self, file: &FilePath, at: usize, symbol: char) {
        let outline = self.document(file).outline.take();
        self.splice(file, at..at + 1, symbol.encode_utf8(&mut [0; 4]));
        self.document(file).outline = outline;
    }

    /// Replaces a file's whole text, remembering only the part that differs. It is made if it is not there.
    pub fn rewrite(&mut self, file: &FilePath, text: &str) {
        self.bring_about(file);
        let old = self.text(file);
        let length = |same: &mut dyn Iterator<Item = (char, char)>| {
            same.take_while(|(a, b)| a == b).map(|(a, _)| a.len_utf8()).sum()
        };
        let head: usize = length(&mut old.chars().zip(text.chars()));
        let tail: usize = length(&mut old[head..].chars().rev().zip(text[head..].chars().rev()));
        let range = head..old.len() - tail;
        self.splice(file, range, &text[head..text.len() - tail]);
    }

    /// Makes, replaces or, without contents, deletes a file of any sort.
    pub fn put(&mut self, file: &FilePath, contents: Option<Arc<[u8]>>) {
        match contents {
            new if !is_text(file) => {
                let old = self.asset(file);
                if old != new {
                    self.change(file, ChangeKind::Asset { old, new });
                }
            }
            Some(bytes) => {
                let source = Source::decode(file, "", &bytes);
                self.document(file).encoding = source.encoding;
                self.rewrite(file, &source.text);
            }
            None if self.exists(file) => {
                self.rewrite(file, "");
                self.change(file, ChangeKind::Exist(false));
            }
            None => {}
        }
    }

    /// Puts another version in a file's place, and changes no other file.
    pub(super) fn replace(&mut self, file: &FilePath, contents: Option<Contents>) {
        match contents {
            Some(Contents::Text(text)) => {
                if !self.document(file).exists {
                    self.change(file, ChangeKind::Exist(true));
                }
                self.rewrite(file, &text);
            }
            Some(Contents::Asset(bytes)) => self.put(file, Some(bytes)),
            None => self.put(file, None),
        }
    }

    /// What a save would leave in a file of any sort.
    pub fn contents(&self, file: &FilePath) -> Option<Arc<[u8]>> {
        match self.documents.get(file) {
            Some(document) => document.contents().map(|text| document.encoding.encode(text).into()),
            None => self.asset(file),
        }
    }

    /// A file as it is being edited.
    pub(super) fn edited(&self, file: &FilePath) -> Option<Contents> {
        match self.documents.get(file) {
            Some(document) => document.contents().cloned().map(Contents::Text),
            None if is_text(file) => self.stored_bytes(file).map(|bytes| Contents::decode(file, &bytes)),
            None => self.asset(file).map(Contents::Asset),
        }
    }

    /// What the disk is known to hold, of a file that was opened or edited.
    pub(super) fn saved(&self, file: &FilePath) -> Option<Contents> {
        match self.documents.get(file) {
            Some(document) => document.saved.clone().map(Contents::Text),
            None => self.assets.get(file)?.saved.clone().map(Contents::Asset),
        }
    }

    pub(super) fn note_saved(&mut self, file: &FilePath, contents: Option<Contents>) {
        match (self.assets.get_mut(file), contents) {
            (Some(asset), Some(Contents::Asset(bytes))) => asset.saved = Some(bytes),
            (Some(asset), _) => asset.saved = None,
            (None, Some(Contents::Text(text))) => self.document(file).saved = Some(text),
            (None, _) => self.document(file).saved = None,
        }
    }

    fn asset(&self, file: &FilePath) -> Option<Arc<[u8]>> {
        self.assets.get(file).map_or_else(|| self.stored_bytes(file), |asset| asset.bytes.clone())
    }

    pub(super) fn stored_bytes(&self, file: &FilePath) -> Option<Arc<[u8]>> {
        Some(self.stored().file(file)?.bytes.clone())
    }

    fn bring_about(&mut self, file: &FilePath) {
        if self.document(file).exists {
            return;
        }
        self.change(file, ChangeKind::Exist(true));
        if let Some(pending) = self.pending_files.get(file).cloned() {
            self.change(file, ChangeKind::Splice { at: 0, old: String::new(), new: pending.text });
            self.require(pending.subject.pack());
        }
    }

    fn change(&mut self, file: &FilePath, kind: ChangeKind) {
        let change = Change { file: file.to_owned(), kind };
        self.perform(&change);
        self.history.record(change);
    }

    pub(super) fn perform(&mut self, Change { file, kind }: &Change) {
        self.revision += 1;
        if let ChangeKind::Asset { new, .. } = kind {
            let saved = self.stored_bytes(file);
            self.assets.entry(file.clone()).or_insert(Asset { bytes: None, saved }).bytes = new.clone();
            return;
        }
        let document = self.document(file);
        (document.outline, document.opened) = (None, true);
        match kind {
            ChangeKind::Splice { at, old, new } => document.text.replace_range(*at..at + old.len(), new),
            kind => document.exists = matches!(kind, ChangeKind::Exist(true)),
        }
    }

    pub(super) fn document(&mut self, file: &FilePath) -> &mut Document {
        if !self.documents.contains_key(file) {
            let stored = self.stored_bytes(file);
            let source = Source::decode(file, "", stored.as_deref().unwrap_or_default());
            let document = Document {
                text: source.text.clone(),
                exists: stored.is_some(),
                saved: stored.map(|_| source.text.clone()),
                encoding: source.encoding,
                opened: false,
                outline: None,
            };
            self.documents.insert(file.to_owned(), document);
        }
        self.documents.get_mut(file).expect("it has just been put there")
    }
}
