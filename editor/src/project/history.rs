//! One undo history for all files.

/// One change of a text, with what it takes to reverse it.
#[derive(Clone, Debug)]
pub(super) struct Splice {
    pub file: String,
    pub at: usize,
    pub old: String,
    pub new: String,
}

struct Gesture {
    label: String,
    splices: Vec<Splice>,
}

#[derive(Default)]
pub struct History {
    gestures: Vec<Gesture>,
    /// How many of them are in effect.
    done: usize,
    label: String,
    /// Whether the next splice joins the last gesture.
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

    pub(super) fn record(&mut self, splice: Splice) {
        if !std::mem::replace(&mut self.open, true) {
            self.gestures.truncate(self.done);
            self.gestures.push(Gesture { label: self.label.clone(), splices: Vec::new() });
            self.done += 1;
        }
        self.gestures[self.done - 1].splices.push(splice);
    }

    pub(super) fn rename(&mut self, old: &str, new: &str) {
        let splices = self.gestures.iter_mut().flat_map(|gesture| &mut gesture.splices);
        for splice in splices.filter(|splice| splice.file == old) {
            splice.file = new.to_owned();
        }
    }

    /// The splices that lead to the state after this many gestures.
    pub(super) fn travel_to(&mut self, done: usize) -> Vec<Splice> {
        let to = done.min(self.gestures.len());
        let from = std::mem::replace(&mut self.done, to);
        self.open = false;
        let between =
            self.gestures[from.min(to)..from.max(to)].iter().flat_map(|gesture| gesture.splices.iter().cloned());
        if to >= from {
            between.collect()
        } else {
            between.rev().map(|s| Splice { old: s.new, new: s.old, ..s }).collect()
        }
    }
}
