//! Gives a definition or a word another name, everywhere.

use std::{ops::Range, path::Path};

use super::{Caret, Location, Symbol};
use crate::{
    defs::{Namespace, WordType},
    expression::is_variable_name,
    is_valid_name,
    text::{Span, fold},
};

/// What it takes to rename something.
#[derive(Debug)]
#[non_exhaustive]
pub struct Renaming<'a> {
    /// Each of these is to be the new name.
    pub names: Vec<Location<'a>>,
    /// Each of these files is to have that as its stem.
    pub files: Vec<Location<'a>>,
}

/// Why something cannot be renamed.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum RenameError {
    /// There is nothing to rename.
    #[error("there is no name here")]
    NoName,
    /// A pack that cannot be edited has it too.
    #[error("the pack `{0}` has this name too, and is no folder that can be edited")]
    ReadOnly(String),
    /// The new name would not work.
    #[error(
        "`{0}` cannot be the name of a {1}; use letters, digits and `_`, and for a counter or a variable no name that expressions have already"
    )]
    Unfit(String, &'static str),
    /// The new name means something already.
    #[error("there is a {1} `{0}` already")]
    Taken(String, &'static str),
}

impl<'a> Caret<'a> {
    /// The bytes of the name here and what it is called now, if it can be renamed.
    pub fn renamable(&self) -> Result<(Range<usize>, String), RenameError> {
        let (range, symbol) = self.symbol().ok_or(RenameError::NoName)?;
        self.renaming(&symbol)?;
        let bare = if matches!(symbol.namespace, Namespace::Def(_)) { symbol.name.rsplit(':').next() } else { None };
        Ok((range, bare.unwrap_or(&symbol.name).to_owned()))
    }

    /// Works out the changes, and makes none.
    pub fn rename(&self, name: &str) -> Result<Renaming<'a>, RenameError> {
        const IN_EXPRESSIONS: [Namespace; 2] =
            [Namespace::Word(WordType::Counter), Namespace::Word(WordType::Variable)];
        let (_, symbol) = self.symbol().ok_or(RenameError::NoName)?;
        let (renaming, word, namespace) = (self.renaming(&symbol)?, fold(name), symbol.namespace);
        let is_bare = IN_EXPRESSIONS.contains(&namespace);
        if !is_valid_name(&word) || is_bare && !is_variable_name(&word) {
            return Err(RenameError::Unfit(name.to_owned(), namespace.noun()));
        }
        let is_taken = |&namespace: &Namespace| match namespace {
            Namespace::Def(def_type) => {
                let mut concerned = renaming.names.iter().chain(&renaming.files);
                concerned.any(|it| self.loaded.index.resolve(def_type, name, it.pack.id()).is_some())
            }
            Namespace::Word(_) => !self.occurrences_of(&Symbol { namespace, name: word.clone() }).is_empty(),
        };
        match if is_bare { &IN_EXPRESSIONS[..] } else { std::slice::from_ref(&namespace) }
            .iter()
            .find(|it| is_taken(it))
        {
            Some(taken) => Err(RenameError::Taken(name.to_owned(), taken.noun())),
            None => Ok(renaming),
        }
    }

    fn renaming(&self, symbol: &Symbol) -> Result<Renaming<'a>, RenameError> {
        let is_definition = matches!(symbol.namespace, Namespace::Def(_));
        let without_pack = |(location, _): (Location<'a>, _)| {
            let (Range { start, end }, colon) =
                (location.span.range(), location.span.text().find(':').filter(|_| is_definition));
            Location {
                span: Span::new(location.span.source(), colon.map_or(start, |at| start + at + 1)..end),
                ..location
            }
        };
        let names: Vec<_> = self.occurrences_of(symbol).into_iter().map(without_pack).collect();
        let files = if is_definition { self.declarations_of(symbol) } else { Vec::new() };
        match files.iter().chain(&names).find(|it| !it.pack.location().is_some_and(Path::is_dir)) {
            Some(fixed) => Err(RenameError::ReadOnly(fixed.pack.id().to_owned())),
            None => Ok(Renaming { names, files }),
        }
    }
}
