//! Turns the file system's stream of events into batches of changed paths.

use std::{collections::BTreeSet, path::PathBuf, sync::mpsc, time::Duration};

use notify::{RecommendedWatcher, RecursiveMode};
use notify_debouncer_full::{DebounceEventResult, Debouncer, RecommendedCache, new_debouncer};

/// Editors write a file in several steps, so each event waits this long for those that follow it.
const DELAY: Duration = Duration::from_millis(50);

pub(super) struct Watcher {
    debouncer: Debouncer<RecommendedWatcher, RecommendedCache>,
    roots: Vec<PathBuf>,
    batches: mpsc::Receiver<Vec<PathBuf>>,
}

impl Watcher {
    /// Watches folders and zips. `wake` is called from another thread whenever a batch is ready.
    pub fn new(roots: Vec<PathBuf>, wake: impl Fn() + Send + 'static) -> notify::Result<Self> {
        let ((sender, batches), watched) = (mpsc::channel(), roots.clone());
        let mut debouncer = new_debouncer(DELAY, None, move |events: DebounceEventResult| {
            let mut paths = match events.ok().filter(|events| !events.iter().any(|event| event.need_rescan())) {
                Some(events) => events.into_iter().flat_map(|debounced| debounced.event.paths).collect(),
                None => watched.clone(),
            };
            paths.retain(|path| watched.iter().any(|root| path.starts_with(root)));
            if !paths.is_empty() && sender.send(paths).is_ok() {
                wake();
            }
        })?;
        for root in &roots {
            // The folder above is watched too, to see the root itself appear or be replaced.
            if let Some(parent) = root.parent().filter(|parent| !roots.iter().any(|root| parent.starts_with(root))) {
                debouncer.watch(parent, RecursiveMode::NonRecursive).ok();
            }
            if root.is_dir() {
                debouncer.watch(root, RecursiveMode::Recursive)?;
            }
        }
        Ok(Self { debouncer, roots, batches })
    }

    /// The paths that changed since the last call.
    pub fn changes(&mut self) -> Vec<PathBuf> {
        let changed: BTreeSet<PathBuf> = self.batches.try_iter().flatten().collect();
        for replaced in self.roots.iter().filter(|root| changed.contains(*root) && root.is_dir()) {
            self.debouncer.watch(replaced, RecursiveMode::Recursive).ok();
        }
        changed.into_iter().collect()
    }
}
