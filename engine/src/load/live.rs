//! Content that follows its files, and stays good while they are broken.

use std::{path::PathBuf, sync::Arc};

use super::library::{Library, Loaded, PackState};
use crate::Content;

/// A [`Library`] in use by a running program.
pub struct Live {
    library: Library,
    latest: Loaded,
    content: Arc<Content>,
    #[cfg(feature = "watch")]
    watcher: Option<super::watch::Watcher>,
}

/// What a reload came to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reload {
    /// There is new content.
    Accepted,
    /// A pack in use now has errors, so the last good content stays.
    Rejected,
}

impl Live {
    /// Loads a library. It follows no files until it is told to `watch`.
    pub fn new(mut library: Library) -> Self {
        let latest = library.load();
        Self {
            library,
            content: latest.content.clone(),
            latest,
            #[cfg(feature = "watch")]
            watcher: None,
        }
    }

    /// Starts to follow the library's folders and zips. `wake` is called, from another thread, when it is worth
    /// calling [`poll`](Self::poll).
    #[cfg(feature = "watch")]
    pub fn watch(&mut self, wake: impl Fn() + Send + 'static) -> std::io::Result<()> {
        let roots: Vec<_> = self.library.locations().collect();
        self.watcher = Some(super::watch::Watcher::new(roots.clone(), wake).map_err(std::io::Error::other)?);
        // Whatever was written between loading and watching would otherwise be missed.
        self.reload_if_different(&roots);
        Ok(())
    }

    /// Reloads if files that it watches have changed.
    pub fn poll(&mut self) -> Option<Reload> {
        let changed = cfg_select! {
            feature = "watch" => self.watcher.as_mut()?.changes(),
            _ => Vec::new(),
        };
        self.reload_if_different(&changed)
    }

    /// Changes the library on purpose, and takes whatever content results.
    pub fn change(&mut self, change: impl FnOnce(&mut Library)) {
        change(&mut self.library);
        self.latest = self.library.load();
        self.content = self.latest.content.clone();
    }

    /// The library that it follows.
    pub fn library(&self) -> &Library {
        &self.library
    }

    /// The last good content.
    pub fn content(&self) -> &Arc<Content> {
        &self.content
    }

    /// The packs as they are now, with their problems.
    pub fn latest(&self) -> &Loaded {
        &self.latest
    }

    fn reload_if_different(&mut self, changed: &[PathBuf]) -> Option<Reload> {
        if changed.is_empty() || !self.library.refresh(changed) {
            return None;
        }
        self.latest = self.library.load();
        let in_use = |pack: &crate::Pack| {
            let same_place = |active: &crate::Pack| pack.location().is_some() && active.location() == pack.location();
            self.content.packs().iter().any(|active| active.id() == pack.id() || same_place(active))
        };
        if self.latest.packs.iter().any(|(pack, state)| *state == PackState::Unusable && in_use(pack)) {
            return Some(Reload::Rejected);
        }
        self.content = self.latest.content.clone();
        Some(Reload::Accepted)
    }
}
