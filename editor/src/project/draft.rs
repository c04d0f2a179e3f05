//! Content built from the unsaved files.

use std::{collections::BTreeMap, sync::Arc};

use mortar_engine::{Content, Diagnostic, Index, Library, Live, Pack, PackFile};

use super::{MANIFEST, Place, Project, Subject};

pub(super) struct Draft {
    library: Library,
    /// The pack with the files as they were at `revision`. It is kept so that unchanged files stay parsed.
    pub pack: Pack,
    revision: u64,
    pub content: Arc<Content>,
    /// Also knows the files that have errors.
    pub index: Arc<Index>,
    pub diagnostics: Vec<Diagnostic>,
    /// What each patch changes.
    pub patches: BTreeMap<String, Subject>,
}

impl Draft {
    pub fn new(disk: &Live, pack: &Pack) -> Self {
        Self {
            library: disk.library().clone(),
            pack: pack.clone(),
            revision: 0,
            content: disk.content().clone(),
            index: disk.latest().index.clone(),
            diagnostics: Vec::new(),
            patches: BTreeMap::new(),
        }
    }
}

impl Project {
    /// Whether the content lags behind the files.
    pub fn is_stale(&self) -> bool {
        self.draft.revision != self.revision
    }

    /// Brings the content and the diagnostics up to date with the files.
    pub fn refresh(&mut self) {
        if !self.is_stale() {
            return;
        }
        let pack = self.laid_over();
        if pack.id() != self.draft.pack.id() {
            // An id that is half typed may be another pack's, which must come back afterwards.
            let mut library = self.disk.library().clone();
            library.remove(self.stored().id());
            self.draft.library = library;
        }
        (self.draft.pack, self.draft.revision) = (pack.clone(), self.revision);
        self.draft.library.add(pack.clone());
        let loaded = self.draft.library.load();
        self.draft.diagnostics =
            loaded.diagnostics.iter().filter(|problem| problem.pack() == pack.id()).cloned().collect();
        self.draft.content = self.draft.library.salvage(&loaded, pack.id());
        self.draft.index = loaded.index;
        let patches = self.pack().files().filter(|file| PackFile::is_patch_at(&file.path));
        self.draft.patches = patches.filter_map(|file| Some((file.path.clone(), self.target_of(file)?))).collect();
        self.raise_format();
    }

    /// Lets the pack use the words that the user has written, as a part of the step that wrote them.
    fn raise_format(&mut self) {
        let Some(format) = self.draft.diagnostics.iter().filter_map(|problem| problem.needs_format).max() else {
            return;
        };
        let Some(was_open) = self.history.reopen() else { return };
        self.set(MANIFEST, &Place::field("format"), &format.to_string());
        if !was_open {
            self.end_step();
        }
        self.refresh();
    }

    fn laid_over(&self) -> Pack {
        let opened = self.documents.iter().filter(|(_, document)| document.opened).map(|(file, _)| file);
        opened.chain(self.assets.keys()).fold(self.draft.pack.clone(), |pack, file| {
            match (self.contents(file), pack.file(file)) {
                (Some(bytes), old) if old.is_none_or(|old| old.bytes != bytes) => pack.with_file(file, &bytes),
                (None, Some(_)) => pack.without_file(file),
                _ => pack,
            }
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_word_of_a_newer_format_raises_the_packs_format_in_the_same_step() {
        let folder = tempfile::tempdir().unwrap();
        let (root, manifest) = (folder.path().join("mine"), r#"Pack(format: 1, id: "mine", version: "1.0.0")"#);
        std::fs::create_dir_all(root.join("actors")).unwrap();
        std::fs::write(root.join(MANIFEST), manifest).unwrap();
        std::fs::write(root.join("actors/egg.ron"), "Kind()").unwrap();
        let mut project = Project::open(&root, &mortar_game::Home::at(folder.path().join("home"))).unwrap().0;
        for (effect, format) in [("Destroy", "format: 1"), (r#"Become("egg")"#, "format: 2")] {
            project.set("actors/egg.ron", &Place::field("rules"), &format!("[(on: Died, then: [{effect}])]"));
            project.end_step();
            project.refresh();
            assert!(project.text(MANIFEST).contains(format) && project.diagnostics().is_empty());
        }
        project.travel_to(project.history().undo_target());
        project.refresh();
        assert_eq!(project.text(MANIFEST), manifest);
        assert!(project.text("actors/egg.ron").contains("Destroy"));
    }
}
