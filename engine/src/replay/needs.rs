//! Which of the loaded packs and files a run depends on. An imported collection can have thousands that it does not.

use std::{collections::BTreeSet, sync::Arc};

use super::Checkpoint;
use crate::{
    Content, Definition, Pack, Setup,
    defs::{DefType, Namespace, WordType},
    schema::{Purpose, Use},
    text::fold,
};

/// The packs of all that a run can reach, and those that they rely on or are patched by.
pub(super) fn needed_packs<'c>(content: &'c Content, setup: &Setup, start: &Checkpoint) -> Vec<&'c Arc<Pack>> {
    let own = setup.levels.iter().map(|&id| content.about(id)).chain(setup.campaign.map(|id| content.about(id)));
    let reached = content.needed_by(own.chain(start.carried(content)));
    let mut ids: BTreeSet<_> = reached.into_iter().map(|it| it.pack().to_owned()).collect();
    loop {
        let manifests =
            content.packs().iter().filter(|pack| ids.contains(pack.id())).filter_map(|pack| pack.manifest());
        let named = manifests.flat_map(|manifest| manifest.requires.iter().chain(&*manifest.optional));
        let patches = content.definitions().filter(|it| ids.contains(it.pack())).flat_map(|it| &it.patches);
        let patching = patches.map(|patch| patch.source().pack.to_string());
        let more = named.map(|(id, _)| fold(id)).chain(patching).chain(declarers(content, &ids));
        let more: Vec<_> = more.filter(|id| !ids.contains(id)).collect();
        if more.is_empty() {
            return content.packs().iter().filter(|pack| ids.contains(pack.id())).collect();
        }
        ids.extend(more);
    }
}

/// The packs that declare a word without which these would not load.
fn declarers(content: &Content, ids: &BTreeSet<String>) -> Vec<String> {
    let words = |definition: &'_ Definition, declares: bool| -> Vec<_> {
        let mentions = definition.uses.iter().filter(|mention| (mention.purpose == Purpose::Declares) == declares);
        let word = |mention: &Use| match mention.namespace {
            Namespace::Word(sort) if WordType::DECLARED.contains(&sort) => Some((sort as usize, mention.index)),
            _ => None,
        };
        mentions.filter_map(word).collect()
    };
    let (inside, outside): (Vec<_>, Vec<_>) = content.definitions().partition(|it| ids.contains(it.pack()));
    let [declared, used] =
        [true, false].map(|declares| BTreeSet::from_iter(inside.iter().flat_map(|it| words(it, declares))));
    let is_lacking = |word| used.contains(&word) && !declared.contains(&word);
    outside
        .into_iter()
        .filter(|it| words(it, true).into_iter().any(is_lacking))
        .map(|it| it.pack().to_owned())
        .collect()
}

/// The files of the levels and campaigns that play no part.
pub(super) fn unneeded_files<'c>(content: &'c Content, setup: &Setup) -> BTreeSet<&'c str> {
    let ancestry = |def_type: DefType, start: usize| {
        std::iter::successors(Some(start), move |&at| content.tables[def_type as usize][at].parent)
            .map(move |at| (def_type, at))
    };
    let campaigns = setup.campaign.iter().flat_map(|id| ancestry(DefType::Campaign, id.index()));
    let mut needed: BTreeSet<_> = campaigns.collect();
    let listed = needed.iter().flat_map(|&(_, at)| &content.tables[DefType::Campaign as usize][at].uses);
    let listed = listed.filter(|mention| mention.namespace == Namespace::Def(DefType::Level));
    let levels: Vec<_> = listed.map(|mention| mention.index).chain(setup.levels.iter().map(|id| id.index())).collect();
    needed.extend(levels.into_iter().flat_map(|at| ancestry(DefType::Level, at)));
    let is_needed = |def_type, at, definition: &Definition| {
        // Another definition may rely on a counter or path that only this level declares.
        needed.contains(&(def_type, at))
            || ["counters", "paths"].iter().any(|field| definition.tree.field(field).is_some())
    };
    let mut kept = BTreeSet::new();
    for def_type in [DefType::Level, DefType::Campaign] {
        let table = content.tables[def_type as usize].iter().enumerate();
        kept.extend(
            table.filter(|(at, level)| is_needed(def_type, *at, level)).flat_map(|(at, _)| ancestry(def_type, at)),
        );
    }
    let all =
        [DefType::Level, DefType::Campaign].into_iter().flat_map(|t| content.tables[t as usize].iter().enumerate());
    all.filter(|(at, definition)| !kept.contains(&(definition.def_type, *at)))
        .map(|(_, d)| d.file.name.as_str())
        .collect()
}
