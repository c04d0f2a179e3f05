//! Finds what a name refers to.

use std::{collections::BTreeMap, sync::Arc};

use indexmap::IndexSet;

use super::{Words, variables::declared_in};
use crate::{
    Diagnostic,
    defs::{DefType, Namespace, PACK_FORMAT, ValueType},
    expression::Program,
    packs::Pack,
    schema::{Resolver, Use},
    text::{Node, Span, fold},
};

/// The ids of all definitions, and the packs that each pack can see.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Names {
    /// By [`DefType`], sorted.
    pub ids: Vec<Vec<String>>,
    /// Each pack and then its dependencies, nearest first, whether or not they are loaded.
    scopes: BTreeMap<String, Vec<String>>,
    formats: BTreeMap<String, u32>,
    /// By pack: the variables that it declares, which an expression has to know before any definition is built.
    variables: BTreeMap<String, BTreeMap<String, ValueType>>,
}

impl Names {
    pub fn new(ids: Vec<Vec<String>>, packs: &[Arc<Pack>]) -> Self {
        let scope_of = |pack: &Pack| {
            let mut scope = IndexSet::from([pack.id().to_owned()]);
            let mut next = 0;
            while let Some(id) = scope.get_index(next) {
                scope
                    .extend(packs.iter().find(|pack| pack.id() == id).into_iter().flat_map(|pack| pack.dependencies()));
                next += 1;
            }
            scope.into_iter().collect()
        };
        let formats = packs.iter().filter_map(|pack| Some((pack.id().to_owned(), pack.manifest()?.format.0))).collect();
        let variables = packs.iter().map(|pack| (pack.id().to_owned(), declared_in(pack))).collect();
        Self {
            ids,
            formats,
            variables,
            scopes: packs.iter().map(|pack| (pack.id().to_owned(), scope_of(pack))).collect(),
        }
    }

    fn scope(&self, span: &Span) -> &[String] {
        self.scopes.get(&*span.source().pack).map_or(&[], Vec::as_slice)
    }

    /// Whether one pack is the other, or can name what is in it.
    pub fn sees(&self, pack: &str, other: &str) -> bool {
        self.scopes.get(pack).is_some_and(|scope| scope.iter().any(|seen| seen == other))
    }

    pub fn are_related(&self, pack: &str, other: &str) -> bool {
        self.sees(pack, other) || self.sees(other, pack)
    }

    pub fn format_at(&self, span: &Span) -> u32 {
        self.formats.get(&*span.source().pack).copied().unwrap_or(PACK_FORMAT)
    }

