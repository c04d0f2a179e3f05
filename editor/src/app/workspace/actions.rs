//! What each command does to an open pack, and when it can be run.

use std::path::PathBuf;

use egui::{Context, ViewportCommand};
use mortar_engine::PackFile;

use super::Workspace;
use crate::{
    app::{Command, Pane},
    canvas::Camera,
    level::{Item, Stamp},
    playtest::{Pace, Playtest, Start},
    project::{MANIFEST, Project, SaveError},
    tools::{self, Brush},
};

impl Workspace {
    pub fn can(&self, command: &Command) -> bool {
        use Command as C;
        let (project, playing) = (&self.project, self.playtest.is_some());
        let (tab, history, file) = (self.tab(), project.history(), self.tab().map_or("", |tab| &tab.file));
        let has_level = self.level().is_some();
        let (cells, item) =
            tab.map_or((false, None), |tab| (!tab.selection.cells.is_empty(), tab.selection.item.as_ref()));
        match command {
            C::Save | C::Quit | C::Show(_) | C::ResetLayout => true,
            C::Play => playing || self.level_to_play().is_some(),
            C::Pause | C::Step | C::StepBack | C::TakeControl | C::SlowMotion | C::Shapes => playing,
            // Keys are the game's while it plays.
            _ if self.is_playing_on_canvas() && self.playtest.as_ref().is_some_and(Playtest::is_steered) => false,
            C::Review => {
                !playing && self.recording.as_ref().is_some_and(|last| project.definition(&last.file).is_some())
            }
            C::Study => self.assignment().is_some(),
            C::New(_) | C::ChooseAssets | C::Open(_) | C::Export | C::ClosePack => true,
            _ if command.needs_no_pack() => true,
            C::Undo => history.done() > 0,
            C::Redo => history.done() < history.gestures().len(),
            C::CloseTab => tab.is_some(),
            C::Rename => PackFile::defined_at(file).is_some(),
            C::DuplicateFile => project.definition(file).is_some(),
            C::DeleteFile => PackFile::defined_at(file).is_some() || file != MANIFEST && project.exists(file),
            C::Cut | C::Copy | C::MakeStamp => has_level && cells,
            C::Duplicate | C::Delete => has_level && (cells || item.is_some()),
            C::PlayFromWave => has_level && matches!(item, Some(Item::Spawner(_))),
            C::AddWave | C::ReplaceAll => has_level && self.kit.kind().is_some(),
            _ => has_level,
        }
    }

    pub fn is_on(&self, command: &Command) -> bool {
        let playtest = self.playtest.as_ref();
        match *command {
            Command::Tool(tool) => tool == self.tool && playtest.is_none_or(|playtest| playtest.paints),
            Command::MirrorX => self.kit.mirror.x,
            Command::MirrorY => self.kit.mirror.y,
            Command::Snap => self.kit.snap,
            Command::Pause => playtest.is_some_and(|playtest| playtest.pace == Pace::Paused),
            Command::SlowMotion => playtest.is_some_and(|playtest| playtest.slow),
            Command::Shapes => playtest.is_some_and(|playtest| playtest.shapes),
            _ => false,
        }
    }

