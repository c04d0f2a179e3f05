//! Values in words.

use mortar_engine::{
    schema::{Form, Number, Variant},
    text::{Node, Value},
};

use super::{Role, Slot};
use crate::{project::Place, ui::widgets::title};

/// A stretch of a word's phrase.
pub(super) enum Piece {
    Words(String),
    /// What is at this place in its brackets.
    Part(usize),
}

/// How a word reads. One without a phrase of its own is followed by what is in its brackets.
pub(super) fn pieces(variant: &Variant) -> Vec<Piece> {
    let Some(phrase) = &variant.phrase else {
        let parts = match variant.payload.as_ref().map(Form::unnamed) {
            Some(Form::Record(_)) | None => 0,
            Some(Form::Tuple(forms)) => forms.len(),
            Some(_) => 1,
        };
        let words = if variant.name.len() > 1 { title(&variant.name).to_lowercase() } else { variant.name.clone() };
        return [Piece::Words(words)].into_iter().chain((0..parts).map(Piece::Part)).collect();
    };
    pieces_of(phrase)
}

fn pieces_of(phrase: &str) -> Vec<Piece> {
    let pieces = phrase.split(['{', '}']).map(str::trim).filter(|piece| !piece.is_empty());
    pieces.map(|piece| piece.parse().map_or_else(|_| Piece::Words(piece.to_owned()), Piece::Part)).collect()
}

/// A word's phrase, with something in the place of each of its parts.
pub(super) fn phrase(variant: &Variant, part: impl Fn(usize) -> String) -> String {
    filled(pieces(variant), part)
}

fn filled(pieces: Vec<Piece>, part: impl Fn(usize) -> String) -> String {
    let word = |piece| match piece {
        Piece::Words(words) => words,
        Piece::Part(index) => part(index),
    };
    pieces.into_iter().map(word).collect::<Vec<_>>().join(" ")
}

/// A simple condition or its opposite, as said of `subject` in the place of "it".
fn claim(condition: &Slot, subject: Option<&str>, is_denied: bool) -> Option<String> {
    let (variant, parts) = (condition.variant()?, condition.parts());
    match (&*variant.name, &parts[..]) {
        ("Not", [inner]) => claim(inner, subject, !is_denied),
        ("Check", [who, conditions]) if subject.is_none() => {
            let is_one = who.variant().is_some_and(|who| who.payload.is_none() && who.name != "Parts");
            let [only] = &conditions.items()[..] else { return None };
            is_one.then(|| claim(only, Some(&who.summary()), is_denied))?
        }
        _ => {
            let denied = variant.denied.as_ref()?;
            let template = if is_denied { denied } else { variant.phrase.as_ref()? };
            let template = match subject {
                Some(subject) => format!("{subject} {}", template.strip_prefix("it ")?),
                None => template.clone(),
            };
            Some(filled(pieces_of(&template), |index| parts.get(index).map_or(String::new(), Slot::summary)))
        }
    }
}

/// A value as it is written, but a string without its quotes.
pub(super) fn unquoted(value: &Node) -> String {
    value.text().map_or_else(|| value.to_string(), str::to_owned)
}

/// What follows a number.
pub(super) fn suffix(number: &Number) -> String {
    if number.unit.starts_with(char::is_alphabetic) { format!(" {}", number.unit) } else { number.unit.clone() }
}

/// What a value is and, for a number, what it may be.
pub(super) fn explanation(slot: &Slot) -> String {
    let doc = slot.field().map_or("", |field| &field.doc);
    match slot.form.present() {
        Form::Number(number) | Form::Between(number) => {
            let or_computed = if slot.can_be_computed() { " Type = for an expression." } else { "" };
            format!("{doc}\nFrom {}.{or_computed}", number.range()).trim().to_owned()
        }
        Form::Literal => "A number, true, false, (x, y), or None for one that is to hold an entity.".to_owned(),
        _ => doc.to_owned(),
    }
}

impl Slot {
    /// The value in one line. A rule comes out as a sentence.
    pub fn summary(&self) -> String {
        /// More would not fit on a line.
        const MOST: usize = 8;
        let join = |slots: Vec<Self>, gap| slots.iter().take(MOST).map(Self::summary).collect::<Vec<_>>().join(gap);
        let Some(value) = self.value() else { return String::new() };
        match (self.form.present(), &value.value, self.variant()) {
            _ if self.is_expression() => unquoted(&value),
            (Form::Name(_), Value::List(tags), _) => tags.iter().map(unquoted).collect::<Vec<_>>().join(" or "),
            (Form::Between(number), Value::Tuple(..), _) if value.items().len() == 2 => {
                format!("{} to {}{}", value.items()[0], value.items()[1], suffix(number))
            }
            (Form::Number(number) | Form::Between(number), ..) => format!("{value}{}", suffix(number)),
            (Form::Bool, Value::Bool(on), _) => if *on { "yes" } else { "no" }.to_owned(),
            (Form::Tuple(_), ..) => join(self.parts(), ", "),
            (Form::List { .. }, ..) => join(self.items(), " and "),
            (Form::Table { .. }, ..) => {
                let pair = |entry: &Self| format!("{} {}", entry.key_text(), entry.summary());
                self.entries().iter().take(MOST).map(pair).collect::<Vec<_>>().join(", ")
            }
            (Form::Record(_), ..) => self.fields_in_words(),
            (_, _, Some(variant)) => {
                let parts = self.parts();
                let part = |index: usize| parts.get(index).map_or(String::new(), Self::summary);
                let words = claim(self, None, false).unwrap_or_else(|| phrase(variant, part));
                if self.fields().iter().any(Self::is_set) {
                    format!("{words} ({})", self.fields_in_words())
                } else {
                    words
                }
            }
            _ => unquoted(&value),
        }
    }

    /// The summary of a record, after its name if it has one.
    pub(super) fn heading(&self) -> String {
        let name = self.at(&Place::field("name")).map_or(String::new(), |name| title(&name.summary()));
        [name, self.summary()].into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join(": ")
    }

    /// What its row is called.
    pub(super) fn label(&self) -> String {
        self.field().and_then(|field| field.lead.clone()).unwrap_or_else(|| title(self.field_name()))
    }

    /// The key of an entry, without its quotes.
    pub fn key_text(&self) -> String {
        if let Role::Entry(key) = &self.role { unquoted(key) } else { String::new() }
    }

    fn fields_in_words(&self) -> String {
        let mut text = String::new();
        for slot in self.fields().iter().filter(|slot| slot.is_set() && slot.field_name() != "name") {
            let (lead, words) = (slot.field().and_then(|field| field.lead.as_ref()), slot.summary());
            match lead {
                _ if words.is_empty() => {}
                Some(lead) if text.is_empty() => text = format!("{lead} {words}"),
                Some(lead) => text += &format!(", {} {words}", lead.to_lowercase()),
                None => {
                    text += &format!(
                        "{}{} {words}",
                        if text.is_empty() { "" } else { ", " },
                        slot.field_name().replace('_', " ")
                    )
                }
            }
        }
        text
    }
}
