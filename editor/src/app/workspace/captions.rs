//! What files are called in tabs and lists, the window's title and the status bar.

use egui::Ui;
use mortar_engine::text::printable;

use super::Workspace;
use crate::{
    playtest::Pace,
    project::{FilePath, Subject},
};

impl Workspace {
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

    pub fn window_title(&self) -> String {
        let mark = if self.project.has_unsaved() { "• " } else { "" };
        let file = self.tab().map_or(String::new(), |tab| format!("{} – ", self.name_of(&tab.file)));
        printable(&format!("{mark}{file}{} – Mortar Editor", self.project.id()))
    }

    pub fn status_bar(&self, ui: &mut Ui) {
        ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
            ui.weak(&self.canvas.readout);
            ui.with_layout(egui::Layout::left_to_right(egui::Align::Center), |ui| {
                let hint = if self.level().is_some() {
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
