//! Fields of many definitions side by side, for balancing.

use std::sync::Arc;

use egui::{Button, ComboBox, DragValue, RichText, ScrollArea, Ui, vec2};
use egui_phosphor::regular as icon;
use mortar_engine::{
    Definition,
    defs::DefType,
    schema::Form,
    text::{Node, Value},
};

use crate::{
    project::{Folder, Place, Project, Step, Subject},
    session::Command,
    ui::{Forms, Origin, Slot, ViewContext, picture_choice, search_field, sign, style, title},
};

const NAME_WIDTH: f32 = 170.0;
const CELL: egui::Vec2 = vec2(132.0, 24.0);

pub struct Table {
    folder: Folder,
    /// `None` for the usual ones.
    columns: Option<Vec<Place>>,
    /// A column, and whether the greatest comes first.
    order: Option<(Place, bool)>,
    /// The rows as they were last sorted. They stay put while a value is dragged or typed.
    rows: Vec<Subject>,
    only_own: bool,
    factor: f64,
    /// Whether it has been shown in this frame.
    pub is_in_sight: bool,
}

impl Default for Table {
    fn default() -> Self {
        Self {
            folder: Folder::usual(DefType::Kind),
            columns: None,
            order: None,
            rows: Vec::new(),
            only_own: false,
            factor: 1.1,
            is_in_sight: false,
        }
    }
}

pub fn show(ui: &mut Ui, cx: &mut ViewContext, table: &mut Table) {
    let columns = table.toolbar(ui, cx);
    ScrollArea::horizontal().auto_shrink(false).show(ui, |ui| {
        ui.horizontal(|ui| {
            ui.add_space(NAME_WIDTH + ui.spacing().item_spacing.x);
            columns.iter().for_each(|column| cell(ui, CELL.x, |ui| table.heading(ui, cx, &columns, column)));
        });
        ui.separator();
        ScrollArea::vertical().auto_shrink(false).show_rows(ui, CELL.y, table.rows.len(), |ui, visible| {
            for subject in &table.rows[visible] {
                ui.scope_builder(egui::UiBuilder::new().id(ui.id().with(&subject.id)), |ui| {
                    ui.horizontal(|ui| row(ui, cx, subject, &columns))
                });
            }
        });
    });
    table.is_in_sight = true;
}

impl Table {
    /// Returns the columns.
    fn toolbar(&mut self, ui: &mut Ui, cx: &ViewContext) -> Vec<Place> {
        let project = &*cx.project;
        let loaded: Vec<_> = project.usable_in(self.folder).filter(|found| project.can_see(found.pack())).collect();
        let choices = choices(self.folder.def_type, &loaded);
        let mut columns = self.columns.clone().unwrap_or_else(|| usual(&choices, &loaded));
        let search = ui.horizontal(|ui| {
            ui.menu_button(format!("{} Column", icon::PLUS), |ui| {
                ScrollArea::vertical().max_height(400.0).show(ui, |ui| {
                    if let Some(column) =
                        choices.iter().find(|place| !columns.contains(place) && ui.button(name_of(place)).clicked())
                    {
                        columns.push(column.clone());
                        self.columns = Some(columns.clone());
                    }
                });
            });
            ComboBox::from_id_salt("folder").selected_text(title(self.folder.name)).height(420.0).show_ui(ui, |ui| {
                for folder in Folder::all() {
                    if ui.selectable_label(folder == self.folder, title(folder.name)).clicked() {
                        *self = Self { folder, only_own: self.only_own, ..Self::default() };
                    }
                }
            });
            ui.checkbox(&mut self.only_own, "Only this pack");
            search_field(ui, ui.id().with("search"), "Filter the rows").1
        });
        // The pack's own are listed even while they have errors, so that a cell can be put right where it went wrong.
        let mut all = project.subjects_in(self.folder);
        let foreign = project
            .usable_in(self.folder)
            .filter(|found| found.pack() != project.id() && project.can_see(found.pack()));
        all.extend(foreign.filter(|_| !self.only_own).map(|found| Subject::of(found)));
        all.retain(|row| row.id.contains(&search.inner));
        if let Some((column, downwards)) = &self.order {
            let key = |row: &Subject| {
                let node = column.find(&row.find(project.content())?.tree)?;
                Some((node.number().unwrap_or(0.0), node.to_string()))
            };
            all.sort_by(|a, b| key(a).partial_cmp(&key(b)).unwrap_or(std::cmp::Ordering::Equal));
            downwards.then(|| all.reverse());
        }
        if !ui.input(|input| input.pointer.any_down()) && !ui.ctx().text_edit_focused() || all.len() != self.rows.len()
        {
            self.rows = all;
        }
        columns
    }

    fn heading(&mut self, ui: &mut Ui, cx: &mut ViewContext, columns: &[Place], column: &Place) {
        let downwards = self.order.as_ref().filter(|(sorted, _)| sorted == column).map(|(_, downwards)| *downwards);
        let arrow = downwards.map_or("", |downwards| if downwards { "↓" } else { "↑" });
        let button = ui.add(Button::new(RichText::new(format!("{} {arrow}", name_of(column))).strong()).truncate());
        egui::Popup::menu(&button).close_behavior(egui::PopupCloseBehavior::CloseOnClickOutside).show(|ui| {
            for (label, downwards) in [("Sort upwards", false), ("Sort downwards", true)] {
                if ui.button(label).clicked() {
                    self.order = Some((column.clone(), downwards));
                    ui.close();
                }
            }
            ui.horizontal(|ui| {
                if ui.button(format!("Multiply in all {} rows by", self.rows.len())).clicked() {
                    self.multiply(cx, column);
                    ui.close();
                }
                ui.add(DragValue::new(&mut self.factor).range(0.0..=100.0).speed(0.01));
            });
            if ui.button("Hide the column").clicked() {
                self.columns = Some(columns.iter().filter(|other| *other != column).cloned().collect());
                ui.close();
            }
        });
    }

