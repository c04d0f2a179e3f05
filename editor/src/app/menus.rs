//! The ways to a command: menus, shortcuts and the command palette.

use egui::{Button, Context, Event, Key, KeyboardShortcut, MenuBar, Modifiers, TextEdit, Ui};

use super::{
    Command, Editor,
    commands::{Entry, MENUS, entries},
};

impl Editor {
    pub(super) fn menus(&self, ui: &mut Ui) -> Option<Command> {
        let (entries, mut chosen) = (entries(), None);
        MenuBar::new().ui(ui, |ui| {
            for menu in MENUS {
                ui.menu_button(menu, |ui| {
                    for entry in entries.iter().filter(|entry| entry.menu == menu) {
                        let button = button(ui.ctx(), entry).selected(self.is_on(&entry.command));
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
        let (typing, listing) = (ctx.text_edit_focused(), ctx.any_popup_open());
        let redo = (KeyboardShortcut::new(Modifiers::COMMAND | Modifiers::SHIFT, Key::Z), Command::Redo);
        let bound: Vec<_> =
            entries().into_iter().filter_map(|entry| Some((entry.shortcut?, entry.command))).chain([redo]).collect();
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
                || matches!(command, Command::Save | Command::Play | Command::Quit | Command::Palette | Command::Export)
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

    /// The command palette: a search over all commands that can be run now.
    pub(super) fn palette(&self, ui: &mut Ui, search: &mut String, row: &mut usize) -> Option<Command> {
        let step = |key| ui.input_mut(|input| usize::from(input.consume_key(Modifiers::NONE, key)));
        *row = (*row + step(Key::ArrowDown)).saturating_sub(step(Key::ArrowUp));
        ui.add(TextEdit::singleline(search).hint_text("Type a command").desired_width(f32::INFINITY)).request_focus();
        let words = search.to_lowercase();
        let matches = |entry: &Entry| {
            words.split_whitespace().all(|word| format!("{} {}", entry.menu, entry.label).to_lowercase().contains(word))
        };
        let found: Vec<_> =
            entries().into_iter().filter(|entry| matches(entry) && self.can(&entry.command)).take(12).collect();
        *row = (*row).min(found.len().saturating_sub(1));
        let entered = ui.input(|input| input.key_pressed(Key::Enter));
        let mut chosen = None;
        for (index, entry) in found.into_iter().enumerate() {
            let button =
                button(ui.ctx(), &entry).selected(index == *row).min_size(egui::vec2(ui.available_width(), 24.0));
            if ui.add(button).clicked() || entered && index == *row {
                chosen = Some(entry.command);
            }
        }
        chosen
    }
}

fn button(ctx: &Context, entry: &Entry) -> Button<'static> {
    Button::new(entry.label.clone())
        .shortcut_text(entry.shortcut.map_or(String::new(), |shortcut| ctx.format_shortcut(&shortcut)))
}
