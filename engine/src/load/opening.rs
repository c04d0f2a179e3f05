//! Which of a library's packs are open.

use std::collections::BTreeSet;

use super::library::Library;
use crate::{Pack, text::fold};

/// Which of the packs that [can be closed](Pack::open_lazily) are loaded whole.
#[derive(Clone, Debug, Default, PartialEq)]
pub enum OpenPacks {
    /// Every one.
    #[default]
    All,
    /// Those with these ids, and whichever an open pack names.
    Only(BTreeSet<String>),
}

impl Library {
    /// Which packs the next load opens.
    #[doc(hidden)]
    pub fn opening(&self) -> &OpenPacks {
        &self.opening
    }

    /// Changes that. A pack that it leaves out is closed again.
    #[doc(hidden)]
    pub fn set_opening(&mut self, opening: OpenPacks) {
        self.opening = opening;
    }

    /// The ids of a pack and of all that could have a say in its games: those that it names or that name it, and so on.
    #[doc(hidden)]
    pub fn family_of(&self, id: &str) -> BTreeSet<String> {
        let packs = self.packs();
        reached([fold(id)], |id| {
            let (own, others): (Vec<_>, Vec<_>) = packs.iter().partition(|pack| pack.id() == id);
            let naming = others.into_iter().filter(|pack| pack.dependencies().any(|named| named == id));
            own.into_iter()
                .flat_map(|pack| pack.dependencies())
                .chain(naming.map(|pack| pack.id().to_owned()))
                .collect()
        })
    }

    pub(super) fn open_and_close(&mut self) {
        let packs = self.packs();
        let is_asked_for = |pack: &Pack| {
            !pack.can_close() || !matches!(&self.opening, OpenPacks::Only(ids) if !ids.contains(pack.id()))
        };
        let asked_for = packs.iter().filter(|pack| is_asked_for(pack)).map(|pack| pack.id().to_owned());
        let open = reached(asked_for, |id| {
            packs.iter().filter(|pack| pack.id() == id).flat_map(|pack| pack.dependencies()).collect()
        });
        for pack in self.each_pack_mut() {
            *pack = pack.opened_or_closed(open.contains(pack.id())).unwrap_or_else(|| pack.clone());
        }
    }
}

fn reached(from: impl IntoIterator<Item = String>, next: impl Fn(&str) -> Vec<String>) -> BTreeSet<String> {
    let (mut pending, mut found) = (Vec::from_iter(from), BTreeSet::new());
    while let Some(id) = pending.pop() {
        if !found.contains(&id) {
            pending.extend(next(&id));
            found.insert(id);
        }
    }
    found
}
