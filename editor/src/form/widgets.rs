//! Small things that forms are made of.

use egui::{
    Button, Id, Key, Popup, PopupCloseBehavior, Rect, Response, RichText, ScrollArea, Sense, TextEdit, Ui, Vec2,
    WidgetInfo, WidgetType, vec2,
};

use super::{Slot, title, wording::explanation};

pub const THUMBNAIL: Vec2 = vec2(26.0, 18.0);

/// Tells assistive tools which field a widget is for, and explains that under the pointer.
pub(super) fn labelled(response: Response, slot: &Slot) -> Response {
    response.ctx.accesskit_node_builder(response.id, |node| node.set_label(title(slot.field_name())));
    match explanation(slot) {
        text if text.is_empty() || response.dragged() || response.has_focus() => response,
        text => response.on_hover_text(text),
    }
}

/// A button that is only a sign.
pub(super) fn sign_button(ui: &mut Ui, sign: &str, label: &str) -> Response {
    let response = ui.add(Button::new(RichText::new(sign).weak()).frame_when_inactive(false).small());
    response.widget_info(|| WidgetInfo::labeled(WidgetType::Button, true, label));
    response.on_hover_text(label)
}

/// A row of a list to choose from, with room for a thumbnail, which is returned.
pub fn picture_choice(ui: &mut Ui, label: &str, note: &str, selected: bool) -> (Response, Rect) {
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), 24.0), Sense::click());
    response.widget_info(|| WidgetInfo::selected(WidgetType::Button, true, selected, label));
    if ui.is_rect_visible(rect) {
        let (visuals, painter) = (ui.style().interact_selectable(&response, selected), ui.painter_at(rect));
        if selected || response.hovered() {
            painter.rect_filled(rect, 3.0, visuals.weak_bg_fill);
        }
        let mut job = egui::text::LayoutJob::default();
        job.append(label, 0.0, egui::TextFormat::simple(egui::FontId::proportional(12.5), visuals.text_color()));
        job.append(
            note,
            8.0,
            egui::TextFormat::simple(egui::FontId::proportional(11.0), ui.visuals().weak_text_color()),
        );
        job.wrap = egui::text::TextWrapping::truncate_at_width(rect.width() - THUMBNAIL.x - 12.0);
        let galley = painter.layout_job(job);
        painter.galley(
            rect.left_center() + vec2(THUMBNAIL.x + 10.0, -galley.size().y / 2.0),
            galley,
            visuals.text_color(),
        );
    }
    (response, Rect::from_center_size(rect.left_center() + vec2(THUMBNAIL.x / 2.0 + 3.0, 0.0), THUMBNAIL))
}

/// A search field that remembers its text, which is returned in lower case.
pub fn search_field(ui: &mut Ui, memory: Id, hint: &str) -> (Response, String) {
    let mut search: String = ui.data(|data| data.get_temp(memory)).unwrap_or_default();
    let shown = format!("{} {hint}", egui_phosphor::regular::MAGNIFYING_GLASS);
    let response = ui.add(TextEdit::singleline(&mut search).hint_text(shown).desired_width(f32::INFINITY));
    ui.ctx().accesskit_node_builder(response.id, |node| node.set_label(hint));
    ui.data_mut(|data| data.insert_temp(memory, search.clone()));
    (response, search.trim().to_lowercase())
}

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
