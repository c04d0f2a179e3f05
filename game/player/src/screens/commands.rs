//! What the panels' buttons do.

use std::collections::BTreeSet;

use mortar_engine::{Answer, Input, Setup, defs::Seat};

use super::{
    Notices, Player, Request, Screen,
    pages::{Page, bindings, entry::Entry, settings::Setting},
    play::{Origin, Play, State},
};
use crate::{
    input::{Button, Control},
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
    Uninstall(String),
    PickFile,
    Turn(Setting, isize),
    Bind(Button),
    ResetBindings,
    Type(char),
    /// Takes what has been typed.
    Enter,
    /// A file in the folder of replays.
    Watch(String),
    Download(String),
    /// From the menu.
    Launch(Slot),
    Open(Setup),
    TurnDifficulty(isize),
    TurnPlayers(isize),
    TurnController(Seat, isize),
    /// From the level at this place, after asking if there is a saved game.
    Start(usize),
    StartOver(usize),
    Practise(Setup),
    Continue(Slot),
    /// The level in play, from its beginning.
    Retry,
    /// By the names of the slot and of the item.
    ChooseGear(String, String),
    Pause,
    Resume,
    Answer(Answer),
    /// The upgrade at a place in the open shop.
    Choose(usize),
    /// From a run back to its start panel.
    GiveUp,
    /// From a start panel or a replay back to where it was opened from.
    Leave,
    Quit,
}

impl Player {
    pub(super) fn execute(&mut self, command: Command) {
        self.changed = true;
        match command {
            Command::Show(page) => self.pages.push(page),
            Command::TurnTo(page) => {
                self.pages.pop();
                self.pages.push(page);
            }
            Command::Back => drop(self.pages.pop()),
            Command::SwitchPack(id) => {
                self.change_settings(|settings| {
                    if !settings.packs_off.remove(&id) {
                        settings.packs_off.insert(id);
                    }
                });
                self.live.change(|library| library.switch_off(self.settings.packs_off.clone()));
            }
            Command::Uninstall(id) => {
                self.pages.pop();
                self.uninstall(&id);
            }
            Command::PickFile => self.requests.push(Request::PickFile),
            Command::Download(file) => self.download(&file),
            Command::Turn(setting, step) => self.change_settings(|settings| setting.turn(settings, step)),
            Command::Bind(button) => {
                if let Some(Page::Binding(control)) = self.pages.pop() {
                    self.bind(&control, button);
                }
            }
            Command::ResetBindings => self.change_settings(|settings| settings.bindings.reset()),
            Command::Type(letter) => {
                if let Some(Page::Entry(entry, text)) = self.pages.last_mut() {
                    entry.type_into(text, letter);
                }
            }
            Command::Enter => self.enter(),
            Command::Watch(file) => match self.store.replays().open(&file, self.live.content()) {
                Ok(replay) => self.put_on(Play::replaying(replay)),
                Err(error) => self.notices.warn(error.to_string()),
            },
            Command::Launch(game) => self.launch(&game),
            Command::Open(setup) => {
                let (seats, seed) = (setup.seats(self.live.content()), self.seed_for(&setup));
                self.make_up_numbers(seats.clone());
                let setup =
                    setup.with_seed(seed).with_players(self.options.players.clamp(*seats.start(), *seats.end()));
                self.put_on(Play::new(self.live.content().clone(), setup));
            }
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
            Command::Start(first) if self.play_screen().is_some_and(|play| self.has_save(play)) => {
                self.pages.push(Page::StartOver(first));
            }
            Command::Start(first) | Command::StartOver(first) => self.start(first),
            Command::Practise(level) => self.practise(&level),
            Command::Retry => self.retry(),
            Command::ChooseGear(slot, item) => self.choose_gear(slot, item),
            Command::GiveUp => self.give_up(),
            Command::TurnDifficulty(step) => self.in_play(|play, _| play.turn_difficulty(step)),
            Command::TurnPlayers(step) => self.turn_players(step),
            Command::TurnController(seat, step) => self.turn_controller(seat, step),
            Command::Answer(answer) => {
                self.in_play(|play, notices| play.step(Input::default().answering(answer).into(), notices))
            }
            Command::Choose(place) => {
                self.in_play(|play, notices| play.step(Input::default().choosing(place).into(), notices))
            }
            Command::Pause => {
                self.in_play(|play, _| play.state = State::Paused);
                self.save_game();
            }
            Command::Resume => self.in_play(|play, _| play.resume()),
        }
    }

