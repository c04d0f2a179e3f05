//! The game without its window: which screen is up, and what each device does there.

mod commands;
mod events;
mod files;
mod frame;
mod map;
mod notices;
mod opening;
mod pages;
mod panel;
mod play;
mod reloading;
mod rewards;
mod saving;
mod seating;
mod sound;
mod stage;
mod stats_overlay;
mod window;

use std::time::Duration;

use glam::Vec2;
use mortar_engine::{Library, Live, Setup};

use self::{
    commands::Command,
    notices::Notices,
    pages::Page,
    panel::{Navigation, Thumbnails},
    play::Play,
    sound::Click,
    stats_overlay::StatsOverlay,
};
pub use self::{files::Request, stats_overlay::FrameCost};
use crate::{
    Options, Platform,
    controls::Seats,
    dice::Seeds,
    draw::Display,
    input::Pads,
    store::{PendingSave, Progress, Recent, Scores, Settings, Store, Stored},
};

/// How long a screen takes to come out of the dark.
const FADE: Duration = Duration::from_millis(250);

/// The whole game: menus, play and the player's files. A shell drives it.
pub struct Player {
    live: Live,
    store: Store,
    settings: Stored<Settings>,
    scores: Stored<Scores>,
    progress: Stored<Progress>,
    recent: Stored<Recent>,
    pending_save: Option<PendingSave>,
    options: Options,
    screen: Screen,
    /// What lies over the screen, the top one last.
    pages: Vec<Page>,
    /// How long the screen has still to come out of the dark.
    fade: Duration,
    click: Option<Click>,
    thumbnails: Thumbnails,
    stats: Option<StatsOverlay>,
    /// Whether leaving a game leads to the menu. One that skipped the menu ends the program instead.
    has_menu: bool,
    /// What [`play`](Self::play) was asked for.
    target: Option<String>,
    seats: Seats,
    pads: Pads,
    navigation: Navigation,
    notices: Notices,
    platform: Platform,
    seeds: Seeds,
    /// Since the start of 1970, in UTC.
    now: Duration,
    has_focus: bool,
    holds_alt: bool,
    requests: Vec<Request>,
    display: Display,
    changed: bool,
}

enum Screen {
    Title,
    Play(Box<Play>),
    /// What was asked for does not load yet, and is being watched.
    Awaiting(String),
    Closed,
}

impl Player {
    /// Loads a library, as [`Store::library`] makes one, and opens the menu. A pack with errors is left out, and the
    /// Packs screen says why.
    pub fn new(mut library: Library, store: Store, options: Options, platform: Platform) -> Self {
        library.set_opening(opening::usual(&options, []));
        let (live, settings, scores, progress) =
            (Live::new(library), store.settings(), store.scores(), store.progress());
        let mut notices = Notices::default();
        notices.trace = options.trace.clone();
        [settings.fault(), scores.fault(), progress.fault()]
            .into_iter()
            .flatten()
            .for_each(|fault| notices.warn(fault));
        let mut player = Self {
            live,
            recent: store.recent(),
            store,
            settings,
            scores,
            progress,
            pending_save: None,
            options,
            screen: Screen::Title,
            pages: Vec::new(),
            fade: Duration::ZERO,
            click: None,
            stats: None,
            thumbnails: Thumbnails::default(),
            has_menu: true,
            target: None,
            seats: Seats::default(),
            pads: Pads::default(),
            navigation: Navigation::default(),
            notices,
            platform,
            seeds: Seeds::new(platform.entropy),
            now: Duration::ZERO,
            has_focus: true,
            holds_alt: false,
            requests: Vec::new(),
            display: Display { size: Vec2::new(1280.0, 720.0), density: 1.0, text_size: 1.0 },
            changed: true,
        };
        player.share_settings();
        player.note_installed();
        player.open_packs_for_menu();
        player
    }

    /// Skips the menu and starts in the first level of a pack, campaign or level, given by its id. Such a game is not
    /// saved, and leaving it quits. If the target does not load, the game shows why.
    pub fn play(&mut self, target: &str) {
        (self.has_menu, self.target) = (false, Some(target.to_owned()));
        self.open_packs_for(target);
        match Setup::find(self.live.content(), target) {
            Ok(setups) => {
                self.execute(Command::Open(setups[0].clone()));
                self.execute(Command::Start(0));
            }
            Err(_) => {
                self.go_to(Screen::Awaiting(target.to_owned()));
                self.notices.show_problems(self.live.latest().errors());
            }
        }
    }

    /// What could not be written, such as a replay. The player has been shown these.
    pub fn failures(&self) -> &[String] {
        self.notices.failures()
    }

    /// Shows good news for a few seconds.
    pub fn tell(&mut self, news: String) {
        self.notices.tell(news);
        self.changed = true;
    }

    /// Shows bad news for a little longer.
    pub fn warn(&mut self, news: String) {
        self.notices.warn(news);
        self.changed = true;
    }

    fn go_to(&mut self, screen: Screen) {
        self.screen = screen;
        self.pages.clear();
        self.navigation.forget_all_but(pages::title::NAME);
        self.fade = if self.has_menu { FADE } else { Duration::ZERO };
    }

    fn put_on(&mut self, play: Play) {
        self.go_to(Screen::Play(Box::new(Play { run_id: self.seeds.fresh(), ..play })));
        self.share_settings();
    }

    fn play_screen(&self) -> Option<&Play> {
        match &self.screen {
            Screen::Play(play) => Some(play),
            _ => None,
        }
    }
}
