//! The widgets for single values.

use egui::{ComboBox, DragValue, Id, Key, PopupCloseBehavior, TextEdit, Ui};
use mortar_engine::{
    defs::{Color, DefType, Namespace},
    schema::{Form, Number},
    text::{Node, Value, quote},
};

use super::{Forms, defaults};
use crate::project::{Place, Project};

/// What was chosen from a list of names.
pub(super) enum Name {
    Nothing,
    Word(String),
    Definition(DefType, String),
}

impl Name {
    pub fn into_ron(self, project: &mut Project) -> String {
        match self {
            Self::Nothing => "None".to_owned(),
            Self::Word(word) => quote(&word),
            Self::Definition(def_type, id) => project.reference(def_type, &id),
        }
    }
}

impl Forms<'_> {
    pub(super) fn leaf(&mut self, ui: &mut Ui, place: &Place, node: Option<&Node>, form: &Form, label: Id) {
        let (optional, file) = (matches!(form.unnamed(), Form::Optional(_)), self.file);
        let node = node.filter(|node| node.word() != Some("None"));
        let text = node.and_then(Node::text).unwrap_or_default();
        match (form.present(), node) {
            (Form::Name(namespace), _) => {
                if let Some(name) =
                    self.name_picker(ui, *namespace, if node.is_some() { text } else { "none" }, optional, Some(label))
                {
                    self.set(place, |project| name.into_ron(project));
                }
            }
            (Form::Text, _) => {
                let mut text = text.to_owned();
                if ui.add(TextEdit::singleline(&mut text)).labelled_by(label).changed() {
                    self.set(place, |_| quote(&text));
                }
            }
            (inner, None) => {
                if ui.button("none").labelled_by(label).on_hover_text("Click to give it a value").clicked() {
                    self.set(place, |project| defaults::for_form(project, file, inner));
                }
            }
            (Form::Bool, Some(node)) => {
                let mut on = matches!(node.value, Value::Bool(true));
                if ui.checkbox(&mut on, "").labelled_by(label).changed() {
                    self.set(place, |_| on.to_string());
                }
            }
            (Form::Number(number), Some(node)) => {
                if let Some(value) = drag(ui, node.number().unwrap_or(0.0), number, label) {
                    self.set(place, |_| value.to_string());
                }
                if optional && ui.small_button("none").on_hover_text("Set it to None").clicked() {
                    self.set(place, |_| "None".to_owned());
                }
            }
            (Form::Between(number), Some(node)) => {
                let [least, most] = [0, 1].map(|end| node.items().get(end).unwrap_or(node).number().unwrap_or(0.0));
                let lowered = drag(ui, least, number, label).map(|least| (least, most.max(least)));
                ui.label("to");
                if let Some((least, most)) =
                    drag(ui, most, number, label).map(|most| (least.min(most), most)).or(lowered)
                {
                    self.set(place, |_| if least == most { least.to_string() } else { format!("({least}, {most})") });
                }
            }
            (Form::Color, Some(_)) => {
                let Color(mut channels) = Color::try_from(std::borrow::Cow::from(text)).unwrap_or(Color::WHITE);
                if ui.color_edit_button_srgba_unmultiplied(&mut channels).changed() {
                    self.set(place, |_| quote(&String::from(Color(channels))));
                }
            }
            (Form::Tuple(forms), Some(node)) => {
                ui.spacing_mut().combo_width /= forms.len() as f32;
                for (index, (form, item)) in forms.iter().zip(node.items()).enumerate() {
                    ui.push_id(index, |ui| self.leaf(ui, &place.index(index), Some(item), form, label));
                }
            }
            (_, Some(node)) => {
                ui.label(node.to_string());
            }
        }
    }

    /// A list that can be searched. A word that is typed and entered is taken as it is.
    pub(super) fn name_picker(
        &mut self,
        ui: &mut Ui,
        namespace: Namespace,
        current: &str,
        optional: bool,
        label: Option<Id>,
    ) -> Option<Name> {
        let list = ComboBox::from_id_salt("name").selected_text(current).truncate().height(360.0);
        let shown = list.close_behavior(PopupCloseBehavior::CloseOnClickOutside).show_ui(ui, |ui| {
            let memory = ui.id().with("search");
            let mut search: String = ui.data(|data| data.get_temp(memory)).unwrap_or_default();
            let hint = if matches!(namespace, Namespace::Word(_)) { "Search, or type a new one" } else { "Search" };
            let field = ui.add(TextEdit::singleline(&mut search).hint_text(hint));
            let entered = field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
            field.request_focus();
            let mut chosen = (entered && !search.trim().is_empty() && matches!(namespace, Namespace::Word(_)))
                .then(|| Name::Word(search.trim().into()));
            if optional && ui.selectable_label(false, "none").clicked() {
                chosen = Some(Name::Nothing);
            }
            for (label, name) in names(self.project, self.file, namespace) {
                if label.contains(&search.to_lowercase())
                    && ui
                        .selectable_label(label == current || label.ends_with(&format!(":{current}")), &label)
                        .clicked()
                {
                    chosen = Some(name);
                }
            }
            ui.data_mut(|data| data.insert_temp(memory, if chosen.is_some() { String::new() } else { search }));
            chosen.inspect(|_| ui.close())
        });
        if let Some(label) = label {
            shown.response.labelled_by(label);
        }
        shown.inner.flatten()
    }
}

/// What can be named from a file, the pack's own definitions first.
pub(super) fn names(project: &Project, file: &str, namespace: Namespace) -> Vec<(String, Name)> {
    let word = |word: &str| (word.to_owned(), Name::Word(word.to_owned()));
    match namespace {
        Namespace::Def(def_type) => {
            let mut usable: Vec<_> = project.usable(def_type).collect();
            usable.sort_by_key(|definition| definition.pack() != project.pack().id());
            usable
                .into_iter()
                .map(|definition| (definition.id.clone(), Name::Definition(def_type, definition.id.clone())))
                .collect()
        }
        // Each level has paths of its own.
        Namespace::Word(mortar_engine::defs::WordType::PathName) => {
            let paths = project.definition(file).and_then(|definition| definition.tree.field("paths"));
            paths.map_or(&[][..], Node::entries).iter().filter_map(|entry| entry.key.text()).map(word).collect()
        }
        Namespace::Word(word_type) => {
            let mut words: Vec<_> = project.content().spellings(word_type).collect();
            words.sort_unstable();
            words.into_iter().map(word).collect()
        }
    }
}

fn drag(ui: &mut Ui, mut value: f64, number: &Number, label: Id) -> Option<f64> {
    let is_fine = !number.whole && (number.max <= 1.0 || ["s", "×"].contains(&&*number.unit));
    let (speed, decimals) = if is_fine {
        (0.02, 3)
    } else if number.whole {
        (0.1, 0)
    } else {
        (1.0, 2)
    };
    let unit =
        if number.unit.starts_with(char::is_alphabetic) { format!(" {}", number.unit) } else { number.unit.clone() };
    let format = move |value: f64, _| ((value * 10f64.powi(decimals)).round() / 10f64.powi(decimals)).to_string();
    let widget = DragValue::new(&mut value).range(number.min..=number.max).clamp_existing_to_range(false).speed(speed);
    let changed = ui
        .add(widget.max_decimals(decimals as usize).custom_formatter(format).suffix(unit))
        .labelled_by(label)
        .changed();
    changed.then(|| if number.whole { value.round() } else { value })
}