    fn in_play(&mut self, act: impl FnOnce(&mut Play, &mut Notices)) {
        if let Screen::Play(play) = &mut self.screen {
            act(play, &mut self.notices);
        }
    }

    // Packs may have come or gone since the game on the screen was opened or saved, so the next three translate its
    // setup to what is installed now.

    fn start(&mut self, first: usize) {
        let (Some(play), content) = (self.play_screen(), self.live.content().clone()) else { return };
        let Some(mut setup) = play.run().setup().translate(play.content(), &content) else {
            return self.execute(Command::Leave);
        };
        (setup.first, setup.seed) = (first, if play.shows_seed() { setup.seed } else { self.seed_for(&setup) });
        setup.statuses = self.progress.gear_statuses(&content, &setup);
        let next = Play { practice_of: play.practice_of.clone(), ..Play::new(content, setup) };
        self.keep_results();
        self.begin(next);
    }

    fn practise(&mut self, level: &Setup) {
        let (Some(play), content) = (self.play_screen(), self.live.content().clone()) else { return };
        let Some(mut level) = level.translate(play.content(), &content) else { return self.execute(Command::Leave) };
        (level.seed, level.statuses) = (self.seed_for(&level), self.progress.gear_statuses(&content, &level));
        self.begin(Play { practice_of: Some(self.origin(play)), ..Play::new(content, level) });
    }

    fn give_up(&mut self) {
        let (Some(play), content) = (self.play_screen(), self.live.content().clone()) else { return };
        let origin = play.practice_of.clone().unwrap_or_else(|| self.origin(play));
        self.keep_results();
        let Some(mut setup) = origin.setup.translate(&origin.content, &content) else {
            return self.execute(Command::Leave);
        };
        setup.first = 0;
        self.put_on(Play::new(content, setup));
        self.pages = origin.pages;
    }

    fn retry(&mut self) {
        let Some(next) = self.play_screen().and_then(Play::retried) else { return };
        self.keep_results();
        self.begin(next);
        self.save_game();
    }

    fn bind(&mut self, control: &Control, button: Button) {
        let (content, mut displaced) = (self.live.content().clone(), BTreeSet::new());
        self.change_settings(|settings| displaced = settings.bindings.bind(&content, control, button));
        for rival in displaced {
            if let Some(news) = bindings::news_of(&content, self.play_screen(), &self.settings.bindings, &rival) {
                self.notices.tell(news);
            }
        }
    }

    fn origin(&self, play: &Play) -> Origin {
        Origin { content: play.content().clone(), setup: play.run().setup().clone(), pages: self.pages.clone() }
    }

    fn enter(&mut self) {
        let (Some(Page::Entry(entry, text)), Screen::Play(play)) = (self.pages.pop(), &mut self.screen) else { return };
        match entry {
            Entry::Seed => play.change_setup(|setup| setup.seed = text.parse().unwrap_or_else(|_| self.seeds.fresh())),
            Entry::Name if text.trim().is_empty() => {}
            Entry::Name => {
                self.notices.report(self.scores.change(|scores| scores.sign(play.run_id, text.trim())));
                self.pages.push(Page::Scores);
            }
        }
    }

    pub(super) fn change_settings(&mut self, change: impl FnOnce(&mut Settings)) {
        self.notices.report(self.settings.change(change));
    }

    fn seed_for(&self, setup: &Setup) -> u64 {
        let is_daily = setup.whole(self.live.content()).is_some_and(|campaign| campaign.daily);
        self.options.seed.unwrap_or_else(|| if is_daily { self.today() } else { self.seeds.fresh() })
    }
}
