//! Loaded definitions, ready for the simulation.

use std::{
    any::Any,
    collections::{BTreeMap, BTreeSet},
    ops::Index,
    sync::Arc,
};

use crate::{
    defs::{Def, DefType, Id, Kind, Namespace, Word, WordType},
    diagnostic::nearest,
    load::{Names, Words},
    packs::{Pack, PackFile},
    schema::Use,
    text::{self, Node, Span},
};

/// The definitions of a set of packs, checked and with every name resolved. Index it with an [`Id`].
#[derive(Debug)]
pub struct Content {
    /// By [`DefType`], each sorted by id.
    pub(crate) tables: Vec<Vec<Arc<Definition>>>,
    pub(crate) words: Arc<Words>,
    pub(crate) names: Arc<Names>,
    pub(crate) packs: Vec<Arc<Pack>>,
}

/// What is known about a definition besides its fields.
#[derive(Debug)]
#[non_exhaustive]
pub struct Definition {
    /// `pack:name`
    pub id: String,
    /// Its type.
    pub def_type: DefType,
    /// Its RON file or, if it has none, its asset.
    pub file: Arc<PackFile>,
    /// Its picture, recording or typeface.
    pub asset: Option<Arc<PackFile>>,
    /// Its fields after `like` and patches. Each value knows where it was written.
    pub tree: Node,
    /// The patches that were applied to it or to what it inherits from.
    pub patches: Vec<Span>,
    /// The tree before each of its own patches, which are the first in `patches`.
    pub(crate) unpatched: Vec<Node>,
    pub(crate) parent: Option<usize>,
    pub(crate) uses: Vec<Use>,
    pub(crate) value: Box<dyn Any + Send + Sync>,
}

impl Definition {
    /// The id of its pack.
    pub fn pack(&self) -> &str {
        self.id.split_once(':').map_or("", |(pack, _)| pack)
    }

    /// Its id without the pack.
    pub fn name(&self) -> &str {
        self.id.split_once(':').map_or("", |(_, name)| name)
    }

    /// Its fields as a patch finds them, given the [`name`](PackFile::name) of that patch's file.
    pub fn beneath(&self, patch: &str) -> &Node {
        let mut layers = self.patches.iter().zip(&self.unpatched);
        layers.find(|(span, _)| span.source().name == patch).map_or(&self.tree, |(_, tree)| tree)
    }

    fn can_be_drawn_by(&self, word: &Use) -> bool {
        let has_weight =
            self.value.downcast_ref::<Kind>().map_or(self.def_type != DefType::Status, |kind| kind.weight.0 > 0.0);
        has_weight
            && self.uses.iter().any(|own| own.declares && (own.namespace, own.index) == (word.namespace, word.index))
    }

    /// Where a field was written or, if it was not, the definition.
    pub(crate) fn place_of(&self, field: &str) -> Span {
        self.tree.field(field).map_or_else(|| self.tree.head(), |node| node.span.clone())
    }
}

impl Content {
    /// The packs in use, in load order.
    pub fn packs(&self) -> &[Arc<Pack>] {
        &self.packs
    }

    /// Every definition, by type and then by id.
    pub fn definitions(&self) -> impl Iterator<Item = &Arc<Definition>> {
        self.tables.iter().flatten()
    }

    /// Every definition of one type, by id.
    pub fn all<T: Def>(&self) -> impl Iterator<Item = Id<T>> + Clone + use<T> {
        (0..self.table::<T>().len()).map(Id::new)
    }

    /// The definition with an id such as `base:ball`.
    pub fn find<T: Def>(&self, id: &str) -> Option<Id<T>> {
        let id = text::fold(id);
        self.table::<T>().binary_search_by(|definition| definition.id.cmp(&id)).ok().map(Id::new)
    }

    /// The definition of a type that has an id.
    pub fn definition(&self, def_type: DefType, id: &str) -> Option<&Arc<Definition>> {
        let (id, table) = (text::fold(id), &self.tables[def_type as usize]);
        table.binary_search_by(|definition| definition.id.cmp(&id)).ok().map(|index| &table[index])
    }

