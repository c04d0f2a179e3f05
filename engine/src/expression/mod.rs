//! The language of expressions: reading them, checking their types, and helping to write them.

mod compile;
mod complete;
mod functions;
mod lexemes;
mod names;
mod parts;
mod syntax;
mod term;

use std::ops::Range;

pub(crate) use self::{
    compile::{Scope, compile},
    functions::{Function, is_variable_name, type_of_built_in},
    lexemes::{Lexeme, lexemes},
    names::names_in,
    parts::{clauses, ingredients},
    term::{NO_ENTITY, Program, Term},
};
pub use self::{
    complete::{Completion, complete},
    functions::{Signature, signatures},
};

/// What is wrong with an expression, and where in its text.
#[derive(Debug)]
pub(crate) struct CompileError {
    pub range: Range<usize>,
    pub message: String,
    pub help: Option<String>,
}

impl CompileError {
    fn new(range: Range<usize>, message: impl Into<String>, help: impl Into<String>) -> Self {
        Self { range, message: message.into(), help: Some(help.into()).filter(|help: &String| !help.is_empty()) }
    }
}

/// Where the expressions lie in a text that has them in `{=…}`.
pub(crate) fn in_template(text: &str) -> impl Iterator<Item = Range<usize>> {
    let mut from = 0;
    std::iter::from_fn(move || {
        let start = from + text[from..].find("{=")? + 2;
        from = start + text[start..].find('}')?;
        Some(start..from)
    })
}

/// In a text that has been loaded, an expression is this and its number, in braces. No author can type it.
pub(crate) const COMPILED: char = '\u{1}';
