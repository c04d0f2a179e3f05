//! What is done about a panic: it is caught, the user's work is kept, and a report is written.

use std::{
    backtrace::Backtrace,
    cell::RefCell,
    fs, io,
    panic::{self, AssertUnwindSafe},
    path::PathBuf,
    sync::Once,
};

use mortar_engine::{Replay, write_atomically};

use crate::Home;

/// Names the folder of a report that the user has not been shown.
const UNSEEN: &str = "unseen.txt";

thread_local! {
    static LATEST: RefCell<Option<Crash>> = const { RefCell::new(None) };
}

/// A panic that was caught.
#[derive(Debug, Default)]
pub struct Crash {
    message: String,
    backtrace: String,
}

impl Crash {
    /// Does some work, unless that panics. Whatever it was changing may then be half changed.
    pub fn catch<T>(work: impl FnOnce() -> T) -> Result<T, Self> {
        static HOOK: Once = Once::new();
        HOOK.call_once(|| {
            let usual = panic::take_hook();
            panic::set_hook(Box::new(move |panic| {
                LATEST
                    .set(Some(Self { message: panic.to_string(), backtrace: Backtrace::force_capture().to_string() }));
                usual(panic);
            }));
        });
        panic::catch_unwind(AssertUnwindSafe(work)).map_err(|_| LATEST.take().unwrap_or_default())
    }

    pub(crate) fn of(message: String) -> Self {
        Self { message, backtrace: String::new() }
    }

    /// Writes a report, and returns what to tell the user, who is also told at the next start. `kept` says what has
    /// become of their work.
    pub fn report(&self, home: &Home, kept: &str, replay: Option<&Replay>) -> String {
        let news = format!("The program stopped because of a fault of its own. {kept}");
        match self.write(home, replay) {
            Ok(folder) => {
                let news = format!("{}\nA report is in {}", news.trim_end(), folder.display());
                write_atomically(&home.crashes().join(UNSEEN), news.as_bytes()).ok();
                news
            }
            Err(error) => format!("{news}\nNo report could be written in {}: {error}", home.crashes().display()),
        }
    }

    /// What the user was to be told of the last crash, unless they have been since.
    pub fn take_news(home: &Home) -> Option<String> {
        let path = home.crashes().join(UNSEEN);
        fs::read_to_string(&path).ok().filter(|_| fs::remove_file(&path).is_ok())
    }

    fn write(&self, home: &Home, replay: Option<&Replay>) -> io::Result<PathBuf> {
        let mut folders = (1..).map(|number| home.crashes().join(number.to_string()));
        let folder = folders.find(|folder| !folder.exists()).expect("the names never run out");
        fs::create_dir_all(&folder)?;
        let saved = replay.map(|replay| Self::catch(|| replay.save(&folder.join("run.replay"))));
        let about_replay = match saved {
            Some(Ok(Ok(()))) => "`mortar replay run.replay` plays the game up to the fault.",
            Some(_) => "The replay could not be written.",
            None => "No game was being recorded.",
        };
        let (version, system) = (env!("CARGO_PKG_VERSION"), std::env::consts::OS);
        let report = format!("Mortar {version} on {system}\n{about_replay}\n\n{}\n\n{}", self.message, self.backtrace);
        write_atomically(&folder.join("report.txt"), report.as_bytes()).map(|()| folder)
    }
}
