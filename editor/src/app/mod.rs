//! The editor as a whole: its start screen, or a pack's workspace.

mod actions;
mod dialogs;
mod dock;
#[cfg(test)]
mod every_definition;
mod layouts;
mod menus;
mod preferences;
mod start;
mod workspace;

use std::{
    path::{Path, PathBuf},
    sync::Arc,
};

use egui::{Pos2, TextureId, Ui, ViewportCommand};
use egui_file_dialog::FileDialog;
use mortar_engine::{Content, Vec2};
use mortar_game::{Home, desktop::Crash};
use mortar_player::{DeviceEvent, Scene, SoundRequest, Stored};

use self::{
    dialogs::{Browsing, Dialog, Unsaved},
    layouts::Layouts,
    preferences::Preferences,
    workspace::Workspace,
};
use crate::{
    project::{Journal, Project},
    session::{Command, Music, Playtest, Wake},
    ui::{Typefaces, style},
};

/// The whole editor but its window, as an egui user interface.
pub struct Editor {
    home: Home,
    preferences: Stored<Preferences>,
    layouts: Layouts,
    /// As of when the start screen was entered.
    packs_with_work: Vec<PathBuf>,
    workspace: Option<Workspace>,
    dialog: Option<Box<dyn Dialog>>,
    browser: Option<(FileDialog, Browsing)>,
    wake: Wake,
    styled: bool,
    typefaces: Typefaces,
    title: String,
    has_quit: bool,
}

/// Where the user goes once unsaved work has been seen to.
#[derive(Clone, Debug)]
enum Exit {
    Quit,
    StartScreen,
    Open(PathBuf),
}

impl Editor {
    /// An editor at its start screen.
    pub fn new(home: Home) -> Self {
        let preferences = Preferences::open(&home);
        let news = Vec::from_iter([Crash::take_news(&home), preferences.fault()].into_iter().flatten());
        let mut editor = Self {
            layouts: Layouts::restore(&preferences.layouts).unwrap_or_default(),
            dialog: None,
            packs_with_work: Journal::packs_with_work(&home),
            home,
            preferences,
            workspace: None,
            browser: None,
            wake: Arc::new(|| {}),
            styled: false,
            typefaces: Typefaces::default(),
            title: String::new(),
            has_quit: false,
        };
        if !news.is_empty() {
            editor.tell(news.join("\n\n"));
        }
        editor
    }

    /// Opens a pack's folder, or a file in one, in the place of whatever is open.
    pub fn open(&mut self, path: &Path) -> Result<(), String> {
        let (project, file) = Project::open(path, &self.home).map_err(|error| error.to_string())?;
        self.remember(|preferences| preferences.note_recent(project.root()));
        let mut workspace = Workspace::new(project, self.wake.clone());
        workspace.session.stamps.clone_from(&self.preferences.stamps);
        workspace.open_first(file);
        if let Some(fault) = Journal::fault(&workspace.project) {
            self.tell(format!("Unsaved work from before cannot be offered back. {fault}."));
        }
        self.workspace = Some(workspace);
        Ok(())
    }

    /// After a panic: keeps unsaved work for the next start, writes a report, and returns what to tell the user.
    pub fn rescue(&mut self, crash: &Crash) -> String {
        let Some(workspace) = &mut self.workspace else { return crash.report(&self.home, "", None) };
        let kept = match Crash::catch(|| workspace.journal.write(&workspace.project)) {
            Ok(Ok(())) => "Unsaved work is offered back when the pack is next opened.".to_owned(),
            Ok(Err(failure)) => format!("The latest unsaved work could not be kept: {failure}"),
            Err(_) => "The latest unsaved work could not be kept.".to_owned(),
        };
        let replay = Crash::catch(|| workspace.session.playtest.as_ref()?.timeline.replay()).ok().flatten();
        crash.report(&self.home, &kept, replay.as_ref())
    }

    /// Shows one frame.
    pub fn ui(&mut self, ui: &mut Ui) {
        if !std::mem::replace(&mut self.styled, true) {
            // Typefaces take effect in the next frame, and the icons are in one.
            style::apply(ui.ctx());
            return ui.ctx().request_repaint();
        }
        self.poll();
        self.typefaces.follow(ui.ctx(), self.workspace.as_ref().map(|workspace| &workspace.project));
        let is_modal = self.dialog.is_some()
            || self.browser.is_some()
            || self.workspace.as_ref().is_some_and(Workspace::has_question);
        // A drag holds on to what it moves, which a command could take away.
        let is_drawing = self.workspace.as_ref().is_some_and(|workspace| workspace.session.canvas.drawing);
        let mut commands = if is_modal || is_drawing { Vec::new() } else { self.shortcuts(ui.ctx()) };
        egui::Panel::top("menus").show(ui, |ui| commands.extend(self.menus(ui)));
        match &mut self.workspace {
            Some(workspace) => {
                workspace.begin_frame(ui.ctx());
                egui::Panel::bottom("status").show(ui, |ui| workspace.status_bar(ui));
                egui::CentralPanel::no_frame()
                    .show(ui, |ui| dock::show(ui, self.layouts.around(Some(workspace)), workspace));
                let dropped: Vec<_> =
                    ui.input(|input| input.raw.dropped_files.iter().filter_map(|file| file.path.clone()).collect());
                commands.extend((!dropped.is_empty()).then_some(Command::AddAssets(dropped)));
                commands.append(&mut workspace.session.commands);
            }
            None => commands.extend(egui::CentralPanel::default().show(ui, |ui| self.start_screen(ui)).inner),
        }
        commands.extend(self.dialogs(ui.ctx()));
        for command in commands {
            self.execute(ui.ctx(), command);
        }
        if let Some(workspace) = &mut self.workspace {
            workspace.end_frame(ui.ctx());
        }
        self.keep_layouts(ui.ctx());
        let title = self.workspace.as_ref().map_or("Mortar Editor".to_owned(), Workspace::window_title);
        if std::mem::replace(&mut self.title, title.clone()) != title {
            ui.ctx().send_viewport_cmd(ViewportCommand::Title(title));
        }
    }

