//! The command palette: a search over all commands that can be run now.

use egui::{Key, Modifiers, TextEdit, Ui};

use super::{Dialog, Outcome, entered};
use crate::{
    app::Editor,
    session::menu::{ENTRIES, Entry},
};

#[derive(Default)]
pub(super) struct Palette {
    search: String,
    row: usize,
}

impl Dialog for Palette {
    fn show(&mut self, ui: &mut Ui, editor: &mut Editor) -> Outcome {
        let Self { search, row } = self;
        let step = |key| ui.input_mut(|input| usize::from(input.consume_key(Modifiers::NONE, key)));
        *row = (*row + step(Key::ArrowDown)).saturating_sub(step(Key::ArrowUp));
        ui.add(TextEdit::singleline(search).hint_text("Type a command").desired_width(f32::INFINITY)).request_focus();
        let words = search.to_lowercase();
        let matches = |entry: &Entry| {
            words.split_whitespace().all(|word| format!("{} {}", entry.menu, entry.label).to_lowercase().contains(word))
        };
        let found: Vec<_> =
            ENTRIES.iter().filter(|entry| matches(entry) && editor.can(&entry.command)).take(12).collect();
        *row = (*row).min(found.len().saturating_sub(1));
        let entered = entered(ui);
        let mut chosen = None;
        for (index, entry) in found.into_iter().enumerate() {
            let button =
                entry.button(ui.ctx()).selected(index == *row).min_size(egui::vec2(ui.available_width(), 24.0));
            if ui.add(button).clicked() || entered && index == *row {
                chosen = Some(entry.command.clone());
            }
        }
        chosen.map_or(Outcome::Stays, Outcome::Runs)
    }
}
