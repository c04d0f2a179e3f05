//! The state of an open pack: its tabs, the tool in hand and the play-test.

use std::{
    path::PathBuf,
    sync::Arc,
    time::{Duration, Instant},
};

use egui::{Context, Ui};
use mortar_engine::{Content, Setup, defs::DefType, text::printable};

use super::{Command, Pane, Wake};
use crate::{
    canvas::{Camera, Canvas},
    findings::Findings,
    lab::Lab,
    level::{Layer, LevelView, Stamp},
    panes::table::Table,
    playtest::{Pace, Playtest},
    preview::Preview,
    project::{FilePath, Journal, MANIFEST, Place, Project, SaveError, Subject, is_text},
    tools::{self, Bench, Brush, Kit, Selection, Tool, ToolInfo},
    widgets::Pictures,
};

/// Painting does not reload the level until the pointer has rested for this long.
const REST: Duration = Duration::from_millis(300);
/// Unsaved work is journalled this long after it is done.
const JOURNAL_DELAY: Duration = Duration::from_secs(1);

pub struct Workspace {
    pub project: Project,
    pub journal: Journal,
    pub tabs: Vec<Tab>,
    pub active: usize,
    pub kit: Kit,
    pub tool: &'static ToolInfo,
    /// The tool in hand, with whatever it remembers of its gesture.
    tool_state: Box<dyn Tool>,
    pub stamps: Vec<Stamp>,
    pub playtest: Option<Playtest>,
    /// The play-test that was last stopped.
    pub recording: Option<Playtest>,
    pub lab: Lab,
    /// The ids of the upgrades that a play-test starts with.
    pub upgrades: Vec<String>,
    pub canvas: Canvas,
    pub preview: Preview,
    pub table: Table,
    /// What is to be heard after this frame.
    pub sounds: Vec<(Arc<Content>, mortar_game::SoundRequest)>,
    pub pictures: Pictures,
    pub findings: Findings,
    /// What the panes have asked for in this frame.
    pub commands: Vec<Command>,
    /// The file of the level that was last on the canvas.
    last_level: Option<String>,
    message: Option<String>,
    wake: Wake,
    /// The latest revision, and when it was first seen.
    changed: (u64, Instant),
    journal_due: Option<Instant>,
}

/// An open file.
pub struct Tab {
    pub file: String,
    /// `None` if it is not a level, or has errors.
    pub level: Option<LevelView>,
    pub selection: Selection,
    /// `None` while the whole level is fitted to the canvas.
    pub camera: Option<Camera>,
    pub hidden: Vec<Layer>,
    /// Where a form last changed it.
    pub last_edited: Option<Place>,
    /// The revision at which the level was last found not to load.
    failed_at: u64,
}

impl Tab {
    pub fn move_to(&mut self, file: String) {
        (self.file, self.level, self.failed_at) = (file, None, 0);
    }
}

impl Workspace {
    pub fn new(mut project: Project, wake: Wake, stamps: Vec<Stamp>) -> Self {
        let mut workspace = Self {
            journal: Journal::of(&mut project),
            changed: (project.revision(), Instant::now()),
            project,
            tabs: Vec::new(),
            active: 0,
            kit: Kit::default(),
            tool: tools::BRUSH,
            tool_state: (tools::BRUSH.make)(),
            stamps,
            playtest: None,
            recording: None,
            lab: Lab::default(),
            upgrades: Vec::new(),
            canvas: Canvas::default(),
            preview: Preview::default(),
            table: Table::default(),
            sounds: Vec::new(),
            last_level: None,
            pictures: Pictures::default(),
            findings: Findings::default(),
            commands: Vec::new(),
            message: None,
            wake: wake.clone(),
            journal_due: None,
        };
        workspace.wake_with(wake);
        workspace
    }

    pub fn wake_with(&mut self, wake: Wake) {
        self.wake = wake.clone();
        if let Err(error) = self.project.watch(move || wake()) {
            self.say(format!("Changes made outside will not show: {error}"));
        }
    }

    /// What a definition is called in lists: the name in it, or else that of its file.
    pub fn title_of(&self, subject: &Subject) -> String {
        let definition = subject.find(self.project.content());
        let given = definition.and_then(|definition| definition.tree.field("name")?.text());
        given.filter(|name| !name.is_empty()).unwrap_or(subject.name()).to_owned()
    }

    pub fn name_of(&self, file: &FilePath) -> String {
        let own = || file.rsplit('/').next().unwrap_or(file).to_owned();
        self.project.subject(file).map_or_else(own, |subject| self.title_of(&subject))
    }

