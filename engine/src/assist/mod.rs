//! What a text editor needs to know of a pack's files. All of it goes by tokens, and so works in a half-typed file.

mod complete;
mod hover;
mod occurrences;
mod rename;
mod walk;

use std::{ops::Range, sync::Arc};

use self::occurrences::Occurrence;
pub use self::{
    complete::{Suggestion, SuggestionKind},
    rename::{RenameError, Renaming},
};
use crate::{
    Loaded, Pack, PackFile,
    defs::Namespace,
    packs::Role,
    text::{Source, Span, fold},
};

/// A place in a file of a pack, among other packs.
pub struct Caret<'a> {
    loaded: &'a Loaded,
    pack: &'a Pack,
    file: &'a PackFile,
    offset: usize,
}

/// A stretch of one of a pack's files.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Location<'a> {
    /// The pack.
    pub pack: &'a Pack,
    /// The file.
    pub file: &'a PackFile,
    /// For a picture or the like, this is empty.
    pub span: Span,
}

/// What a name stands for.
#[derive(Clone, PartialEq)]
struct Symbol {
    namespace: Namespace,
    /// A definition's id, or a word in lower case.
    name: String,
}

impl<'a> Caret<'a> {
    /// At a byte of the file's decoded text. The pack may be newer than what is `loaded`.
    pub fn new(loaded: &'a Loaded, pack: &'a Pack, file: &'a PackFile, offset: usize) -> Self {
        Self { loaded, pack, file, offset: source_of(pack, file).text.floor_char_boundary(offset) }
    }

    /// The file's text.
    pub fn source(&self) -> &'a Arc<Source> {
        source_of(self.pack, self.file)
    }

    /// The files of the definition that is named here, or the places that declare the word.
    pub fn definitions(&self) -> Vec<Location<'a>> {
        self.symbol().map_or(Vec::new(), |(_, symbol)| self.declarations_of(&symbol))
    }

    /// Every place that names the same. On the word that opens a file, that is the file's own definition.
    pub fn uses(&self, with_declarations: bool) -> Vec<Location<'a>> {
        let found = self.symbol().map_or(Vec::new(), |(_, symbol)| self.occurrences_of(&symbol));
        found.into_iter().filter(|(_, it)| with_declarations || !it.declares).map(|(location, _)| location).collect()
    }

    fn symbol(&self) -> Option<(Range<usize>, Symbol)> {
        let is_here = |range: &Range<usize>| (range.start..=range.end).contains(&self.offset);
        let named =
            occurrences::within(&self.loaded.index, self.pack, self.file).into_iter().find(|it| is_here(&it.range));
        named.map(|it| (it.range, it.symbol)).or_else(|| {
            let (Role::Text(def_type, name), root) = (&self.file.role, &self.file.parsed(self.pack.id()).root) else {
                return None;
            };
            let symbol = Symbol { namespace: Namespace::Def(*def_type), name: format!("{}:{name}", self.pack.id()) };
            (root.word().is_some() && is_here(&root.head().range())).then(|| (root.head().range(), symbol))
        })
    }

    fn declarations_of(&self, symbol: &Symbol) -> Vec<Location<'a>> {
        let Namespace::Def(def_type) = symbol.namespace else {
            let found = self.occurrences_of(symbol).into_iter();
            return found.filter(|(_, it)| it.declares).map(|(location, _)| location).collect();
        };
        let (owner, name) = symbol.name.split_once(':').unwrap_or_default();
        let files = self
            .packs()
            .filter(|pack| pack.id() == owner)
            .flat_map(|pack| pack.files().map(move |file| (pack, &**file)));
        let located = files.filter_map(|(pack, file)| match &file.role {
            Role::Text(own, stem) if (*own, &**stem) == (def_type, name) => {
                let start = file.parsed(owner).root.span.range().start;
                Some(Location { pack, file, span: Span::new(source_of(pack, file), start..start) })
            }
            // A sheet's JSON, and an original that has given way, go by the same name.
            _ => PackFile::defined_at(&file.path)
                .filter(|(own, stem)| (*own, &**stem) == (def_type, name))
                .map(|_| Location { pack, file, span: file.span(owner) }),
        });
        located.collect()
    }

    fn occurrences_of(&self, symbol: &Symbol) -> Vec<(Location<'a>, Occurrence)> {
        let (index, bare) = (&self.loaded.index, symbol.name.rsplit(':').next().unwrap_or_default());
        let is_concerned = |pack: &&Pack| match (symbol.namespace, symbol.name.split_once(':')) {
            (Namespace::Def(_), Some((owner, _))) => index.names.sees(pack.id(), owner),
            _ => pack.id() == self.pack.id() || index.names.are_related(pack.id(), self.pack.id()),
        };
        let mut found = Vec::new();
        for pack in self.packs().filter(is_concerned) {
            let texts = pack.files().filter(|file| matches!(file.role, Role::Text(..) | Role::Patch));
            for file in texts.filter(|file| fold(&source_of(pack, file).text).contains(bare)) {
                let same = occurrences::within(index, pack, file).into_iter().filter(|it| it.symbol == *symbol);
                found.extend(
                    same.map(|it| {
                        (Location { pack, file, span: Span::new(source_of(pack, file), it.range.clone()) }, it)
                    }),
                );
            }
        }
        found
    }

    /// Its own comes first.
    fn packs(&self) -> impl Iterator<Item = &'a Pack> + use<'a> {
        let own = self.pack;
        [own]
            .into_iter()
            .chain(self.loaded.packs.iter().map(|(pack, _)| &**pack).filter(move |pack| pack.id() != own.id()))
    }
}

fn source_of<'f>(pack: &Pack, file: &'f PackFile) -> &'f Arc<Source> {
    file.parsed(pack.id()).root.span.source()
}
