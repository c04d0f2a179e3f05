//! What the editor keeps about an open pack beside its files: tabs, the tool in hand, play-tests and reports.

mod camera;
pub mod commands;
mod findings;
mod flights;
mod lab;
pub mod menu;
mod page;
mod pane;
mod playhead;
mod playtest;
mod preview;
mod scratch;
mod solving;
mod tabs;
mod task;
mod test_runs;

use std::sync::Arc;

use egui::{TextureHandle, TextureId};
use glam::Vec2;
use mortar_engine::{
    Content,
    defs::{Id, Part, Sound},
};
use mortar_player::Scene;

pub use self::{
    camera::{Camera, Lens},
    commands::{Command, Recipe},
    lab::{BotRequest, Heat, Lab, LevelReports},
    page::{Detail, Page},
    pane::Pane,
    playhead::Playhead,
    playtest::{HeadStart, Pace, Playtest, Probe, RuleRecord, Seating, Stops, Track, Trails, Watch, Watches},
    preview::{SpriteSheet, Stage},
    solving::Solving,
    tabs::{ProblemSite, Tab},
    task::Wake,
    test_runs::TestRuns,
};
use self::{findings::Findings, flights::Flights, preview::Preview};
use crate::{
    project::Project,
    tools::{self, Brush, Stamp, Surface, Tool, ToolContext, ToolInfo, ToolOptions},
};

#[derive(Default)]
pub struct Session {
    pub tabs: Vec<Tab>,
    pub active: usize,
    pub options: ToolOptions,
    pub pixel_editor: PixelEditor,
    pub tool: &'static ToolInfo,
    /// What it remembers of its gesture, once it has been used.
    tool_state: Option<Box<dyn Tool>>,
    /// A copy of those in the preferences.
    pub stamps: Vec<Stamp>,
    pub playtest: Option<Playtest>,
    /// The play-test that was last stopped.
    pub recording: Option<Playtest>,
    pub lab: Lab,
    pub solving: Solving,
    pub tests: TestRuns,
    /// The ids of the upgrades that a play-test starts with.
    pub upgrades: Vec<String>,
    pub seating: Seating,
    pub canvas: Canvas,
    pub preview: Preview,
    /// What is to be heard after this frame.
    pub sounds: Vec<(Arc<Content>, mortar_player::SoundRequest)>,
    pub music: Music,
    pub findings: Findings,
    /// What has been asked for in this frame, for the app to run.
    pub commands: Vec<Command>,
    pub message: Option<String>,
}

#[derive(Default)]
pub struct Canvas {
    /// What the scene will be drawn on, and its size in pixels.
    pub texture: Option<(TextureId, [u32; 2])>,
    pub scene: Option<Scene>,
    pub lens: Option<Lens>,
    /// Where in the field the pointer last was.
    pub pointer: Option<Vec2>,
    /// What is under it, for the status bar.
    pub readout: String,
    /// Whether the active tab has yet to be scrolled into view.
    pub seeks_tab: bool,
    /// Whether a stroke is under way.
    pub drawing: bool,
    pub flights: Flights,
    pub playhead: Playhead,
}

/// What the pixel editor keeps from one picture to the next.
#[derive(Default)]
pub struct PixelEditor {
    pub options: ToolOptions,
    pub hides_onion_skin: bool,
    /// With the file that it shows.
    pub texture: Option<(Arc<[u8]>, TextureHandle)>,
}

/// What the tune editor wants heard after this frame.
#[derive(Default)]
pub struct Music {
    /// With how many seconds into it that is.
    pub tune: Option<(Arc<Content>, Id<Sound>, f32)>,
    pub notes: Vec<(Part, i8)>,
}

impl Session {
    /// What the bot would play for the open file.
    pub fn assignment(&self, project: &Project) -> Option<BotRequest> {
        BotRequest::of(project.content(), project.definition(&self.tab()?.file)?)
    }

    pub fn is_playing_on_canvas(&self) -> bool {
        self.playtest.as_ref().is_some_and(|playtest| self.is_active(&playtest.file))
    }

    pub fn page(&self, project: &Project) -> Option<Page> {
        self.tab().map(|tab| tab.page(project))
    }

    /// Whether the tools have a picture to work on.
    pub fn is_drawing_pixels(&self) -> bool {
        self.tab().is_some_and(|tab| tab.picture.is_some() && tab.chosen_page != Some(Page::Fields))
    }

    /// Those for whatever the tools work on.
    pub fn tool_options(&mut self) -> &mut ToolOptions {
        if self.is_drawing_pixels() { &mut self.pixel_editor.options } else { &mut self.options }
    }

    pub fn tool_in_hand<'a>(&'a mut self, project: &'a mut Project) -> Option<(&'a mut dyn Tool, ToolContext<'a>)> {
        let is_drawing_pixels = self.is_drawing_pixels();
        let Tab { level, picture, selection, .. } = self.tabs.get_mut(self.active)?;
        let (surface, options) = if is_drawing_pixels {
            (
                picture.as_mut().and_then(|it| it.catch_up(project).then_some(Surface::Picture(it)))?,
                &mut self.pixel_editor.options,
            )
        } else {
            (level.as_mut().and_then(|it| it.catch_up(project).then_some(Surface::Level(it)))?, &mut self.options)
        };
        let tool = self.tool_state.get_or_insert_with(self.tool.make);
        Some((&mut **tool, ToolContext { project, surface, options, selection }))
    }

    pub fn take_tool(&mut self, tool: &'static ToolInfo) {
        (self.tool, self.tool_state, self.message) = (tool, None, None);
    }

    pub fn take_stamp(&mut self, stamp: Stamp) {
        self.tool_options().brush = Brush::Stamp(stamp);
        if let Some(tab) = self.tab_mut() {
            tab.selection.cells.clear();
        }
        self.take_tool(tools::BRUSH);
    }

    pub fn is_on(&self, command: &Command) -> bool {
        let playtest = self.playtest.as_ref();
        let mirror = if self.is_drawing_pixels() { &self.pixel_editor.options } else { &self.options }.mirror;
        match *command {
            Command::Tool(tool) => tool == self.tool && playtest.is_none_or(|playtest| playtest.paints),
            Command::MirrorX => mirror.x,
            Command::MirrorY => mirror.y,
            Command::Snap => self.options.snap,
            Command::Pause => playtest.is_some_and(|playtest| playtest.pace == Pace::Paused),
            Command::SlowMotion => playtest.is_some_and(|playtest| playtest.slow),
            Command::Shapes => playtest.is_some_and(|playtest| playtest.shapes),
            _ => false,
        }
    }

    pub fn say(&mut self, message: String) {
        self.message = Some(message);
    }
}
