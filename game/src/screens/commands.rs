//! What the panels' buttons do, and what a reload does.

use std::{fs, path::Path};

use mortar_engine::{Answer, Reload, Replay, Setup};

use super::{Game, Screen, play::Play};
use crate::store::Kept;

/// What a button on a panel does.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum Command {
    Menu,
    Packs(Option<String>),
    SwitchPack(String),
    SwitchTilt,
    Replays,
    /// A file in the folder of replays.
    Watch(String),
    Open(Setup),
    NextDifficulty,
    Start,
    Resume,
    Answer(Answer),
    /// From a run back to its start panel.
    GiveUp,
    /// From a start panel back to where it was opened from.
    Leave,
    Quit,
}

impl Game {
    pub(super) fn obey(&mut self, command: Command) {
        if matches!(command, Command::GiveUp | Command::Quit) {
            self.keep_results();
        }
        match (command, &mut self.screen) {
            (Command::Leave, Screen::Play(play)) if self.has_menu && play.is_replay() => self.screen = Screen::Replays,
            (Command::Replays, _) => self.screen = Screen::Replays,
            (Command::Watch(file), _) => match Replay::open(&self.home.replays().join(file), self.live.content()) {
                Ok(replay) => self.screen = Screen::Play(Box::new(Play::replaying(replay))),
                Err(error) => self.notices.warn(error.to_string()),
            },
            (Command::Leave, _) if self.has_menu => self.screen = Screen::Menu,
            (Command::Leave | Command::Quit, _) => self.screen = Screen::Closed,
            (Command::Menu, _) => self.screen = Screen::Menu,
            (Command::Packs(id), _) => self.screen = Screen::Packs(id),
            (Command::SwitchPack(id), _) => {
                let saved = self.settings.change(|settings| {
                    if !settings.packs_off.remove(&id) {
                        settings.packs_off.insert(id);
                    }
                });
                self.notices.report(saved);
                self.live.change(|library| library.switch_off(self.settings.packs_off.clone()));
            }
            (Command::SwitchTilt, _) => {
                self.notices.report(self.settings.change(|settings| settings.tilt = !settings.tilt))
            }
            (Command::Open(setup), _) => {
                self.screen = Screen::Play(Box::new(Play::new(self.live.content().clone(), setup)))
            }
            (Command::NextDifficulty, Screen::Play(play)) => play.next_difficulty(),
            (Command::Start, Screen::Play(play)) => play.start(self.options.seed.unwrap_or_else(fresh_seed)),
            (Command::Resume, Screen::Play(play)) => play.resume(),
            (Command::Answer(answer), Screen::Play(play)) => play.answer(answer, &mut self.notices),
            (Command::GiveUp, Screen::Play(play)) => play.give_up(),
            (Command::NextDifficulty | Command::Start | Command::Resume | Command::Answer(_) | Command::GiveUp, _) => {}
        }
        self.changed = true;
    }

    /// Writes the score and the replay of the run on the screen, if it is one that a person played.
    pub(super) fn keep_results(&mut self) {
        let Screen::Play(play) = &self.screen else { return };
        let Some(replay) = play.replay() else { return };
        let (folder, score, board) = (self.home.replays(), play.score(), &play.board);
        let mut save = |path: &Path| {
            let saved = path.parent().map_or(Ok(()), fs::create_dir_all).and_then(|()| replay.save(path));
            let is_saved = saved.is_ok();
            self.notices.report(saved.map_err(|error| format!("{}: {error}", path.display())));
            is_saved
        };
        self.options.record.as_deref().map(&mut save);
        let mut keep = |file: String| {
            let (title, difficulty) = (play.title(), board.difficulty.clone());
            save(&folder.join(&file)).then(|| Kept { file, title, difficulty, score, steps: replay.steps() })
        };
        let last = keep("last.replay".to_owned());
        let best = score
            .filter(|&score| score > self.scores.best(board).unwrap_or(0.0))
            .map(|score| (score, keep(board.file_name())));
        self.notices.report(self.scores.change(|scores| {
            scores.last = last;
            best.into_iter().for_each(|(score, run)| scores.record(board.clone(), score, run));
        }));
    }

    pub(super) fn reloaded(&mut self, reload: Reload) {
        if reload == Reload::Accepted {
            // A replay cannot span two sets of definitions, so it ends here.
            self.keep_results();
            let lost = match &mut self.screen {
                Screen::Play(play) => !play.is_replay() && !play.move_to(self.live.content()),
                screen => matches!(screen, Screen::Awaiting(_)),
            };
            match self.target.clone().filter(|_| lost) {
                Some(target) => self.play(&target),
                None if lost => self.screen = Screen::Menu,
                None => {}
            }
        }
        // A broken pack that is not in play is for the Packs screen to tell of.
        let in_use = |pack: &str| self.live.content().packs().iter().any(|active| active.id() == pack);
        let awaiting = matches!(self.screen, Screen::Awaiting(_));
        let errors: Vec<_> = self.live.latest().errors().collect();
        let any_in_use = errors.iter().any(|error| in_use(error.pack()));
        // A manifest that is broken may have lost its id, so then all are shown.
        self.notices.show_problems(errors.into_iter().filter(|error| match reload {
            Reload::Rejected => !any_in_use || in_use(error.pack()),
            Reload::Accepted => awaiting,
        }));
        self.changed = true;
    }
}

fn fresh_seed() -> u64 {
    use std::hash::BuildHasher;
    // Short enough to read out or type.
    std::hash::RandomState::new().hash_one(()) % 1_000_000_000
}
