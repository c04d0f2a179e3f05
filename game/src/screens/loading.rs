//! Packs that arrive or change while the game runs.

use std::{path::Path, sync::Arc};

use mortar_engine::Reload;

use super::{Game, Screen, pages::packs};
use crate::packs::{import_to_shelf, install};

#[doc(hidden)]
impl Game {
    /// Installs a pack, or imports another tool's levels as one, as when the file is dropped on the window.
    pub fn install(&mut self, path: &Path) {
        let taken = if path.is_dir() || path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("zip")) {
            let installed = install(path, self.built_in.clone(), &self.home, &self.options.extra_packs);
            installed.map_err(|refusal| refusal.to_string()).map(|pack| format!("Installed {}", packs::title(&pack)))
        } else {
            let imported = import_to_shelf(path, &self.home, self.live.library(), self.live.content());
            imported
                .map_err(|refusal| format!("Not imported: {refusal}"))
                .map(|import| packs::tell_of(&import, &self.home))
        };
        match taken {
            Ok(news) => {
                self.notices.tell(news);
                // A run goes on with the packs that it began with.
                self.live.change(|library| {
                    library.refresh(&[self.home.shelf()]);
                });
            }
            Err(refusal) => self.notices.warn(refusal),
        }
        self.changed = true;
    }

    /// Starts to follow the packs' files, if the options ask for that. `wake` is called from another thread when
    /// there is a change for [`advance`](Self::advance) to take in.
    pub fn watch(&mut self, wake: impl Fn() + Send + 'static) {
        if self.options.watch {
            let before = self.live.content().clone();
            if let Err(error) = self.live.watch(wake) {
                self.notices.warn(format!("The packs cannot be watched: {error}"));
            }
            if !Arc::ptr_eq(&before, self.live.content()) {
                self.reloaded(Reload::Accepted);
            }
        }
    }

    pub(super) fn reloaded(&mut self, reload: Reload) {
        if reload == Reload::Accepted {
            // A replay cannot span two sets of definitions, so it ends here.
            self.keep_results();
            let lost = match &mut self.screen {
                Screen::Play(play) => !play.is_replay() && !play.move_to(self.live.content()),
                screen => matches!(screen, Screen::Awaiting(_)),
            };
            match self.target.clone().filter(|_| lost) {
                Some(target) => self.play(&target),
                None if lost => self.go_to(Screen::Title),
                None => {}
            }
        }
        // A broken pack that is not in play is for the Packs screen to tell of.
        let in_use = |pack: &str| self.live.content().packs().iter().any(|active| active.id() == pack);
        let awaiting = matches!(self.screen, Screen::Awaiting(_));
        let errors: Vec<_> = self.live.latest().errors().collect();
        let any_in_use = errors.iter().any(|error| in_use(error.pack()));
        // A manifest that is broken may have lost its id, so then all are shown.
        self.notices.show_problems(errors.into_iter().filter(|error| match reload {
            Reload::Rejected => !any_in_use || in_use(error.pack()),
            Reload::Accepted => awaiting,
        }));
        self.changed = true;
    }
}
