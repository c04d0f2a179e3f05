//! One frame: time goes in, and a picture comes out.

use std::time::Duration;

use mortar_engine::{Live, Replay, Run, defs::Seat};

use super::{
    Command, FADE, FrameCost, Player, Screen, pages,
    play::{Passage, Play},
};
use crate::{
    Options,
    draw::{Scene, theme},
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
        let (mut passage, mut has_ended) = (Passage::default(), false);
        if let Screen::Play(play) = &mut self.screen {
            passage = play.advance(elapsed, &mut self.seats, self.display, &mut self.notices);
            has_ended = std::mem::take(&mut play.has_just_ended);
        }
        let has_news = self.stats.as_mut().is_some_and(|stats| stats.note_ticks(elapsed, passage.ticks));
        self.changed |= passage.moved || has_news;
        self.poll_save();
        self.keep_progress();
        if has_ended {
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
        self.stats.iter().for_each(|stats| stats.draw(&mut scene, self.run()));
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

    /// What it was started with, but for the number of players, which they can change.
    pub fn options(&self) -> &Options {
        &self.options
    }

    /// Takes in what the last frame cost, for F3 to show.
    pub fn note_frame(&mut self, cost: FrameCost) {
        self.stats.iter_mut().for_each(|stats| stats.note_frame(cost));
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
