//! How definitions refer to each other, for tools.

use std::{collections::BTreeMap, sync::Arc};

use indexmap::IndexSet;

use super::{Content, Definition};
use crate::{
    defs::{DefType, Namespace, WordType},
    schema::{Purpose, Use},
    text::Span,
};

impl Content {
    /// What a name means when a pack writes it. After `like`, give the `heir`'s id: it can inherit from a namesake.
    pub fn resolve(&self, def_type: DefType, name: &str, pack: &str, heir: Option<&str>) -> Option<&Arc<Definition>> {
        let heir = heir.and_then(|id| self.names.find_from(def_type, id, pack, None));
        self.tables[def_type as usize].get(self.names.find_from(def_type, name, pack, heir)?)
    }

    /// Whether one pack is the other, or can name what is in it.
    #[doc(hidden)]
    pub fn sees(&self, pack: &str, other: &str) -> bool {
        self.names.sees(pack, other)
    }

    /// The definition that one is `like`.
    pub fn parent(&self, heir: &Definition) -> Option<&Arc<Definition>> {
        self.tables[heir.def_type as usize].get(heir.parent?)
    }

    /// Each name, in any file, that refers to a definition: in a field, in `like` or as the target of a patch.
    pub fn references(&self, to: &Definition) -> Vec<Span> {
        self.names.references(to.def_type, &to.id, self.definitions().flat_map(|definition| &definition.uses))
    }

    /// Every definition that can play a part in some: what they name, what those name, and what they can draw by tag or
    /// by group. In the order of [`definitions`](Self::definitions).
    pub fn needed_by<'c>(&'c self, roots: impl IntoIterator<Item = &'c Arc<Definition>>) -> Vec<&'c Arc<Definition>> {
        self.reach(roots, |definition| self.named_by(definition).collect())
    }

    pub(crate) fn named_by<'c>(&'c self, definition: &'c Definition) -> impl Iterator<Item = &'c Arc<Definition>> {
        definition.uses.iter().filter_map(|mention| match (mention.purpose, mention.namespace) {
            (Purpose::Refers, Namespace::Def(def_type)) => self.tables[def_type as usize].get(mention.index),
            _ => None,
        })
    }

    /// For each variable that a definition names, one that declares it.
    pub(crate) fn declarers_for<'c>(&'c self, definition: &'c Definition) -> impl Iterator<Item = &'c Arc<Definition>> {
        const VARIABLE: Namespace = Namespace::Word(WordType::Variable);
        let named = definition.uses.iter().filter(|it| it.namespace == VARIABLE && it.purpose != Purpose::Declares);
        named.filter_map(move |mention| {
            let name = &self.words.of(WordType::Variable)[mention.index];
            let (.., pack) = self.names.variables_at(&mention.span).find(|(other, ..)| other == name)?;
            let declares = |it: &Use| {
                (it.purpose, it.namespace, it.index, &*it.span.source().pack)
                    == (Purpose::Declares, VARIABLE, mention.index, pack)
            };
            let is_elsewhere = !definition.uses.iter().any(declares);
            self.definitions().find(|other| is_elsewhere && other.uses.iter().any(declares))
        })
    }

    /// The roots, what `links` leads to from them, and what all of those can draw.
    pub(crate) fn reach<'c>(
        &'c self,
        roots: impl IntoIterator<Item = &'c Arc<Definition>>,
        links: impl Fn(&'c Definition) -> Vec<&'c Arc<Definition>>,
    ) -> Vec<&'c Arc<Definition>> {
        let (mut open, mut found): (Vec<_>, _) = (roots.into_iter().collect(), BTreeMap::new());
        let mut drawable: Vec<_> = self.definitions().filter(|it| it.can_be_drawn()).collect();
        let (mut drawn, mut declared) = (IndexSet::new(), IndexSet::new());
        while !open.is_empty() {
            while let Some(definition) = open.pop() {
                if found.insert((definition.def_type, &definition.id), definition).is_none() {
                    open.extend(links(definition));
                    drawn.extend(definition.words(Purpose::Draws));
                    declared.extend(definition.words(Purpose::Declares));
                }
            }
            open.extend(drawable.extract_if(.., |it| {
                it.words(Purpose::Declares).any(|word| drawn.contains(&word))
                    && it.task_word().is_none_or(|word| declared.contains(&word))
            }));
        }
        found.into_values().collect()
    }

    /// The words of one sort that definitions use now, the most used first.
    pub fn words_in_use(&self, word_type: WordType) -> Vec<&str> {
        self.words.in_use(word_type, self.definitions().flat_map(|definition| &definition.uses))
    }

    /// The patches in force, in no particular order. One that reaches several definitions comes several times.
    pub fn patches(&self) -> impl Iterator<Item = &Span> {
        self.definitions().flat_map(|definition| &definition.patches)
    }
}
