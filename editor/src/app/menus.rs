//! The ways to a command: menus and shortcuts.

use egui::{Context, Event, Key, KeyboardShortcut, MenuBar, Modifiers, Ui};

use super::Editor;
use crate::session::{
    Command,
    menu::{ENTRIES, MENUS},
};

impl Editor {
    pub(super) fn menus(&self, ui: &mut Ui) -> Option<Command> {
        let mut chosen = None;
        MenuBar::new().ui(ui, |ui| {
            for menu in MENUS {
                ui.menu_button(menu, |ui| {
                    for entry in ENTRIES.iter().filter(|entry| entry.menu == menu) {
                        let button = entry.button(ui.ctx()).selected(self.is_on(&entry.command));
                        if ui.add_enabled(self.can(&entry.command), button).clicked() {
                            chosen = Some(entry.command.clone());
                        }
                    }
                });
            }
        });
        chosen
    }

    pub(super) fn shortcuts(&self, ctx: &Context) -> Vec<Command> {
        let (typing, listing) = (ctx.text_edit_focused(), egui::Popup::is_any_open(ctx));
        let redo = (KeyboardShortcut::new(Modifiers::COMMAND | Modifiers::SHIFT, Key::Z), Command::Redo);
        let bound: Vec<_> =
            ENTRIES.iter().filter_map(|entry| Some((entry.shortcut?, entry.command.clone()))).chain([redo]).collect();
        let meaning = |event: &Event| match event {
            Event::Key { key, pressed: true, modifiers, .. } => {
                let matches = |(shortcut, _): &&(KeyboardShortcut, _)| {
                    shortcut.logical_key == *key && modifiers.matches_exact(shortcut.modifiers)
                };
                bound.iter().find(matches).map(|(_, command)| command.clone())
            }
            // The system's clipboard keys arrive as these.
            Event::Cut => Some(Command::Cut),
            Event::Copy => Some(Command::Copy),
            Event::Paste(text) => Some(Command::Pasted(text.clone())),
            _ => None,
        };
        let gets_through = |command: &Command| {
            !(typing || listing)
                || matches!(
                    command,
                    Command::Save | Command::Play | Command::Quit | Command::SearchCommands | Command::Export
                )
        };
        ctx.input(|input| {
            input
                .events
                .iter()
                .filter_map(meaning)
                .filter(|command| gets_through(command) && self.can(command))
                .collect()
        })
    }
}
