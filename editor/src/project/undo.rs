//! Moving through the history.

use super::{
    Difference, FilePath, MANIFEST, Project,
    history::{ChangeKind, Route},
};

/// What came of undoing or redoing.
pub struct UndoResult {
    /// A file that has changed and that is there.
    pub changed: Option<String>,
    /// A file whose outside change is in the way. Only [`Project::take_back`] undoes that.
    pub obstacle: Option<String>,
}

impl Project {
    /// Redoes until this many steps are done, or undoes the user's own steps after them.
    pub fn travel_to(&mut self, done: usize) -> UndoResult {
        let Route { mut changes, obstacle } = self.history.travel_to(done);
        changes.iter().for_each(|change| self.perform(change));
        // A file that has come says more about a step than those that name it.
        changes.sort_by_key(|change| (change.file != MANIFEST, !matches!(change.kind, ChangeKind::Splice { .. })));
        let only_the_manifest = changes.iter().all(|change| change.file == MANIFEST);
        let mut files = changes.into_iter().map(|change| change.file);
        let changed = files.rfind(|file| self.exists(file) && (file != MANIFEST || only_the_manifest));
        UndoResult { changed, obstacle }
    }

    /// What another program did to a file, if that is the file's last step.
    pub fn outside_change(&self, file: &FilePath) -> Option<Vec<Difference>> {
        let (_, before) = self.history.outside_change(file)?;
        Some(Difference::between(before, self.edited(file).as_ref()))
    }

    /// Undoes that change. The user must have been asked.
    pub fn take_back(&mut self, file: &FilePath) {
        if let Some((at, _)) = self.history.outside_change(file) {
            self.history.undo(at).iter().for_each(|change| self.perform(change));
        }
    }
}
