//! What is on each panel.

pub(super) mod bindings;
pub(super) mod entry;
mod gear;
mod help;
mod levels;
mod offers;
mod packs;
mod play;
mod records;
mod replays;
mod scores;
mod seats;
pub(super) mod settings;
pub(super) mod title;

use self::entry::Entry;
use super::{Command, Player, Screen, panel::Panel};
use crate::input::Control;

/// A panel that lies over the title or a game, or over another page.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum Page {
    Packs,
    /// By its id.
    Pack(String),
    Replays,
    /// By its file.
    Replay(String),
    Settings,
    Bindings,
    /// Waits for the button that a control is to have.
    Binding(Control),
    /// A chapter of the levels on the start panel.
    Levels(usize),
    /// One of those levels, by its place.
    Level(usize),
    Scores,
    /// The achievements, and then the statistics.
    Records(usize),
    /// One of the campaign's slots.
    Gear(usize),
    /// Asks from where.
    Restart,
    /// Who plays, and with what.
    Seats,
    /// One of its shelves.
    Help(usize),
    /// What has been typed so far.
    Entry(Entry, String),
    /// Asks before a new game, from the level at this place, takes the place of a saved one.
    StartOver(usize),
}

impl Player {
    /// The panel on top, if there is one.
    pub(super) fn panel(&self) -> Option<Panel> {
        self.contents().map(|panel| panel.staged(self.display))
    }

    fn contents(&self) -> Option<Panel> {
        let (content, play) = (self.live.content(), self.play_screen());
        let Some(page) = self.pages.last() else {
            return match &self.screen {
                Screen::Title => Some(title::panel(self)),
                Screen::Play(on_screen) => play::panel(self, on_screen),
                Screen::Awaiting(target) => Some(title::awaiting(content, target)),
                Screen::Closed => None,
            };
        };
        Some(match page {
            Page::Packs => packs::list(self),
            Page::Pack(id) => packs::details(self, id).unwrap_or_else(|| packs::list(self)),
            Page::Replays => replays::list(self),
            Page::Replay(file) => replays::details(self, file).unwrap_or_else(|| replays::list(self)),
            Page::Settings => settings::panel(content, &self.settings, self.platform.has_tilt),
            Page::Bindings => bindings::list(content, play, &self.settings.bindings),
            Page::Binding(control) => bindings::listening(content, control),
            Page::Levels(chapter) => levels::list(play?, &self.progress, *chapter),
            Page::Level(place) => levels::details(self, play?, *place),
            Page::Scores => scores::panel(self, play?),
            Page::Records(sheet) => records::panel(play?, &self.progress, *sheet)?,
            Page::Gear(slot) => gear::panel(play?, &self.progress, *slot)?,
            Page::Restart => play::restart(play?),
            Page::Seats => seats::panel(self, play?),
            Page::Help(shelf) => help::panel(play?, &self.settings.bindings, *shelf),
            Page::Entry(entry, text) => entry::panel(content, *entry, text),
            Page::StartOver(first) => play::start_over(self, play?, *first),
        })
    }
}

/// Facts side by side.
fn facts(facts: impl IntoIterator<Item = String>) -> String {
    facts.into_iter().filter(|fact| !fact.is_empty()).collect::<Vec<_>>().join("  ·  ")
}
