//! The docs of whatever is at the caret, as Markdown.

use std::ops::Range;

use super::{
    Caret, Symbol,
    occurrences::Phrase,
    walk::{Expected, inside_quotes},
};
use crate::{
    defs::Namespace,
    expression::{Lexeme, Signature, lexemes},
    schema::{Field, Form, Variant, type_of},
    text::{Node, printable},
};

/// Of the places that declare a word.
const MOST_LISTED: usize = 5;

impl Caret<'_> {
    /// What the word here means, and which bytes that word is.
    pub fn hover(&self) -> Option<(Range<usize>, String)> {
        let (walker, token) = self.walk_here()?;
        let (text, expected) = (&self.source().text, walker.expected());
        if let Some(inside) = inside_quotes(text, token.clone()) {
            let named = self.symbol().map(|(range, symbol)| (range, self.about(&symbol)));
            return named.or_else(|| self.built_in(inside, &Phrase::of(expected)?));
        }
        let word = &text[token.clone()];
        let doc = match expected {
            Expected::Opening => {
                let form = walker.def_type.map_or(Form::of_manifest(), Form::of);
                let Form::Record(record) = form.present() else { return None };
                (form.name() == Some(word)).then(|| record.doc.clone())?
            }
            Expected::Field(record) => about_field(record.field(word)?),
            Expected::Value(form, _) if let Form::Choice(choice) = form.present() => {
                about_variant(choice.variant(word)?)
            }
            _ => return None,
        };
        Some((token, doc))
    }

    fn built_in(&self, string: Range<usize>, phrase: &Phrase) -> Option<(Range<usize>, String)> {
        let text = &self.source().text[string.clone()];
        phrase.expressions(text).into_iter().find_map(|(part, gives)| {
            let start = string.start + part.start;
            lexemes(&text[part], gives).into_iter().find_map(|(range, lexeme)| match lexeme {
                Lexeme::BuiltIn(signature) if (start + range.start..=start + range.end).contains(&self.offset) => {
                    Some((start + range.start..start + range.end, about_signature(signature)))
                }
                _ => None,
            })
        })
    }

    fn about(&self, symbol: &Symbol) -> String {
        let mut parts = vec![format!("{} {}", symbol.namespace.noun(), code(&symbol.name))];
        if let Namespace::Def(def_type) = symbol.namespace
            && let Some(definition) = self.loaded.index.definition(def_type, &symbol.name)
        {
            let texts = ["name", "description"]
                .into_iter()
                .filter_map(|field| definition.tree.field(field).and_then(Node::text));
            parts.extend(texts.map(escaped));
        }
        let places = self.declarations_of(symbol);
        let mut listed: Vec<_> =
            places.iter().take(MOST_LISTED).map(|it| code(&format!("{}/{}", it.pack.id(), it.file.path))).collect();
        listed.dedup();
        listed.extend((places.len() > MOST_LISTED).then(|| format!("and {} more", places.len() - MOST_LISTED)));
        parts.push(if listed.is_empty() {
            "Nothing declares it.".to_owned()
        } else {
            format!("From {}", listed.join(", "))
        });
        parts.join("\n\n")
    }
}

pub(super) fn about_field(field: &Field) -> String {
    let default = field.default_as_ron().map_or(String::new(), |default| format!(", by default `{default}`"));
    let required = if field.required { ", required" } else { "" };
    format!("`{}`: {}{required}{default}\n\n{}", field.name, unlinked(&field.form), field.doc)
}

fn about_variant(variant: &Variant) -> String {
    let brackets = match variant.payload.as_ref().map(Form::unnamed) {
        None => return format!("`{}`\n\n{}", variant.name, variant.doc),
        Some(Form::Record(record)) => {
            record.fields.iter().map(|field| format!("{}:", field.name)).collect::<Vec<_>>().join(" ")
        }
        Some(Form::Tuple(forms)) => forms.iter().map(unlinked).collect::<Vec<_>>().join(", "),
        Some(_) => variant.payload.iter().map(unlinked).collect(),
    };
    format!("`{}`({brackets})\n\n{}", variant.name, variant.doc)
}

fn about_signature(signature: &Signature) -> String {
    format!("`{}`: {}\n\n{}", signature.example(), signature.types(), signature.doc)
}

/// As in the reference, whose links would lead nowhere from here.
fn unlinked(form: &Form) -> String {
    let mut text = type_of(form);
    while let Some(link) = text.find("](#") {
        text.replace_range(link..text[link..].find(')').map_or(text.len(), |end| link + end + 1), "");
        text.remove(text[..link].rfind('[').unwrap_or_default());
    }
    text
}

/// What an author has written is shown as it is.
fn escaped(text: &str) -> String {
    printable(text)
        .chars()
        .flat_map(|symbol| symbol.is_ascii_punctuation().then_some('\\').into_iter().chain([symbol]))
        .collect()
}

fn code(text: &str) -> String {
    if text.contains('`') { escaped(text) } else { format!("`{}`", printable(text)) }
}
