//! What each command does, and when it can be run.

use egui::{Align2, Context, ViewportCommand};
use egui_file_dialog::FileDialog;
use mortar_engine::{PackFile, defs::DefType};

use super::{
    Browsing, Command, Editor, Exit, Pane, Workspace,
    dialogs::{Dialog, Importing},
    dock,
};
use crate::{
    canvas::Camera,
    level::{Item, Stamp},
    playtest::{Pace, Playtest, Start},
    project::MANIFEST,
    tools::{self, Brush},
};

impl Editor {
    pub(super) fn can(&self, command: &Command) -> bool {
        use Command as C;
        let Some(workspace) = &self.workspace else {
            return matches!(
                command,
                C::NewPack | C::ChoosePack | C::OpenPack(_) | C::CopyShipped | C::Import(_) | C::Quit | C::Palette
            );
        };
        let (project, playing) = (&workspace.project, workspace.playtest.is_some());
        let (tab, history, file) = (workspace.tab(), project.history(), workspace.tab().map_or("", |tab| &tab.file));
        let has_level = tab.is_some_and(|tab| tab.level.is_some());
        let (cells, item) =
            tab.map_or((false, None), |tab| (!tab.selection.cells.is_empty(), tab.selection.item.as_ref()));
        match command {
            C::Save | C::Quit | C::Show(_) | C::ResetLayout => true,
            C::Play => playing || workspace.level_to_play().is_some(),
            C::Pause | C::Step | C::StepBack | C::TakeControl | C::SlowMotion | C::Shapes => playing,
            // Keys are the game's while it plays.
            _ if workspace.is_playing_on_canvas() && workspace.playtest.as_ref().is_some_and(Playtest::is_steered) => {
                false
            }
            C::Review => {
                !playing && workspace.recording.as_ref().is_some_and(|last| project.definition(&last.file).is_some())
            }
            C::Study => workspace.setup_to_study().is_some(),
            C::NewPack
            | C::ChoosePack
            | C::OpenPack(_)
            | C::CopyShipped
            | C::Import(_)
            | C::New(..)
            | C::ChooseAssets
            | C::Open(_)
            | C::Export
            | C::ClosePack
            | C::Palette => true,
            C::Undo => history.done() > 0,
            C::Redo => history.done() < history.labels().len(),
            C::CloseTab => tab.is_some(),
            C::Rename => PackFile::defined_at(file).is_some(),
            C::DuplicateFile => project.definition(file).is_some(),
            C::DeleteFile => PackFile::defined_at(file).is_some() || file != MANIFEST && project.exists(file),
            C::Cut | C::Copy | C::MakeStamp => has_level && cells,
            C::Duplicate | C::Delete => has_level && (cells || item.is_some()),
            C::PlayFromWave => has_level && matches!(item, Some(Item::Spawner(_))),
            C::AddWave | C::ReplaceAll => has_level && workspace.kit.kind().is_some(),
            _ => has_level,
        }
    }

    pub(super) fn is_on(&self, command: &Command) -> bool {
        self.workspace.as_ref().is_some_and(|workspace| workspace.is_on(command))
    }

    pub(super) fn obey(&mut self, ctx: &Context, command: Command) {
        ctx.request_repaint();
        match command {
            Command::NewPack => self.dialog = Some(Dialog::new_pack(None)),
            Command::CopyShipped => self.dialog = Some(Dialog::copy_shipped(self)),
            Command::Import(file) => self.dialog = Some(Dialog::Import(Box::new(Importing::new(file.as_deref())))),
            Command::ChoosePack => self.browse(Browsing::Open),
            Command::OpenPack(path) => self.leave(Exit::Open(path)),
            Command::ClosePack => self.leave(Exit::StartScreen),
            Command::Quit => self.leave(Exit::Quit),
            Command::Palette => self.dialog = Some(Dialog::Palette { search: String::new(), row: 0 }),
            Command::ResetLayout => self.layouts = Default::default(),
            Command::Show(pane) => dock::reveal(self.layouts.around(self.workspace.as_ref()), pane),
            Command::ChooseAssets | Command::New(DefType::Sprite | DefType::Font, _) | Command::New(_, "music") => {
                self.browse(Browsing::Assets)
            }
            Command::AddAssets(paths) => {
                let refusal = self.workspace.as_mut().and_then(|workspace| workspace.add_assets(&paths).err());
                self.dialog = refusal.map(Dialog::Message).or(self.dialog.take());
            }
            Command::Raise(pane) => {
                dock::raise(self.layouts.around(self.workspace.as_ref()), pane);
            }
            Command::Save => {
                self.dialog = self.workspace.as_mut().and_then(|workspace| workspace.save().err()).map(Dialog::Message)
            }
            command => {
                let Some(workspace) = &mut self.workspace else { return };
                match Dialog::for_command(&command, workspace) {
                    Some(dialog) => self.dialog = Some(dialog),
                    None => workspace.obey(ctx, command),
                }
            }
        }
    }

    pub(super) fn browse(&mut self, purpose: Browsing) {
        let start = self
            .preferences
            .recent
            .first()
            .and_then(|pack| pack.parent())
            .map(Into::into)
            .or(std::env::current_dir().ok());
        let mut dialog =
            FileDialog::new().initial_directory(start.unwrap_or_default()).anchor(Align2::CENTER_CENTER, [0.0, 0.0]);
        match purpose {
            Browsing::Assets => dialog.pick_multiple(),
            Browsing::Import => dialog.pick_file(),
            Browsing::Open | Browsing::Parent => dialog.pick_directory(),
        }
        self.browser = Some((dialog, purpose));
    }
}

impl Workspace {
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

    fn obey(&mut self, ctx: &Context, command: Command) {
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
            (Command::Undo, _) => self.travel_to(done.saturating_sub(1)),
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
                    self.stamps.push(stamp.clone());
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
                let path = if let Some(Item::Path(name)) = &bench.selection.item { Some(name.as_str()) } else { None };
                bench.project.begin("Add a wave");
                bench.selection.item =
                    Some(bench.level.add_spawner(bench.project, kind, latest.unwrap_or(1.0).round(), path));
                self.take_tool(tools::PLACE);
                self.commands.push(Command::Raise(Pane::Waves));
            }
            _ => {}
        }
    }
}
