//! Forms, made from the engine's one description of each field.
//!
//! [`Slot`] is the model, and knows no widget. [`Forms`] shows slots, and writes each change straight to the text.

mod chooser;
mod expressions;
mod keys;
mod leaves;
mod lists;
mod names;
mod numbers;
mod phrases;
mod rows;
mod slot;
pub mod templates;
mod wording;

use egui::Ui;
use mortar_engine::schema::Form;

pub use self::slot::{Origin, Role, Slot};
use super::context::ViewContext;
use crate::project::Project;

pub struct Forms<'a, 'cx> {
    cx: &'a mut ViewContext<'cx>,
    /// Whether what is being shown has just been added, so that its first text takes the keyboard.
    is_new: bool,
}

/// How a value is laid out.
#[derive(Clone, Copy, PartialEq)]
enum Layout {
    /// In a line, among others.
    Inline,
    /// With a line for each member.
    Lines,
    /// With a card for each member.
    Cards,
    /// With a row for each field.
    Rows,
}

impl Layout {
    fn of(form: &Form) -> Self {
        match form.present() {
            Form::Record(_) => Self::Rows,
            Form::List { item: member, .. } | Form::Table { value: member, .. } if Self::of(member) == Self::Rows => {
                Self::Cards
            }
            Form::List { item, .. } => match item.present() {
                Form::Name(mortar_engine::defs::Namespace::Word(_)) => Self::Inline,
                Form::Choice(choice) if choice.variants.iter().all(|variant| variant.payload.is_none()) => Self::Inline,
                _ => Self::Lines,
            },
            Form::Table { .. } => Self::Lines,
            _ => Self::Inline,
        }
    }
}

impl<'a, 'cx> Forms<'a, 'cx> {
    pub fn new(cx: &'a mut ViewContext<'cx>) -> Self {
        Self { cx, is_new: false }
    }

    /// A value alone, as in a cell of a table.
    pub fn cell(&mut self, ui: &mut Ui, slot: &Slot) {
        self.inline(ui, slot, &mut Vec::new());
    }

    /// Whether a value is small enough for [`cell`](Self::cell).
    pub fn fits_a_cell(form: &Form) -> bool {
        Layout::of(form) == Layout::Inline
    }

    /// Does something to a slot as a step of the history, and has the text pane show the place.
    fn edit(&mut self, verb: &str, slot: &Slot, edit: impl FnOnce(&mut Project)) {
        self.cx.project.begin(format!("{verb} {}", slot.field_name().replace('_', " ")));
        edit(self.cx.project);
        if let Some(tab) = self.cx.session.tab_mut().filter(|tab| *tab.file == *slot.file) {
            tab.last_edited = Some(slot.place.clone());
        }
    }

    fn set(&mut self, slot: &Slot, value: impl FnOnce(&mut Project) -> String) {
        self.edit("Change", slot, |project| {
            let value = value(project);
            slot.set(project, &value);
        });
    }
}
