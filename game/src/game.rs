//! The player, with the desktop's files behind it.

use std::{
    hash::{BuildHasher, RandomState},
    ops::{Deref, DerefMut},
    path::Path,
    sync::Arc,
    time::{Duration, SystemTime},
};

use mortar_engine::{Import, Library, Pack, Reload, TICKS_PER_SECOND};
use mortar_player::{Platform, Player, Storage};

use crate::{
    Home, Options,
    desktop::{Accelerometer, Crash, Disk, spawn, takes_drops},
    packs::{self, import_to_shelf},
};

/// The whole game: menus, play and the player's files. [`run_in_window`](Self::run_in_window) runs it.
pub struct Game {
    player: Player,
    built_in: Vec<Pack>,
    home: Home,
}

impl Game {
    /// Loads the program's own packs and those that the player has installed, and opens the menu. A pack with errors
    /// is left out, and the Packs screen says why.
    pub fn new(built_in: impl IntoIterator<Item = Pack>, home: Home, options: Options) -> Self {
        Self::with(built_in, home, options.for_player())
    }

    /// The same with the player's own options.
    #[doc(hidden)]
    pub fn with(built_in: impl IntoIterator<Item = Pack>, home: Home, options: mortar_player::Options) -> Self {
        let built_in = Vec::from_iter(built_in);
        let mut library = Library::from_iter(built_in.clone());
        library.add_shelf_lazily(home.shelf());
        let library = home.store().library(library, options.extra_packs.clone());
        let mut platform = Platform::default();
        platform.has_tilt = Accelerometer::find().is_some();
        (platform.takes_drops, platform.picks_files) = (takes_drops(), !takes_drops());
        platform.thread = Some(spawn);
        platform.entropy = RandomState::new().hash_one(());
        let mut player = Player::new(library, home.store(), options, platform);
        player.set_time(unix_time());
        Crash::take_news(&home).into_iter().for_each(|news| player.warn(news));
        Self { player, built_in, home }
    }

    /// Skips the menu and starts in the first level of a pack, campaign or level, given by its id. Such a game is not
    /// saved, and leaving it closes the window. If the target does not load, the game shows why.
    pub fn play(&mut self, target: &str) {
        self.player.play(target);
    }

    /// What could not be written, such as a replay. The player has been shown these.
    pub fn failures(&self) -> &[String] {
        self.player.failures()
    }

    /// Takes a file as when it is dropped on the window: installs a pack, imports another tool's levels as one, or
    /// shows a replay.
    pub fn install(&mut self, path: &Path) {
        let name = path.display().to_string();
        if Player::is_replay_name(&name) {
            return match Disk.read(path) {
                Ok(replay) => self.open_file(&name, &replay),
                Err(error) => self.warn(format!("{name}: {error}")),
            };
        }
        let taken = if path.is_dir() || path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("zip")) {
            let installed = packs::install(path, self.built_in.clone(), &self.home, &self.options().extra_packs);
            installed.map_err(|refusal| refusal.to_string()).map(|pack| format!("Installed {}", pack.title()))
        } else {
            self.open_all_packs();
            let imported = import_to_shelf(path, &self.home, self.packs().library(), self.packs().content());
            imported.map_err(|refusal| format!("Not imported: {refusal}")).map(|import| self.news_of(&import))
        };
        match taken {
            Ok(news) => {
                self.player.tell(news);
                self.player.change_packs(|library| _ = library.refresh(&[self.home.shelf()]));
            }
            Err(refusal) => self.player.warn(refusal),
        }
    }

    /// Starts to follow the packs' files, if the options ask for that. `wake` is called from another thread when
    /// there is a change for the next frame to take in.
    pub fn watch(&mut self, wake: impl Fn() + Send + 'static) {
        if self.options().watch {
            let before = self.packs().content().clone();
            if let Err(error) = self.packs_mut().watch(wake) {
                self.warn(format!("The packs cannot be watched: {error}"));
            }
            if !Arc::ptr_eq(&before, self.packs().content()) {
                self.reloaded(Reload::Accepted);
            }
        }
    }

    /// After a panic: saves the game as it was a little earlier, writes a report, and returns what to tell the user.
    #[doc(hidden)]
    pub fn rescue(&mut self, crash: &Crash) -> String {
        // Far enough back for the player to take another course.
        const STEPS_BACK: u64 = 2 * TICKS_PER_SECOND as u64;
        let replay = Crash::catch(|| self.recording()).ok().flatten();
        let is_saved = Crash::catch(|| self.save_rewound(STEPS_BACK)).unwrap_or(false);
        let kept = if is_saved { "Your game is saved as it was two seconds before." } else { "" };
        crash.report(&self.home, kept, replay.as_ref())
    }

    fn news_of(&self, import: &Import) -> String {
        let notes = self.home.shelf().join(import.pack.id()).join("import-notes.txt");
        let warnings =
            if import.warnings.is_empty() { String::new() } else { format!(", with warnings in {}", notes.display()) };
        format!("Imported {}{warnings}", import.pack.name())
    }
}

/// Without a window, it is driven as the player that it holds.
#[doc(hidden)]
impl Deref for Game {
    type Target = Player;

    fn deref(&self) -> &Player {
        &self.player
    }
}

#[doc(hidden)]
impl DerefMut for Game {
    fn deref_mut(&mut self) -> &mut Player {
        &mut self.player
    }
}

pub(crate) fn unix_time() -> Duration {
    SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default()
}
