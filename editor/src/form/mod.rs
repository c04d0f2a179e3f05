//! Forms, made from the engine's one description of each field.

mod defaults;
mod leaves;

use egui::{CollapsingHeader, ComboBox, RichText, Ui};
use egui_phosphor::regular as icon;
use mortar_engine::{
    schema::{Choice, Field, Form, Record},
    text::Node,
};

use crate::project::{Place, Project, Step};

const LABEL_WIDTH: f32 = 72.0;

/// Shows values of one file, and writes each change straight to its text.
pub struct Forms<'a> {
    project: &'a mut Project,
    file: &'a str,
    /// The file's own tree, and that with what it inherits.
    own: Node,
    merged: Option<Node>,
}

/// Which fields of the outermost record are shown. Those in neither list appear once they are set.
pub struct Focus<'a> {
    pub always: &'a [&'a str],
    pub never: &'a [&'a str],
}

const PLAIN: Focus = Focus { always: &[], never: &[] };

impl<'a> Forms<'a> {
    pub fn new(project: &'a mut Project, file: &'a str) -> Self {
        let (own, merged) = (project.outline(file), project.definition(file).map(|definition| definition.tree.clone()));
        Self { project, file, own, merged }
    }

    pub fn record(&mut self, ui: &mut Ui, place: &Place, record: &Record, focus: &Focus) {
        let mut absent = Vec::new();
        for field in record.fields.iter().filter(|field| !focus.never.contains(&&*field.name)) {
            let here = place.then(&field.name);
            let (own, inherited) = (here.find(&self.own).cloned(), self.inherited(&here));
            if own.is_none() && inherited.is_none() && !field.required && !focus.always.contains(&&*field.name) {
                absent.push(field);
                continue;
            }
            let label = RichText::new(title(&field.name));
            let (label, doc) = match (&own, &inherited) {
                (None, Some(node)) => (label.italics(), format!("{}\n\nInherited from {}", field.doc, node.span)),
                (None, None) => (label.weak(), field.doc.clone()),
                (Some(_), _) => (label.strong(), field.doc.clone()),
            };
            let removable = own.is_some() && !field.required;
            let shown = own.or(inherited.filter(|_| !field.joins)).or_else(|| defaults::shown(field));
            self.row(ui, Row { place: &here, label, doc: &doc, removable }, shown.as_ref(), &field.form);
        }
        if !absent.is_empty() {
            ui.menu_button(format!("{} Add", icon::PLUS), |ui| {
                egui::ScrollArea::vertical().max_height(420.0).show(ui, |ui| {
                    let chosen = absent
                        .into_iter()
                        .filter(|field| ui.button(title(&field.name)).on_hover_text(&field.doc).clicked());
                    for field in chosen {
                        self.add_field(place, record, field);
                    }
                });
            });
        }
    }

    /// The items of a joining list are numbered differently once the inherited ones are among them.
    fn inherited(&self, place: &Place) -> Option<Node> {
        place.find(self.merged.as_ref().filter(|_| !place.passes_joining_list())?).cloned()
    }

    fn add_field(&mut self, place: &Place, record: &Record, field: &Field) {
        self.project.begin(format!("Add {}", title(&field.name).to_lowercase()));
        let is_rival = record.one_of.contains(&field.name);
        let text = defaults::for_field(self.project, self.file, field, is_rival);
        record.one_of.iter().filter(|_| is_rival).for_each(|rival| self.project.remove(self.file, &place.then(rival)));
        self.project.set(self.file, &place.then(&field.name), &text);
    }

    fn set(&mut self, place: &Place, text: impl FnOnce(&mut Project) -> String) {
        self.project.begin(format!("Change {}", title(place.last_field()).to_lowercase()));
        let text = text(self.project);
        self.project.set(self.file, place, &text);
    }

    fn row(&mut self, ui: &mut Ui, row: Row, node: Option<&Node>, form: &Form) {
        let (place, inner) = (row.place, form.present());
        let is_block = matches!(inner, Form::Record(_) | Form::List { .. } | Form::Table { .. });
        let is_operator = matches!(node.and_then(Node::word), Some("Only" | "Scale" | "Change"));
        ui.push_id(place, |ui| {
            if is_block && !is_operator {
                let header = CollapsingHeader::new(row.label)
                    .id_salt("block")
                    .default_open(node.is_none_or(|node| node.to_string().len() < 160));
                let header =
                    header.show(ui, |ui| self.block(ui, place, node, inner)).header_response.on_hover_text(row.doc);
                let corner = egui::Rect::from_min_size(
                    egui::pos2(ui.max_rect().right() - 20.0, header.rect.top()),
                    egui::vec2(20.0, 18.0),
                );
                return self.remove_button(
                    &mut ui.new_child(egui::UiBuilder::new().max_rect(corner)),
                    place,
                    row.removable,
                );
            }
            ui.horizontal(|ui| {
                let width = if row.label.text().chars().all(|c| c.is_ascii_digit()) { 18.0 } else { LABEL_WIDTH };
                let label = ui.allocate_ui(egui::vec2(width, 18.0), |ui| {
                    ui.set_min_width(width);
                    ui.add(egui::Label::new(row.label).truncate()).on_hover_text(row.doc)
                });
                let room = (ui.available_width() - 28.0).max(40.0);
                (ui.spacing_mut().combo_width, ui.spacing_mut().text_edit_width) = (room, room - 8.0);
                match (inner, node) {
                    (_, Some(node)) if is_operator => operator(ui, node),
                    (Form::Choice(choice), _) => self.variant_picker(ui, place, node, choice),
                    _ => self.leaf(ui, place, node, form, label.inner.id),
                }
                self.remove_button(ui, place, row.removable);
            });
            if let (Form::Choice(choice), Some(node)) = (inner, node) {
                self.payload(ui, place, node, choice);
            }
        });
    }

