//! Finds the names in a file: in strings, in expressions and in the braces of texts.

use std::ops::Range;

use super::{
    Symbol, source_of,
    walk::{Expected, Walker, inside_quotes},
};
use crate::{
    Index, Pack, PackFile,
    defs::{Namespace, Target, ValueType, WordType},
    expression::{Lexeme, in_template, lexemes},
    packs::Role,
    schema::{Form, Purpose},
    text::{Span, fold, tokens},
};

#[derive(Clone)]
pub(super) struct Occurrence {
    /// Without its quotes.
    pub range: Range<usize>,
    pub symbol: Symbol,
    pub declares: bool,
}

/// What a string holds.
pub(super) enum Phrase {
    Name(Namespace),
    Expression(Option<ValueType>),
    Text,
}

impl Phrase {
    pub fn of(expected: Expected) -> Option<Self> {
        let form = match expected {
            Expected::Link(def_type) => return Some(Self::Name(Namespace::Def(def_type))),
            Expected::Value(form, _) => form.present(),
            _ => return None,
        };
        Some(match form {
            &Form::Name(namespace) => Self::Name(namespace),
            &Form::Expression(gives) => Self::Expression(gives),
            Form::Choice(choice) => Self::Expression(Some(choice.implied()?.1)),
            Form::Text => Self::Text,
            _ => Self::Expression(Some(form.computed_type()?)),
        })
    }

    /// The expressions in such a string.
    pub fn expressions(&self, text: &str) -> Vec<(Range<usize>, Option<ValueType>)> {
        match *self {
            Self::Name(_) => Vec::new(),
            Self::Expression(gives) => vec![(0..text.len(), gives)],
            Self::Text => in_template(text).map(|range| (range, None)).collect(),
        }
    }
}

pub(super) fn within(index: &Index, pack: &Pack, file: &PackFile) -> Vec<Occurrence> {
    let source = source_of(pack, file);
    let mut finder = Finder { index, place: Span::new(source, 0..0), found: Vec::new() };
    let mut walker = Walker::new(&source.text, &file.role);
    for (token, range) in tokens(source) {
        let expected = walker.expected();
        if let Some((inside, phrase)) = inside_quotes(&source.text, range.clone()).zip(Phrase::of(expected)) {
            match (&phrase, expected, &file.role) {
                (_, Expected::Link(def_type), Role::Text(_, own)) => {
                    // It can be `like` its namesake in another pack.
                    let heir = index.names.find(def_type, own, &finder.place, None);
                    finder.add_besides(inside, Namespace::Def(def_type), heir, false);
                }
                (_, Expected::Value(_, Purpose::Sets), _)
                    if Target::BUILT_IN.contains(&&source.text[inside.clone()]) => {}
                (&Phrase::Name(namespace), ..) => {
                    finder.add_besides(
                        inside,
                        namespace,
                        None,
                        matches!(expected, Expected::Value(_, Purpose::Declares)),
                    );
                }
                _ => finder.add_within(inside, &phrase),
            }
        }
        walker.take(&token, range);
    }
    finder.found
}

struct Finder<'f> {
    index: &'f Index,
    place: Span,
    found: Vec<Occurrence>,
}

impl Finder<'_> {
    fn add_besides(&mut self, range: Range<usize>, namespace: Namespace, except: Option<usize>, declares: bool) {
        let (names, written) = (&self.index.names, &self.place.source().text[range.clone()]);
        let name = match namespace {
            Namespace::Def(def_type) => names
                .find(def_type, written, &self.place, except)
                .map(|found| names.ids[def_type as usize][found].clone()),
            Namespace::Word(_) => Some(fold(written)).filter(|word| !word.is_empty()),
        };
        self.found.extend(name.map(|name| Occurrence { range, symbol: Symbol { namespace, name }, declares }));
    }

    fn add_within(&mut self, string: Range<usize>, phrase: &Phrase) {
        let source = self.place.source().clone();
        let text = &source.text[string.clone()];
        for (part, gives) in phrase.expressions(text) {
            for (range, lexeme) in lexemes(&text[part.clone()], gives) {
                let range = string.start + part.start + range.start..string.start + part.start + range.end;
                let name = fold(&source.text[range.clone()]);
                let is_variable = || self.index.names.variables_at(&self.place).any(|(known, ..)| known == name);
                let namespace = match lexeme {
                    Lexeme::BuiltIn(_) => continue,
                    Lexeme::Quoted(namespace) => namespace,
                    Lexeme::Bare => Namespace::Word(if is_variable() { WordType::Variable } else { WordType::Counter }),
                };
                self.add_besides(range, namespace, None, false);
            }
        }
        let braces = text.match_indices('{').filter(|_| matches!(phrase, Phrase::Text));
        for (start, inside) in
            braces.filter_map(|(at, _)| Some((string.start + at + 1, text[at + 1..].split_once('}')?.0)))
        {
            let (name, sorts) = match crate::defs::control_in(inside) {
                Some(control) => (control, &[WordType::Action, WordType::Axis][..]),
                None => (inside, &[WordType::Counter][..]),
            };
            if let Some(&sort) = sorts.iter().find(|&&sort| self.index.words.of(sort).contains(&fold(name))) {
                self.add_besides(
                    start + inside.len() - name.len()..start + inside.len(),
                    Namespace::Word(sort),
                    None,
                    false,
                );
            }
        }
    }
}
