//! Goes through a file's tokens, and keeps track of what the schema expects at each.

use std::ops::Range;

use crate::{
    defs::DefType,
    packs::Role,
    schema::{Form, Purpose, Record},
    text::{Token, Value},
};

#[derive(Clone, Copy)]
pub(super) enum Expected {
    Nothing,
    /// The word that opens a file.
    Opening,
    Field(&'static Record),
    Value(&'static Form, Purpose),
    /// The name after `like` or `patch`.
    Link(DefType),
}

/// What is within one pair of brackets.
#[derive(Clone, Copy)]
enum Contents {
    Unknown,
    Fields(&'static Record),
    /// By place.
    Items(&'static [Form]),
    /// Any number of one form.
    Each(&'static Form),
    Pairs(&'static Form, &'static Form),
    /// The fields of `Change`, for a list or a map.
    Change(&'static Form),
}

struct Frame<'t> {
    contents: Contents,
    purpose: Purpose,
    closer: char,
    /// The commas and the fields so far.
    commas: usize,
    keys: Vec<&'t str>,
    awaits_value: bool,
}

pub(super) struct Walker<'t> {
    text: &'t str,
    role: &'t Role,
    /// That of the definition that the file holds or patches.
    pub def_type: Option<DefType>,
    frames: Vec<Frame<'t>>,
    /// The last token, if that was a word or a string, with what was expected there.
    last: Option<(&'t str, Expected)>,
}

impl<'t> Walker<'t> {
    pub fn new(text: &'t str, role: &'t Role) -> Self {
        let def_type = if let Role::Text(def_type, _) = *role { Some(def_type) } else { None };
        Self { text, role, def_type, frames: Vec::new(), last: None }
    }

    pub fn expected(&self) -> Expected {
        let Some(frame) = self.frames.last() else { return Expected::Opening };
        let (value, key) =
            (|form| Expected::Value(form, frame.purpose), frame.keys.last().filter(|_| frame.awaits_value));
        match (frame.contents, key.copied()) {
            (Contents::Fields(record), None) => Expected::Field(record),
            (Contents::Fields(_), Some("like" | "patch")) if self.is_at_top() => {
                self.def_type.map_or(Expected::Nothing, Expected::Link)
            }
            (Contents::Fields(record), Some(key)) => {
                record.field(key).map_or(Expected::Nothing, |field| Expected::Value(&field.form, field.purpose))
            }
            (Contents::Items(forms), _) => forms.get(frame.commas).map_or(Expected::Nothing, value),
            (Contents::Each(form) | Contents::Pairs(form, _), None)
            | (Contents::Pairs(_, form) | Contents::Change(form), Some(_)) => value(form),
            _ => Expected::Nothing,
        }
    }

    pub fn is_at_top(&self) -> bool {
        self.frames.len() == 1
    }

    pub fn has_given(&self, field: &str) -> bool {
        self.frames.last().is_some_and(|frame| frame.keys.contains(&field))
    }

    pub fn take(&mut self, token: &Token, range: Range<usize>) {
        let (expected, last) = (self.expected(), self.last.take());
        match (token, self.frames.last_mut()) {
            (&Token::Sign(opener @ ('(' | '[' | '{')), _) => {
                let word = last.filter(|(word, _)| opener == '(' && !word.starts_with('"'));
                self.open(opener, word.map(|(word, _)| word), word.map_or(expected, |(_, expected)| expected));
            }
            (&Token::Sign(closer @ (')' | ']' | '}')), _) => {
                let opened = self.frames.iter().rposition(|frame| frame.closer == closer);
                self.frames.truncate(opened.unwrap_or(usize::MAX));
                self.frames.last_mut().into_iter().for_each(|frame| frame.awaits_value = false);
            }
            (Token::Sign(':'), Some(frame)) => {
                frame.keys.push(last.map_or("", |(key, _)| key));
                frame.awaits_value = true;
            }
            (Token::Sign(','), Some(frame)) => (frame.commas, frame.awaits_value) = (frame.commas + 1, false),
            (Token::Leaf(value), frame) => {
                frame.into_iter().for_each(|frame| frame.awaits_value = false);
                self.last = matches!(value, Value::Word(_) | Value::Text(_)).then(|| (&self.text[range], expected));
            }
            _ => {}
        }
    }

    fn open(&mut self, opener: char, word: Option<&str>, expected: Expected) {
        let is_removal = self
            .frames
            .last()
            .is_some_and(|it| matches!(it.contents, Contents::Change(_)) && it.keys.last() == Some(&"remove"));
        let (contents, purpose) = match expected {
            Expected::Opening => {
                self.def_type = self.def_type.or(DefType::ALL.iter().copied().find(|it| Some(it.name()) == word));
                let form =
                    if *self.role == Role::Manifest { Some(Form::of_manifest()) } else { self.def_type.map(Form::of) };
                form.map_or((Contents::Unknown, Purpose::Refers), |form| inside(form, Purpose::Refers, None))
            }
            Expected::Value(form, _) if is_removal => match form.present() {
                Form::List { item: member, .. } | Form::Table { key: member, .. } => {
                    (Contents::Each(member), Purpose::Refers)
                }
                _ => (Contents::Unknown, Purpose::Refers),
            },
            Expected::Value(form, purpose) => inside(form, purpose, word),
            _ => (Contents::Unknown, Purpose::Refers),
        };
        let closer = [('(', ')'), ('[', ']')].into_iter().find(|pair| pair.0 == opener).map_or('}', |pair| pair.1);
        self.frames.push(Frame { contents, purpose, closer, commas: 0, keys: Vec::new(), awaits_value: false });
    }
}

/// What goes in the brackets of a value, after a word or none.
fn inside(form: &'static Form, purpose: Purpose, word: Option<&str>) -> (Contents, Purpose) {
    let contents = match (form.present(), word) {
        (_, Some("Only" | "Some")) => Contents::Each(form),
        (_, Some("Change")) => Contents::Change(form),
        (Form::Choice(choice), Some(word)) => {
            let Some((variant, payload)) = choice.variant(word).and_then(|it| Some((it, it.payload.as_ref()?))) else {
                return (Contents::Unknown, purpose);
            };
            return match payload.unnamed() {
                Form::Record(_) | Form::Tuple(_) => inside(payload, variant.purpose, None),
                _ => (Contents::Items(std::slice::from_ref(payload)), variant.purpose),
            };
        }
        (Form::Record(record), _) => Contents::Fields(record),
        (Form::Tuple(forms), _) => Contents::Items(forms),
        (Form::List { item, .. }, _) => Contents::Each(item),
        (Form::Table { key, value, .. }, _) => Contents::Pairs(key, value),
        (Form::Name(_) | Form::Expression(_), None) => Contents::Each(form),
        _ => Contents::Unknown,
    };
    (contents, purpose)
}

/// What is between the quotes of a string, which may lack its second.
pub(super) fn inside_quotes(text: &str, token: Range<usize>) -> Option<Range<usize>> {
    let written = &text[token.clone()];
    let rest = written.strip_prefix('r').map_or(written, |raw| raw.trim_start_matches('#')).strip_prefix('"')?;
    let inside = if written.starts_with('r') { rest.trim_end_matches('#') } else { rest };
    let start = token.end - rest.len();
    Some(start..start + inside.strip_suffix('"').unwrap_or(rest).len())
}
