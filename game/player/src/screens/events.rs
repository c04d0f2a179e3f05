//! Hands each device event to the panel, the seats or the game.

use mortar_engine::defs::{Key, PadButton};

use super::{Click, Player, Screen, StatsOverlay, play::State};
use crate::input::{Button, DeviceEvent, PadEvent};

impl Player {
    /// Takes in what a device did.
    pub fn handle(&mut self, whole: DeviceEvent) {
        let event = self.pads.merged(whole);
        match event {
            DeviceEvent::Pressed(button)
                if button == Button::FullScreen || self.holds_alt && button == Button::Key(Key::Enter) =>
            {
                return self.set_full_screen(!self.settings.full_screen);
            }
            DeviceEvent::Pressed(Button::Key(Key::Alt)) => self.holds_alt = true,
            DeviceEvent::Released(Button::Key(Key::Alt)) => self.holds_alt = false,
            DeviceEvent::Focus(focused) => (self.has_focus, self.holds_alt) = (focused, false),
            // A gamepad is heard by every program at once.
            DeviceEvent::Pressed(Button::Pad(_) | Button::Pause) if !self.has_focus => return,
            DeviceEvent::Stick(..) if !self.has_focus => return self.seats.handle(whole),
            // It comes in every frame, and works no panel.
            DeviceEvent::Tilt(_) => return self.seats.handle(whole),
            DeviceEvent::Pressed(Button::Stats) => self.stats = self.stats.is_none().then(StatsOverlay::default),
            DeviceEvent::Legend { place, printed } => self.remember_legend(place, printed),
            _ => {}
        }
        self.seats.handle(whole);
        self.changed = true;
        if matches!(whole, DeviceEvent::Gamepad(pad, PadEvent::Pressed(Button::Pad(PadButton::South))) if self.join(pad))
        {
            self.click = Some(Click::Chose);
            return self.seats.discard_presses();
        }
        let panel = self.panel();
        let focus = |player: &Self| panel.as_ref().map(|panel| player.navigation.cursor_on(panel).focus);
        let before = focus(self);
        let command = self.navigation.handle(event, panel.as_ref(), &self.settings.bindings.layout);
        self.click = self.click.or((focus(self) != before).then_some(Click::Moved));
        if let Some(command) = command {
            self.click = Some(Click::Chose);
            self.execute(command);
        } else {
            self.handle_in_play(event, panel.is_some());
        }
        if panel.is_some() {
            self.seats.discard_presses();
        }
        self.open_packs_for_menu();
        self.share_settings();
    }

    /// For an event that worked no panel.
    fn handle_in_play(&mut self, event: DeviceEvent, has_panel: bool) {
        let Screen::Play(play) = &mut self.screen else { return };
        if play.is_replay() {
            return play.work_transport(event, self.display).into_iter().for_each(|command| self.execute(command));
        }
        let was_paused = play.state == State::Paused;
        match event {
            DeviceEvent::Pressed(Button::Pause) | DeviceEvent::PadUnplugged if !has_panel => play.pause(),
            // A designer who switches to an editor wants to see the level, not a panel.
            DeviceEvent::Focus(focused) if self.options.watch => play.hold(!focused),
            DeviceEvent::Focus(false) => play.pause(),
            _ if !has_panel
                && self.seats.all().fresh_press().is_some_and(|at| play.pause_button_at(at, self.display)) =>
            {
                self.seats.discard_presses();
                play.pause();
            }
            _ => {}
        }
        // An offer stops the game without pausing it.
        let has_left_offer = event == DeviceEvent::Focus(false) && play.is_asking();
        if play.state == State::Paused && !was_paused || has_left_offer {
            self.save_game();
        }
    }

    /// The layout is kept with the settings, so that hints are right from the start of the next game.
    fn remember_legend(&mut self, place: Key, printed: char) {
        let mut layout = self.settings.bindings.layout.clone();
        layout.learn(place, printed);
        if layout != self.settings.bindings.layout {
            self.change_settings(|settings| settings.bindings.layout = layout);
        }
    }
}
