//! What is heard on each screen.

use super::{
    Player, Screen,
    play::{Play, State},
};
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
            // Music plays on under a page, so that its volume can be set by ear.
            Screen::Play(play) if play.state != State::AtStart => play.sound(mixer, !self.pages.is_empty()),
            _ => mixer.keep_playing(content, self.options.menu_asset(content, "menu").filter(|_| self.has_menu), false),
        }
    }
}

impl Play {
    fn sound(&mut self, mixer: &mut Mixer, plays_on: bool) {
        let world = self.session.run().world();
        self.show.take_sounds().into_iter().for_each(|sound| mixer.play(world.content(), sound));
        let of_status = world.statuses().iter().rev().find_map(|held| world.content()[held.status].music);
        let music = of_status.or(world.content()[world.level()].music).or(world.mode().music);
        let playing = matches!(self.state, State::Running | State::Paused | State::Resuming(_) | State::Held);
        mixer.keep_playing(
            world.content(),
            music.filter(|_| playing),
            self.state != State::Running && !plays_on || self.is_replay() && self.pace() == 0.0,
        );
    }
}
