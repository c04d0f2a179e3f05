//! Content built from the unsaved texts.

use std::{collections::BTreeMap, sync::Arc};

use mortar_engine::{Content, Diagnostic, Library, Live, Pack};

use super::{MANIFEST, Project};

pub(super) struct Draft {
    library: Library,
    /// The pack with the texts as they were at `revision`. It is kept so that unchanged files stay parsed.
    pub pack: Option<Pack>,
    laid_over: BTreeMap<String, String>,
    revision: u64,
    pub content: Arc<Content>,
    pub diagnostics: Vec<Diagnostic>,
}

impl Draft {
    pub fn new(disk: &Live) -> Self {
        Self {
            library: disk.library().clone(),
            pack: None,
            laid_over: BTreeMap::new(),
            revision: 0,
            content: disk.content().clone(),
            diagnostics: Vec::new(),
        }
    }
}

impl Project {
    /// Whether the content lags behind the texts.
    pub fn is_stale(&self) -> bool {
        self.draft.revision != self.revision
    }

    /// Brings the content and the diagnostics up to date with the texts.
    pub fn refresh(&mut self) {
        if !self.is_stale() {
            return;
        }
        let mut pack = self.draft.pack.take().unwrap_or_else(|| (**self.pack()).clone());
        for (file, document) in &self.documents {
            if self.draft.laid_over.get(file) != Some(&document.text)
                && (pack.file(file).is_some() || document.is_unsaved())
            {
                pack = pack.with_file(file, &document.encoding.encode(&document.text));
                self.draft.laid_over.insert(file.clone(), document.text.clone());
            }
        }
        (self.draft.pack, self.draft.revision) = (Some(pack.clone()), self.revision);
        self.draft.library.add(pack.clone());
        let mut loaded = self.draft.library.load();
        self.draft.diagnostics =
            loaded.diagnostics.iter().filter(|problem| problem.pack() == pack.id()).cloned().collect();
        // One broken file must not keep all the others from being edited, so it is set aside, with what needs it.
        loop {
            let broken = loaded.errors().filter_map(|error| self.file_of(error));
            let broken: Vec<_> = broken.filter(|file| *file != MANIFEST && pack.file(file).is_some()).collect();
            if broken.is_empty() {
                break;
            }
            pack = broken.iter().fold(pack, |pack, file| pack.without_file(file));
            self.draft.library.add(pack.clone());
            loaded = self.draft.library.load();
        }
        self.draft.content = loaded.content;
    }
}
