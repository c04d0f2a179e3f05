//! What each command does to an open pack, and when it can be run.

use std::path::PathBuf;

use egui::{Context, ViewportCommand};
use mortar_engine::PackFile;

use super::Workspace;
use crate::{
    level::Item,
    picture::{is_own_drawing, redraw_in_pixels},
    project::{MANIFEST, Project, SaveError, Subject},
    session::{Camera, Command, Page, Pane, Playtest},
};

impl Workspace {
    pub fn can(&self, command: &Command) -> bool {
        use Command as C;
        let (project, playing) = (&self.project, self.session.playtest.is_some());
        let (tab, history) = (self.session.tab(), project.history());
        let (file, has_level) = (tab.map_or("", |tab| &tab.file), self.session.level().is_some());
        let has_surface = has_level || self.session.is_drawing_pixels();
        let (cells, items) =
            tab.map_or((false, &[][..]), |tab| (!tab.selection.cells.is_empty(), &tab.selection.items));
        let is_steered = self.session.playtest.as_ref().is_some_and(Playtest::is_steered);
        match command {
            C::Save | C::Quit | C::Show(_) | C::ResetLayout => true,
            C::Play => playing || self.level_to_play().is_some(),
            C::Pause | C::Step | C::StepBack | C::TakeControl | C::SlowMotion | C::Shapes | C::KeepAsTest => playing,
            // Keys are the game's while it plays.
            _ if self.session.is_playing_on_canvas() && is_steered => false,
            C::Review => {
                !playing && self.session.recording.as_ref().is_some_and(|last| project.definition(&last.file).is_some())
            }
            C::RunBot => self.session.assignment(&self.project).is_some(),
            C::New(_) | C::Make(_) | C::ChooseAssets | C::Open(_) | C::Export | C::ClosePack | C::RunTests => true,
            _ if command.needs_no_pack() => true,
            C::Undo => history.done() > 0,
            C::Redo => history.done() < history.steps().len(),
            C::CloseTab => tab.is_some(),
            C::Rename => PackFile::defined_at(file).is_some(),
            C::DuplicateFile => project.definition(file).is_some(),
            C::DeleteFile => PackFile::defined_at(file).is_some() || file != MANIFEST && project.exists(file),
            C::OpenOutside => project.own_asset(file).is_some(),
            C::RedrawInPixels => project.definition(file).is_some_and(|sprite| is_own_drawing(project, sprite)),
            C::MakeStamp => has_level && cells,
            C::Cut | C::Copy | C::Duplicate | C::Delete => has_surface && (cells || !items.is_empty()),
            C::Paste | C::Pasted(_) | C::SelectAll | C::Deselect | C::Turn(_) | C::MirrorX | C::MirrorY | C::Fit => {
                has_surface
            }
            C::Tool(tool) => has_level || has_surface && tool.aims_at_cells,
            C::AddMirrorImage => has_level && !items.is_empty(),
            C::Align(_) => has_level && items.len() > 1,
            C::PlayFromWave => has_level && matches!(items, [Item::Spawner(_)]),
            C::AddWave | C::ReplaceAll => has_level && self.session.options.kind().is_some(),
            _ => has_level,
        }
    }