    /// The variables that can be named from a place, the nearest first, each with the pack that declares it.
    pub fn variables_at(&self, span: &Span) -> impl Iterator<Item = (&str, ValueType, &str)> + use<'_> {
        let packs = self.scope(span).iter().filter_map(|pack| self.variables.get_key_value(pack));
        packs.flat_map(|(pack, variables)| variables.iter().map(move |(name, &of_type)| (&**name, of_type, &**pack)))
    }

    /// Whether a name leads into an optional pack that is not there.
    pub fn is_in_absent_pack(&self, name: &str, span: &Span) -> bool {
        let pack = name.split_once(':').map(|(pack, _)| fold(pack));
        pack.is_some_and(|pack| self.scope(span).contains(&pack) && !self.scopes.contains_key(&pack))
    }

    /// Looks a name up from where it was written. With `except`, a definition can inherit from its namesake.
    pub fn find(&self, def_type: DefType, name: &str, span: &Span, except: Option<usize>) -> Option<usize> {
        self.find_from(def_type, name, &span.source().pack, except)
    }

    pub fn find_from(&self, def_type: DefType, name: &str, pack: &str, except: Option<usize>) -> Option<usize> {
        let (name, ids) = (fold(name), &self.ids[def_type as usize]);
        let scope = self.scopes.get(pack).map_or(&[][..], Vec::as_slice);
        match name.split_once(':') {
            Some((pack, _)) => ids.binary_search(&name).ok().filter(|_| scope.iter().any(|seen| seen == pack)),
            None => {
                let mut found = scope.iter().filter_map(|pack| ids.binary_search(&format!("{pack}:{name}")).ok());
                found.clone().find(|&index| Some(index) != except).or(found.next())
            }
        }
    }

    /// The places, among some uses, that name the definition with an id.
    pub fn references<'u>(&self, def_type: DefType, id: &str, uses: impl Iterator<Item = &'u Use>) -> Vec<Span> {
        let index = self.ids[def_type as usize].iter().position(|known| known == id);
        let refers = |mention: &&Use| mention.namespace == Namespace::Def(def_type) && Some(mention.index) == index;
        // An inherited name is among the uses of every heir.
        let places: BTreeMap<_, _> =
            uses.filter(refers).map(|Use { span, .. }| ((&span.source().name, span.range().start), span)).collect();
        places.into_values().cloned().collect()
    }

    pub fn canonical(&self, namespace: Namespace, node: &Node) -> Option<String> {
        match namespace {
            Namespace::Word(_) => node.text().map(fold),
            Namespace::Def(def_type) => {
                self.find(def_type, node.text()?, &node.span, None).map(|index| index.to_string())
            }
        }
    }

    pub fn unknown(&self, def_type: DefType, name: &str, span: &Span) -> Diagnostic {
        let problem = Diagnostic::error(span, format!("unknown {} `{name}`", def_type.noun()));
        let (wanted, scope) = (fold(name), self.scope(span));
        let split = self.ids[def_type as usize].iter().filter_map(|id| Some((id.as_str(), id.split_once(':')?)));
        if let Some((_, (pack, _))) = split.clone().find(|(id, (_, stem))| *id == wanted || *stem == wanted) {
            return problem.with_help(format!("it is in the pack `{pack}`; add that to `requires` in pack.ron"));
        }
        let bare = wanted.rsplit(':').next().unwrap_or_default();
        if let Some((stem, _)) =
            bare.rsplit_once('.').filter(|(stem, _)| self.find(def_type, stem, span, None).is_some())
        {
            return problem.with_help(format!("write the name without its extension: `{stem}`"));
        }
        if let Some((_, stem)) =
            bare.rsplit_once('/').filter(|(_, stem)| self.find(def_type, stem, span, None).is_some())
        {
            return problem.with_help(format!("folders are no part of a name; write `{stem}`"));
        }
        let visible = split.filter(|(_, (pack, _))| scope.iter().any(|seen| seen == pack));
        let extension = def_type.asset_extensions().first().unwrap_or(&"ron");
        problem
            .with_help(format!("add the file `{}/{bare}.{extension}`, or correct the name", def_type.folders()[0]))
            .suggesting(&wanted, visible.map(|(id, (_, stem))| if wanted.contains(':') { id } else { stem }))
    }
}

pub(crate) struct Lookup<'a> {
    pub names: &'a Names,
    pub words: &'a mut Arc<Words>,
}

impl Resolver for Lookup<'_> {
    fn format_at(&self, span: &Span) -> u32 {
        self.names.format_at(span)
    }

    fn variables_at(&self, span: &Span) -> Vec<(&str, ValueType)> {
        self.names.variables_at(span).map(|(name, of_type, _)| (name, of_type)).collect()
    }

    fn keep(&mut self, program: Program) -> usize {
        Arc::make_mut(self.words).add_program(program)
    }

    fn any_of(&mut self, tags: Vec<usize>) -> usize {
        Arc::make_mut(self.words).add_union(tags)
    }

    fn resolve(&mut self, namespace: Namespace, name: &str, span: &Span) -> Result<usize, Box<Diagnostic>> {
        let word_type = match namespace {
            Namespace::Word(word_type) => word_type,
            Namespace::Def(def_type) => {
                return self
                    .names
                    .find(def_type, name, span, None)
                    .ok_or_else(|| self.names.unknown(def_type, name, span).into());
            }
        };
        let word = fold(name);
        if let Some(index) = self.words.of(word_type).get_index_of(&word) {
            return Ok(index);
        }
        if word.is_empty() || word.contains(char::is_control) {
            let problem = Diagnostic::error(span, format!("this cannot be the name of a {}", namespace.noun()));
            return Err(problem.with_help("use at least one character, and no control characters").into());
        }
        Ok(Arc::make_mut(self.words).add(word_type, word))
    }
}
