//! What all packs share, and what is therefore known by an index.

use std::{cmp::Reverse, sync::Arc};

use indexmap::{IndexMap, IndexSet};

use crate::{
    defs::{Namespace, Tag, Word, WordType},
    expression::Program,
    schema::Use,
};

/// Every word and expression met so far. Each keeps its index, so decoded definitions can be reused.
#[derive(Clone, Debug, Default)]
pub(crate) struct Words {
    spellings: [IndexSet<String>; WordType::COUNT],
    /// The tags that stand for any of several, with those.
    pub unions: Vec<(Tag, Vec<Tag>)>,
    /// By all that they are, so that equal ones are kept once.
    programs: IndexMap<String, Arc<Program>>,
}

impl Words {
    pub fn of(&self, word_type: WordType) -> &IndexSet<String> {
        &self.spellings[word_type as usize]
    }

    pub fn add(&mut self, word_type: WordType, word: String) -> usize {
        self.spellings[word_type as usize].insert_full(word).0
    }

    pub fn add_union(&mut self, tags: Vec<usize>) -> usize {
        let spellings: Vec<_> = tags.iter().map(|&tag| self.of(WordType::Tag)[tag].as_str()).collect();
        // No tag that an author writes has a tab in it.
        let (index, is_new) = self.spellings[WordType::Tag as usize].insert_full(spellings.join(" or\t"));
        self.unions.extend(is_new.then(|| (Tag::from_index(index), tags.into_iter().map(Tag::from_index).collect())));
        index
    }

    pub fn union_of(&self, tags: &[usize]) -> Option<usize> {
        let is_it = |members: &[Tag]| members.iter().map(|tag| tag.index()).eq(tags.iter().copied());
        self.unions.iter().find(|(_, members)| is_it(members)).map(|(union, _)| union.index())
    }

    /// The tags that one stands for, which is mostly just itself.
    pub fn members_of<'a>(&'a self, tag: &'a Tag) -> &'a [Tag] {
        self.unions.iter().find(|(union, _)| union == tag).map_or(std::slice::from_ref(tag), |(_, tags)| tags)
    }

    pub fn add_program(&mut self, program: Program) -> usize {
        self.programs.insert_full(format!("{program:?}"), Arc::new(program)).0
    }

    pub fn programs(&self) -> impl Iterator<Item = &Program> {
        self.programs.values().map(|program| &**program)
    }

    pub fn program(&self, index: usize) -> Option<&Program> {
        self.programs.get_index(index).map(|(_, program)| &**program)
    }

    /// Those of one sort that are among some uses, the most used first.
    pub fn in_use<'u>(&self, word_type: WordType, uses: impl Iterator<Item = &'u Use>) -> Vec<&str> {
        let mut counts: Vec<_> = self.of(word_type).iter().map(|word| (Reverse(0), word.as_str())).collect();
        uses.filter(|mention| mention.namespace == Namespace::Word(word_type))
            .for_each(|mention| counts[mention.index].0.0 += 1);
        counts.sort_unstable();
        counts.into_iter().filter(|(count, _)| count.0 > 0).map(|(_, word)| word).collect()
    }
}