    /// Where a place in the field of the level on the canvas was on the screen in the last frame.
    pub fn on_screen(&self, place: Vec2) -> Option<Pos2> {
        Some(self.workspace.as_ref()?.session.canvas.lens?.to_screen(place))
    }

    /// What the game's renderer is to draw on the canvas for the last frame.
    pub fn take_scene(&mut self) -> Option<Scene> {
        self.workspace.as_mut()?.session.canvas.scene.take()
    }

    /// Quits, after asking about unsaved work.
    pub(crate) fn ask_to_quit(&mut self) {
        self.leave(Exit::Quit);
    }

    /// Whether the user has quit.
    pub fn has_quit(&self) -> bool {
        self.has_quit
    }

    pub(crate) fn wake_with(&mut self, wake: impl Fn() + Send + Sync + 'static) {
        self.wake = Arc::new(wake);
        if let Some(workspace) = &mut self.workspace {
            workspace.wake_with(self.wake.clone());
        }
    }

    /// Takes in what other threads have found, and says whether that calls for a new frame.
    pub(crate) fn poll(&mut self) -> bool {
        self.workspace.as_mut().is_some_and(Workspace::poll)
    }

    pub(crate) fn show_canvas_in(&mut self, texture: TextureId, size: [u32; 2]) {
        if let Some(workspace) = &mut self.workspace {
            workspace.session.canvas.texture = Some((texture, size));
        }
    }

    /// Takes in what a device did, for a play-test.
    pub fn device(&mut self, event: DeviceEvent) {
        if let Some(playtest) = self.playtest() {
            playtest.hear(event);
        }
    }

    /// Hands over the sounds that the last frame asked for.
    pub fn sound(&mut self, mut play: impl FnMut(&Content, SoundRequest)) {
        if let Some(playtest) = self.playtest() {
            playtest
                .show
                .take_sounds()
                .into_iter()
                .for_each(|sound| play(playtest.timeline.run().world().content(), sound));
        }
        let sounds = self.workspace.iter_mut().flat_map(|workspace| workspace.session.sounds.drain(..));
        sounds.for_each(|(content, sound)| play(&content, sound));
    }

    /// Hands over what the tune editor asked for in the last frame.
    pub fn take_music(&mut self) -> Music {
        self.workspace.as_mut().map(|workspace| std::mem::take(&mut workspace.session.music)).unwrap_or_default()
    }

    fn playtest(&mut self) -> Option<&mut Playtest> {
        self.workspace.as_mut()?.session.playtest.as_mut()
    }

    fn leave(&mut self, exit: Exit) {
        if self.workspace.as_ref().is_some_and(|workspace| workspace.project.has_unsaved()) {
            self.ask(Unsaved(exit));
        } else {
            self.go(exit);
        }
    }

    /// Leaves without asking. Whatever is unsaved now, the user has chosen to lose.
    fn go(&mut self, exit: Exit) {
        let mut left = self.workspace.take();
        if let Some(workspace) = &mut left {
            workspace.close_journal();
        }
        match exit {
            Exit::Quit => self.has_quit = true,
            Exit::StartScreen => self.packs_with_work = Journal::packs_with_work(&self.home),
            Exit::Open(path) => {
                if let Err(message) = self.open(&path) {
                    // The work stays open after all, so it needs its journal again.
                    if let Some(workspace) = &mut left {
                        workspace.keep_journal();
                    }
                    self.workspace = left;
                    self.tell(message);
                }
            }
        }
    }

    fn keep_layouts(&mut self, ctx: &egui::Context) {
        let may_have_changed = ctx.input(|input| input.pointer.any_released() || !input.keys_down.is_empty());
        if self.workspace.is_some() && may_have_changed {
            let layouts = self.layouts.to_stored();
            if layouts != self.preferences.layouts {
                self.remember(|preferences| preferences.layouts = layouts);
            }
        }
    }

    /// The change is made to the preferences as they are now, which another editor may have added to.
    fn remember(&mut self, change: impl FnOnce(&mut Preferences)) {
        let result = self.preferences.change(change);
        if let Some(workspace) = &mut self.workspace {
            workspace.session.stamps.clone_from(&self.preferences.stamps);
            result.unwrap_or_else(|failure| workspace.session.say(failure));
        }
    }
}
