//! What could be written at the caret.

use std::{collections::BTreeSet, ops::Range};

use super::{
    Caret,
    hover::about_field,
    occurrences::Phrase,
    walk::{Expected, Walker, inside_quotes},
};
use crate::{
    defs::{DefType, Namespace, Target, ValueType, WordType},
    expression::{complete, signatures},
    packs::Role,
    schema::{Form, Purpose, Record},
    text::{Span, Token, Value, quote, tokens},
};

/// One way to go on.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Suggestion {
    /// What it is listed as.
    pub label: String,
    /// What sort of thing it is.
    pub kind: SuggestionKind,
    /// What it means, as Markdown.
    pub doc: String,
    /// The bytes that it takes the place of.
    pub range: Range<usize>,
    /// What goes there.
    pub text: String,
}

/// The sorts of [`Suggestion`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum SuggestionKind {
    /// Of a record.
    Field,
    /// Such as an effect or a trigger.
    Word,
    /// Of something that the packs have.
    Name,
    /// Of the language of expressions.
    Function,
}

impl<'a> Caret<'a> {
    /// The fields, words and names that fit here. The editor is left to narrow them down by what has been typed.
    pub fn suggestions(&self) -> Vec<Suggestion> {
        let (text, Some((walker, token))) = (&self.source().text, self.walk_here()) else { return Vec::new() };
        let expected = walker.expected();
        if let Some(inside) = inside_quotes(text, token.clone()).filter(|inside| inside.start <= self.offset) {
            return if self.offset <= inside.end { self.in_string(inside, expected) } else { Vec::new() };
        }
        let range = token.start..self.offset;
        let plain = |kind, label: &str, doc: &str| Suggestion {
            label: label.into(),
            kind,
            doc: doc.into(),
            range: range.clone(),
            text: label.into(),
        };
        let word = |label, doc| plain(SuggestionKind::Word, label, doc);
        let mut found = match (expected, &self.file.role) {
            (Expected::Opening, Role::Manifest) => vec![word("Pack", "")],
            (Expected::Opening, Role::Text(def_type, _)) => vec![word(def_type.name(), "")],
            (Expected::Opening, _) => DefType::ALL.iter().map(|def_type| word(def_type.name(), "")).collect(),
            (Expected::Field(record), _) => {
                let colon = if text[token.end..].trim_start_matches(' ').starts_with(':') { "" } else { ": " };
                let fields = self.fields(record, &walker).into_iter();
                fields
                    .map(|(name, doc)| Suggestion {
                        text: format!("{name}{colon}"),
                        ..plain(SuggestionKind::Field, name, &doc)
                    })
                    .collect()
            }
            (Expected::Value(form, _), _) => {
                let own = match form.present() {
                    Form::Choice(choice) => {
                        choice.variants.iter().map(|variant| word(&variant.name, &variant.doc)).collect()
                    }
                    Form::Bool => vec![word("true", ""), word("false", "")],
                    _ => Vec::new(),
                };
                own.into_iter().chain(matches!(form.unnamed(), Form::Optional(_)).then(|| word("None", ""))).collect()
            }
            _ => Vec::new(),
        };
        if let Some(Phrase::Name(namespace)) = Phrase::of(expected) {
            let names = self.names_for(namespace, expected).into_iter();
            found.extend(
                names.map(|name| Suggestion {
                    text: quote(&name),
                    ..plain(SuggestionKind::Name, &name, namespace.noun())
                }),
            );
        }
        found
    }

    /// Up to the word or string that the caret is in, which is returned too and may be empty. `None` in a comment.
    pub(super) fn walk_here(&self) -> Option<(Walker<'a>, Range<usize>)> {
        let (text, mut done) = (&self.source().text, 0);
        let mut walker = Walker::new(text, &self.file.role);
        for (token, range) in tokens(self.source()).take_while(|(_, range)| range.start <= self.offset) {
            let is_typed_in =
                matches!(token, Token::Leaf(Value::Word(_) | Value::Bool(_) | Value::Text(_) | Value::Broken));
            if range.end > self.offset || range.end == self.offset && is_typed_in {
                if is_typed_in {
                    return Some((walker, range));
                }
                break;
            }
            done = range.end;
            walker.take(&token, range);
        }
        let gap = &text[done..self.offset];
        let is_in_comment =
            gap.rsplit('\n').next().is_some_and(|line| line.contains("//")) || gap.rfind("/*") > gap.rfind("*/");
        (!is_in_comment).then_some((walker, self.offset..self.offset))
    }