    pub fn execute(&mut self, ctx: &Context, command: Command) {
        self.project.end_step();
        let done = self.project.history().done();
        match (command, &mut self.session.playtest) {
            (Command::Play, Some(_)) => self.session.recording = self.session.playtest.take(),
            (Command::Pause, Some(playtest)) => playtest.toggle_pause(),
            (Command::StepBack, Some(playtest)) => playtest.seek(playtest.timeline.position().saturating_sub(1)),
            (Command::TakeControl, Some(playtest)) => playtest.take_control(),
            (Command::Review, None) => {
                if let Some(mut last) = self.session.recording.take() {
                    self.open(&last.file);
                    last.seek(last.timeline.position());
                    self.session.playtest = Some(last);
                }
            }
            (Command::RunBot, _) => self.study(),
            (Command::Step, Some(playtest)) => playtest.single_step(),
            (Command::SlowMotion, Some(playtest)) => playtest.slow = !playtest.slow,
            (Command::Shapes, Some(playtest)) => playtest.shapes = !playtest.shapes,
            (Command::Play, None) => self.play(None, None),
            (Command::PlayFromPointer, _) => self.play(self.session.canvas.pointer, None),
            (Command::PlayFromWave, _) => match self.session.tab().and_then(|tab| tab.selection.item()) {
                Some(&Item::Spawner(index)) => self.play(None, Some(index)),
                _ => self.play(None, None),
            },
            (Command::Open(file), _) => self.open(&file),
            (Command::Visit(subject), _) => self.visit(&subject),
            (Command::Locate(file, site), _) => {
                self.open(&file);
                self.session.commands.push(Command::Raise(Pane::Problems));
                let lens = self.session.canvas.lens;
                self.session.tab_mut().and_then(|tab| tab.lead_to(site, lens));
            }
            (Command::TravelTo(done), _) => self.travel_to(done),
            (Command::CloseTabAt(index), _) => self.close_tab(index),
            (Command::WatchWin, _) => self.watch_win(),
            (Command::Solve, _) => self.solve(),
            (Command::WatchSolution, _) => self.watch_solution(),
            (Command::RunTests, _) => self.run_tests(),
            (Command::WatchTest(file), _) => self.watch_test(&file),
            (Command::KeepAsTest, _) => self.keep_as_test(),
            (Command::Undo, _) => self.undo(),
            (Command::Redo, _) => self.travel_to(done + 1),
            (Command::CloseTab, _) => self.close_tab(self.session.active),
            (Command::Tool(tool), playtest) => {
                playtest.iter_mut().for_each(|playtest| playtest.paints = true);
                self.session.take_tool(tool);
            }
            (Command::MirrorX, _) => self.session.tool_options().mirror.x ^= true,
            (Command::MirrorY, _) => self.session.tool_options().mirror.y ^= true,
            (Command::Snap, _) => self.session.options.snap ^= true,
            (Command::Fit, _) => {
                if let Some(tab) = self.session.tab_mut() {
                    tab.camera = None;
                }
            }
            (Command::ActualSize, _) => {
                let centre = self.session.canvas.lens.map(|lens| lens.camera.centre);
                if let Some(tab) = self.session.tab_mut() {
                    tab.camera = centre.map(|centre| Camera { centre, zoom: 1.0 });
                }
            }
            (Command::Paste, _) => ctx.send_viewport_cmd(ViewportCommand::RequestPaste),
            (Command::OpenOutside, _) => self.open_outside().unwrap_or_else(|failure| self.session.say(failure)),
            (Command::RedrawInPixels, _) => {
                let sprite = self.session.tab().and_then(|tab| self.project.definition(&tab.file)).cloned();
                self.project.begin("Redraw in pixels");
                sprite.and_then(|sprite| redraw_in_pixels(&mut self.project, &sprite));
            }
            (Command::EditScreen, _) => {
                let mode = self.session.level().map(|level| Subject::of(level.content().about(level.level().mode)));
                mode.iter().for_each(|mode| self.visit(mode));
                self.session.tab_mut().into_iter().for_each(|tab| tab.chosen_page = Some(Page::Screen));
            }
            (command, _) => self.edit(ctx, command),
        }
        self.project.end_step();
    }

    /// The other program has to see what the editor does, so unsaved work on the file is saved first.
    fn open_outside(&mut self) -> Result<(), String> {
        let asset = self.session.tab().and_then(|tab| self.project.own_asset(&tab.file)).map(str::to_owned);
        let Some(file) = asset else { return Ok(()) };
        if self.project.is_unsaved(&file) {
            self.save()?;
        }
        open::that_detached(self.project.root().join(&file))
            .map_err(|error| format!("{file} was not opened: {error}."))?;
        self.session.say(format!("{file} is opening outside. What you save there shows here."));
        Ok(())
    }

    /// Copies pictures, recordings and typefaces into the pack, and says what was wrong with those that it could not.
    pub fn add_assets(&mut self, paths: &[PathBuf]) -> Result<(), String> {
        self.project.begin("Add files");
        let results: Vec<_> = paths.iter().map(|path| self.project.add_asset(path)).collect();
        self.project.end_step();
        results.iter().flatten().last().into_iter().for_each(|subject| self.visit(subject));
        let refusals: Vec<_> = results.into_iter().filter_map(Result::err).collect();
        if refusals.is_empty() { Ok(()) } else { Err(refusals.join("\n")) }
    }

    pub fn save(&mut self) -> Result<(), String> {
        self.save_by(Project::save)
    }

    pub fn save_by(&mut self, save: fn(&mut Project) -> Result<(), SaveError>) -> Result<(), String> {
        let result = save(&mut self.project);
        self.keep_journal();
        if result.is_ok() && !self.project.has_unsaved() {
            self.session.say("Saved.".to_owned());
        }
        result.map_err(|error| error.to_string())
    }
}
