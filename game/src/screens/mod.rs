//! The game without its window: which screen is up, and what each device does there.

mod commands;
mod menu;
mod navigation;
mod notices;
mod packs;
mod panel;
mod play;
mod play_panels;
mod replays;
mod session;
mod transport;

use std::{
    path::{Path, PathBuf},
    sync::Arc,
    time::Duration,
};

use glam::Vec2;
use mortar_engine::{Library, Live, Reload, Replay, Run, Setup};

use self::{commands::Command, navigation::Navigation, notices::Notices, panel::Panel, play::Play};
use crate::{
    Accelerometer, Button, Controls, DeviceEvent, Home, Scene, Speaker, Stored,
    store::{Scores, Settings},
};

/// The whole game: menus, play and the user's files. Give it device events and time, and it gives pictures.
/// [`run_in_window`](Self::run_in_window) does that with a real window.
pub struct Game {
    live: Live,
    home: Home,
    settings: Stored<Settings>,
    scores: Stored<Scores>,
    options: Options,
    screen: Screen,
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
    Menu,
    /// The list of packs, or one of them by id.
    Packs(Option<String>),
    Replays,
    Play(Box<Play>),
    /// What was asked for does not load yet, and is being watched.
    Awaiting(String),
    Closed,
}

impl Game {
    /// Loads the packs and opens the menu.
    pub fn new(library: Library, home: Home, options: Options) -> Self {
        let (live, settings, scores) = (Live::new(library), home.settings(), home.scores());
        let mut notices = Notices::default();
        settings.fault().into_iter().chain(scores.fault()).for_each(|fault| notices.warn(fault));
        Self {
            live,
            home,
            settings,
            scores,
            options,
            screen: Screen::Menu,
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
                [Command::Open(setups[0].clone()), Command::Start].into_iter().for_each(|step| self.obey(step))
            }
            Err(_) => {
                self.screen = Screen::Awaiting(target.to_owned());
                self.notices.show_problems(self.live.latest().errors());
            }
        }
    }

    /// Shows a replay.
    pub fn show_replay(&mut self, replay: Replay) {
        (self.has_menu, self.screen) = (false, Screen::Play(Box::new(Play::replaying(replay))));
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
        self.changed |= !matches!(event, DeviceEvent::Tilt(_));
        let panel = self.panel();
        if let Some(command) = self.navigation.handle(event, panel.as_ref(), self.size) {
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
                DeviceEvent::Finger(_, at) if panel.is_none() && play.pause_button_at(at, self.size) => play.pause(),
                _ => {}
            }
        }
        if panel.is_some() {
            self.controls.discard_presses();
        }
    }

    /// Lets time pass, and says whether the picture has changed.
    pub fn advance(&mut self, elapsed: Duration) -> bool {
        if let Some(reload) = self.live.poll() {
            self.reloaded(reload);
        }
        self.changed |= self.notices.pass(elapsed);
        if let Screen::Play(play) = &mut self.screen {
            let progress = play.advance(elapsed, &mut self.controls, self.size, &mut self.notices);
            self.changed |= progress.moved;
            if progress.ended {
                self.keep_results();
            }
        }
        std::mem::take(&mut self.changed)
    }

    /// The picture as it is now.
    pub fn scene(&self) -> Scene {
        let mut scene = Scene::new(self.size);
        match &self.screen {
            Screen::Play(play) => play.draw(&mut scene, &self.controls),
            _ => menu::draw_backdrop(&mut scene, self.live.content()),
        }
        if let Some(panel) = self.panel() {
            panel.draw(&mut scene, self.navigation.cursor_on(&panel));
        }
        // The game's own messages must be legible whatever typeface a pack brings.
        scene.set_font(self.live.content(), None);
        self.notices.draw(&mut scene);
        scene
    }

    /// Ends the game, keeping the score and the replay of a run in progress.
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

    /// Installs a pack, or imports another tool's levels as one, as when the file is dropped on the window.
    pub fn install(&mut self, path: &Path) {
        let taken = if path.is_dir() || path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("zip")) {
            let installed = self.home.install(path, []).map_err(|refusal| refusal.to_string());
            installed.map(|pack| format!("Installed {}", packs::title(&pack)))
        } else {
            let imported =
                self.home.import(path, self.live.content()).map_err(|refusal| format!("Not imported: {refusal}"));
            imported.map(|import| packs::tell_of(&import, &self.home))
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

    pub(crate) fn sound(&mut self, speaker: &mut Speaker) {
        match &mut self.screen {
            Screen::Play(play) => play.sound(speaker),
            _ => speaker.keep_playing(self.live.content(), None, false),
        }
    }

    fn play_screen(&self) -> Option<&Play> {
        match &self.screen {
            Screen::Play(play) => Some(play),
            _ => None,
        }
    }

    fn panel(&self) -> Option<Panel> {
        match &self.screen {
            Screen::Menu => Some(menu::panel(&self.live, self.has_accelerometer.then_some(self.settings.tilt))),
            Screen::Packs(None) => Some(packs::list(&self.live)),
            Screen::Packs(Some(id)) => Some(packs::details(&self.live, id)),
            Screen::Play(play) => play_panels::panel(play, &self.scores),
            Screen::Replays => Some(replays::list(&self.live, &self.scores)),
            Screen::Awaiting(target) => Some(menu::awaiting(&self.live, target)),
            Screen::Closed => None,
        }
    }
}
