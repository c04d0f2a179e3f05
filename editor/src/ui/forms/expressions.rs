//! The field for an expression, with completion and its fault underlined.

use std::ops::Range;

use egui::{
    Button, EventFilter, Id, Key, Modifiers, Popup, Response, RichText, Stroke, TextBuffer, TextEdit, TextFormat,
    TextStyle, Ui,
    text::{CCursor, CCursorRange, LayoutJob},
};
use mortar_engine::{
    defs::Namespace,
    expression::{Completion, complete},
    text::{Node, Source, Value, parse, quote},
};

use super::{Forms, Slot, leaves::labelled, wording::unquoted};
use crate::{project::Project, ui::widgets::style};

/// More would not be read.
const MOST_OFFERED: usize = 8;

/// What a field is like while it has the keyboard.
#[derive(Clone, Default)]
struct Typing {
    /// The file has a plain value in its own spelling, which must not change under the fingers.
    text: String,
    offered: Vec<Completion>,
    chosen: usize,
    /// A field cannot be given the keyboard before it is there.
    awaits_focus: bool,
}

impl Forms<'_, '_> {
    pub(super) fn expression(&mut self, ui: &mut Ui, slot: &Slot) {
        let (id, value) = (id_of(ui, slot), slot.value());
        let typing = ui.data(|data| data.get_temp(id)).filter(|_| is_typed_in(ui, slot));
        let mut typing: Typing = typing
            .unwrap_or_else(|| Typing { text: value.as_ref().map_or(String::new(), unquoted), ..Typing::default() });
        let before = typing.text.clone();
        typing.hear_keys(ui, id);
        let fault = value.and_then(|node| self.fault_in(&node, &typing.text));
        let mut layouter = |ui: &Ui, text: &dyn TextBuffer, width: f32| {
            let mut job = underlined(ui, text.as_str(), fault.as_ref().map(|(range, _)| range.clone()));
            job.wrap.max_width = width;
            ui.fonts_mut(|fonts| fonts.layout_job(job))
        };
        let wanted = 8.0 * typing.text.chars().count() as f32 + 16.0;
        // One that does not fit beside its words gets a line to itself.
        if wanted > ui.available_size_before_wrap().x
            && ui.layout().main_wrap()
            && ui.cursor().left() > ui.max_rect().left()
        {
            ui.end_row();
        }
        let width = wanted.max(56.0).min(ui.available_size_before_wrap().x - 8.0);
        let field = TextEdit::multiline(&mut typing.text).id(id).desired_rows(1).desired_width(width).return_key(None);
        let shown = field.font(TextStyle::Monospace).layouter(&mut layouter).show(ui);
        let field = labelled(shown.response.response, slot);
        if std::mem::take(&mut self.is_new) | std::mem::take(&mut typing.awaits_focus) {
            field.request_focus();
        }
        if let Some(cursor) = shown.cursor_range.filter(|_| field.changed()) {
            typing.offer(self.cx.project, slot, cursor.primary.index.into());
        }
        // Tab takes an offer, and must not move on to the next field as well.
        let filter = EventFilter {
            tab: !typing.offered.is_empty(),
            horizontal_arrows: true,
            vertical_arrows: true,
            escape: false,
        };
        ui.memory_mut(|memory| memory.set_focus_lock_filter(id, filter));
        typing.show_offers(ui, &field);
        if typing.text != before {
            self.set(slot, |_| as_ron(&typing.text));
        }
        if let Some((_, message)) = fault {
            field.on_hover_text(RichText::new(message).color(style::ERROR));
        }
        ui.data_mut(|data| data.insert_temp(id, typing));
    }

    /// Puts an expression in the place of a number, and gives it the keyboard.
    pub(super) fn begin_expression(&mut self, ui: &Ui, slot: &Slot, text: &str) {
        let id = id_of(ui, slot);
        self.set(slot, |_| as_ron(text));
        let mut typing = Typing { text: text.to_owned(), awaits_focus: true, ..Typing::default() };
        typing.offer(self.cx.project, slot, text.chars().count());
        ui.data_mut(|data| data.insert_temp(id, typing));
        put_cursor(ui, id, text.chars().count());
        ui.ctx().request_repaint();
    }

    /// The bytes of an expression that an error is about, and that error.
    fn fault_in(&self, node: &Node, text: &str) -> Option<(Range<usize>, String)> {
        let whole = node.span.range();
        let problem = self.cx.project.diagnostics().iter().find(|problem| {
            let (span, file) = (&problem.span, &node.span.source().name);
            problem.is_error() && span.source().name.ends_with(file) && whole.contains(&span.range().start)
        })?;
        let start = problem.span.range().start.saturating_sub(whole.start + 1);
        let part = Some(start..start + problem.span.range().len())
            .filter(|part| text.get(part.clone()) == Some(problem.span.text()));
        let help = problem.help.as_ref().map_or(String::new(), |help| format!("\n{help}"));
        Some((part.unwrap_or(0..text.len()), format!("{}{help}", problem.message)))
    }
}

