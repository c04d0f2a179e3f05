//! A list to search and choose from.

use egui::{Button, Key, Popup, PopupCloseBehavior, Response, ScrollArea, Ui};

use crate::ui::widgets::search_field;

/// What has been typed into a list to choose from.
pub(super) struct Search {
    pub text: String,
    /// Whether Enter was pressed, which chooses the first row.
    pub entered: bool,
}

impl Search {
    /// The best matches come first; `None` for what does not match.
    pub fn rank(&self, name: &str, more: &str) -> Option<u8> {
        let (name, more) = (name.to_lowercase(), more.to_lowercase());
        let tests =
            [name == self.text, name.starts_with(&self.text), name.contains(&self.text), more.contains(&self.text)];
        (0..).zip(tests).find_map(|(rank, holds)| holds.then_some(rank))
    }
}

/// A list to search and choose from, which a button opens.
pub(super) fn chooser<T>(button: &Response, hint: &str, list: impl FnOnce(&mut Ui, &Search) -> Option<T>) -> Option<T> {
    let memory = button.id.with("search");
    if button.clicked() {
        button.ctx.data_mut(|data| data.remove::<String>(memory));
    }
    let popup = Popup::menu(button).close_behavior(PopupCloseBehavior::CloseOnClickOutside);
    let shown = popup.show(|ui| {
        ui.set_width(280.0);
        let (field, text) = search_field(ui, memory, hint);
        let entered = field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
        field.request_focus();
        let area = ScrollArea::vertical().max_height(280.0).min_scrolled_height(280.0).auto_shrink([false, false]);
        let rows = |ui: &mut Ui| {
            let top = ui.cursor().top();
            let chosen = list(ui, &Search { text, entered });
            (ui.cursor().top() == top).then(|| ui.weak("Nothing matches."));
            chosen
        };
        area.show(ui, rows).inner.inspect(|_| ui.close())
    });
    shown?.inner
}

/// A row of such a list, for a word and what it means.
pub(super) fn explained_choice(ui: &mut Ui, label: &str, doc: &str, selected: bool) -> bool {
    let response = ui.add(Button::selectable(selected, label).truncate());
    if doc.is_empty() { response } else { response.on_hover_text(doc) }.clicked()
}
