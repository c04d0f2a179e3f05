//! Content that follows its files, and stays good while they are broken.

use std::{io, sync::Arc};

use super::{
    library::{Library, Loaded, PackState, real_folder},
    watch::Watcher,
};
use crate::Content;

/// A [`Library`] in use by a running program.
pub struct Live {
    library: Library,
    latest: Loaded,
    content: Arc<Content>,
    watcher: Option<Watcher>,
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
    /// Loads a library. It follows no files until it is told to [`watch`](Self::watch).
    pub fn new(mut library: Library) -> Self {
        let latest = library.load();
        Self { library, content: latest.content.clone(), latest, watcher: None }
    }

    /// Starts to follow the library's folders and zips. `wake` is called, from another thread, when it is worth
    /// calling [`poll`](Self::poll).
    pub fn watch(&mut self, wake: impl Fn() + Send + 'static) -> io::Result<()> {
        let roots: Vec<_> = self.library.locations().map(real_folder).collect();
        self.watcher = Some(Watcher::new(roots.clone(), wake).map_err(io::Error::other)?);
        // Whatever was written between loading and watching would otherwise be missed.
        if self.library.refresh(&roots) {
            self.reload();
        }
        Ok(())
    }

    /// Reloads if files have changed.
    pub fn poll(&mut self) -> Option<Reload> {
        let changed = self.watcher.as_mut()?.changes();
        (!changed.is_empty() && self.library.refresh(&changed)).then(|| self.reload())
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

    fn reload(&mut self) -> Reload {
        self.latest = self.library.load();
        let in_use = |pack: &crate::Pack| {
            let same_place = |active: &crate::Pack| pack.location().is_some() && active.location() == pack.location();
            self.content.packs().iter().any(|active| active.id() == pack.id() || same_place(active))
        };
        if self.latest.packs.iter().any(|(pack, state)| *state == PackState::Unusable && in_use(pack)) {
            return Reload::Rejected;
        }
        self.content = self.latest.content.clone();
        Reload::Accepted
    }
}
