//! The state of an open pack: its tabs, the tool in hand and the play-test.

mod actions;
mod captions;
mod findings;
mod tabs;
mod upkeep;

use std::sync::Arc;

use mortar_engine::Content;

pub use self::tabs::Tab;
use self::{findings::Findings, upkeep::Timers};
use super::{Command, Wake};
use crate::{
    canvas::Canvas,
    lab::{Assignment, Lab},
    level::Stamp,
    panes::table::Table,
    playtest::Playtest,
    preview::Preview,
    project::{Journal, Project},
    tools::{self, Bench, Kit, Tool, ToolInfo},
    widgets::Pictures,
};

pub struct Workspace {
    pub project: Project,
    pub journal: Journal,
    pub tabs: Vec<Tab>,
    pub active: usize,
    pub kit: Kit,
    pub tool: &'static ToolInfo,
    /// What it remembers of its gesture.
    tool_state: Box<dyn Tool>,
    /// A copy of those in the preferences.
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
    pub sounds: Vec<(Arc<Content>, mortar_player::SoundRequest)>,
    pub pictures: Pictures,
    pub findings: Findings,
    /// What the panes have asked for in this frame.
    pub commands: Vec<Command>,
    /// The file of the level that was last on the canvas.
    last_level: Option<String>,
    message: Option<String>,
    wake: Wake,
    timers: Timers,
}

impl Workspace {
    pub fn new(project: Project, wake: Wake, stamps: Vec<Stamp>) -> Self {
        let mut workspace = Self {
            journal: Journal::of(&project),
            timers: Timers::new(project.revision()),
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
        };
        workspace.wake_with(wake);
        workspace
    }

    pub fn is_playing_on_canvas(&self) -> bool {
        self.playtest.as_ref().is_some_and(|playtest| self.is_active(&playtest.file))
    }

    /// The level on the canvas or, beside a form, the last that was.
    pub fn level_to_play(&self) -> Option<String> {
        self.last_level.clone().filter(|file| self.project.definition(file).is_some())
    }

    /// What the bot would play for the open file.
    pub fn assignment(&self) -> Option<Assignment> {
        Assignment::of(self.project.content(), self.project.definition(&self.tab()?.file)?)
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

    pub fn say(&mut self, message: String) {
        self.message = Some(message);
    }

    /// Whether the user has to be asked something before anything else.
    pub fn has_question(&self) -> bool {
        self.project.conflict().is_some()
            || !self.project.read_only().is_empty()
            || !self.journal.recoverable().is_empty()
    }
}
