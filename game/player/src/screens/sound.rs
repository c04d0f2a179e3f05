//! What is heard on each screen.

use super::{Player, Screen, play::State};
use crate::{
    audio::{Mixer, SoundRequest},
    store::PerCent,
};

/// What a panel has to say to the ear.
#[derive(Clone, Copy)]
pub(super) enum Click {
    Moved,
    Chose,
}

impl Player {
    /// Asks a mixer for what is to be heard now. Call it in every frame.
    pub fn sound(&mut self, mixer: &mut Mixer) {
        let content = self.live.content();
        mixer.set_volumes(self.settings.factor(PerCent::Sound), self.settings.factor(PerCent::Music));
        let click = self.click.take().and_then(|click| {
            self.options.menu_asset(
                content,
                match click {
                    Click::Moved => "menu_move",
                    Click::Chose => "menu_choose",
                },
            )
        });
        click.into_iter().for_each(|sound| mixer.play(content, SoundRequest::from(sound)));
        match &mut self.screen {
            // Its volume cannot be judged unless it plays.
            Screen::Play(play) if play.state != State::AtStart => play.sound(mixer, !self.pages.is_empty()),
            _ => mixer.keep_playing(content, self.options.menu_asset(content, "menu").filter(|_| self.has_menu), false),
        }
    }
}
