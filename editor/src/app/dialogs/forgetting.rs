//! Asks before a stamp is forgotten, since that is no step in any pack's history.

use egui::Ui;

use super::{Dialog, Outcome, confirm};
use crate::{app::Editor, tools::Stamp};

pub(super) struct Forgetting(pub Stamp);

impl Dialog for Forgetting {
    fn show(&mut self, ui: &mut Ui, editor: &mut Editor) -> Outcome {
        ui.heading("Forget this stamp?");
        ui.label("Undo does not bring it back.");
        confirm(ui, "Forget", true, || {
            editor.remember(|preferences| preferences.stamps.retain(|kept| *kept != self.0));
            Outcome::Closes
        })
    }
}