    pub fn obey(&mut self, ctx: &Context, command: Command) {
        self.project.end_gesture();
        let done = self.project.history().done();
        match (command, &mut self.playtest) {
            (Command::Play, Some(_)) => self.recording = self.playtest.take(),
            (Command::Pause, Some(playtest)) => playtest.toggle_pause(),
            (Command::StepBack, Some(playtest)) => playtest.seek(playtest.timeline.position().saturating_sub(1)),
            (Command::TakeControl, Some(playtest)) => playtest.take_control(),
            (Command::Review, None) => {
                if let Some(mut last) = self.recording.take() {
                    self.open(&last.file);
                    last.seek(last.timeline.position());
                    self.playtest = Some(last);
                }
            }
            (Command::Study, _) => self.study(),
            (Command::Step, Some(playtest)) => playtest.single_step(),
            (Command::SlowMotion, Some(playtest)) => playtest.slow = !playtest.slow,
            (Command::Shapes, Some(playtest)) => playtest.shapes = !playtest.shapes,
            (Command::Play, None) => self.playtest = Playtest::start(self, Start::Beginning),
            (Command::PlayFromPointer, _) => self.playtest = Playtest::start(self, Start::Pointer),
            (Command::PlayFromWave, _) => self.playtest = Playtest::start(self, Start::Wave),
            (Command::Open(file), _) => self.open(&file),
            (Command::Visit(subject), _) => self.visit(&subject),
            (Command::Undo, _) => self.undo(),
            (Command::Redo, _) => self.travel_to(done + 1),
            (Command::CloseTab, _) => self.close_tab(self.active),
            (Command::Tool(tool), playtest) => {
                playtest.iter_mut().for_each(|playtest| playtest.paints = true);
                self.take_tool(tool);
            }
            (Command::MirrorX, _) => self.kit.mirror.x ^= true,
            (Command::MirrorY, _) => self.kit.mirror.y ^= true,
            (Command::Snap, _) => self.kit.snap ^= true,
            (Command::Fit, _) => {
                if let Some(tab) = self.tab_mut() {
                    tab.camera = None;
                }
            }
            (Command::ActualSize, _) => {
                let centre = self.canvas.lens.map(|lens| lens.camera.centre);
                if let Some(tab) = self.tab_mut() {
                    tab.camera = centre.map(|centre| Camera { centre, zoom: 1.0 });
                }
            }
            (Command::Paste, _) => ctx.send_viewport_cmd(ViewportCommand::RequestPaste),
            (Command::Pasted(text), _) => match Stamp::from_text(&text) {
                Some(stamp) => self.take_stamp(stamp),
                None => self.say("The clipboard holds no cells.".to_owned()),
            },
            (Command::MakeStamp, _) => {
                if let Some((stamp, _)) = self
                    .bench()
                    .and_then(|bench| bench.lift(bench.selection.layer))
                    .filter(|(s, _)| !s.cells.is_empty())
                {
                    self.commands.push(Command::KeepStamp(stamp.clone()));
                    self.take_stamp(stamp);
                }
            }
            (command, _) => self.edit(ctx, command),
        }
        self.project.end_gesture();
    }

    pub fn take_stamp(&mut self, stamp: Stamp) {
        self.kit.brush = Brush::Stamp(stamp);
        if let Some(tab) = self.tab_mut() {
            tab.selection.cells.clear();
        }
        self.take_tool(tools::BRUSH);
    }

    fn edit(&mut self, ctx: &Context, command: Command) {
        let Some(mut bench) = self.bench() else { return };
        match command {
            Command::Copy | Command::Cut => {
                if let Some((stamp, _)) = bench.lift(bench.selection.layer) {
                    ctx.copy_text(stamp.to_text());
                }
                if command == Command::Cut {
                    bench.delete_selection("Cut");
                }
            }
            Command::Delete => bench.delete_selection("Delete"),
            Command::Duplicate => bench.duplicate_selection(),
            Command::Turn(turn) => {
                let fitted = bench.turn(turn);
                if !fitted {
                    self.say("Rotated, the selection would not fit in the grid.".to_owned());
                }
            }
            Command::Deselect => (bench.selection.cells, bench.selection.item) = Default::default(),
            Command::SelectAll => {
                (bench.selection.cells, bench.selection.item) = (bench.level.sheet.cells().collect(), None);
                self.take_tool(tools::SELECT);
            }
            Command::AddLayer => {
                bench.project.begin("Add a layer");
                bench.selection.layer = bench.level.add_layer(bench.project);
            }
            Command::AddWave => {
                let Some(kind) = bench.kit.kind() else { return };
                let latest =
                    bench.level.level().spawners.iter().map(|spawner| spawner.start.get() + 4.0).reduce(f32::max);
                let path = if let Some(Item::Path(name)) = &bench.selection.item {
                    Some(name.as_str())
                } else {
                    bench.level.unused_path()
                };
                bench.project.begin("Add a wave");
                bench.selection.item =
                    Some(bench.level.add_spawner(bench.project, kind, latest.unwrap_or(1.0).round(), path));
                self.take_tool(tools::PLACE);
                self.commands.push(Command::Raise(Pane::Waves));
            }
            _ => {}
        }
    }

    fn study(&mut self) {
        self.reload();
        if let Some(assignment) = self.assignment() {
            self.lab.study(self.project.content(), assignment, &self.wake);
            self.commands.push(Command::Show(Pane::Report));
        }
    }

    /// Copies pictures, recordings and typefaces into the pack, and says what was wrong with those that it could not.
    pub fn add_assets(&mut self, paths: &[PathBuf]) -> Result<(), String> {
        self.project.begin("Add files");
        let results: Vec<_> = paths.iter().map(|path| self.project.add_asset(path)).collect();
        self.project.end_gesture();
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
            self.say("Saved.".to_owned());
        }
        result.map_err(|error| error.to_string())
    }
}
