//! What the panels' buttons do.

use mortar_engine::{Answer, Replay, Setup};

use super::{
    Game, Screen,
    pages::{Page, entry::Entry, settings::Setting},
    play::{Origin, Play},
};
use crate::{
    Button,
    input::Bindings,
    store::{Settings, Slot},
};

/// What a button on a panel does.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum Command {
    /// Lays a page over what is there.
    Show(Page),
    /// Puts a page in the place of the one on top.
    TurnTo(Page),
    Back,
    SwitchPack(String),
    Turn(Setting, isize),
    Bind(Button),
    ResetBindings,
    Type(char),
    /// Takes what has been typed.
    Enter,
    /// A file in the folder of replays.
    Watch(String),
    Open(Setup),
    TurnDifficulty(isize),
    /// From the level at this place, after asking if there is a saved game.
    Start(usize),
    StartOver(usize),
    Practise(Setup),
    Continue(Slot),
    Retry,
    Resume,
    Answer(Answer),
    /// From a run back to its start panel.
    GiveUp,
    /// From a start panel or a replay back to where it was opened from.
    Leave,
    Quit,
}

impl Game {
    pub(super) fn obey(&mut self, command: Command) {
        self.changed = true;
        match command {
            Command::Show(page) => self.pages.push(page),
            Command::TurnTo(page) => self.pages.last_mut().into_iter().zip([page]).for_each(|(top, page)| *top = page),
            Command::Back => drop(self.pages.pop()),
            Command::SwitchPack(id) => {
                self.change_settings(|settings| {
                    if !settings.packs_off.remove(&id) {
                        settings.packs_off.insert(id);
                    }
                });
                self.live.change(|library| library.switch_off(self.settings.packs_off.clone()));
            }
            Command::Turn(setting, step) => self.change_settings(|settings| setting.turn(settings, step)),
            Command::Bind(button) => {
                if let Some(Page::Binding(control)) = self.pages.pop() {
                    let content = self.live.content().clone();
                    self.change_settings(|settings| settings.bindings.bind(&content, &control, button));
                }
            }
            Command::ResetBindings => self.change_settings(|settings| settings.bindings = Bindings::default()),
            Command::Type(letter) => {
                if let Some(Page::Entry(entry, text)) = self.pages.last_mut() {
                    entry.type_into(text, letter);
                }
            }
            Command::Enter => self.enter(),
            Command::Watch(file) => match Replay::open(&self.home.replays().join(file), self.live.content()) {
                Ok(replay) => self.put_on(Play::replaying(replay)),
                Err(error) => self.notices.warn(error.to_string()),
            },
            Command::Open(setup) => self.put_on(Play::new(self.live.content().clone(), setup.with_seed(self.seed()))),
            Command::Continue(slot) => self.continue_saved(&slot),
            Command::Quit => {
                self.keep_results();
                self.go_to(Screen::Closed);
            }
            Command::Leave if !self.has_menu => self.go_to(Screen::Closed),
            Command::Leave => {
                let was_replay = self.play_screen().is_some_and(Play::is_replay);
                self.go_to(Screen::Title);
                self.pages.extend(was_replay.then_some(Page::Replays));
            }
            command => self.obey_in_play(command),
        }
    }

    fn obey_in_play(&mut self, command: Command) {
        let Screen::Play(play) = &self.screen else { return };
        let (content, setup) = (self.live.content().clone(), play.run().setup().clone());
        // Packs may have come or gone since the game on the screen was opened or saved.
        let installed = |setup: &Setup| setup.translate(play.content(), &content);
        let here = || Origin { content: play.content().clone(), setup: setup.clone(), pages: self.pages.clone() };
        match command {
            Command::Start(first) if self.has_save(play) => self.pages.push(Page::StartOver(first)),
            Command::Start(first) | Command::StartOver(first) => {
                let Some(mut setup) = installed(&setup) else { return self.obey(Command::Leave) };
                (setup.first, setup.seed) = (first, if play.is_endless() { setup.seed } else { self.seed() });
                let practice_of = play.practice_of.clone();
                self.begin(Play { practice_of, ..Play::new(content, setup) });
            }
            Command::Practise(level) => {
                let Some(level) = installed(&level) else { return self.obey(Command::Leave) };
                self.begin(Play { practice_of: Some(here()), ..Play::new(content, level.with_seed(self.seed())) });
            }
            Command::Retry => play.retried().into_iter().for_each(|play| self.begin(play)),
            Command::GiveUp => {
                let Origin { content: before, setup, pages } = play.practice_of.clone().unwrap_or_else(here);
                let setup = setup.translate(&before, &content);
                self.keep_results();
                let Some(mut setup) = setup else { return self.obey(Command::Leave) };
                setup.first = 0;
                self.put_on(Play::new(content, setup));
                self.pages = pages;
            }
            command => {
                let Screen::Play(play) = &mut self.screen else { return };
                match command {
                    Command::TurnDifficulty(step) => play.turn_difficulty(step),
                    Command::Answer(answer) => play.answer(answer, &mut self.notices),
                    _ => play.resume(),
                }
            }
        }
    }

    fn enter(&mut self) {
        let (Some(Page::Entry(entry, text)), Screen::Play(play)) = (self.pages.pop(), &mut self.screen) else { return };
        match entry {
            Entry::Seed => play.change_setup(|setup| setup.seed = text.parse().unwrap_or_else(|_| fresh_seed())),
            Entry::Name if text.trim().is_empty() => {}
            Entry::Name => {
                self.notices.report(self.scores.change(|scores| scores.sign(play.number, text.trim())));
                self.pages.push(Page::Scores);
            }
        }
    }

    fn change_settings(&mut self, change: impl FnOnce(&mut Settings)) {
        self.notices.report(self.settings.change(change));
    }

    fn seed(&self) -> u64 {
        self.options.seed.unwrap_or_else(fresh_seed)
    }
}

pub(super) fn fresh_seed() -> u64 {
    use std::hash::BuildHasher;
    // Short enough to read out or type.
    std::hash::RandomState::new().hash_one(()) % 1_000_000_000
}
