//! The game without its window: which screen is up, and what each device does there.

mod commands;
mod figures;
mod keeping;
mod loading;
mod notices;
mod pages;
mod panel;
mod play;
mod play_view;
mod session;
mod sound;
mod transport;

use std::{
    path::PathBuf,
    time::{Duration, Instant},
};

use glam::Vec2;
use mortar_engine::{Library, Live, Replay, Run, Setup};

use self::{
    commands::Command,
    figures::Figures,
    notices::Notices,
    pages::Page,
    panel::{Navigation, Thumbnails},
    play::{Passage, Play, State},
    sound::Click,
};
use crate::{
    Accelerometer, Button, Controls, Crash, DeviceEvent, Home, Scene, Stored,
    draw::theme,
    store::{Progress, Saves, Scores, Settings},
};

/// How long a screen takes to come out of the dark.
const FADE: Duration = Duration::from_millis(250);

/// The whole game: menus, play and the user's files. Give it device events and time, and it gives pictures.
/// [`run_in_window`](Self::run_in_window) does that with a real window.
pub struct Game {
    live: Live,
    home: Home,
    settings: Stored<Settings>,
    scores: Stored<Scores>,
    progress: Stored<Progress>,
    saves: Saves,
    options: Options,
    screen: Screen,
    /// What lies over the screen, the top one last.
    pages: Vec<Page>,
    /// How long the screen has still to come out of the dark.
    fade: Duration,
    click: Option<Click>,
    thumbnails: Thumbnails,
    figures: Option<Figures>,
    /// Whether leaving a game leads to the menu. One started from the command line ends the program instead.
    has_menu: bool,
    /// What the command line asked to play.
    target: Option<String>,
    controls: Controls,
    navigation: Navigation,
    notices: Notices,
    has_accelerometer: bool,
    size: Vec2,
    changed: bool,
}

/// How a [`Game`] behaves.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Options {
    /// The seed of every run. Without one, each run gets its own.
    pub seed: Option<u64>,
    /// Whether packs are reloaded when their files change.
    pub watch: bool,
    /// Where the replay of the latest run is written.
    pub record: Option<PathBuf>,
}

enum Screen {
    Title,
    Play(Box<Play>),
    /// What was asked for does not load yet, and is being watched.
    Awaiting(String),
    Closed,
}

impl Game {
    /// Loads the packs and opens the menu.
    pub fn new(library: Library, home: Home, options: Options) -> Self {
        let (live, settings, scores, progress) = (Live::new(library), home.settings(), home.scores(), home.progress());
        let mut notices = Notices::default();
        [settings.fault(), scores.fault(), progress.fault(), Crash::take_news(&home)]
            .into_iter()
            .flatten()
            .for_each(|fault| notices.warn(fault));
        Self {
            live,
            saves: home.saves(),
            home,
            settings,
            scores,
            progress,
            options,
            screen: Screen::Title,
            pages: Vec::new(),
            fade: Duration::ZERO,
            click: None,
            figures: None,
            thumbnails: Thumbnails::default(),
            has_menu: true,
            target: None,
            controls: Controls::default(),
            navigation: Navigation::default(),
            notices,
            has_accelerometer: Accelerometer::find().is_some(),
            size: Vec2::new(1280.0, 720.0),
            changed: true,
        }
    }

    /// Starts straight in the first level of a pack, campaign or level. If that does not load, the game shows why
    /// and waits for its files to be mended.
    pub fn play(&mut self, target: &str) {
        (self.has_menu, self.target) = (false, Some(target.to_owned()));
        match Setup::find(self.live.content(), target) {
            Ok(setups) => {
                [Command::Open(setups[0].clone()), Command::Start(0)].into_iter().for_each(|step| self.obey(step))
            }
            Err(_) => {
                self.go_to(Screen::Awaiting(target.to_owned()));
                self.notices.show_problems(self.live.latest().errors());
            }
        }
    }

    /// Shows a replay.
    pub fn show_replay(&mut self, replay: Replay) {
        self.has_menu = false;
        self.put_on(Play::replaying(replay));
    }

    /// The packs and their problems.
    pub fn packs(&self) -> &Live {
        &self.live
    }

    /// The run on the screen, if there is one.
    pub fn run(&self) -> Option<&Run> {
        self.play_screen().map(Play::run)
    }

    /// Sets the size of the picture in pixels.
    pub fn resize(&mut self, size: Vec2) {
        self.changed |= std::mem::replace(&mut self.size, size) != size;
    }

