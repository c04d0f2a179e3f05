//! The widgets for single values.

use egui::{Button, Response, RichText, TextEdit, Ui};
use mortar_engine::{
    defs::{Color, Literal, Version, VersionRange},
    schema::Form,
    text::{Node, Source, Value, parse, quote, quote_char},
};

use super::{Forms, Role, Slot, slot::defaults, wording::explanation};
use crate::{
    project::{MANIFEST, Place},
    ui::widgets::{announce, style, title},
};

impl Forms<'_, '_> {
    pub(super) fn leaf(&mut self, ui: &mut Ui, slot: &Slot) {
        let value = slot.value();
        let text = value.as_ref().and_then(Node::text).unwrap_or_default();
        match (slot.form.present(), &value) {
            (Form::Name(_), Some(node)) if slot.takes_several_tags() => self.tags(ui, slot, node),
            (Form::Literal, _) => self.literal(ui, slot, value.as_ref()),
            (Form::Name(namespace), _) => self.name(ui, slot, *namespace),
            (Form::Text, _) if *slot.file == *MANIFEST && slot.field_name() == "id" => {
                if let Some(id) =
                    checked_field(ui, slot, text, |id| self.cx.project.can_take_id(id).then(|| id.to_owned()))
                {
                    self.edit("Change", slot, |project| project.set_id(&id));
                }
            }
            (Form::Text, _) => self.text(ui, slot, text),
            (form, None) => {
                if labelled(ui.add(Button::new(RichText::new("none").weak())), slot).clicked() {
                    self.set(slot, |project| defaults::for_form(project, &slot.file, form));
                }
            }
            (Form::Bool, Some(node)) => {
                let mut on = matches!(node.value, Value::Bool(true));
                if labelled(ui.checkbox(&mut on, ""), slot).changed() {
                    self.set(slot, |_| on.to_string());
                }
            }
            (Form::Number(number), Some(node)) => {
                self.number(ui, slot, node, number);
                let can_be_none = slot.is_optional() && !slot.default_is_none();
                if can_be_none && ui.small_button("none").on_hover_text("Set it to none").clicked() {
                    self.set(slot, |_| "None".to_owned());
                }
            }
            (Form::Between(number), Some(node)) => self.range(ui, slot, node, number),
            (Form::Color, _) => self.colour(ui, slot, text),
            (Form::Char, Some(node)) => {
                let text = if let Value::Char(symbol) = node.value { symbol.to_string() } else { text.to_owned() };
                ui.spacing_mut().text_edit_width = 16.0;
                self.checked_text(ui, slot, &text, |text| text.parse().ok().map(quote_char));
            }
            (Form::Version, _) => self.checked_text(ui, slot, text, decodable::<Version>),
            (Form::VersionRange, _) => self.checked_text(ui, slot, text, decodable::<VersionRange>),
            (form, _) => unreachable!("{form:?} is no single value"),
        }
    }

    fn colour(&mut self, ui: &mut Ui, slot: &Slot, text: &str) {
        let read = |text: &str| Color::try_from(std::borrow::Cow::from(text)).ok();
        let old = read(text).unwrap_or(Color::WHITE);
        let mut channels = old.0;
        let is_picked = labelled(ui.color_edit_button_srgba_unmultiplied(&mut channels), slot).changed();
        ui.spacing_mut().text_edit_width = 72.0;
        let typed = checked_field(ui, slot, text, |text| read(text).map(|_| quote(text)));
        let Some(new) = typed.or(is_picked.then(|| quote(&String::from(Color(channels))))) else { return };
        self.set(slot, |_| new);
        // A picture that had no tint has colours of its own, which would muddy the one that is asked for.
        let bleached = slot.parent.as_ref().and_then(|look| look.at(&Place::field("bleached")));
        if let Some(bleached) = bleached.filter(|it| slot.field_name() == "tint" && old == Color::WHITE && !it.is_set())
        {
            bleached.set(self.cx.project, "true");
        }
    }

    fn literal(&mut self, ui: &mut Ui, slot: &Slot, value: Option<&Node>) {
        ui.spacing_mut().text_edit_width = 96.0;
        self.checked_text(ui, slot, &value.map_or("None".into(), Node::to_string), as_literal);
    }

    fn text(&mut self, ui: &mut Ui, slot: &Slot, text: &str) {
        let mut text = text.to_owned();
        let is_prose = ["description", "help"].contains(&slot.field_name()) || text.contains('\n');
        let field =
            if is_prose { TextEdit::multiline(&mut text).desired_rows(1) } else { TextEdit::singleline(&mut text) };
        let field = if matches!(slot.role, Role::Part) {
            field.desired_width(ui.spacing().text_edit_width.min(150.0))
        } else {
            field
        };
        let field = labelled(ui.add_enabled(!slot.is_locked(), field), slot);
        if std::mem::take(&mut self.is_new) {
            field.request_focus();
        }
        if field.changed() {
            self.set(slot, |_| quote(&text));
        }
    }

    fn checked_text(&mut self, ui: &mut Ui, slot: &Slot, stored: &str, as_ron: impl Fn(&str) -> Option<String>) {
        if let Some(value) = checked_field(ui, slot, stored, as_ron) {
            self.set(slot, |_| value);
        }
    }
}

/// A field that gives a new value only while its text makes sense. Until then it is red.
fn checked_field(ui: &mut Ui, slot: &Slot, stored: &str, read: impl Fn(&str) -> Option<String>) -> Option<String> {
    let id = ui.next_auto_id().with("typed");
    let typed = ui.data(|data| data.get_temp(id)).filter(|_| ui.memory(|memory| memory.has_focus(id)));
    let mut text: String = typed.unwrap_or_else(|| stored.to_owned());
    let colour = read(&text).is_none().then_some(style::ERROR);
    let is_changed = labelled(ui.add(TextEdit::singleline(&mut text).id(id).text_color_opt(colour)), slot).changed();
    let value = read(&text).filter(|_| is_changed);
    ui.data_mut(|data| data.insert_temp(id, text));
    value
}

fn as_literal(text: &str) -> Option<String> {
    let parsed = parse(&Source::new("", "", text));
    Literal::of(&parsed.root).filter(|_| parsed.problems.is_empty()).map(|_| parsed.root.to_string())
}

fn decodable<T: serde::de::DeserializeOwned>(text: &str) -> Option<String> {
    ron::from_str::<T>(&format!("({})", quote(text))).ok().map(|_| quote(text))
}

/// Tells assistive tools which field a widget is for, and explains that under the pointer.
pub(super) fn labelled(response: Response, slot: &Slot) -> Response {
    announce(&response, &title(slot.field_name()));
    match explanation(slot) {
        text if text.is_empty() || response.dragged() || response.has_focus() => response,
        text => response.on_hover_text(text),
    }
}
