//! Opens the packs that a screen needs and closes the others, so that a game costs little until it is played.

use std::collections::BTreeSet;

use mortar_engine::{OpenPacks, Setup};

use super::{Command, Page, Player, Screen, pages::title};
use crate::{Options, store::Slot};

/// Those that are open on every screen.
pub(super) fn usual(options: &Options, more: impl IntoIterator<Item = String>) -> OpenPacks {
    if options.watch {
        OpenPacks::All
    } else {
        OpenPacks::Only(more.into_iter().chain([options.menu_pack.clone()]).collect())
    }
}

impl Player {
    /// Loads whatever a pack, a campaign or a level is played with. If that is not found, it loads every pack.
    pub fn open_packs_for(&mut self, target: &str) {
        let family = self.live.library().family_of(target.split(':').next().unwrap_or_default());
        self.set_opening(usual(&self.options, family));
        if Setup::find(self.live.content(), target).is_err() {
            self.open_all_packs();
        }
    }

    /// Until it next shows the menu.
    pub fn open_all_packs(&mut self) {
        self.set_opening(OpenPacks::All);
    }

    pub(super) fn open_packs_for_menu(&mut self) {
        if !matches!(self.screen, Screen::Title) || !self.has_menu {
            return;
        }
        if self.pages.iter().any(|page| *page != Page::Settings) {
            self.open_all_packs();
        } else if self.pages.is_empty() {
            self.set_opening(usual(&self.options, title::packs_to_picture(self)));
        }
    }

    /// Shows a game's start panel, or why it has none.
    pub(super) fn launch(&mut self, game: &Slot) {
        self.open_packs_for(&game.0);
        let content = self.live.content().clone();
        match Setup::find(&content, game.pack()).into_iter().flatten().find(|it| Slot::of(&content, it) == *game) {
            Some(setup) => self.execute(Command::Open(setup)),
            None => self.pages.push(Page::Pack(game.pack().to_owned())),
        }
    }

    /// Only the order of the menu depends on these notes, so that one is not kept is no failure.
    pub(super) fn note_played(&mut self, game: Slot) {
        self.recent.change(|recent| recent.note_played(game)).ok();
        self.navigation.forget(title::NAME);
    }

    pub(super) fn note_installed(&mut self) {
        let packs = self.live.latest().packs.iter().map(|(pack, _)| pack);
        let is_shelved = |place: &std::path::Path| place.starts_with(self.store.shelf());
        let installed = packs.filter(|pack| pack.location().is_some_and(is_shelved) || self.can_uninstall(pack.id()));
        let installed: BTreeSet<_> = installed.map(|pack| pack.id().to_owned()).collect();
        if installed != self.recent.installed {
            self.recent.change(|recent| recent.note_installed(installed)).ok();
        }
    }

    /// Makes a change to the packs that the player has asked for. A run goes on with those that it began with.
    pub fn change_packs(&mut self, change: impl FnOnce(&mut mortar_engine::Library)) {
        self.live.change(change);
        self.note_installed();
        self.navigation.forget(title::NAME);
        self.changed = true;
    }

    fn set_opening(&mut self, opening: OpenPacks) {
        if *self.live.library().opening() != opening {
            self.live.change(|library| library.set_opening(opening));
            self.changed = true;
        }
    }
}