impl Typing {
    /// The arrows choose, and Tab or Enter takes.
    fn hear_keys(&mut self, ui: &Ui, id: Id) {
        let is_pressed = |key| ui.input_mut(|input| input.consume_key(Modifiers::NONE, key));
        let count = self.offered.len();
        if count > 0 {
            self.chosen = (self.chosen + usize::from(is_pressed(Key::ArrowDown)) + count
                - usize::from(is_pressed(Key::ArrowUp)))
                % count;
            if is_pressed(Key::Tab) || is_pressed(Key::Enter) {
                self.take(ui, id, self.chosen);
            }
        } else if ui.memory(|memory| memory.has_focus(id)) && is_pressed(Key::Enter) {
            ui.memory_mut(|memory| memory.surrender_focus(id));
        }
    }

    /// For a cursor that is after this many characters.
    fn offer(&mut self, project: &Project, slot: &Slot, cursor: usize) {
        let at = self.text.char_indices().nth(cursor).map_or(self.text.len(), |(at, _)| at);
        let names = |namespace| match namespace {
            Namespace::Word(word_type) => project.words(&slot.file, word_type),
            Namespace::Def(def_type) => {
                project.nearest_first(def_type).iter().map(|found| found.name().to_owned()).collect()
            }
        };
        (self.offered, self.chosen) = (complete(&self.text, at, slot.expression_type(), names), 0);
        let is_asked_for = |it: &Completion| !it.range.is_empty() || self.text[..at].ends_with(['.', '\'']);
        // What is whole already needs no finishing, and Enter should leave it so.
        let is_whole = self.offered.iter().any(|it| it.text == self.text[it.range.clone()]);
        self.offered.retain(|it| !is_whole && is_asked_for(it));
        self.offered.truncate(MOST_OFFERED);
    }

    fn show_offers(&mut self, ui: &Ui, field: &Response) {
        let popup = Popup::from_response(field).open(!self.offered.is_empty()).width(260.0);
        let clicked = popup.show(|ui| {
            let row = |(place, it): (usize, &Completion)| {
                let button = Button::selectable(place == self.chosen, RichText::new(&it.label).monospace());
                // The field loses the keyboard, and with that this list, as soon as the button goes down.
                ui.add(button).is_pointer_button_down_on().then_some(place)
            };
            let clicked = self.offered.iter().enumerate().filter_map(row).min();
            let doc = self.offered[self.chosen].doc;
            (!doc.is_empty()).then(|| ui.weak(doc));
            clicked
        });
        if let Some(place) = clicked.and_then(|shown| shown.inner) {
            self.take(ui, field.id, place);
        }
    }

    fn take(&mut self, ui: &Ui, id: Id, place: usize) {
        let Completion { range, text, .. } = std::mem::take(&mut self.offered).swap_remove(place);
        self.text.replace_range(range.clone(), &text);
        put_cursor(ui, id, self.text[..range.start + text.len()].chars().count());
        ui.memory_mut(|memory| memory.request_focus(id));
    }
}

/// Then it stays an expression's field, even while its text is a plain number.
pub(super) fn is_typed_in(ui: &Ui, slot: &Slot) -> bool {
    let id = id_of(ui, slot);
    ui.memory(|memory| memory.has_focus(id) || memory.had_focus_last_frame(id))
        || ui.data(|data| data.get_temp::<Typing>(id)).is_some_and(|typing| typing.awaits_focus)
}

fn id_of(ui: &Ui, slot: &Slot) -> Id {
    Id::new(("expression", ui.layer_id(), &*slot.file, format!("{:?}", slot.place)))
}

fn put_cursor(ui: &Ui, id: Id, characters: usize) {
    let mut state = TextEdit::load_state(ui.ctx(), id).unwrap_or_default();
    state.cursor.set_char_range(Some(CCursorRange::one(CCursor::new(characters))));
    state.store(ui.ctx(), id);
}

/// A number needs no quotes.
fn as_ron(text: &str) -> String {
    let parsed = parse(&Source::new("", "", text));
    if parsed.problems.is_empty() && matches!(parsed.root.value, Value::Number(_)) {
        parsed.root.to_string()
    } else {
        quote(text)
    }
}

fn underlined(ui: &Ui, text: &str, fault: Option<Range<usize>>) -> LayoutJob {
    let plain = TextFormat::simple(TextStyle::Monospace.resolve(ui.style()), ui.visuals().text_color());
    let faulty = TextFormat { underline: Stroke::new(1.5, style::ERROR), color: style::ERROR, ..plain.clone() };
    let Range { start, end } = fault.filter(|range| text.get(range.clone()).is_some()).unwrap_or(0..0);
    let mut job = LayoutJob::default();
    for (part, format) in [(&text[..start], plain.clone()), (&text[start..end], faulty), (&text[end..], plain)] {
        job.append(part, 0.0, format);
    }
    job
}
