//! Buttons and fields.

use egui::{
    Button, Id, PopupCloseBehavior, Response, RichText, TextEdit, Ui, WidgetInfo, WidgetText, WidgetType,
    containers::menu::{MenuButton, MenuConfig},
    vec2,
};

use super::style;

pub fn accent_button(ui: &mut Ui, label: &str) -> Response {
    ui.add(Button::new(RichText::new(label).color(egui::Color32::BLACK)).fill(style::ACCENT).min_size(vec2(64.0, 26.0)))
}

/// A sign that is on or off. Says whether it was clicked.
pub fn toggle(ui: &mut Ui, icon: &str, tip: &str, on: bool) -> bool {
    let response = ui.add(Button::selectable(on, RichText::new(icon).size(17.0)).min_size(vec2(28.0, 26.0)));
    response.widget_info(|| WidgetInfo::selected(WidgetType::Button, true, on, tip));
    response.on_hover_text(tip).clicked()
}

/// A button that is only a sign.
pub fn sign_button(ui: &mut Ui, sign: &str, label: &str) -> Response {
    let response = ui.add(Button::new(RichText::new(sign).weak()).frame_when_inactive(false).small());
    response.widget_info(|| WidgetInfo::labeled(WidgetType::Button, true, label));
    response.on_hover_text(label)
}

/// A menu that stays open, since several things in it can be ticked.
pub fn tick_menu(ui: &mut Ui, label: impl Into<WidgetText>, contents: impl FnOnce(&mut Ui)) -> Response {
    let config = MenuConfig::new().close_behavior(PopupCloseBehavior::CloseOnClickOutside);
    MenuButton::new(label.into()).config(config).ui(ui, contents).0
}

/// A search field that remembers its text, which is returned in lower case.
pub fn search_field(ui: &mut Ui, memory: Id, hint: &str) -> (Response, String) {
    let mut search: String = ui.data(|data| data.get_temp(memory)).unwrap_or_default();
    let shown = format!("{} {hint}", egui_phosphor::regular::MAGNIFYING_GLASS);
    let response = ui.add(TextEdit::singleline(&mut search).hint_text(shown).desired_width(f32::INFINITY));
    announce(&response, hint);
    ui.data_mut(|data| data.insert_temp(memory, search.clone()));
    (response, search.trim().to_lowercase())
}

/// Tells assistive tools what a widget without a visible label is called.
pub fn announce(widget: &Response, label: &str) {
    widget.ctx.accesskit_node_builder(widget.id, |node| node.set_label(label));
}
