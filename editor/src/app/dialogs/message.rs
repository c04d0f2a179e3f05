//! Something that the user only has to read.

use egui::Ui;

use super::{Dialog, Outcome, entered};
use crate::app::Editor;

pub(super) struct Message(pub String);

impl Dialog for Message {
    fn show(&mut self, ui: &mut Ui, _: &mut Editor) -> Outcome {
        ui.label(&self.0);
        if ui.button("OK").clicked() || entered(ui) { Outcome::Closes } else { Outcome::Stays }
    }
}
