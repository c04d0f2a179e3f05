//! Expressions that are written after the packs have been loaded.

use std::ops::Range;

use super::Content;
use crate::{
    defs::{Counter, Namespace, ValueType, WordType},
    expression::{CompileError, Program, Scope, compile, is_variable_name},
    text::{Span, diagnostic::nearest, fold},
};

/// An expression of any type, for [`World::evaluate`](crate::World::evaluate). It means nothing in other content.
#[derive(Debug)]
pub struct Formula(pub(crate) Program);

/// Why a text is no [`Formula`].
#[derive(Debug, thiserror::Error)]
#[error("{}{}", .0.message, .0.help.as_ref().map_or(String::new(), |help| format!("; {help}")))]
pub struct FormulaError(CompileError);

impl Content {
    /// Checks an expression as if a pack had written it.
    #[doc(hidden)]
    pub fn formula(&self, text: &str, pack: &str) -> Result<Formula, FormulaError> {
        let mut scope = Loaded { content: self, place: Span::of_file("", pack), has_new_list: false };
        let program = compile(text, None, &mut scope).map_err(FormulaError)?;
        if scope.has_new_list {
            let (message, help) = ("no pack has this list of tags".into(), Some("ask for one tag at a time".into()));
            return Err(FormulaError(CompileError { range: 0..text.len(), message, help }));
        }
        Ok(Formula(program))
    }

    /// The shortest expression that reads a counter.
    #[doc(hidden)]
    pub fn expression_for(&self, counter: Counter) -> String {
        let name = self.spelling(counter);
        if is_variable_name(name) { name.to_owned() } else { format!("counter('{name}')") }
    }
}

/// It can add no word to the content.
struct Loaded<'c> {
    content: &'c Content,
    place: Span,
    has_new_list: bool,
}

impl Scope for Loaded<'_> {
    fn type_of_variable(&self, name: &str) -> Option<ValueType> {
        self.content.names.variables_at(&self.place).find(|(other, ..)| *other == name).map(|(_, of_type, _)| of_type)
    }

    fn variables(&self) -> Vec<&str> {
        self.content.names.variables_at(&self.place).map(|(name, ..)| name).collect()
    }

    fn resolve(&mut self, namespace: Namespace, name: &str, range: Range<usize>) -> Result<usize, CompileError> {
        let (found, near) = match namespace {
            Namespace::Def(def_type) => (self.content.names.find(def_type, name, &self.place, None), None),
            Namespace::Word(sort) => match self.content.words.of(sort).get_index_of(&fold(name)) {
                None => (None, nearest(name, self.content.spellings(sort).chain(self.variables()))),
                found => (found, None),
            },
        };
        let noun = if namespace == Namespace::Word(WordType::Counter) { "name" } else { namespace.noun() };
        let help = near.map(|near| format!("did you mean `{near}`?"));
        found.ok_or_else(|| CompileError { range, message: format!("unknown {noun} `{name}`"), help })
    }

    fn any_of(&mut self, tags: Vec<usize>) -> usize {
        let known = self.content.words.union_of(&tags);
        self.has_new_list |= known.is_none();
        known.unwrap_or_default()
    }
}
