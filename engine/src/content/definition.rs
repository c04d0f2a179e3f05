//! Where a definition comes from.

use std::{any::Any, sync::Arc};

use crate::{
    defs::{DefType, Kind, Level, Namespace, Order, Task, Word, WordType},
    packs::{PackFile, Role},
    schema::{Purpose, Use},
    text::{Node, Span},
};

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
    pub(crate) value: Arc<dyn Any + Send + Sync>,
}

impl Definition {
    /// The id of its pack.
    pub fn pack(&self) -> &str {
        self.id.split_once(':').map_or("", |(pack, _)| pack)
    }

    /// Its text, its asset and the JSON that cuts that up, as far as it has them. One may come twice.
    #[doc(hidden)]
    pub fn files(&self) -> impl Iterator<Item = &Arc<PackFile>> {
        [&self.file].into_iter().chain(self.asset.iter().flat_map(|asset| [asset].into_iter().chain(&asset.cuts)))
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

    /// Whether it is the level that a test is played in, which no list shows.
    pub(crate) fn is_test_level(&self) -> bool {
        self.def_type == DefType::Level && matches!(self.file.role, Role::Text(DefType::Test, _))
    }

    /// Whether it is a level that is not there to be played.
    pub(crate) fn is_unlisted(&self) -> bool {
        self.is_test_level() || self.value.downcast_ref::<Level>().is_some_and(|level| level.template)
    }

    /// Whether a rule can pick it by a tag or a group, without naming it.
    pub(crate) fn can_be_drawn(&self) -> bool {
        match self.value.downcast_ref::<Kind>() {
            Some(kind) => kind.weight.0 > 0.0,
            None => matches!(self.def_type, DefType::Upgrade | DefType::Order),
        }
    }

    /// The words that it mentions for a purpose, by sort and index.
    pub(crate) fn words(&self, purpose: Purpose) -> impl Iterator<Item = (WordType, usize)> {
        self.uses.iter().filter_map(move |mention| match mention.namespace {
            Namespace::Word(sort) if mention.purpose == purpose => Some((sort, mention.index)),
            _ => None,
        })
    }

    /// For an order, the word without which it is never dealt.
    pub(crate) fn task_word(&self) -> Option<(WordType, usize)> {
        self.value.downcast_ref::<Order>().map(|order| match order.task {
            Task::Destroy(tag) => (WordType::Tag, tag.index()),
            Task::Gain(counter) => (WordType::Counter, counter.index()),
        })
    }

    /// Where a field was written or, if it was not, the definition.
    pub(crate) fn place_of(&self, field: &str) -> Span {
        self.tree.field(field).map_or_else(|| self.tree.head(), |node| node.span.clone())
    }
}
