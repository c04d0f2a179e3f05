//! A record, as a row for each field.

use egui::{Align, Label, Popup, Response, RichText, Sense, Ui, collapsing_header::CollapsingState, vec2};
use egui_phosphor::regular as icon;
use mortar_engine::{
    schema::Record,
    text::{Node, Span},
};

use super::{
    Forms, Layout, Origin, Role, Slot,
    chooser::{chooser, explained_choice},
    wording::explanation,
};
use crate::{
    project::Subject,
    session::Command,
    ui::widgets::{sign_button, style, title},
};

/// Below this width, labels are narrower, and the names of what a value inherits from are left out.
pub(super) const ROOMY: f32 = 340.0;

impl Forms<'_, '_> {
    /// The common fields, then any others that are set, then a menu of the rest.
    pub fn record(&mut self, ui: &mut Ui, slot: &Slot, hidden: &[&str]) {
        let Some(record) = slot.record() else { return };
        let rank = |slot: &Slot| record.common.iter().position(|name| name == slot.field_name());
        let is_small = record.common.is_empty() && record.fields.len() <= 4;
        let fields = slot.fields().into_iter().filter(|slot| !hidden.contains(&slot.field_name()));
        let (mut shown, rest): (Vec<_>, Vec<_>) =
            fields.partition(|slot| is_small || slot.is_set() || slot.is_required() || rank(slot).is_some());
        // A sentence keeps its order. Elsewhere, what takes much room comes last.
        if !is_sentence(record) {
            let is_first =
                |slot: &Slot| slot.field_name() == "name" || record.one_of.iter().any(|name| name == slot.field_name());
            shown.sort_by_key(|slot| {
                (Layout::of(slot.form) == Layout::Cards, !is_first(slot), rank(slot).unwrap_or(usize::MAX))
            });
        }
        shown.iter().for_each(|slot| drop(ui.push_id(slot.field_name(), |ui| self.row(ui, slot))));
        if !rest.is_empty() {
            let button = ui.add(
                egui::Button::new(RichText::new(format!("{} More fields", icon::PLUS)).weak())
                    .frame_when_inactive(false),
            );
            self.field_chooser(&button, &rest);
        }
    }

    pub(super) fn field_chooser(&mut self, button: &Response, fields: &[Slot]) {
        let chosen = chooser(button, "Search fields", |ui, search| {
            let ranked = fields
                .iter()
                .filter_map(|slot| Some((search.rank(&title(slot.field_name()), &explanation(slot))?, slot)));
            let mut found: Vec<_> = ranked.collect();
            found.sort_by_key(|(rank, _)| *rank);
            let mut rows = found.into_iter().map(|(_, slot)| slot);
            rows.find(|slot| {
                explained_choice(ui, &title(slot.field_name()), &explanation(slot), false) || search.entered
            })
        });
        if let Some(slot) = chosen {
            self.edit("Add", slot, |project| slot.introduce(project));
        }
    }

    /// A field with its label.
    pub fn row(&mut self, ui: &mut Ui, slot: &Slot) {
        let is_unset = slot.is_optional() && slot.value().is_none();
        match Layout::of(slot.form) {
            Layout::Rows if !is_unset => self.section(ui, slot, |forms, ui| forms.record(ui, slot, &[])),
            Layout::Cards => self.section(ui, slot, |forms, ui| forms.members(ui, slot)),
            layout => {
                let is_in_sentence = slot.parent.as_ref().and_then(|holder| holder.record()).is_some_and(is_sentence);
                let width = if is_in_sentence {
                    50.0
                } else if ui.available_width() < ROOMY {
                    70.0
                } else {
                    88.0
                };
                self.line(ui, slot, |forms, ui| {
                    ui.allocate_ui_with_layout(vec2(width, 20.0), egui::Layout::left_to_right(Align::Center), |ui| {
                        ui.set_min_size(vec2(width, 20.0));
                        forms.label(ui, slot);
                    });
                    ui.vertical(
                        |ui| if layout == Layout::Lines { forms.members(ui, slot) } else { forms.flow(ui, slot) },
                    );
                });
            }
        }
    }

    /// Something with room at its right for where its value comes from, and for taking that away.
    pub(super) fn line(&mut self, ui: &mut Ui, slot: &Slot, body: impl FnOnce(&mut Self, &mut Ui)) -> Response {
        let names_origin = ui.available_width() >= ROOMY && lender_of(slot).is_some();
        let (whole, tail) = (ui.available_rect_before_wrap(), if names_origin { 104.0 } else { 22.0 });
        let size = vec2((whole.width() - tail).max(60.0), 20.0);
        let shown = ui.allocate_ui_with_layout(size, egui::Layout::left_to_right(Align::Min), |ui| body(self, ui));
        let corner = egui::Rect::from_min_size(egui::pos2(whole.right() - tail, whole.top()), vec2(tail, 20.0));
        let builder =
            egui::UiBuilder::new().id_salt("tail").max_rect(corner).layout(egui::Layout::right_to_left(Align::Center));
        self.tail(&mut ui.new_child(builder), slot, names_origin);
        shown.response
    }

