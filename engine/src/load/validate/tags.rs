//! The limit on tags, towards which a pack's neighbours count for nothing.

use std::collections::{BTreeMap, BTreeSet};

use crate::{
    Content, Diagnostic,
    defs::{Namespace, WordType},
    limits,
    schema::Use,
    text::{Span, fold},
};

/// The fault of the first pack that, with those it requires, writes more tags than it may.
pub(in crate::load) fn too_many_tags<'a>(content: &Content, uses: impl Iterator<Item = &'a Use>) -> Option<Diagnostic> {
    if content.word_count(WordType::Tag) <= limits::TAGS {
        return None;
    }
    let mut written = BTreeMap::<&str, Vec<&Use>>::new();
    for mention in uses.filter(|mention| mention.namespace == Namespace::Word(WordType::Tag)) {
        written.entry(&mention.span.source().pack).or_default().push(mention);
    }
    let mut reached = BTreeMap::<&str, BTreeSet<usize>>::new();
    for pack in content.packs() {
        let required = pack.manifest().into_iter().flat_map(|manifest| manifest.requires.iter());
        let mut tags: BTreeSet<_> = required.filter_map(|(id, _)| reached.get(&*fold(id))).flatten().copied().collect();
        let mut own = written.get(pack.id()).into_iter().flatten();
        let excess = own.find(|mention| tags.insert(mention.index) && tags.len() > limits::TAGS);
        if tags.len() > limits::TAGS {
            let place = excess.map(|mention| mention.span.clone()).or_else(|| pack.version_span());
            let place = place.unwrap_or_else(|| Span::of_file(pack.id(), pack.id()));
            let message = format!("pack `{}` uses more than the limit of {} tags", pack.id(), limits::TAGS);
            return Some(
                Diagnostic::error(&place, message).with_help("reuse tags; those of the packs it requires count too"),
            );
        }
        reached.insert(pack.id(), tags);
    }
    None
}
