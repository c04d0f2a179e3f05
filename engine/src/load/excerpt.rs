//! Loads the part of some packs that a replay carries.

use std::sync::Arc;

use super::{catalog::Catalog, index::Index, library::Library};
use crate::{Content, Diagnostic, defs::WordType, text::fold};

impl Library {
    /// What declares a word may have been left out, so no word has to be declared, and `counters` are known anyway.
    pub(crate) fn load_excerpt<'a>(&self, counters: impl Iterator<Item = &'a str>) -> Result<Content, Box<Diagnostic>> {
        let mut problems: Vec<_> = self.packs().iter().flat_map(|pack| pack.problems()).collect();
        let packs = self.order(&[], &mut problems);
        let index = Index::new(Catalog::new(&packs, &mut problems), &Index::default());
        if let Some(problem) = problems.iter().chain(index.problems()).find(|problem| problem.is_error()) {
            return Err(problem.clone().into());
        }
        let mut content = index.content(packs);
        counters.for_each(|counter| _ = Arc::make_mut(&mut content.words).add(WordType::Counter, fold(counter)));
        Ok(content)
    }
}