    fn fields(&self, record: &'static Record, walker: &Walker) -> Vec<(&'static str, String)> {
        let link = match self.file.role {
            Role::Text(..) => Some(("like", "The definition that it inherits from.".to_owned())),
            Role::Patch => Some(("patch", "The definition that it changes.".to_owned())),
            _ => None,
        };
        let own = record.fields.iter().map(|field| (field.name.as_str(), about_field(field)));
        link.filter(|_| walker.is_at_top()).into_iter().chain(own).filter(|(name, _)| !walker.has_given(name)).collect()
    }

    fn in_string(&self, inside: Range<usize>, expected: Expected) -> Vec<Suggestion> {
        let (range, typed) = (inside.start..self.offset, &self.source().text[inside.start..self.offset]);
        let names = |namespace: Namespace, range: Range<usize>| {
            let suggestion = |name: String| Suggestion {
                text: name.clone(),
                label: name,
                kind: SuggestionKind::Name,
                doc: namespace.noun().into(),
                range: range.clone(),
            };
            self.names_for(namespace, expected).into_iter().map(suggestion).collect::<Vec<_>>()
        };
        let in_braces = typed.rsplit_once('{').map(|(_, rest)| rest).filter(|rest| !rest.contains('}'));
        let last = |part: &str| self.offset - part.len()..self.offset;
        match (Phrase::of(expected), in_braces) {
            (Some(Phrase::Name(namespace)), _) => names(namespace, range),
            (Some(Phrase::Expression(gives)), _) => self.in_expression(inside, gives),
            (Some(Phrase::Text), Some(rest)) if let Some(rest) = rest.strip_prefix('=') => {
                self.in_expression(last(rest).start..inside.end, None)
            }
            (Some(Phrase::Text), Some(rest)) if let Some(rest) = crate::defs::control_in(rest) => {
                [WordType::Action, WordType::Axis]
                    .into_iter()
                    .flat_map(|sort| names(Namespace::Word(sort), last(rest)))
                    .collect()
            }
            (Some(Phrase::Text), Some(rest)) => names(Namespace::Word(WordType::Counter), last(rest)),
            _ => Vec::new(),
        }
    }

    fn in_expression(&self, whole: Range<usize>, gives: Option<ValueType>) -> Vec<Suggestion> {
        let found = complete(&self.source().text[whole.clone()], self.offset - whole.start, gives, |namespace| {
            self.names(namespace)
        });
        let suggestions = found.into_iter().map(|it| {
            let is_built_in = signatures().iter().any(|signature| signature.doc == it.doc);
            let kind = if is_built_in { SuggestionKind::Function } else { SuggestionKind::Name };
            let range = whole.start + it.range.start..whole.start + it.range.end;
            Suggestion { label: it.label, kind, doc: it.doc.into(), range, text: it.text }
        });
        suggestions.collect()
    }

    fn names_for(&self, namespace: Namespace, expected: Expected) -> Vec<String> {
        let is_set =
            namespace == Namespace::Word(WordType::Variable) && matches!(expected, Expected::Value(_, Purpose::Sets));
        self.names(namespace)
            .into_iter()
            .chain(Target::BUILT_IN.into_iter().filter(|_| is_set).map(String::from))
            .collect()
    }

    /// Those that its pack can see, each as briefly as it can be written.
    fn names(&self, namespace: Namespace) -> Vec<String> {
        let (index, own) = (&self.loaded.index, self.pack.id());
        match namespace {
            Namespace::Def(def_type) => {
                let seen = index
                    .ids(def_type)
                    .filter_map(|id| Some((id, id.split_once(':')?)))
                    .filter(|(_, (pack, _))| index.names.sees(own, pack));
                seen.map(|(id, (_, bare))| {
                    if index.resolve(def_type, bare, own) == Some(id) { bare } else { id }.to_owned()
                })
                .collect()
            }
            Namespace::Word(WordType::Variable) => {
                let declared =
                    index.names.variables_at(&Span::new(self.source(), 0..0)).map(|(name, ..)| name.to_owned());
                declared.collect::<BTreeSet<_>>().into_iter().collect()
            }
            Namespace::Word(sort) => {
                let declared = index.uses().filter(|it| it.namespace == namespace && it.purpose == Purpose::Declares);
                let seen = declared.filter(|it| index.names.sees(own, &it.span.source().pack));
                seen.map(|it| &index.words.of(sort)[it.index]).collect::<BTreeSet<_>>().into_iter().cloned().collect()
            }
        }
    }
}
