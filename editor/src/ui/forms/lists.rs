//! Lists and maps: as chips in a line, as lines, or as cards.

use egui::{
    Button, CursorIcon, DragAndDrop, Frame, Id, Label, Rect, RichText, Sense, Stroke, Ui, WidgetInfo, WidgetType,
    collapsing_header::CollapsingState,
};
use egui_phosphor::regular as icon;
use mortar_engine::{
    schema::{Form, Variant},
    text::{quote, quote_char},
};

use super::{
    Forms, Layout, Origin, Role, Slot, keys::key_catcher, phrases::variant_chooser, slot::defaults, wording::unquoted,
};
use crate::ui::widgets::{sign_button, style};

/// A longer list shows this many members until it is asked for the rest.
const FIRST_FEW: usize = 60;

/// An item on its way to another place in its list.
struct Dragged {
    list: Id,
    from: usize,
}

impl Forms<'_, '_> {
    /// Each member of a list or map, and a way to add one.
    pub(super) fn members(&mut self, ui: &mut Ui, holder: &Slot) {
        let (members, list) = ([holder.items(), holder.entries()].concat(), ui.id());
        let shows_all = ui.data(|data| data.get_temp(list.with("all"))).unwrap_or(false);
        let are_few =
            members.iter().filter(|member| matches!(member.origin(), Origin::Own | Origin::Overrides(_))).count() <= 2;
        let newest = ui.data_mut(|data| data.remove_temp::<usize>(list.with("newest")));
        for (index, member) in members.iter().enumerate().take(if shows_all { usize::MAX } else { FIRST_FEW }) {
            self.is_new = newest == Some(index);
            let shown = ui.push_id(index, |ui| match Layout::of(holder.form) {
                Layout::Cards => self.card(ui, list, member, are_few),
                _ => self.member_line(ui, list, member),
            });
            self.is_new = false;
            self.take_drop(ui, list, shown.response.rect, holder, member);
        }
        if members.len() > FIRST_FEW && !shows_all && ui.link(format!("Show all {}", members.len())).clicked() {
            ui.data_mut(|data| data.insert_temp(list.with("all"), true));
        }
        ui.horizontal_wrapped(|ui| {
            if self.adder(ui, holder, members.len(), &format!("{} Add", icon::PLUS)) {
                ui.data_mut(|data| data.insert_temp(list.with("newest"), members.len()));
            }
            self.left_out(ui, holder);
        });
    }

    /// A list of words, within a line.
    pub(super) fn chips(&mut self, ui: &mut Ui, list: &Slot) {
        let items = list.items();
        for item in &items {
            let (text, tip) = match item.origin() {
                Origin::Inherited(span) => (
                    RichText::new(item.summary()).color(style::INHERITED),
                    format!("Inherited from {span}. Click to leave it out."),
                ),
                _ => (RichText::new(item.summary()), "Click to remove it.".to_owned()),
            };
            let chip = Button::new((text, RichText::new(icon::X).size(9.0).weak()))
                .corner_radius(9.0)
                .wrap_mode(egui::TextWrapMode::Extend);
            let chip = ui.add(chip);
            chip.widget_info(|| WidgetInfo::labeled(WidgetType::Button, true, format!("Remove {}", item.summary())));
            if chip.on_hover_text(tip).clicked() {
                self.edit("Remove from", item, |project| item.remove(project));
            }
        }
        self.adder(ui, list, items.len(), icon::PLUS);
        self.left_out(ui, list);
    }

    fn member_line(&mut self, ui: &mut Ui, list: Id, member: &Slot) {
        self.line(ui, member, |forms, ui| {
            ui.spacing_mut().item_spacing.x = 3.0;
            ui.horizontal(|ui| forms.lead(ui, list, member));
            ui.vertical(|ui| match Layout::of(member.form) {
                Layout::Lines => forms.members(ui, member),
                _ if member.is_locked() => drop(ui.add_enabled_ui(false, |ui| forms.flow(ui, member))),
                _ => forms.flow(ui, member),
            });
        });
    }

    fn card(&mut self, ui: &mut Ui, list: Id, member: &Slot, are_few: bool) {
        let is_inherited = matches!(member.origin(), Origin::Inherited(_));
        let mut state =
            CollapsingState::load_with_default_open(ui.ctx(), ui.id().with("card"), are_few && !is_inherited);
        state.set_open(std::mem::take(&mut self.is_new) || state.is_open());
        let stroke = if is_inherited { ui.visuals().widgets.noninteractive.bg_stroke } else { Stroke::NONE };
        let fill = if is_inherited {
            egui::Color32::TRANSPARENT
        } else {
            egui::Color32::from_rgba_unmultiplied(130, 145, 255, 14)
        };
        Frame::new().fill(fill).stroke(stroke).corner_radius(5.0).inner_margin(4.0).show(ui, |ui| {
            ui.set_width(ui.available_width());
            self.line(ui, member, |forms, ui| {
                ui.horizontal(|ui| {
                    ui.spacing_mut().item_spacing.x = 3.0;
                    state.show_toggle_button(ui, egui::collapsing_header::paint_default_icon);
                    forms.lead(ui, list, member);
                    let heading = Label::new(member.heading()).sense(Sense::click());
                    if ui.add(if state.is_open() { heading.truncate() } else { heading.wrap() }).clicked() {
                        state.toggle(ui);
                    }
                });
            });
            state.show_body_unindented(ui, |ui| {
                if member.is_locked()
                    && ui.button("Override").on_hover_text("Puts a copy of it here, in its place.").clicked()
                {
                    self.edit("Override", member, |project| member.take_over(project));
                }
                ui.add_enabled_ui(!member.is_locked(), |ui| self.record(ui, member, &[]));
            });
        });
    }

