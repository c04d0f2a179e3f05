//! What could be understood of some packs, whether or not they have errors.

use std::sync::Arc;

use super::{
    build::{self, Built},
    catalog::Catalog,
};
use crate::{
    Content, Definition, Diagnostic, Pack,
    content::{Names, Words},
    defs::{DefType, WordType},
    schema::Use,
    text::Span,
};

/// Names and their uses, for editors and tools. A definition with errors is known as well as any other.
#[doc(hidden)]
#[derive(Debug, Default)]
pub struct Index {
    pub(crate) names: Arc<Names>,
    /// In step with the ids of `names`.
    pub(super) built: Vec<Vec<Arc<Built>>>,
    pub(crate) words: Arc<Words>,
}

impl Index {
    /// Reuses what has not changed since `earlier`, if the names are the same.
    pub(super) fn new(catalog: Catalog, earlier: &Self) -> Self {
        let earlier = if catalog.names == *earlier.names { earlier } else { &Self::default() };
        let (names, mut words) = (Arc::new(catalog.names), earlier.words.clone());
        let tables = DefType::ALL.iter().zip(&catalog.sources).map(|(&def_type, sources)| {
            let earlier = earlier.built.get(def_type as usize).map_or(&[][..], Vec::as_slice);
            build::table(def_type, sources, &names, &mut words, earlier)
        });
        Self { built: tables.collect(), names, words }
    }

    /// The ids of a type's definitions, sorted.
    pub fn ids(&self, def_type: DefType) -> impl Iterator<Item = &str> {
        self.names.ids[def_type as usize].iter().map(String::as_str).filter(|id| !id.contains('/'))
    }

    /// The id that a name means when a pack writes it.
    pub fn resolve(&self, def_type: DefType, name: &str, pack: &str) -> Option<&str> {
        Some(&self.names.ids[def_type as usize][self.names.find_from(def_type, name, pack, None)?])
    }

    /// Each name that refers to a definition: in a field, in `like` or as the target of a patch.
    pub fn references(&self, def_type: DefType, id: &str) -> Vec<Span> {
        self.names.references(def_type, id, self.uses())
    }

    /// The words of one sort that definitions use, the most used first.
    pub fn words_in_use(&self, word_type: WordType) -> Vec<&str> {
        self.words.in_use(word_type, self.uses())
    }

    /// Of use only if no definition has an error.
    pub(super) fn content(&self, packs: Vec<Arc<Pack>>) -> Content {
        let tables = self.built.iter().map(|table| table.iter().filter_map(|it| it.definition.clone()).collect());
        Content {
            tables: tables.collect(),
            words: self.words.clone(),
            names: self.names.clone(),
            packs,
            drawable: Default::default(),
        }
    }

    pub(super) fn problems(&self) -> impl Iterator<Item = &Diagnostic> {
        self.all().flat_map(|built| &built.problems)
    }

    pub(super) fn all(&self) -> impl Iterator<Item = &Arc<Built>> + Clone {
        self.built.iter().flatten()
    }

    /// Unless it has errors.
    pub(crate) fn definition(&self, def_type: DefType, id: &str) -> Option<&Arc<Definition>> {
        let index = self.names.ids[def_type as usize].binary_search_by(|other| other.as_str().cmp(id)).ok()?;
        self.built[def_type as usize][index].definition.as_ref()
    }

    pub(crate) fn uses(&self) -> impl Iterator<Item = &Use> + Clone {
        self.all().flat_map(|built| &built.uses)
    }
}
