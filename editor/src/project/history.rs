//! One undo history for all files.

use std::sync::Arc;

use super::{Contents, FilePath};

/// One change of one file, with what it takes to reverse it.
#[derive(Clone, Debug)]
pub(super) struct Change {
    pub file: String,
    pub kind: ChangeKind,
}

#[derive(Clone, Debug)]
pub(super) enum ChangeKind {
    Splice {
        at: usize,
        old: String,
        new: String,
    },
    /// A text file comes or goes. It is empty at that moment.
    Exist(bool),
    /// A picture, recording or typeface comes, goes or is replaced.
    Asset {
        old: Option<Arc<[u8]>>,
        new: Option<Arc<[u8]>>,
    },
}

impl Change {
    fn reversed(self) -> Self {
        let kind = match self.kind {
            ChangeKind::Splice { at, old, new } => ChangeKind::Splice { at, old: new, new: old },
            ChangeKind::Exist(exists) => ChangeKind::Exist(!exists),
            ChangeKind::Asset { old, new } => ChangeKind::Asset { old: new, new: old },
        };
        Self { kind, ..self }
    }
}

/// A step in the history.
pub struct UndoStep {
    pub label: String,
    files: Vec<String>,
    changes: Vec<Change>,
    origin: Origin,
}

enum Origin {
    User,
    /// Another program changed one file, which held this before.
    Outside(Option<Contents>),
}

impl UndoStep {
    /// The files that it changes, each once.
    pub fn files(&self) -> &[String] {
        &self.files
    }

    fn changes(&self, file: &FilePath) -> bool {
        self.files.iter().any(|own| own == file)
    }

    fn is_own(&self) -> bool {
        matches!(self.origin, Origin::User)
    }
}

/// The changes that lead to another place in the history, or as near to it as can be.
#[derive(Default)]
pub(super) struct Route {
    pub changes: Vec<Change>,
    /// A file whose outside change would have to be taken back to go further.
    pub obstacle: Option<String>,
}

#[derive(Default)]
pub struct History {
    steps: Vec<UndoStep>,
    /// How many of them are in effect.
    done: usize,
    label: String,
    /// Whether the next change joins the last step that is in effect.
    open: bool,
}

impl History {
    pub fn steps(&self) -> &[UndoStep] {
        &self.steps
    }

    pub fn done(&self) -> usize {
        self.done
    }

    /// Where Undo leads: to before the user's own last step.
    pub fn undo_target(&self) -> usize {
        self.steps[..self.done].iter().rposition(UndoStep::is_own).unwrap_or(0)
    }

    pub(super) fn begin(&mut self, label: String) {
        self.open &= label == self.label;
        self.label = label;
    }

    /// Starts the step of an outside change. What was undone can still be redone, up to the first step in that file.
    pub(super) fn begin_outside(&mut self, file: &FilePath, before: Option<Contents>) {
        let unaffected = self.steps[self.done..].iter().take_while(|step| !step.changes(file)).count();
        self.steps.truncate(self.done + unaffected);
        self.start("Changed outside".to_owned(), Origin::Outside(before));
    }

    /// Has the next change join the user's latest step, if nothing has happened since. Returns whether that was open.
    pub(super) fn reopen(&mut self) -> Option<bool> {
        let is_latest = self.done == self.steps.len() && self.steps.last().is_some_and(UndoStep::is_own);
        is_latest.then(|| std::mem::replace(&mut self.open, true))
    }

    pub(super) fn close(&mut self) {
        self.open = false;
    }

    pub(super) fn record(&mut self, change: Change) {
        if !self.open {
            self.steps.truncate(self.done);
            self.start(self.label.clone(), Origin::User);
        }
        let step = &mut self.steps[self.done - 1];
        if !step.changes(&change.file) {
            step.files.push(change.file.clone());
        }
        match (step.changes.last_mut(), change) {
            // A stroke over a picture keeps two versions of it, not one for each pixel.
            (
                Some(Change { file, kind: ChangeKind::Asset { new: last, .. } }),
                Change { file: same, kind: ChangeKind::Asset { new, .. } },
            ) if *file == same => {
                *last = new;
            }
            (_, change) => step.changes.push(change),
        }
    }

    pub(super) fn rename(&mut self, old: &str, new: &str) {
        for UndoStep { files, changes, .. } in &mut self.steps {
            let names = files.iter_mut().chain(changes.iter_mut().map(|change| &mut change.file));
            names.filter(|name| *name == old).for_each(|name| *name = new.to_owned());
        }
    }

    /// Redoes up to this many steps, or undoes the user's own that come after them. Outside changes stay in effect.
    pub(super) fn travel_to(&mut self, target: usize) -> Route {
        self.open = false;
        let (mut route, target, start) = (Route::default(), target.min(self.steps.len()), self.done);
        while self.done < target {
            route.changes.extend_from_slice(&self.steps[self.done].changes);
            self.done += 1;
        }
        while let Some(own) = (target..self.done).rfind(|&at| self.steps[at].is_own()) {
            let mut changed_since = self.steps[own + 1..self.done].iter().flat_map(UndoStep::files);
            route.obstacle = changed_since.rfind(|file| self.steps[own].changes(file)).cloned();
            if route.obstacle.is_some() {
                return route;
            }
            route.changes.extend(self.undo(own));
        }
        if target < start && self.done == start {
            // There was nothing to undo but outside changes.
            route.obstacle = self.steps[start - 1].files.first().cloned();
        }
        route
    }

    /// If a file's last step is an outside change: its place, and what the file held before.
    pub(super) fn outside_change(&self, file: &FilePath) -> Option<(usize, Option<&Contents>)> {
        let at = self.steps[..self.done].iter().rposition(|step| step.changes(file))?;
        let Origin::Outside(before) = &self.steps[at].origin else { return None };
        Some((at, before.as_ref()))
    }

    /// Undoes a step that shares no file with those after it, which is why it can change places with them.
    pub(super) fn undo(&mut self, at: usize) -> Vec<Change> {
        self.steps[at..self.done].rotate_left(1);
        (self.done, self.open) = (self.done - 1, false);
        self.steps[self.done].changes.iter().rev().cloned().map(Change::reversed).collect()
    }

    fn start(&mut self, label: String, origin: Origin) {
        self.steps.insert(self.done, UndoStep { label, files: Vec::new(), changes: Vec::new(), origin });
        (self.done, self.open) = (self.done + 1, true);
    }
}