    pub fn unsaved_mark(&self, file: &FilePath) -> &'static str {
        if self.project.is_unsaved(file) { " •" } else { "" }
    }

    pub fn is_active(&self, file: &FilePath) -> bool {
        self.tab().is_some_and(|tab| tab.file == file)
    }

    /// Whether the open file calls for the panes of a definition, not those of a level.
    pub fn shows_a_form(&self) -> bool {
        self.tab().is_some_and(|tab| !LevelView::is_for(&tab.file))
    }

    pub fn is_playing_on_canvas(&self) -> bool {
        self.playtest.as_ref().is_some_and(|playtest| self.is_active(&playtest.file))
    }

    /// The level on the canvas or, beside a form, the last that was.
    pub fn level_to_play(&self) -> Option<String> {
        self.last_level.clone().filter(|file| self.project.definition(file).is_some())
    }

    /// What the bot would play for the open file, and whether that is a campaign.
    pub fn setup_to_study(&self) -> Option<(Setup, bool)> {
        let (content, definition) = (self.project.content(), self.project.definition(&self.tab()?.file)?);
        match definition.def_type {
            DefType::Level => Some((Setup::level(content, content.find(&definition.id)?), false)),
            DefType::Campaign => Some((Setup::campaign(content, content.find(&definition.id)?), true)),
            _ => None,
        }
    }

    pub fn study(&mut self) {
        self.reload();
        if let Some((setup, is_campaign)) = self.setup_to_study() {
            self.lab.study(self.project.content(), setup, is_campaign, &self.wake);
            self.commands.push(Command::Show(Pane::Report));
        }
    }

    pub fn visit(&mut self, subject: &Subject) {
        let file = self.project.file_for(subject);
        self.open(&file);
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

    /// Opens a file or, without one, the first level.
    pub fn open_first(&mut self, file: Option<String>) {
        let broken_manifest = self.project.pack().manifest().is_none().then(|| MANIFEST.to_owned());
        let first_level =
            self.project.pack().files().map(|file| &file.path).find(|path| LevelView::is_for(path)).cloned();
        let file = file.filter(|file| file != MANIFEST).or(broken_manifest).or(first_level);
        self.open(file.as_deref().unwrap_or(MANIFEST));
    }

    /// Opens a file or, for an asset, the text beside it.
    pub fn open(&mut self, file: &FilePath) {
        if !is_text(file) {
            return self.project.subject(file).iter().for_each(|subject| self.visit(subject));
        }
        self.active = self.tabs.iter().position(|tab| tab.file == file).unwrap_or_else(|| {
            let (selection, hidden) = Default::default();
            self.tabs.push(Tab {
                file: file.to_owned(),
                level: None,
                selection,
                camera: None,
                hidden,
                last_edited: None,
                failed_at: 0,
            });
            self.tabs.len() - 1
        });
        self.canvas.seeks_tab = true;
        self.commands.push(Command::Raise(Pane::Canvas));
        self.take_tool(self.tool);
        self.project.hold(file);
        self.catch_up();
        if self.tab().and_then(|tab| tab.level.as_ref()).is_some_and(|level| !level.level().spawners.is_empty()) {
            self.commands.push(Command::Raise(Pane::Waves));
        }
        // There is something to paint with from the start: what the level has already.
        let level = self.tab().and_then(|tab| tab.level.as_ref()).filter(|_| self.kit.kind().is_none());
        if let Some(kind) = level.and_then(LevelView::first_kind) {
            self.kit.brush = Brush::Kinds(vec![(kind, 1.0)]);
        }
    }

    /// Unsaved edits stay with the pack, so closing a tab loses nothing.
    pub fn close_tab(&mut self, index: usize) {
        if index < self.tabs.len() {
            let closed = self.tabs.remove(index);
            self.active = (self.active - usize::from(index < self.active)).min(self.tabs.len().saturating_sub(1));
            self.playtest.take_if(|playtest| playtest.file == closed.file);
        }
    }

    pub fn tab(&self) -> Option<&Tab> {
        self.tabs.get(self.active)
    }

    pub fn tab_mut(&mut self) -> Option<&mut Tab> {
        self.tabs.get_mut(self.active)
    }

    pub fn bench(&mut self) -> Option<Bench<'_>> {
        self.tool_and_bench().map(|(_, bench)| bench)
    }

    pub fn tool_and_bench(&mut self) -> Option<(&mut dyn Tool, Bench<'_>)> {
        let Tab { level, selection, .. } = self.tabs.get_mut(self.active)?;
        let level = level.as_mut().and_then(|level| level.catch_up(&mut self.project).then_some(level))?;
        Some((&mut *self.tool_state, Bench { project: &mut self.project, level, kit: &mut self.kit, selection }))
    }

    pub fn take_tool(&mut self, tool: &'static ToolInfo) {
        (self.tool, self.tool_state, self.message) = (tool, (tool.make)(), None);
    }

    /// Undoes or redoes, and shows the file that this changed, unless that would hide the table.
    pub fn travel_to(&mut self, done: usize) {
        let changed = self.project.travel_to(done).filter(|_| !self.table.is_in_sight);
        self.project.refresh();
        if let Some(file) = changed.filter(|file| !self.is_active(file) && (file != MANIFEST || !self.shows_a_form())) {
            self.open(&file);
        }
    }

    pub fn save(&mut self) -> Result<(), String> {
        let result = self.project.save();
        self.keep_journal();
        match result {
            Ok(()) => self.say("Saved.".to_owned()),
            // This has a question of its own.
            Err(SaveError::Conflict(_)) => {}
            Err(error) => return Err(error.to_string()),
        }
        Ok(())
    }

    pub fn say(&mut self, message: String) {
        self.message = Some(message);
    }

    /// Whether the user has to be asked something before anything else.
    pub fn has_question(&self) -> bool {
        self.project.conflict().is_some() || !self.journal.recoverable().is_empty()
    }

    pub fn discard_journal(&mut self) {
        // The worst that a failure here can do is to offer the work back once more.
        self.journal.discard().ok();
    }

    pub fn poll(&mut self) -> bool {
        if self.journal_due.take_if(|due| *due <= Instant::now()).is_some() {
            self.keep_journal();
        }
        self.project.poll() | self.lab.poll() | self.findings.update(&self.project, &self.wake)
    }

    pub fn begin_frame(&mut self, ctx: &Context) {
        (self.canvas.scene, self.canvas.readout, self.table.is_in_sight) = Default::default();
        if self.tab().is_none_or(|tab| tab.level.is_none()) {
            self.project.refresh();
        } else if self.project.is_stale()
            && self.changed.1.elapsed() >= REST
            && !ctx.input(|input| input.pointer.any_down())
        {
            self.reload();
        }
        self.catch_up();
    }

    pub fn end_frame(&mut self, ctx: &Context) {
        if !ctx.input(|input| input.pointer.any_down()) && !ctx.text_edit_focused() {
            self.project.end_gesture();
        }
        let now = Instant::now();
        if self.changed.0 != self.project.revision() {
            self.changed = (self.project.revision(), now);
            self.journal_due.get_or_insert(now + JOURNAL_DELAY);
            self.message.take_if(|_| self.project.unsaved().next().is_some());
            ctx.request_repaint();
        }
        let due = self.journal_due.into_iter().chain(self.project.is_stale().then_some(self.changed.1 + REST));
        due.for_each(|due| ctx.request_repaint_after(due.saturating_duration_since(now) + Duration::from_millis(30)));
    }

    /// Brings the content and the level on the canvas up to date with everything that has been painted.
    pub fn reload(&mut self) {
        self.project.refresh();
        if let Some(tab) = self.tab_mut() {
            (tab.level, tab.failed_at) = (None, 0);
        }
        self.catch_up();
    }

    fn catch_up(&mut self) {
        for (old, new) in self.project.take_renames() {
            if let Some(tab) = self.tabs.iter_mut().find(|tab| tab.file == old) {
                tab.move_to(new);
            }
        }
        while let Some(gone) = self.tabs.iter().position(|tab| !self.project.can_show(&tab.file)) {
            self.close_tab(gone);
        }
        if let Some(file) = self.tab().map(|tab| tab.file.clone()).filter(|file| LevelView::is_for(file)) {
            self.playtest.take_if(|playtest| playtest.file != file);
            self.last_level = Some(file);
        }
        let (revision, Some(tab)) = (self.project.revision(), self.tabs.get_mut(self.active)) else { return };
        if tab.level.as_ref().map_or(tab.failed_at, |level| level.revision) != revision {
            (tab.level, tab.failed_at) = (LevelView::of(&mut self.project, &tab.file), revision);
        }
        if let Some(level) = &tab.level {
            let Selection { layer, item, .. } = &mut tab.selection;
            *layer = level.sheet.layers().find(|other| other == layer).unwrap_or_default();
            item.take_if(|item| item.place().find(&level.about().tree).is_none());
        }
    }

    pub fn keep_journal(&mut self) {
        if let Err(failure) = self.journal.write(&self.project) {
            self.say(format!("Unsaved work cannot be kept safe: {failure}"));
        }
    }

    pub fn window_title(&self) -> String {
        let mark = if self.project.unsaved().next().is_some() { "• " } else { "" };
        let file = self.tab().map_or(String::new(), |tab| format!("{} – ", self.name_of(&tab.file)));
        printable(&format!("{mark}{file}{} – Mortar Editor", self.project.id()))
    }

    pub fn status_bar(&self, ui: &mut Ui) {
        ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
            ui.weak(&self.canvas.readout);
            ui.with_layout(egui::Layout::left_to_right(egui::Align::Center), |ui| {
                let has_level = self.tab().is_some_and(|tab| tab.level.is_some());
                let hint = if has_level {
                    self.tool.hint
                } else {
                    "Drop a picture or a sound on the window to add it. F5 plays the last level beside the form."
                };
                let text = match self.playtest.as_ref().map(|playtest| playtest.pace) {
                    Some(Pace::Playing) => "Play-testing. F6 pauses and F5 stops. Open a definition to change it as you play.",
                    Some(_) => "Thin trails are the past and thick ones the future. Click an entity, or edit and see the same input play out. F10 takes control.",
                    None => self.message.as_deref().unwrap_or(hint),
                };
                ui.add(egui::Label::new(text).truncate());
            });
        });
    }
}