    /// Takes in what a device did.
    pub fn handle(&mut self, event: DeviceEvent) {
        self.controls.handle(event);
        if event == DeviceEvent::Pressed(Button::Figures) {
            self.figures = self.figures.is_none().then(Figures::default);
        }
        self.changed |= !matches!(event, DeviceEvent::Tilt(_));
        let (panel, was_paused) = (self.panel(), self.is_paused());
        let focus = |game: &Self| panel.as_ref().map(|panel| game.navigation.cursor_on(panel).focus);
        let before = focus(self);
        let command = self.navigation.handle(event, panel.as_ref(), self.size);
        self.click = self.click.or((focus(self) != before).then_some(Click::Moved));
        if let Some(command) = command {
            self.click = Some(Click::Chose);
            self.obey(command);
        } else if let Screen::Play(play) = &mut self.screen {
            match event {
                _ if play.is_replay() => {
                    play.work_transport(event, self.size).into_iter().for_each(|command| self.obey(command))
                }
                DeviceEvent::Pressed(Button::Pause) | DeviceEvent::PadUnplugged if panel.is_none() => play.pause(),
                // A designer who switches to an editor wants to see the level, not a panel.
                DeviceEvent::Focus(focused) if self.options.watch => play.hold(!focused),
                DeviceEvent::Focus(false) => play.pause(),
                _ if panel.is_none()
                    && self.controls.fresh_press().is_some_and(|at| play.pause_button_at(at, self.size)) =>
                {
                    self.controls.discard_presses();
                    play.pause();
                }
                _ => {}
            }
            // An offer stops the game without pausing it.
            let has_left_offer = event == DeviceEvent::Focus(false) && self.play_screen().is_some_and(Play::is_asking);
            if self.is_paused() && !was_paused || has_left_offer {
                self.save_game();
            }
        }
        if panel.is_some() {
            self.controls.discard_presses();
        }
        self.share_settings();
    }

    /// Lets time pass, and says whether the picture has changed.
    pub fn advance(&mut self, elapsed: Duration) -> bool {
        if let Some(reload) = self.live.poll() {
            self.reloaded(reload);
        }
        self.share_settings();
        self.changed |= self.notices.pass(elapsed) || !self.fade.is_zero();
        // The frame that loads a screen is long, and must not use up its fade.
        self.fade = self.fade.saturating_sub(elapsed.min(FADE / 4));
        let (start, mut passage) = (Instant::now(), Passage::default());
        if let Screen::Play(play) = &mut self.screen {
            passage = play.advance(elapsed, &mut self.controls, self.size, &mut self.notices);
        }
        let has_news =
            self.figures.as_mut().is_some_and(|figures| figures.note_ticks(elapsed, passage.ticks, start.elapsed()));
        self.changed |= passage.moved || has_news;
        self.keep_progress();
        if passage.ended {
            self.keep_results();
        }
        std::mem::take(&mut self.changed)
    }

    /// The picture as it is now.
    pub fn scene(&self) -> Scene {
        let mut scene = Scene::new(self.size);
        match &self.screen {
            Screen::Play(play) => play.draw(&mut scene, &self.controls),
            _ => pages::title::draw_backdrop(&mut scene, self.live.content()),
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
        self.notices.draw(&mut scene);
        scene
    }

    /// Ends the game, keeping the save, the score and the replay of a run in progress.
    pub fn quit(&mut self) {
        self.obey(Command::Quit);
    }

    /// Whether the player has left.
    pub fn has_quit(&self) -> bool {
        matches!(self.screen, Screen::Closed)
    }

    /// What could not be written, such as a replay. The player has been shown these.
    pub fn failures(&self) -> &[String] {
        self.notices.failures()
    }

    pub(crate) fn title(&self) -> String {
        self.play_screen()
            .map_or("Mortar".to_owned(), |play| format!("{} – Mortar", mortar_engine::text::printable(&play.title())))
    }

    pub(crate) fn wants_tilt(&self) -> bool {
        self.settings.tilt && self.has_accelerometer
    }

    pub(crate) fn confines_pointer(&self) -> bool {
        self.play_screen()
            .is_some_and(|play| play.is_steered() && self.controls.mouse_steers_freely(play.run().world().mode()))
    }

    pub(crate) fn note_frame(&mut self, took: Duration, draw_calls: usize) {
        self.figures.iter_mut().for_each(|figures| figures.note_frame(took, draw_calls));
    }

    pub(crate) fn wants_full_screen(&self) -> bool {
        self.settings.full_screen
    }

    fn go_to(&mut self, screen: Screen) {
        self.screen = screen;
        self.pages.clear();
        self.navigation.forget_all_but(pages::title::NAME);
        self.fade = if self.has_menu { FADE } else { Duration::ZERO };
    }

    fn put_on(&mut self, play: Play) {
        self.go_to(Screen::Play(Box::new(play)));
    }

    fn share_settings(&mut self) {
        if self.controls.settings != *self.settings {
            self.controls.settings = self.settings.clone();
        }
        if let Screen::Play(play) = &mut self.screen {
            play.show.device = self.controls.device;
            if play.show.settings != *self.settings {
                play.show.settings = self.settings.clone();
            }
        }
    }

    fn is_paused(&self) -> bool {
        self.play_screen().is_some_and(|play| play.state == State::Paused)
    }

    fn play_screen(&self) -> Option<&Play> {
        match &self.screen {
            Screen::Play(play) => Some(play),
            _ => None,
        }
    }
}
