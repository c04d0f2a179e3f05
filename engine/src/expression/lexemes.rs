//! Finds the names in an expression that may be half typed.

use std::ops::Range;

use super::{Signature, complete::namespace_at, functions::Usage, syntax::is_name_char};
use crate::{
    defs::{Namespace, ValueType},
    text::fold,
};

#[derive(Clone, Copy)]
pub(crate) enum Lexeme {
    Quoted(Namespace),
    BuiltIn(&'static Signature),
    /// A variable or a counter.
    Bare,
}

pub(crate) fn lexemes(text: &str, wanted: Option<ValueType>) -> Vec<(Range<usize>, Lexeme)> {
    let (mut found, mut done) = (Vec::new(), 0);
    while let Some(start) = text[done..].find(|symbol| symbol == '\'' || is_name_char(symbol)).map(|at| done + at) {
        if let Some(rest) = text[start..].strip_prefix('\'') {
            let name = start + 1..start + 1 + rest.find('\'').unwrap_or(rest.len());
            done = text.len().min(name.end + 1);
            found.extend(namespace_at(&text[..start], wanted).map(|namespace| (name, Lexeme::Quoted(namespace))));
            continue;
        }
        done = text.len() - text[start..].trim_start_matches(is_name_char).len();
        let name = fold(&text[start..done]);
        let is_called = text[done..].trim_start().starts_with('(');
        let usages = if is_called { [Usage::Call, Usage::Query] } else { [Usage::Value, Usage::Property] };
        match Signature::find(&name, &usages).or(Signature::find(&name, &[Usage::Operator])) {
            Some(signature) => found.push((start..done, Lexeme::BuiltIn(signature))),
            None if is_called || name.starts_with(|first: char| first.is_ascii_digit()) => {}
            None => found.push((start..done, Lexeme::Bare)),
        }
    }
    found
}
