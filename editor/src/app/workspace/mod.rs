//! An open pack. It owns what the views borrow, and runs their commands.

mod actions;
mod editing;
mod tabs;
mod trials;
mod upkeep;

use egui::Ui;
use mortar_engine::text::printable;

use self::upkeep::Timers;
use crate::{
    project::{Journal, Project},
    session::{Pace, Page, Session, Wake},
    tools::ToolContext,
    ui::{Pictures, name_of},
    views::panes::table::Table,
};

pub struct Workspace {
    pub project: Project,
    pub journal: Journal,
    pub session: Session,
    pub pictures: Pictures,
    pub table: Table,
    /// The file of the level that was last on the canvas.
    last_level: Option<String>,
    wake: Wake,
    timers: Timers,
}

impl Workspace {
    pub fn new(project: Project, wake: Wake) -> Self {
        let mut workspace = Self {
            journal: Journal::of(&project),
            timers: Timers::new(project.revision()),
            project,
            session: Session::default(),
            pictures: Pictures::default(),
            table: Table::default(),
            last_level: None,
            wake: wake.clone(),
        };
        workspace.wake_with(wake);
        workspace
    }

    /// The level on the canvas or, beside a form, the last that was.
    pub fn level_to_play(&self) -> Option<String> {
        self.last_level.clone().filter(|file| self.project.definition(file).is_some())
    }

    pub fn tool_context(&mut self) -> Option<ToolContext<'_>> {
        self.session.tool_in_hand(&mut self.project).map(|(_, target)| target)
    }

    /// Whether the user has to be asked something before anything else.
    pub fn has_question(&self) -> bool {
        self.project.conflict().is_some() || !self.project.read_only().is_empty() || self.journal.is_offering()
    }

    pub fn window_title(&self) -> String {
        let mark = if self.project.has_unsaved() { "• " } else { "" };
        let file = self.session.tab().map_or(String::new(), |tab| format!("{} – ", name_of(&self.project, &tab.file)));
        printable(&format!("{mark}{file}{} – Mortar Editor", self.project.id()))
    }

    pub fn status_bar(&self, ui: &mut Ui) {
        ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
            ui.weak(&self.session.canvas.readout);
            ui.with_layout(egui::Layout::left_to_right(egui::Align::Center), |ui| {
                let hint = if self.session.level().is_some() || self.session.is_drawing_pixels() {
                    self.session.tool.hint
                } else if self.session.page(&self.project) == Some(Page::Notes) {
                    "Click to add a note or take one away, and drag to change its length. Space plays."
                } else if mortar_game::desktop::takes_drops() {
                    "Drop a picture or a sound on the window to add it. F5 plays the last level beside the form."
                } else {
                    "The File menu adds pictures and sounds. F5 plays the last level beside the form."
                };
                let text = match self.session.playtest.as_ref().map(|playtest| playtest.pace) {
                    Some(Pace::Playing) => "Play-testing. F6 pauses and F5 stops. Open a definition to change it as you play.",
                    Some(_) => "Thin trails are the past and thick ones the future. Click an entity to see its rules, or edit and see the same input play out. F10 takes control.",
                    None => hint,
                };
                let text = self.session.message.as_deref().unwrap_or(text);
                ui.add(egui::Label::new(text).truncate());
            });
        });
    }
}
