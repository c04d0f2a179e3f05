//! Files that are renamed outside the editor. Their edits, their history and the references to them go along.

use mortar_engine::text::Source;

use super::{Project, Subject, is_text};

impl Project {
    /// Moves the documents of renamed files, and returns each definition that has a new name, with that name.
    pub(super) fn follow_renames(&mut self) -> Vec<(Subject, String)> {
        let mut renamed = Vec::new();
        for (old, new) in self.moves() {
            if let (Some(before), Some(after)) = (self.subject(&old), self.subject(&new)) {
                renamed.extend((before != after).then(|| (before, after.name().to_owned())));
            }
            if let Some(document) = self.documents.remove(&old) {
                self.documents.insert(new.clone(), document);
                self.history.rename(&old, &new);
                if let Some(conflict) = self.conflicts.remove(&old) {
                    self.conflicts.insert(new.clone(), conflict);
                }
                self.renames.push((old, new));
            }
        }
        renamed
    }

    /// Rewrites references, as one undo step.
    pub(super) fn redirect_all(&mut self, renamed: &[(Subject, String)]) {
        for (subject, name) in renamed {
            self.begin("Follow a renamed file");
            // A sprite whose picture alone was renamed still has its old name.
            if self.files_of(subject).is_empty() {
                self.redirect(subject, name);
            }
        }
        renamed.iter().for_each(|_| self.end_step());
    }

    /// A file that has gone while a new one with its very contents has come was renamed.
    fn moves(&self) -> Vec<(String, String)> {
        let (before, now) = (self.pack(), self.stored());
        let is_new = |path: &str| before.file(path).is_none() && !self.documents.contains_key(path);
        let mut arrivals: Vec<_> =
            now.files().filter(|file| is_new(&file.path) && !self.is_unsaved(&file.path)).collect();
        let mut moves = Vec::new();
        for old in before.files().filter(|file| now.file(&file.path).is_none()) {
            let is_same = |bytes: &[u8]| match self.documents.get(&old.path) {
                Some(document) => document.saved.as_ref() == Some(&Source::decode("", "", bytes).text),
                None => *bytes == *old.bytes && !self.is_unsaved(&old.path),
            };
            if let Some(at) =
                arrivals.iter().position(|file| is_text(&file.path) == is_text(&old.path) && is_same(&file.bytes))
            {
                moves.push((old.path.clone(), arrivals.remove(at).path.clone()));
            }
        }
        moves
    }
}
