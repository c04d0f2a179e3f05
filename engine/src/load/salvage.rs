//! Content for an editor, in which one broken file does not keep the others of its pack from being seen at work.

use std::{collections::BTreeSet, sync::Arc};

use super::{
    build::Built,
    index::Index,
    library::{Library, Loaded},
};
use crate::{
    Content,
    defs::{Namespace, WordType},
    schema::{Purpose, Use},
};

impl Library {
    /// The content that was `loaded`, with a pack that has errors put back, less its broken files and what needs them.
    #[doc(hidden)]
    pub fn salvage(&mut self, loaded: &Loaded, id: &str) -> Arc<Content> {
        let others: Vec<_> = loaded.culprits.iter().filter(|culprit| *culprit != id).cloned().collect();
        if others.len() == loaded.culprits.len() {
            return loaded.content.clone();
        }
        let full = self.build(self.order(&others, &mut Vec::new()), &loaded.index);
        let broken = full.problems.iter().filter(|problem| problem.is_error()).map(|error| &*error.span.source().name);
        let lost = with_dependents(broken.collect(), &full.index, &loaded.content);
        let packs = full.content.packs.iter().map(|pack| {
            let plays = loaded.content.packs.iter().any(|active| active.id() == pack.id());
            if plays { pack.clone() } else { Arc::new(pack.without(|file| lost.contains(&*file.name))) }
        });
        let build = self.build(packs.collect(), &self.salvaged);
        self.salvaged = build.index.clone();
        if build.is_whole() { Arc::new(build.content) } else { loaded.content.clone() }
    }
}

/// The names of some files, and of each that uses a definition or a word which only those bring into being.
fn with_dependents<'a>(mut lost: BTreeSet<&'a str>, index: &'a Index, playing: &Content) -> BTreeSet<&'a str> {
    let file = |mention: &'a Use| &*mention.span.source().name;
    let word = |sort: WordType, mention: &Use| (sort as usize, &*index.words.of(sort)[mention.index]);
    let words_of = |sort| playing.words_in_use(sort).into_iter().map(move |word| (sort as usize, word));
    let sound: BTreeSet<_> = WordType::DECLARED.into_iter().flat_map(words_of).collect();
    loop {
        // A picture or a recording is a definition even without its RON file.
        let is_lost = |built: &Built| {
            built.sources.asset.as_ref().or(built.sources.text.as_ref()).is_some_and(|it| lost.contains(&*it.name))
        };
        let kept = index.all().filter(|built| !is_lost(built)).flat_map(|built| &built.uses);
        let kept = kept.filter(|mention| !lost.contains(file(mention)));
        let mut declared = sound.clone();
        declared.extend(kept.clone().filter_map(|mention| match (mention.purpose, mention.namespace) {
            (Purpose::Declares, Namespace::Word(sort)) => Some(word(sort, mention)),
            _ => None,
        }));
        let dangling = kept.filter(|mention| match mention.namespace {
            Namespace::Def(def_type) => is_lost(&index.built[def_type as usize][mention.index]),
            Namespace::Word(sort) => WordType::DECLARED.contains(&sort) && !declared.contains(&word(sort, mention)),
        });
        let orphans = index.all().filter(|built| is_lost(built)).filter_map(|built| built.sources.text.as_ref());
        let more: BTreeSet<_> = dangling.map(file).chain(orphans.map(|text| &*text.name)).collect();
        if more.is_subset(&lost) {
            return lost;
        }
        lost.extend(more);
    }
}