    /// What comes before a member: the handle of an item, or the key of an entry.
    fn lead(&mut self, ui: &mut Ui, list: Id, member: &Slot) {
        match (&member.role, member.key()) {
            (_, Some(key)) => {
                ui.spacing_mut().text_edit_width = 110.0;
                ui.push_id("key", |ui| self.leaf(ui, &key));
            }
            (Role::Entry(_), None) => drop(ui.label(RichText::new(member.key_text()).color(style::INHERITED))),
            (&Role::Item(Some(from)), _) if member.inherited.is_none() => {
                let handle = ui.add(Label::new(RichText::new(icon::DOTS_SIX_VERTICAL).weak()).sense(Sense::drag()));
                handle.widget_info(|| {
                    WidgetInfo::labeled(WidgetType::Button, true, format!("Move {} {}", member.field_name(), from + 1))
                });
                handle.on_hover_cursor(CursorIcon::Grab).dnd_set_drag_payload(Dragged { list, from });
            }
            _ => {}
        }
    }

    fn take_drop(&mut self, ui: &Ui, list: Id, rect: Rect, holder: &Slot, member: &Slot) {
        let dragged = DragAndDrop::payload::<Dragged>(ui.ctx()).filter(|dragged| dragged.list == list);
        let (Some(dragged), &Role::Item(Some(to)), None) = (dragged, &member.role, &member.inherited) else { return };
        let is_level_with = |at: egui::Pos2| rect.expand(2.0).y_range().contains(at.y);
        if to != dragged.from && ui.ctx().pointer_latest_pos().is_some_and(is_level_with) {
            let y = if dragged.from < to { rect.bottom() + 1.0 } else { rect.top() - 1.0 };
            ui.painter().hline(rect.x_range(), y, Stroke::new(2.0, style::ACCENT));
            if ui.input(|input| input.pointer.any_released()) {
                DragAndDrop::clear_payload(ui.ctx());
                self.edit("Reorder", holder, |project| holder.reorder(project, dragged.from, to));
            }
        }
    }

    /// The button that adds a member, unless there is no room for one. Says whether it has added one.
    fn adder(&mut self, ui: &mut Ui, holder: &Slot, count: usize, label: &str) -> bool {
        let (Form::List { item: form, most, .. } | Form::Table { key: form, most, .. }) = holder.form.present() else {
            return false;
        };
        let button = ui.add_enabled(count < *most, Button::new(RichText::new(label).weak()).frame_when_inactive(false));
        let name = format!("Add to {}", holder.label().to_lowercase());
        button.widget_info(|| WidgetInfo::labeled(WidgetType::Button, true, &name));
        let (file, is_map) = (&holder.file, matches!(holder.form.present(), Form::Table { .. }));
        let before = self.cx.project.revision();
        let add = |project: &mut _, member| {
            if is_map { holder.insert(project, member) } else { holder.push(project, member) }
        };
        match form.present() {
            Form::Name(namespace) => self.name_chooser(&button, holder, *namespace, "Add to", add),
            Form::Choice(choice) => {
                let is_new =
                    |key: &&Variant| holder.items().iter().all(|it| it.variant().is_none_or(|it| it.name != key.name));
                let chosen = match holder.field_name() {
                    "keys" => key_catcher(&button, choice).filter(is_new),
                    _ => variant_chooser(&button, choice, None),
                };
                if let Some(variant) = chosen {
                    self.edit("Add to", holder, |project| {
                        let member = defaults::for_variant(project, file, variant);
                        add(project, member);
                    });
                }
            }
            _ if !button.clicked() => {}
            _ if is_map => {
                if let Some(key) = self.free_key(holder, form) {
                    self.edit("Add to", holder, |project| add(project, key));
                }
            }
            _ => self.edit("Add to", holder, |project| {
                let member = holder.next_item(project);
                add(project, member);
            }),
        }
        before != self.cx.project.revision()
    }

    /// A key that a map lacks: a character or, for one of text, a pack.
    fn free_key(&self, map: &Slot, form: &Form) -> Option<String> {
        let (project, entries) = (&self.cx.project, map.entries());
        let packs = project.content().packs().iter().map(|pack| pack.id()).filter(|pack| *pack != project.id());
        let keys: Vec<_> = match form.present() {
            Form::Char => ('a'..='z').chain('A'..='Z').chain('0'..='9').map(quote_char).collect(),
            _ => packs.chain(["other"]).map(quote).collect(),
        };
        let is_its_key =
            |key: &String, entry: &Slot| matches!(&entry.role, Role::Entry(other) if other.to_string() == *key);
        keys.into_iter().find(|key| !entries.iter().any(|entry| is_its_key(key, entry)))
    }

    fn left_out(&mut self, ui: &mut Ui, holder: &Slot) {
        for slot in holder.left_out() {
            let text = slot.own.as_ref().map(unquoted);
            let text: String = text.unwrap_or_default().chars().take(32).collect();
            ui.label(RichText::new(&text).weak().strikethrough());
            if sign_button(ui, style::UNDO, &format!("Bring back {text}")).clicked() {
                self.edit("Revert", &slot, |project| slot.revert(project));
            }
        }
    }
}