    /// A row that inherits its value from another row follows that one.
    fn multiply(&self, cx: &mut ViewContext, column: &Place) {
        let project = &mut *cx.project;
        let number =
            |project: &Project, subject: &Subject| column.find(&subject.find(project.content())?.tree)?.number();
        let mut wanted: Vec<_> =
            self.rows.iter().filter_map(|row| Some((row, number(project, row)? * self.factor))).collect();
        wanted.sort_by_cached_key(|(row, _)| project.ancestry(row));
        project.begin(format!("Multiply {}", name_of(column).to_lowercase()));
        for (subject, value) in wanted {
            let file = project.file_for(subject);
            let Some(slot) = Slot::of_file(project, &file).and_then(|whole| whole.at(column)) else { continue };
            let Form::Number(range) = slot.form.present() else { continue };
            let value =
                if range.whole { value.round() } else { (value * 1000.0).round() / 1000.0 }.clamp(range.min, range.max);
            if number(project, subject) != Some(value) {
                slot.set(project, &value.to_string());
                project.refresh();
            }
        }
    }
}

fn row(ui: &mut Ui, cx: &mut ViewContext, subject: &Subject, columns: &[Place]) {
    let content = cx.project.content().clone();
    let definition = subject.find(&content);
    cell(ui, NAME_WIDTH, |ui| {
        let note = if definition.is_some() { subject.pack() } else { "does not load" };
        let (name, picture) = picture_choice(ui, subject.name(), note, false);
        match definition {
            Some(definition) => cx.pictures.definition(ui.painter(), picture, &content, definition),
            None => sign(ui.painter(), picture, icon::WARNING_OCTAGON, style::ERROR),
        }
        cx.session.commands.extend(name.clicked().then(|| Command::Visit(subject.clone())));
    });
    let file = cx.project.file_for(subject);
    let is_readable = definition.is_some() || cx.project.parsed(&file).problems.is_empty();
    let whole = Slot::of_file(cx.project, &file).filter(|_| is_readable);
    for slot in columns.iter().map(|column| whole.as_ref()?.at(column)) {
        cell(ui, CELL.x, |ui| {
            let Some(slot) = slot else { return drop(ui.weak("–")) };
            ui.visuals_mut().override_text_color = Some(match slot.origin() {
                Origin::Own | Origin::Overrides(_) => ui.visuals().strong_text_color(),
                Origin::Inherited(_) => style::INHERITED,
                Origin::Default => ui.visuals().weak_text_color(),
            });
            ui.spacing_mut().text_edit_width = CELL.x - 10.0;
            Forms::new(cx).cell(ui, &slot);
        });
    }
}

/// Room of a fixed size, whatever is put in it.
fn cell(ui: &mut Ui, width: f32, contents: impl FnOnce(&mut Ui)) {
    let (id, rect) = ui.allocate_space(vec2(width, CELL.y));
    let mut inner = ui.new_child(egui::UiBuilder::new().id_salt(id).max_rect(rect));
    inner.shrink_clip_rect(rect);
    contents(&mut inner);
}

/// The places that a column can show: fields, those of records in them, and the entries that some row has.
fn choices(def_type: DefType, rows: &[&Arc<Definition>]) -> Vec<Place> {
    let mut found = Vec::new();
    let mut open = std::collections::VecDeque::from([(Place::default(), Form::of(def_type))]);
    while let Some((place, form)) = open.pop_front() {
        match form.present() {
            Form::Record(record) => {
                open.extend(record.fields.iter().map(|field| (place.then(&field.name), &field.form)))
            }
            Form::Table { value, .. } => {
                let entries = rows.iter().filter_map(|row| place.find(&row.tree)).flat_map(Node::entries);
                let keys: std::collections::BTreeSet<_> = entries.map(|entry| entry.key.to_string()).collect();
                open.extend(keys.into_iter().map(|key| (place.with(Step::Key(key)), &**value)));
            }
            _ => found.extend(Forms::fits_a_cell(form).then_some(place)),
        }
    }
    found
}

/// The numbers that the most rows set.
fn usual(choices: &[Place], rows: &[&Arc<Definition>]) -> Vec<Place> {
    let is_number = |node: &&Node| matches!(node.value, Value::Number(_));
    let count = |place: &Place| rows.iter().filter_map(|row| place.find(&row.tree).filter(is_number)).count();
    let mut numbers: Vec<_> = choices.iter().filter(|place| count(place) > 0).cloned().collect();
    numbers.sort_by_cached_key(|place| {
        (place.steps().len() > 1 && matches!(place.steps()[1], Step::Field(_)), std::cmp::Reverse(count(place)))
    });
    numbers.into_iter().take(3).collect()
}

fn name_of(column: &Place) -> String {
    title(&column.steps().iter().map(|step| step.to_string().replace('"', "")).collect::<Vec<_>>().join(" · "))
}
