//! What several dialogs are made of.

use std::path::PathBuf;

use egui::{Key, RichText, TextEdit, Ui, text::CCursorRange};

use super::Outcome;

/// Says whether the name was changed.
pub(super) fn name_field(ui: &mut Ui, name: &mut String, hint: &str) -> bool {
    ui.horizontal(|ui| {
        let label = ui.label("Name");
        let mut field = TextEdit::singleline(name).hint_text(hint).desired_width(f32::INFINITY).show(ui);
        let response = field.response.response.labelled_by(label.id);
        if ui.memory(|memory| memory.focused().is_none()) {
            response.request_focus();
            // Typing replaces the old name.
            field.state.cursor.set_char_range(Some(CCursorRange::select_all(&field.galley)));
            field.state.store(ui.ctx(), response.id);
        }
        response.changed()
    })
    .inner
}

/// A path as it was typed, in which `~` is the home folder, as in a shell.
pub(super) fn typed_path(text: &str) -> PathBuf {
    let path = PathBuf::from(text.trim());
    path.strip_prefix("~").ok().zip(std::env::home_dir()).map(|(rest, home)| home.join(rest)).unwrap_or(path)
}

pub(super) fn entered(ui: &Ui) -> bool {
    ui.input(|input| input.key_pressed(Key::Enter))
}

pub(super) fn confirm(ui: &mut Ui, label: &str, ready: bool, act: impl FnOnce() -> Outcome) -> Outcome {
    let buttons = ui.horizontal(|ui| {
        (
            ui.add_enabled(ready, egui::Button::new(RichText::new(label).strong())).clicked(),
            ui.button("Cancel").clicked(),
        )
    });
    match buttons.inner {
        (_, true) => Outcome::Closes,
        (confirmed, _) if confirmed || ready && entered(ui) => act(),
        _ => Outcome::Stays,
    }
}

/// A field after its label.
pub(super) fn text_row(ui: &mut Ui, label: &str, text: &mut String) {
    ui.horizontal(|ui| {
        let label = ui.label(label);
        ui.add(TextEdit::singleline(text).desired_width(f32::INFINITY)).labelled_by(label.id);
    });
}

/// A row of buttons, and whether each was clicked.
pub(super) fn buttons<const N: usize>(ui: &mut Ui, labels: [&str; N]) -> [bool; N] {
    ui.horizontal(|ui| labels.map(|label| ui.button(label).clicked())).inner
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_leading_tilde_on_its_own_is_the_home_folder() {
        assert_eq!(typed_path(" ~/packs "), std::env::home_dir().unwrap().join("packs"));
        assert_eq!([typed_path("~packs"), typed_path("a/~")], ["~packs", "a/~"].map(PathBuf::from));
    }
}
