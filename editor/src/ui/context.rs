//! What a view is given, and the buttons that send a command.

use egui::Ui;

use super::widgets::{Pictures, accent_button, toggle};
use crate::{
    project::Project,
    session::{Command, Session},
};

/// A view edits the project within an undo step, and keeps its state in the session. For all else it sends a command.
pub struct ViewContext<'a> {
    pub project: &'a mut Project,
    pub session: &'a mut Session,
    pub pictures: &'a mut Pictures,
}

pub fn play_button(ui: &mut Ui, cx: &mut ViewContext, label: &str) {
    if accent_button(ui, label).on_hover_text(Command::Play.tip(ui.ctx())).clicked() {
        cx.session.commands.push(Command::Play);
    }
}

pub fn command_button(ui: &mut Ui, cx: &mut ViewContext, icon: &str, command: Command) {
    if toggle(ui, icon, &command.tip(ui.ctx()), cx.session.is_on(&command)) {
        cx.session.commands.push(command);
    }
}
