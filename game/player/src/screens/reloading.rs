//! Packs that change while the game runs.

use mortar_engine::Reload;

use super::{Player, Screen};

impl Player {
    /// Moves what is on the screen over to the packs as they now are, and shows their problems.
    pub fn reloaded(&mut self, reload: Reload) {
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
