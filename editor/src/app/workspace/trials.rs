//! The commands that try the pack out: play-tests, the bot, the solver and the tests.

use mortar_engine::{Replay, Vec2, defs::DefType};

use super::Workspace;
use crate::{
    level::LevelView,
    project::Folder,
    session::{Command, HeadStart, Pane, Playtest},
    ui::name_of,
};

impl Workspace {
    pub(super) fn play(&mut self, place: Option<Vec2>, spawner: Option<usize>) {
        self.reload();
        let Some(level) = self.level_to_play().and_then(|file| LevelView::of(&mut self.project, &file)) else { return };
        let head_start = HeadStart { place, spawner, upgrades: self.session.upgrades.clone() };
        self.begin_playtest(Playtest::start(&level, head_start, &self.session.seating, self.session.options.seed));
        self.session.options.seed += 1;
    }

    fn begin_playtest(&mut self, mut playtest: Playtest) {
        let earlier = self.session.playtest.take().or(self.session.recording.take());
        earlier.into_iter().for_each(|earlier| playtest.succeed(earlier));
        (self.session.playtest, self.session.message) = (Some(playtest), None);
    }

    /// Plays back a recording of the open level, which is looked up by that level's id.
    fn watch(&mut self, find: impl FnOnce(&Self, &str) -> Option<Replay>) -> Option<()> {
        let file = self.session.tab()?.file.clone();
        let replay = find(self, &self.project.definition(&file)?.id)?;
        self.begin_playtest(Playtest::watching(file, replay));
        Some(())
    }

    pub(super) fn watch_win(&mut self) {
        self.watch(|it, level| it.session.lab.studies.get(level)?.proof());
    }

    pub(super) fn watch_solution(&mut self) {
        self.watch(|it, level| Some(it.session.solving.answers.get(level)?.search.replay.clone()));
    }

    pub(super) fn watch_test(&mut self, file: &str) {
        self.open(file);
        self.watch(|it, _| Some(it.session.tests.reports.get(file)?.replay.clone()));
    }

    pub(super) fn study(&mut self) {
        self.reload();
        if let Some(assignment) = self.session.assignment(&self.project) {
            self.session.lab.study(self.project.content(), assignment, &self.wake);
            self.session.commands.push(Command::Show(Pane::Report));
        }
    }

    pub(super) fn solve(&mut self) {
        self.reload();
        if let Some(assignment) = self.session.assignment(&self.project) {
            let setup = assignment.setup.with_players(self.session.seating.players);
            self.session.solving.start(self.project.content(), setup, &self.wake);
            self.session.commands.push(Command::Show(Pane::Report));
        }
    }

    pub(super) fn run_tests(&mut self) {
        self.reload();
        self.session.tests.start(&self.project, &self.wake);
        self.session.commands.push(Command::Show(Pane::Tests));
    }

    pub(super) fn keep_as_test(&mut self) {
        let Some(playtest) = &self.session.playtest else { return };
        let name = format!("{} as played", name_of(&self.project, &playtest.file));
        match playtest.as_test(&name) {
            Err(refusal) => self.session.say(refusal.to_owned()),
            Ok(text) => {
                self.project.begin("Keep a test");
                let file = self.project.create(Folder::usual(DefType::Test), &name, &text);
                self.session.recording = self.session.playtest.take();
                self.open(&file);
                self.run_tests();
            }
        }
    }
}
