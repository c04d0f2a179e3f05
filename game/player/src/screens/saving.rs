//! What is kept of a game: its save, its score, its replay and the player's progress.

use mortar_engine::{Phase, Replay};

use super::{
    Player, Screen,
    play::{Play, Saving, Session, State},
};
use crate::store::{Kept, PendingSave, Replays, Resumed, SaveNote, SaveResult, Score, Slot, write_replay};

impl Player {
    /// Starts a game, which from now on has the save of its levels to itself.
    pub(super) fn begin(&mut self, mut play: Play) {
        self.finish_saving();
        play.state = State::Running;
        if self.is_for_saving(&play) {
            self.note_played(play.slot());
            let cleared = self.store.saves().clear(&play.slot(), self.live.content());
            play.saving = if cleared.is_ok() { Saving::On } else { Saving::Off };
            cleared.unwrap_or_else(Some).into_iter().for_each(|message| self.notices.warn(message));
        }
        self.put_on(play);
    }

    pub(super) fn continue_saved(&mut self, slot: &Slot) {
        self.finish_saving();
        self.open_packs_for(&slot.0);
        match self.store.saves().resume(slot, self.live.content()) {
            Ok(Resumed { recorder, is_set_back }) => {
                if is_set_back {
                    self.notices.tell("This version plays the saved level differently, so it starts again.".to_owned());
                }
                self.note_played(slot.clone());
                self.make_up_numbers(recorder.run().setup().seats(recorder.run().world().content()));
                self.put_on(Play::continuing(recorder));
                if let (Screen::Play(play), Some(note)) = (&mut self.screen, self.progress.save_note(slot)) {
                    play.run_id = note.run;
                    play.board.take_in(&note.board);
                }
            }
            Err(message) => self.notices.warn(message),
        }
    }

    /// Whether starting this game anew would replace a saved one.
    pub(super) fn has_save(&self, play: &Play) -> bool {
        self.is_for_saving(play) && self.store.saves().has(&play.slot())
    }

    fn is_for_saving(&self, play: &Play) -> bool {
        self.has_menu && play.practice_of.is_none()
    }

    /// Starts to write the save of the game on the screen. Once that is over, the save holds its next try or is removed.
    pub(super) fn save_game(&mut self) {
        self.finish_saving();
        let Screen::Play(on_screen) = &mut self.screen else { return };
        let next_try = on_screen.can_retry().then(|| on_screen.retried()).flatten();
        let next_try = next_try.map(|play| Play { run_id: self.seeds.fresh(), ..play });
        let play = next_try.as_ref().unwrap_or(on_screen);
        let Some(replay) = play.replay().filter(|_| on_screen.saving != Saving::Off) else { return };
        let (run, slot) = (play.run(), play.slot());
        let note = (!matches!(run.phase(), Phase::Over(_))).then(|| SaveNote {
            slot: slot.clone(),
            title: play.title(),
            level: play.content().about(run.level()).id.clone(),
            level_name: play.content()[run.level()].name.clone(),
            level_number: run.level_number(),
            points: play.score(),
            run: play.run_id,
            board: play.board.clone(),
        });
        on_screen.saving = Saving::On;
        let game = note.map(|note| (replay, note));
        self.pending_save = Some(PendingSave::start(self.store.clone(), slot, game, self.platform.thread));
        self.poll_save();
    }

    /// Waits until the save that is being written, if any, is in its file.
    pub fn finish_saving(&mut self) {
        if let Some(result) = self.pending_save.as_mut().map(PendingSave::wait) {
            self.saved(result);
        }
    }

    pub(super) fn poll_save(&mut self) {
        if let Some(result) = self.pending_save.as_mut().and_then(PendingSave::poll) {
            self.saved(result);
        }
    }

    fn saved(&mut self, SaveResult { written, noted }: SaveResult) {
        if let (Screen::Play(play), Err(_)) = (&mut self.screen, &written) {
            play.saving = Saving::Failed;
        }
        self.changed |= written.is_err() || noted.is_err();
        self.pending_save = None;
        self.progress.refresh();
        self.notices.report(written.and(noted));
    }

    /// The replay of the run on the screen, if a person is playing one.
    pub fn recording(&self) -> Option<Replay> {
        self.play_screen()?.replay()
    }

    /// Takes the run on the screen back by some steps and saves it, as after a panic. Says whether it is saved.
    pub fn save_rewound(&mut self, steps: u64) -> bool {
        let Screen::Play(play) = &mut self.screen else { return false };
        let Session::Recorded(recorder) = &mut play.session else { return false };
        **recorder = recorder.rewound(steps);
        self.save_game();
        self.finish_saving();
        self.play_screen().is_some_and(|play| play.saving == Saving::On)
    }

    /// Writes all there is to keep of the run on the screen, if it is one that a person played.
    pub(super) fn keep_results(&mut self) {
        // The results of a run that is over were kept as it ended.
        if self.play_screen().is_none_or(|play| play.state == State::Ended) {
            return;
        }
        self.save_game();
        self.finish_saving();
        let Some(replay) = self.recording() else { return };
        if let Some(path) = &self.options.record {
            self.notices.report(write_replay(&*self.store.storage, path, &replay));
        }
        self.keep_score(&replay);
    }

    fn keep_score(&mut self, replay: &Replay) {
        let Screen::Play(play) = &self.screen else { return };
        let (points, board) = (play.score(), &play.board);
        self.scores.refresh();
        // Scores that cannot be read list replays that must stay.
        let may_keep_replays = !self.scores.is_out_of_reach();
        let mut keep = |file: String| {
            let written = may_keep_replays.then(|| self.store.replays().keep(&file, replay, self.live.content()))?;
            let (title, difficulty) = (play.title(), board.difficulty.clone());
            let kept = written.is_ok().then(|| Kept { file, title, difficulty, points, ticks: replay.steps() });
            self.notices.report(written);
            kept
        };
        // Only within the change can the scores tell whether this run's replay may take the place of the best one.
        let recorded = self.scores.change(|scores| {
            scores.last_run = keep(Replays::LAST.to_owned()).or(scores.last_run.take());
            let Some(points) = points.filter(|&points| points > 0.0) else { return };
            let is_best = points > scores.best(board).unwrap_or(0.0);
            let best_run = if is_best { keep(board.file_name()) } else { None };
            let score = Score {
                name: scores.player_name.clone(),
                points,
                level_number: play.run().level_number(),
                seed: play.run().setup().seed,
                run: play.run_id,
            };
            scores.record(board, score, best_run);
        });
        self.notices.report(recorded);
    }
}
