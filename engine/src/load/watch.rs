//! Turns the file system's stream of events into batches of changed paths.

use std::{
    collections::BTreeSet,
    path::PathBuf,
    sync::mpsc::{self, Receiver},
    thread,
    time::Duration,
};

use notify::{EventKind, RecommendedWatcher, RecursiveMode, Watcher as _};

/// Editors write a file in several steps; a batch ends when nothing has happened for this long.
const QUIET: Duration = Duration::from_millis(60);
/// Ends a batch even while something keeps writing.
const MOST_EVENTS: usize = 10_000;

pub(super) struct Watcher {
    watcher: RecommendedWatcher,
    roots: Vec<PathBuf>,
    batches: Receiver<BTreeSet<PathBuf>>,
}

impl Watcher {
    /// Watches folders and zips. `wake` is called from another thread whenever a batch is ready.
    pub fn new(roots: Vec<PathBuf>, wake: impl Fn() + Send + 'static) -> notify::Result<Self> {
        let (sender, events) = mpsc::channel();
        let (batch_sender, batches) = mpsc::channel();
        let watched = roots.clone();
        let watcher = notify::recommended_watcher(move |event: notify::Result<notify::Event>| {
            let paths = match event {
                // Reading a file must not count, or each reload would set off the next.
                Ok(event) if matches!(event.kind, EventKind::Access(_)) => return,
                Ok(event) if !event.need_rescan() => event.paths,
                _ => watched.clone(),
            };
            for path in paths.into_iter().filter(|path| watched.iter().any(|root| path.starts_with(root))) {
                sender.send(path).ok();
            }
        })?;
        thread::spawn(move || {
            while let Ok(first) = events.recv() {
                let rest = std::iter::from_fn(|| events.recv_timeout(QUIET).ok()).take(MOST_EVENTS);
                if batch_sender.send(rest.chain([first]).collect()).is_ok() {
                    wake();
                }
            }
        });
        let mut watcher = Self { watcher, roots, batches };
        for root in watcher.roots.clone() {
            // The folder above is watched too, to see the root itself appear or be replaced.
            if let Some(parent) =
                root.parent().filter(|parent| !watcher.roots.iter().any(|root| parent.starts_with(root)))
            {
                watcher.watcher.watch(parent, RecursiveMode::NonRecursive).ok();
            }
            if root.is_dir() {
                watcher.watcher.watch(&root, RecursiveMode::Recursive)?;
            }
        }
        Ok(watcher)
    }

    /// The paths that changed since the last call.
    pub fn changes(&mut self) -> Vec<PathBuf> {
        let changed: BTreeSet<PathBuf> = self.batches.try_iter().flatten().collect();
        for replaced in self.roots.iter().filter(|root| changed.contains(*root) && root.is_dir()) {
            self.watcher.watch(replaced, RecursiveMode::Recursive).ok();
        }
        changed.into_iter().collect()
    }
}
