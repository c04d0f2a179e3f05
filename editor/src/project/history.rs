//! One undo history for all files.

use std::sync::Arc;

/// One change of one file, with what it takes to reverse it.
#[derive(Clone, Debug)]
pub(super) struct Change {
    pub file: String,
    pub deed: Deed,
}

#[derive(Clone, Debug)]
pub(super) enum Deed {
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
        let deed = match self.deed {
            Deed::Splice { at, old, new } => Deed::Splice { at, old: new, new: old },
            Deed::Exist(exists) => Deed::Exist(!exists),
            Deed::Asset { old, new } => Deed::Asset { old: new, new: old },
        };
        Self { deed, ..self }
    }
}

struct Gesture {
    label: String,
    changes: Vec<Change>,
}

#[derive(Default)]
pub struct History {
    gestures: Vec<Gesture>,
    /// How many of them are in effect.
    done: usize,
    label: String,
    /// Whether the next change joins the last gesture.
    open: bool,
}

impl History {
    pub fn labels(&self) -> impl ExactSizeIterator<Item = &str> {
        self.gestures.iter().map(|gesture| gesture.label.as_str())
    }

    pub fn done(&self) -> usize {
        self.done
    }

    pub(super) fn begin(&mut self, label: String) {
        self.open &= label == self.label;
        self.label = label;
    }

    pub(super) fn close(&mut self) {
        self.open = false;
    }

    pub(super) fn record(&mut self, change: Change) {
        if !std::mem::replace(&mut self.open, true) {
            self.gestures.truncate(self.done);
            self.gestures.push(Gesture { label: self.label.clone(), changes: Vec::new() });
            self.done += 1;
        }
        self.gestures[self.done - 1].changes.push(change);
    }

    pub(super) fn rename(&mut self, old: &str, new: &str) {
        let changes = self.gestures.iter_mut().flat_map(|gesture| &mut gesture.changes);
        for change in changes.filter(|change| change.file == old) {
            change.file = new.to_owned();
        }
    }

    /// The changes that lead to the state after this many gestures.
    pub(super) fn travel_to(&mut self, done: usize) -> Vec<Change> {
        let to = done.min(self.gestures.len());
        let from = std::mem::replace(&mut self.done, to);
        self.open = false;
        let between =
            self.gestures[from.min(to)..from.max(to)].iter().flat_map(|gesture| gesture.changes.iter().cloned());
        if to >= from { between.collect() } else { between.rev().map(Change::reversed).collect() }
    }
}
