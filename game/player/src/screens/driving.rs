//! What a window or a test drives the game with: device events and time go in, and pictures come out.

use std::time::Duration;

use glam::{UVec2, Vec2};
use mortar_engine::{
    Live, Replay, Run,
    defs::{Key, PadButton, Seat},
    text::printable,
};

use super::{
    Click, Command, FADE, Figures, FrameCost, Player, Screen, pages,
    play::{Passage, Play, State},
};
use crate::{
    Options,
    draw::{Scene, theme},
    input::{Button, DeviceEvent, PadEvent},
    store::PerCent,
};

/// In seconds.
const DAY: u64 = 24 * 3600;

impl Player {
    /// Shows a replay.
    pub fn show_replay(&mut self, replay: Replay) {
        self.has_menu = false;
        self.put_on(Play::replaying(replay));
    }

    /// The packs and their problems.
    pub fn packs(&self) -> &Live {
        &self.live
    }

    /// The same, to be changed or watched. A run goes on with the packs that it began with, unless the player is told
    /// that they are [`reloaded`](Self::reloaded).
    pub fn packs_mut(&mut self) -> &mut Live {
        self.changed = true;
        &mut self.live
    }

    /// The run on the screen, if there is one.
    pub fn run(&self) -> Option<&Run> {
        self.play_screen().map(Play::run)
    }

    /// Sets the size of the picture in pixels.
    pub fn resize(&mut self, size: Vec2) {
        self.changed |= std::mem::replace(&mut self.display.size, size) != size;
    }

    /// Sets how many pixels make a point, or a pixel of CSS.
    pub fn set_density(&mut self, density: f32) {
        self.changed |= std::mem::replace(&mut self.display.density, density) != density;
    }

    /// Sets the time since the start of 1970 in UTC, whose day decides the daily games.
    pub fn set_time(&mut self, now: Duration) {
        self.now = now;
    }

    pub(super) fn today(&self) -> u64 {
        self.now.as_secs() / DAY
    }

    pub(super) fn hours_left_today(&self) -> u64 {
        (DAY - self.now.as_secs() % DAY).div_ceil(3600)
    }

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
            DeviceEvent::Pressed(Button::Figures) => self.figures = self.figures.is_none().then(Figures::default),
            DeviceEvent::Legend { place, printed } => self.remember_legend(place, printed),
            _ => {}
        }
        self.seats.handle(whole);
        self.changed |= !matches!(event, DeviceEvent::Tilt(_));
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

    /// Lets time pass, and says whether the picture has changed.
    pub fn advance(&mut self, elapsed: Duration) -> bool {
        if let Some(reload) = self.live.poll() {
            self.reloaded(reload);
        }
        if self.changed {
            self.open_packs_for_menu();
        }
        self.share_settings();
        self.changed |= self.notices.pass(elapsed) || !self.fade.is_zero();
        // The frame that loads a screen is long, and must not use up its fade.
        self.fade = self.fade.saturating_sub(elapsed.min(FADE / 4));
        let mut passage = Passage::default();
        if let Screen::Play(play) = &mut self.screen {
            passage = play.advance(elapsed, &mut self.seats, self.display, &mut self.notices);
        }
        let has_news = self.figures.as_mut().is_some_and(|figures| figures.note_ticks(elapsed, passage.ticks));
        self.changed |= passage.moved || has_news;
        self.poll_save();
        self.keep_progress();
        if passage.ended {
            self.keep_results();
        }
        std::mem::take(&mut self.changed)
    }

    /// The picture as it is now.
    pub fn scene(&self) -> Scene {
        let mut scene = Scene::new(self.display.size);
        scene.has_high_contrast = self.settings.high_contrast;
        match &self.screen {
            Screen::Play(play) => play.draw(&mut scene, self.seats.all(), self.display),
            _ => pages::title::draw_backdrop(&mut scene, self),
        }
        if let Some(panel) = self.panel() {
            panel.draw(&mut scene, self.navigation.cursor_on(&panel), &self.thumbnails);
        }
        if !self.fade.is_zero() {
            scene.veil(theme::SURROUND.faded(self.fade.div_duration_f32(FADE)));
        }
        // The game's own messages must be legible whatever typeface a pack brings.
        scene.set_font(self.live.content(), None);
        self.figures.iter().for_each(|figures| figures.draw(&mut scene, self.run()));
        self.notices.draw(&mut scene, self.display);
        scene
    }

    /// Ends the game, keeping the save, the score and the replay of a run in progress.
    pub fn quit(&mut self) {
        self.execute(Command::Quit);
    }

    /// Whether the player has left.
    pub fn has_quit(&self) -> bool {
        matches!(self.screen, Screen::Closed)
    }

    /// What the window is to be called.
    pub fn title(&self) -> String {
        let name = &self.options.name;
        self.play_screen().map_or(name.clone(), |play| format!("{} – {name}", printable(&play.title())))
    }

    /// What it was started with.
    pub fn options(&self) -> &Options {
        &self.options
    }

    /// Whether the player steers by tilting.
    pub fn wants_tilt(&self) -> bool {
        self.settings.tilt && self.platform.has_tilt
    }

    /// Whether the mouse steers without a button held, and so should be kept in the window.
    pub fn confines_pointer(&self) -> bool {
        self.play_screen()
            .is_some_and(|play| play.is_steered() && self.seats.all().mouse_steers_freely(play.run().world().mode()))
    }

    /// Takes in what the last frame cost, for F3 to show.
    pub fn note_frame(&mut self, cost: FrameCost) {
        self.figures.iter_mut().for_each(|figures| figures.note_frame(cost));
    }

    /// Whether the player has chosen the full screen.
    pub fn wants_full_screen(&self) -> bool {
        self.settings.full_screen
    }

    /// The size in points that the player last gave the window, if any.
    pub fn window_size(&self) -> Option<Vec2> {
        self.settings.window.map(|size| UVec2::from(size).as_vec2())
    }

    /// Keeps that for the next start.
    pub fn set_window_size(&mut self, size: Vec2) {
        self.change_settings(|settings| settings.window = Some(size.round().as_uvec2().into()));
    }

    /// The layout is kept with the settings, so that hints are right from the start of the next game.
    fn remember_legend(&mut self, place: Key, printed: char) {
        let mut layout = self.settings.bindings.layout.clone();
        layout.learn(place, printed);
        if layout != self.settings.bindings.layout {
            self.change_settings(|settings| settings.bindings.layout = layout);
        }
    }

    /// Changes the choice of the full screen, as for a platform that has left it by itself.
    pub fn set_full_screen(&mut self, full_screen: bool) {
        if self.settings.full_screen != full_screen {
            self.change_settings(|settings| settings.full_screen = full_screen);
            self.changed = true;
        }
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

    pub(super) fn share_settings(&mut self) {
        self.display.text_size = self.settings.factor(PerCent::TextSize);
        self.seats.set_up(&self.settings, self.play_screen().and_then(|play| play.layout(self.display).button_row));
        if let Screen::Play(play) = &mut self.screen {
            let world = play.session.run().world();
            let device = |number| self.seats.device_in(Seat::numbered(number).unwrap_or(Seat::FIRST), world);
            (play.show.devices, play.show.best) = (std::array::from_fn(device), self.scores.best(&play.board));
            if play.show.settings != *self.settings {
                play.show.settings = self.settings.clone();
            }
        }
    }
}