    /// What a name means when a pack writes it. After `like`, give the `heir`'s id: it can inherit from a namesake.
    pub fn resolve(&self, def_type: DefType, name: &str, pack: &str, heir: Option<&str>) -> Option<&Arc<Definition>> {
        let heir = heir.and_then(|id| self.names.find_from(def_type, id, pack, None));
        self.tables[def_type as usize].get(self.names.find_from(def_type, name, pack, heir)?)
    }

    /// The definition that one is `like`.
    pub fn parent(&self, heir: &Definition) -> Option<&Arc<Definition>> {
        self.tables[heir.def_type as usize].get(heir.parent?)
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

    /// Each name, in any file, that refers to a definition: in a field, in `like` or as the target of a patch.
    pub fn references(&self, to: &Definition) -> Vec<Span> {
        let index = self.tables[to.def_type as usize].iter().position(|definition| definition.id == to.id);
        let uses = self.definitions().flat_map(|definition| &definition.uses);
        let refers = |mention: &&Use| mention.namespace == Namespace::Def(to.def_type) && Some(mention.index) == index;
        // An inherited name is among the uses of every heir.
        let places: BTreeMap<_, _> =
            uses.filter(refers).map(|Use { span, .. }| ((&span.source().name, span.range().start), span)).collect();
        places.into_values().cloned().collect()
    }

    /// Every definition that can play a part in some: what they name, what those name, and what they can draw by tag or
    /// by group. In the order of [`definitions`](Self::definitions).
    pub fn needed_by<'c>(&'c self, roots: impl IntoIterator<Item = &'c Arc<Definition>>) -> Vec<&'c Arc<Definition>> {
        let (mut open, mut found): (Vec<_>, _) = (roots.into_iter().collect(), BTreeMap::new());
        let mut drawn = BTreeSet::new();
        while let Some(definition) = open.pop() {
            if found.insert((definition.def_type, &definition.id), definition).is_some() {
                continue;
            }
            for mention in definition.uses.iter().filter(|mention| !mention.declares) {
                let is_field =
                    |name: &str| mention.span.source().text[..mention.span.range().start].trim_end().ends_with(name);
                match mention.namespace {
                    Namespace::Def(_) if is_field("like:") => {}
                    Namespace::Def(def_type) => open.extend(self.tables[def_type as usize].get(mention.index)),
                    Namespace::Word(word_type) if word_type == WordType::Group || is_field("any:") => {
                        if drawn.insert((word_type as usize, mention.index)) {
                            open.extend(self.definitions().filter(|other| other.can_be_drawn_by(mention)));
                        }
                    }
                    Namespace::Word(_) => {}
                }
            }
        }
        found.into_values().collect()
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
        self.words.of(word_type).iter().map(String::as_str)
    }

    /// The words of one sort that definitions use now, the most used first.
    pub fn words_in_use(&self, word_type: WordType) -> Vec<&str> {
        let mut counts: Vec<_> = self.spellings(word_type).map(|word| (std::cmp::Reverse(0), word)).collect();
        let uses = self.definitions().flat_map(|definition| &definition.uses);
        uses.filter(|mention| mention.namespace == Namespace::Word(word_type))
            .for_each(|mention| counts[mention.index].0.0 += 1);
        counts.sort_unstable();
        counts.into_iter().filter(|(count, _)| count.0 > 0).map(|(_, word)| word).collect()
    }

    /// The patches in force, in no particular order. One that reaches several definitions comes several times.
    pub fn patches(&self) -> impl Iterator<Item = &Span> {
        self.definitions().flat_map(|definition| &definition.patches)
    }

    pub(crate) fn word_count(&self, word_type: WordType) -> usize {
        self.words.of(word_type).len()
    }

    fn table<T: Def>(&self) -> &[Arc<Definition>] {
        &self.tables[T::TYPE as usize]
    }
}

impl<T: Def> Index<Id<T>> for Content {
    type Output = T;

    fn index(&self, id: Id<T>) -> &T {
        self.about(id).value.downcast_ref().expect("each table holds one type")
    }
}
