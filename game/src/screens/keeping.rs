//! What is kept of a game: its save, its score, its replay and the player's progress.

use std::path::Path;

use mortar_engine::{Phase, TICKS_PER_SECOND};

use super::{
    Game, Screen,
    play::{Play, State},
    session::Session,
};
use crate::{
    Crash,
    store::{Kept, Resumed, SaveNote, Score, Slot, write_replay},
};

impl Game {
    /// Starts a game, which from now on has the save of its levels to itself.
    pub(super) fn begin(&mut self, mut play: Play) {
        (play.state, play.is_saved) = (State::Running, self.has_menu && play.practice_of.is_none());
        if play.is_saved {
            let cleared = self.saves.clear(&play.slot(), self.live.content());
            play.is_saved = cleared.is_ok();
            cleared.unwrap_or_else(Some).into_iter().for_each(|message| self.notices.warn(message));
        }
        self.put_on(play);
    }

    pub(super) fn continue_saved(&mut self, slot: &Slot) {
        match self.saves.resume(slot, self.live.content()) {
            Ok(Resumed { recorder, is_set_back }) => {
                if is_set_back {
                    self.notices.tell("This Mortar plays the saved level differently, so it starts again.".to_owned());
                }
                let mut play = Play::continuing(recorder);
                if let Some(note) = self.progress.save(slot) {
                    play.number = note.run;
                    play.board.take_in(&note.board);
                }
                self.put_on(play);
            }
            Err(message) => self.notices.warn(message),
        }
    }

    /// Whether starting this game anew would replace a saved one.
    pub(super) fn has_save(&self, play: &Play) -> bool {
        self.has_menu && play.practice_of.is_none() && self.saves.has(&play.slot())
    }

    /// Notes the levels that have just been won.
    pub(super) fn keep_progress(&mut self) {
        let Screen::Play(play) = &mut self.screen else { return };
        let wins = std::mem::take(&mut play.wins);
        if !wins.is_empty() {
            self.notices.report(self.progress.change(|progress| wins.into_iter().for_each(|win| progress.note(win))));
            self.save_game();
        }
    }

    /// Writes the save of the game on the screen. Once that is over, the save holds its next try or is removed.
    pub(super) fn save_game(&mut self) {
        let Screen::Play(on_screen) = &mut self.screen else { return };
        let next_try = on_screen.can_retry().then(|| on_screen.retried()).flatten();
        let play = next_try.as_ref().unwrap_or(on_screen);
        let Some(replay) = play.replay().filter(|_| on_screen.is_saved) else { return };
        let (run, slot) = (play.run(), play.slot());
        let note = (!matches!(run.phase(), Phase::Over(_))).then(|| SaveNote {
            slot: slot.clone(),
            title: play.title(),
            level: play.content().about(run.level()).id.clone(),
            name: play.content()[run.level()].name.clone(),
            number: run.level_number(),
            score: play.score(),
            run: play.number,
            board: play.board.clone(),
        });
        let written = self.saves.write(&slot, note.is_some().then_some(&replay));
        on_screen.save_failed = written.is_err();
        self.notices.report(written.and_then(|()| self.progress.change(|progress| progress.note_save(&slot, note))));
    }

    /// After a panic: saves the game as it was a little earlier, writes a report, and returns what to tell the user.
    pub fn rescue(&mut self, crash: &Crash) -> String {
        // Far enough back for the player to take another course.
        const STEPS_BACK: u64 = 2 * TICKS_PER_SECOND as u64;
        let replay = Crash::catch(|| self.play_screen()?.replay()).ok().flatten();
        let is_saved = Crash::catch(|| {
            let Screen::Play(play) = &mut self.screen else { return false };
            let Session::Recorded(recorder) = &mut play.session else { return false };
            *recorder = recorder.rewound(STEPS_BACK);
            self.save_game();
            self.play_screen().is_some_and(|play| play.is_saved && !play.save_failed)
        });
        let kept = if is_saved.unwrap_or(false) { "Your game is saved as it was two seconds before." } else { "" };
        crash.report(&self.home, kept, replay.as_ref())
    }

    /// Writes all there is to keep of the run on the screen, if it is one that a person played.
    pub(super) fn keep_results(&mut self) {
        // The results of a run that is over were kept as it ended.
        if self.play_screen().is_none_or(|play| play.state == State::Ended) {
            return;
        }
        self.save_game();
        let Screen::Play(play) = &self.screen else { return };
        let Some(replay) = play.replay() else { return };
        let (folder, points, board) = (self.home.replays(), play.score(), &play.board);
        let mut save = |path: &Path| {
            let written = write_replay(&replay, path);
            let is_written = written.is_ok();
            self.notices.report(written);
            is_written
        };
        self.options.record.as_deref().map(&mut save);
        let mut keep = |file: String| {
            let (title, difficulty) = (play.title(), board.difficulty.clone());
            save(&folder.join(&file)).then(|| Kept { file, title, difficulty, score: points, steps: replay.steps() })
        };
        let last = keep("last.replay".to_owned());
        let best = points.filter(|&points| points > self.scores.best(board).unwrap_or(0.0));
        let best = best.and_then(|_| keep(board.file_name()));
        let score = points.filter(|&points| points > 0.0).map(|points| Score {
            name: self.scores.name.clone(),
            points,
            level: play.run().level_number(),
            seed: play.run().setup().seed,
            run: play.number,
        });
        self.notices.report(self.scores.change(|scores| {
            scores.last = last;
            score.into_iter().zip([best]).for_each(|(score, best)| scores.record(board, score, best));
        }));
    }
}
