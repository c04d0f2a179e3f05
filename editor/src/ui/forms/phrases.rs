//! Values within a line. A word and what is in its brackets read as a phrase.

use egui::{Button, Response, RichText, TextWrapMode, Ui};
use egui_phosphor::regular as icon;
use mortar_engine::schema::{Choice, Form, Variant};

use super::{
    Forms, Layout, Slot,
    chooser::{chooser, explained_choice},
    expressions::is_typed_in,
    leaves::labelled,
    slot::defaults,
    wording::{Piece, explanation, phrase, pieces},
};
use crate::ui::widgets::{sign_button, style, title};

impl Forms<'_, '_> {
    /// A value in a line that wraps, and beneath that whatever in it does not fit a line.
    pub(super) fn flow(&mut self, ui: &mut Ui, slot: &Slot) {
        let mut blocks = Vec::new();
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing.x = 4.0;
            ui.spacing_mut().text_edit_width = ui.available_width() - 8.0;
            self.slider(ui, slot);
            self.inline(ui, slot, &mut blocks);
        });
        for (index, block) in blocks.iter().enumerate() {
            ui.indent(index, |ui| if block.field().is_some() { self.row(ui, block) } else { self.members(ui, block) });
        }
    }

    pub(super) fn inline(&mut self, ui: &mut Ui, slot: &Slot, blocks: &mut Vec<Slot>) {
        let is_there = slot.value().is_some();
        match (slot.factor(), slot.form.present()) {
            (Some(factor), _) => self.factor(ui, slot, factor),
            (_, Form::Choice(choice)) => self.word(ui, slot, choice, blocks),
            _ if slot.is_expression() || slot.can_be_computed() && is_typed_in(ui, slot) => self.expression(ui, slot),
            (_, Form::List { .. }) if Layout::of(slot.form) == Layout::Inline => self.chips(ui, slot),
            (_, Form::List { .. } | Form::Table { .. }) => blocks.push(slot.clone()),
            (_, Form::Record(_)) if is_there => blocks.push(slot.clone()),
            (_, Form::Tuple(_)) if is_there => slot.parts().iter().for_each(|part| self.inline(ui, part, blocks)),
            _ => self.leaf(ui, slot),
        }
    }

    fn word(&mut self, ui: &mut Ui, slot: &Slot, choice: &'static Choice, blocks: &mut Vec<Slot>) {
        // A bare expression is the one part of the word that it stands for.
        let implied = choice.implied().filter(|_| slot.is_expression()).map(|(variant, _)| variant);
        let (current, parts) = (slot.variant().or(implied), slot.parts());
        let mut has_button = false;
        for piece in current.map_or(vec![Piece::Words("none".to_owned())], pieces) {
            match piece {
                Piece::Part(_) if implied.is_some() => self.expression(ui, slot),
                Piece::Part(index) => parts.get(index).into_iter().for_each(|part| self.inline(ui, part, blocks)),
                Piece::Words(words) if std::mem::replace(&mut has_button, true) => drop(ui.label(words)),
                Piece::Words(words) => {
                    let button =
                        ui.add(Button::new(RichText::new(words).color(style::WORD)).wrap_mode(TextWrapMode::Extend));
                    let button = labelled(button, slot);
                    if let Some(variant) = variant_chooser(&button, choice, current) {
                        self.set(slot, |project| match (&variant.payload, slot.value()) {
                            // A word such as `Not` takes the old value into its brackets.
                            (Some(inner), Some(old)) if std::ptr::eq(inner.unnamed(), slot.form.present()) => {
                                format!("{}({})", variant.name, project.transcribe(&old, &slot.form.mentions(&old)))
                            }
                            _ => defaults::for_variant(project, &slot.file, variant),
                        });
                    }
                    current.filter(|variant| !variant.doc.is_empty()).map(|variant| button.on_hover_text(&variant.doc));
                }
            }
        }
        self.named_parts(ui, slot, blocks);
    }

    /// The fields in a word's brackets, each after its name.
    fn named_parts(&mut self, ui: &mut Ui, slot: &Slot, blocks: &mut Vec<Slot>) {
        let (shown, rest): (Vec<_>, Vec<_>) =
            slot.fields().into_iter().partition(|part| part.is_set() || part.is_required());
        for part in &shown {
            if Layout::of(part.form) != Layout::Inline {
                blocks.push(part.clone());
                continue;
            }
            let name = title(part.field_name()).to_lowercase();
            // A name stays on the line of its value.
            if ui.available_size_before_wrap().x < 7.0 * name.len() as f32 + 70.0 {
                ui.end_row();
            }
            let label = ui.add(Button::new(RichText::new(&name).weak()).frame(false).wrap_mode(TextWrapMode::Extend));
            let is_spare = !part.is_required()
                && !slot.record().is_some_and(|record| record.one_of.iter().any(|name| name == part.field_name()));
            if is_spare {
                egui::Popup::menu(&label).show(|ui| {
                    if ui.button(format!("Remove {name}")).clicked() {
                        self.edit("Remove", part, |project| part.revert(project));
                    }
                });
            }
            label.on_hover_text(explanation(part) + if is_spare { "\nClick to remove it." } else { "" });
            self.inline(ui, part, blocks);
        }
        if !rest.is_empty() {
            let word = slot.variant().map_or(String::new(), |variant| title(&variant.name).to_lowercase());
            self.field_chooser(&sign_button(ui, icon::PLUS, &format!("More fields of {word}")), &rest);
        }
    }
}

/// The words of a choice, to search and choose from. Choosing the current one is choosing nothing.
pub(super) fn variant_chooser(
    button: &Response,
    choice: &'static Choice,
    current: Option<&Variant>,
) -> Option<&'static Variant> {
    let is_current = |variant: &Variant| current.is_some_and(|current| current.name == variant.name);
    let chosen = chooser(button, "Search words", |ui, search| {
        let words = |variant| phrase(variant, |_| "…".to_owned());
        let rank = |variant| {
            let by_phrase = search.rank(&words(variant), &variant.doc);
            by_phrase.into_iter().chain(search.rank(&variant.name, "")).min()
        };
        let mut found: Vec<_> = choice.variants.iter().filter_map(|variant| Some((rank(variant)?, variant))).collect();
        found.sort_by_key(|(rank, _)| *rank);
        let mut rows = found.into_iter().map(|(_, variant)| variant);
        rows.find(|variant| explained_choice(ui, &words(variant), &variant.doc, is_current(variant)) || search.entered)
    });
    chosen.filter(|variant| !is_current(variant))
}