    fn section(&mut self, ui: &mut Ui, slot: &Slot, body: impl FnOnce(&mut Self, &mut Ui)) {
        let is_open =
            Layout::of(slot.form) == Layout::Cards || !matches!(slot.origin(), Origin::Inherited(_)) && slot.is_set();
        let is_usual = slot.record().is_some_and(|record| !record.common.is_empty());
        let mut state = CollapsingState::load_with_default_open(ui.ctx(), ui.id().with("section"), is_open || is_usual);
        ui.add_space(2.0);
        self.line(ui, slot, |forms, ui| {
            ui.horizontal(|ui| {
                ui.spacing_mut().item_spacing.x = 2.0;
                state.show_toggle_button(ui, egui::collapsing_header::paint_default_icon);
                if forms.label(ui, slot).clicked() {
                    state.toggle(ui);
                }
                if !state.is_open() {
                    ui.add_space(8.0);
                    ui.add(Label::new(RichText::new(slot.summary()).weak()).truncate());
                }
            });
        });
        state.show_body_unindented(ui, |ui| ui.indent("body", |ui| body(self, ui)));
    }

    /// The field's name, bright if this file sets it. The right button opens what else can be done with it.
    pub(super) fn label(&mut self, ui: &mut Ui, slot: &Slot) -> Response {
        let text = RichText::new(slot.label());
        let (text, note) = match slot.origin() {
            Origin::Own => (text.strong(), String::new()),
            Origin::Overrides(span) => (text.strong(), format!("\n\nOverrides {span}.")),
            Origin::Inherited(span) => (text, format!("\n\nInherited from {span}. Change it to override it.")),
            Origin::Default => (text.weak(), String::new()),
        };
        let doc = if matches!(slot.role, Role::Like) { "What it inherits from.".to_owned() } else { explanation(slot) };
        let more = if slot.inherited.is_some() { "\nRight-click for other ways to override it." } else { "" };
        let response = ui.add(Label::new(text).truncate().show_tooltip_when_elided(false).sense(Sense::click()));
        if slot.inherited.is_some() {
            Popup::context_menu(&response).show(|ui| self.ways_to_override(ui, slot));
        }
        response.on_hover_text(format!("{doc}{note}{more}"))
    }

    fn ways_to_override(&mut self, ui: &mut Ui, slot: &Slot) {
        let mut offer = |possible, label: &str| ui.add_enabled(possible, egui::Button::new(label)).clicked();
        if offer(slot.own.is_none(), "Copy the inherited value here") {
            self.edit("Override", slot, |project| slot.take_over(project));
        }
        if offer(slot.can_scale() && slot.factor().is_none(), "Multiply the inherited value") {
            self.edit("Scale", slot, |project| slot.scale(project, 1.5));
        }
        if offer(slot.is_optional(), "Set it to none") {
            self.set(slot, |_| "None".to_owned());
        }
    }

    fn tail(&mut self, ui: &mut Ui, slot: &Slot, names_origin: bool) {
        ui.spacing_mut().item_spacing.x = 0.0;
        let what = title(slot.field_name()).to_lowercase();
        let is_member = matches!(slot.role, Role::Item(_) | Role::Entry(_));
        if matches!(slot.origin(), Origin::Overrides(_)) {
            let was = slot.inherited.as_ref().filter(|_| Layout::of(slot.form) == Layout::Inline).map(Node::to_string);
            let label = format!("Revert {what} to {}", was.as_deref().unwrap_or("what is inherited"));
            if sign_button(ui, style::UNDO, &label).clicked() {
                self.edit("Revert", slot, |project| slot.revert(project));
            }
        } else if is_member && slot.can_be_spared() {
            if sign_button(ui, icon::X, &format!("Remove from {what}")).clicked() {
                self.edit("Remove from", slot, |project| slot.remove(project));
            }
        } else if !is_member
            && slot.own.is_some()
            && (Layout::of(slot.form) == Layout::Rows || slot.items().len() + slot.entries().len() == 0)
            && !slot.is_required()
            && sign_button(ui, icon::X, &format!("Remove {what}")).clicked()
        {
            self.edit("Remove", slot, |project| slot.revert(project));
        }
        if let Some(span) = lender_of(slot).filter(|_| names_origin) {
            self.origin_link(ui, &span);
        }
    }

    fn origin_link(&mut self, ui: &mut Ui, span: &Span) {
        let file = &span.source().name;
        let stem = std::path::Path::new(file).file_stem().unwrap_or_default().to_string_lossy();
        let text = RichText::new(format!("from {stem}")).size(10.5).color(style::INHERITED);
        let link = ui.add(Label::new(text).truncate().show_tooltip_when_elided(false).sense(Sense::click()));
        if link
            .on_hover_cursor(egui::CursorIcon::PointingHand)
            .on_hover_text(format!("Inherited from {span}. Click to open it."))
            .clicked()
        {
            self.cx.session.commands.extend(Subject::in_file(self.cx.project.content(), file).map(Command::Visit));
        }
    }
}

fn is_sentence(record: &Record) -> bool {
    record.fields.iter().any(|field| field.required && field.lead.is_some())
}

/// Where a value is inherited from, unless what holds it says so already.
fn lender_of(slot: &Slot) -> Option<Span> {
    let Origin::Inherited(span) = slot.origin() else { return None };
    let is_same_file = |other: &Span| other.source().name == span.source().name;
    let holder = slot.parent.as_ref().filter(|holder| !matches!(holder.role, Role::Whole));
    holder
        .is_none_or(|holder| !matches!(holder.origin(), Origin::Inherited(other) if is_same_file(&other)))
        .then_some(span)
}