    fn remove_button(&mut self, ui: &mut Ui, place: &Place, removable: bool) {
        if removable && ui.add(egui::Button::new(icon::X).frame(false)).on_hover_text("Remove").clicked() {
            self.project.begin(format!("Remove {}", title(place.last_field()).to_lowercase()));
            self.project.remove(self.file, place);
        }
    }

    fn block(&mut self, ui: &mut Ui, place: &Place, node: Option<&Node>, form: &Form) {
        match form {
            Form::Record(record) => self.record(ui, place, record, &PLAIN),
            Form::List { item, fewest, .. } => {
                let items = node.map_or(&[][..], Node::items);
                for (index, child) in items.iter().enumerate() {
                    let name = child.field("name").and_then(Node::text).map_or((index + 1).to_string(), title);
                    let row = Row {
                        place: &place.index(index),
                        label: name.into(),
                        doc: "",
                        removable: items.len() > *fewest,
                    };
                    self.row(ui, row, Some(child), item);
                }
                if ui.small_button(format!("{} Add one", icon::PLUS)).clicked() {
                    self.project.begin(format!("Add to {}", title(place.last_field()).to_lowercase()));
                    let text = defaults::for_form(self.project, self.file, item);
                    self.project.push(self.file, place, &[text]);
                }
            }
            Form::Table { key, value, .. } => {
                for entry in node.map_or(&[][..], Node::entries) {
                    let name = entry.key.text().map_or(entry.key.to_string(), str::to_owned);
                    let row = Row {
                        place: &place.with(Step::Key(entry.key.to_string())),
                        label: (&name).into(),
                        doc: &name,
                        removable: true,
                    };
                    self.row(ui, row, Some(&entry.value), value);
                }
                if let Form::Name(namespace) = key.present()
                    && let Some(name) =
                        self.name_picker(ui, *namespace, &format!("{} Add one", icon::PLUS), false, None)
                {
                    self.project.begin(format!("Add to {}", title(place.last_field()).to_lowercase()));
                    let (key, text) = (name.into_ron(self.project), defaults::for_form(self.project, self.file, value));
                    self.project.set(self.file, &place.with(Step::Key(key)), &text);
                }
            }
            _ => {}
        }
    }

    fn variant_picker(&mut self, ui: &mut Ui, place: &Place, node: Option<&Node>, choice: &Choice) {
        let (current, file) = (node.and_then(Node::word).unwrap_or_default(), self.file);
        ComboBox::from_id_salt("word").selected_text(title(current)).height(420.0).show_ui(ui, |ui| {
            for variant in &choice.variants {
                if ui
                    .selectable_label(variant.name == current, title(&variant.name))
                    .on_hover_text(&variant.doc)
                    .clicked()
                    && variant.name != current
                {
                    self.set(place, |project| defaults::for_variant(project, file, variant));
                }
            }
        });
    }

    fn payload(&mut self, ui: &mut Ui, place: &Place, node: &Node, choice: &Choice) {
        let Some(payload) = node.word().and_then(|word| choice.variant(word)?.payload.as_ref()) else { return };
        ui.indent("payload", |ui| {
            let forms = match payload.unnamed() {
                Form::Record(record) => return self.record(ui, place, record, &PLAIN),
                Form::Tuple(forms) => &forms[..],
                single => std::slice::from_ref(single),
            };
            for (index, form) in forms.iter().enumerate() {
                let label = if matches!(form.present(), Form::List { .. }) { "These" } else { "" };
                self.row(
                    ui,
                    Row { place: &place.index(index), label: label.into(), doc: "", removable: false },
                    node.items().get(index),
                    form,
                );
            }
        });
    }
}

/// A way of changing an inherited value, which is shown as it is written.
fn operator(ui: &mut Ui, node: &Node) {
    let label = egui::Label::new(RichText::new(node.to_string()).monospace()).truncate();
    ui.add_sized([ui.spacing().combo_width, 18.0], label).on_hover_text("This changes what is inherited.");
}

struct Row<'a> {
    place: &'a Place,
    label: RichText,
    doc: &'a str,
    removable: bool,
}

/// `unless_on` and `NoneLeft` as `Unless on` and `None left`.
pub fn title(name: &str) -> String {
    let mut title = String::new();
    for c in name.chars() {
        match c {
            _ if title.is_empty() => title.extend(c.to_uppercase()),
            '_' => title.push(' '),
            _ if c.is_uppercase() => title.extend([' '].into_iter().chain(c.to_lowercase())),
            _ => title.push(c),
        }
    }
    title
}
