//! Files that are renamed outside the editor. Their edits, their history and the references to them go along.

use mortar_engine::text::{Source, Span, quote};

use super::Project;

/// A name in a file, and the RON that is to take its place.
pub(super) struct Redirection {
    file: String,
    span: Span,
    text: String,
}

impl Project {
    /// Moves the documents of renamed files, and returns what it takes to keep the references to them.
    pub(super) fn follow_renames(&mut self) -> Vec<Redirection> {
        let moves = self.moves();
        if moves.is_empty() {
            return Vec::new();
        }
        // The draft still has the old files, and this makes its spans those of the present texts.
        self.refresh();
        let mut redirections: Vec<_> = moves.iter().flat_map(|(old, new)| self.redirections(old, new)).collect();
        for (old, new) in moves {
            redirections.iter_mut().filter(|found| found.file == old).for_each(|found| found.file.clone_from(&new));
            if let Some(document) = self.documents.remove(&old) {
                self.documents.insert(new.clone(), document);
                self.history.rename(&old, &new);
                self.renames.push((old, new));
            }
        }
        redirections
    }

    /// Rewrites references, as one undo step. A file that has changed meanwhile has been seen to by whoever changed it.
    pub(super) fn redirect(&mut self, mut redirections: Vec<Redirection>) {
        redirections.retain(|found| self.text(&found.file) == found.span.source().text);
        redirections.sort_by_key(|found| std::cmp::Reverse(found.span.range().start));
        if redirections.is_empty() {
            return;
        }
        self.begin("Follow a renamed file");
        redirections.iter().for_each(|found| self.splice(&found.file, found.span.range(), &found.text));
        self.end_gesture();
    }

    /// A file that has gone while a new one with its very contents has come was renamed.
    fn moves(&self) -> Vec<(String, String)> {
        let (Some(before), now) = (&self.draft.pack, self.pack()) else { return Vec::new() };
        let is_new = |path: &str| before.file(path).is_none() && !self.documents.contains_key(path);
        let mut arrivals: Vec<_> = now.files().filter(|file| is_new(&file.path)).collect();
        let mut moves = Vec::new();
        for old in before.files().filter(|file| now.file(&file.path).is_none()) {
            let is_same = |bytes: &[u8]| match self.documents.get(&old.path) {
                Some(document) => document.saved.as_ref() == Some(&Source::decode("", "", bytes).text),
                None => *bytes == *old.bytes,
            };
            if let Some(at) = arrivals.iter().position(|file| is_same(&file.bytes)) {
                moves.push((old.path.clone(), arrivals.remove(at).path.clone()));
            }
        }
        moves
    }

    fn redirections(&self, old: &str, new: &str) -> Vec<Redirection> {
        let name = std::path::Path::new(new).file_stem().unwrap_or_default().to_string_lossy().to_lowercase();
        let Some(definition) = self.definition(old).filter(|definition| definition.name() != name) else {
            return Vec::new();
        };
        let redirect = |span: Span| {
            let text =
                quote(&if span.text().contains(':') { format!("{}:{name}", definition.pack()) } else { name.clone() });
            Some(Redirection { file: self.file_at(&span)?.to_owned(), span, text })
        };
        self.content().references(definition).into_iter().filter_map(redirect).collect()
    }
}
