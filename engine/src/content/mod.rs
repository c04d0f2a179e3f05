//! Loaded definitions, ready for the simulation.

mod candidates;
mod definition;
mod formula;
mod names;
mod relations;
mod variables;
mod words;

#[cfg(feature = "import")]
pub(crate) use self::variables::declared_in;

use std::{
    ops::Index,
    sync::{Arc, OnceLock},
};

pub use self::{
    definition::Definition,
    formula::{Formula, FormulaError},
};
pub(crate) use self::{
    names::{Lookup, Names},
    words::Words,
};
use crate::{
    defs::{Def, DefType, Expression, Id, Kind, Tag, Word, WordType},
    expression::{COMPILED, Program},
    packs::Pack,
    text::{self, diagnostic::nearest},
};

/// The definitions of a set of packs, checked and with every name resolved. Index it with an [`Id`].
#[derive(Debug)]
pub struct Content {
    /// By [`DefType`], each sorted by id.
    pub(crate) tables: Vec<Vec<Arc<Definition>>>,
    pub(crate) words: Arc<Words>,
    pub(crate) names: Arc<Names>,
    pub(crate) packs: Vec<Arc<Pack>>,
    /// Each tag of each kind that has a weight, by tag and then by kind.
    pub(crate) drawable: OnceLock<Vec<(Tag, Id<Kind>, f32)>>,
}

impl Content {
    /// The packs in use, in load order.
    pub fn packs(&self) -> &[Arc<Pack>] {
        &self.packs
    }

    /// Every definition, by type and then by id.
    pub fn definitions(&self) -> impl Iterator<Item = &Arc<Definition>> {
        self.tables.iter().flatten().filter(|definition| !definition.is_test_level())
    }

    /// Every definition of one type, by id. Levels that are templates are left out.
    pub fn all<T: Def>(&self) -> impl Iterator<Item = Id<T>> + Clone + use<T> {
        let table = self.table::<T>();
        let unlisted = (0..table.len()).filter(|&index| T::TYPE == DefType::Level && table[index].is_unlisted());
        let unlisted = Vec::from_iter(unlisted);
        (0..table.len()).filter(move |index| unlisted.binary_search(index).is_err()).map(Id::new)
    }

    /// The definition with an id such as `base:ball`.
    pub fn find<T: Def>(&self, id: &str) -> Option<Id<T>> {
        self.index_of(T::TYPE, id).map(Id::new)
    }

    /// The definition of a type that has an id.
    pub fn definition(&self, def_type: DefType, id: &str) -> Option<&Arc<Definition>> {
        self.index_of(def_type, id).map(|index| &self.tables[def_type as usize][index])
    }

    /// The id, of a definition of one of these types, that was most likely meant by one that does not exist.
    pub fn suggest(&self, written: &str, types: &[DefType]) -> Option<&str> {
        let candidates = || types.iter().flat_map(|&def_type| &self.tables[def_type as usize]);
        let name = nearest(written.rsplit(':').next()?, candidates().map(|definition| definition.name()));
        nearest(written, candidates().map(|definition| definition.id.as_str()))
            .or_else(|| candidates().find(|definition| Some(definition.name()) == name).map(|found| found.id.as_str()))
    }

    /// The id, file and source of a definition.
    pub fn about<T: Def>(&self, id: Id<T>) -> &Arc<Definition> {
        &self.table::<T>()[id.index()]
    }

    /// The same definition in other content.
    pub fn translate<T: Def>(&self, id: Id<T>, other: &Content) -> Option<Id<T>> {
        other.find(&self.about(id).id)
    }

    /// The tag, counter, action or other word with this spelling, if any pack uses it.
    pub fn word<W: Word>(&self, spelling: &str) -> Option<W> {
        self.words.of(W::TYPE).get_index_of(&text::fold(spelling)).map(W::from_index)
    }

    /// How a word is spelt.
    pub fn spelling<W: Word>(&self, word: W) -> &str {
        &self.words.of(W::TYPE)[word.index()]
    }

    /// Every word of one sort that the packs use.
    pub fn spellings(&self, word_type: WordType) -> impl Iterator<Item = &str> {
        self.words.of(word_type).iter().map(String::as_str).filter(|word| !word.contains('\t'))
    }

    /// The expression that was written in some braces of a mode's text, given what is in those now.
    #[doc(hidden)]
    pub fn expression_in_braces(&self, inside: &str) -> Option<Expression> {
        let index = inside.strip_prefix(COMPILED)?.parse().ok()?;
        self.words.program(index as usize).map(|_| Expression(index))
    }

    /// Whether a kind is made with a tag, or with any of those that the tag stands for.
    pub fn is_tagged(&self, kind: Id<crate::defs::Kind>, tag: crate::defs::Tag) -> bool {
        self.words.members_of(&tag).iter().any(|tag| self[kind].tags.contains(tag))
    }

    pub(crate) fn program(&self, Expression(index): Expression) -> &Program {
        self.words.program(index as usize).expect("it is an expression of this content")
    }

    pub(crate) fn word_count(&self, word_type: WordType) -> usize {
        self.words.of(word_type).len()
    }

    fn index_of(&self, def_type: DefType, id: &str) -> Option<usize> {
        let id = text::fold(id);
        self.tables[def_type as usize].binary_search_by(|definition| definition.id.cmp(&id)).ok()
    }

    fn table<T: Def>(&self) -> &[Arc<Definition>] {
        &self.tables[T::TYPE as usize]
    }

    /// A definition's value, to be kept and read with no lookup.
    pub(crate) fn shared<T: Def>(&self, id: Id<T>) -> Arc<T> {
        self.about(id).value.clone().downcast().expect("each table holds one type")
    }
}

impl<T: Def> Index<Id<T>> for Content {
    type Output = T;

    fn index(&self, id: Id<T>) -> &T {
        self.about(id).value.downcast_ref().expect("each table holds one type")
    }
}

/// A word, or its spelling: `world.count(tag)` and `world.count("rock")` both work.
pub trait AsWord<W: Word> {
    /// The word, if the content has it.
    fn find(self, content: &Content) -> Option<W>;
}

impl<W: Word> AsWord<W> for W {
    fn find(self, _: &Content) -> Option<W> {
        Some(self)
    }
}

impl<W: Word> AsWord<W> for &str {
    fn find(self, content: &Content) -> Option<W> {
        content.word(self)
    }
}
