//! Words that nothing brings into being.

use std::collections::BTreeMap;

use crate::{
    Content, Diagnostic,
    defs::{Namespace, WordType},
    expression::signatures,
    schema::{Purpose, Use},
};

/// Words that are used but that nothing brings into being, which are nearly always misspelt.
pub(in crate::load) fn words<'a>(
    content: &Content,
    uses: impl Iterator<Item = &'a Use> + Clone,
    problems: &mut Vec<Diagnostic>,
) {
    let words = || {
        uses.clone().filter_map(|mention| match mention.namespace {
            Namespace::Word(word_type) => Some((word_type, mention)),
            Namespace::Def(_) => None,
        })
    };
    let mut declared: [Vec<bool>; WordType::COUNT] = Default::default();
    let mut declarations = BTreeMap::new();
    for (word_type, mention) in words() {
        let flags = &mut declared[word_type as usize];
        flags.resize(content.word_count(word_type), false);
        flags[mention.index] |= mention.purpose == Purpose::Declares;
    }
    for (word_type, Use { index, span, .. }) in words().filter(|(t, mention)| !declared[*t as usize][mention.index]) {
        if declarations.is_empty() {
            let all = words().filter(|(_, it)| it.purpose == Purpose::Declares);
            declarations.extend(all.map(|(sort, it)| ((sort as usize, it.index, &*it.span.source().pack), (sort, it))));
        }
        let spellings = content.words.of(word_type);
        let word = &spellings[*index];
        let undeclared = |field| {
            Diagnostic::error(span, format!("unknown {} `{word}`", Namespace::Word(word_type).noun()))
                .with_help(format!("declare it in {field}"))
        };
        let idle = |message: String, help| Diagnostic::warning(span, message).with_help(help);
        let is_bare = word_type == WordType::Counter && !span.text().ends_with(['"', '#']);
        let problem = match word_type {
            WordType::Counter if is_bare => Diagnostic::error(span, format!("unknown name `{word}`"))
                .with_help("declare it in `vars` or `counters`, or put the name of a tag or the like in single quotes"),
            // Each use has been checked against the pack that it is in.
            WordType::Variable => continue,
            WordType::AnimationName => {
                idle(format!("no sprite has the animation `{word}`"), "add it to a sprite's `animations`")
            }
            WordType::Counter => undeclared("the `counters` of a mode or level"),
            WordType::Action => undeclared("the `actions` of a mode"),
            WordType::Axis => undeclared("the `axes` of a mode"),
            WordType::PathName => undeclared("the `paths` of the level"),
            WordType::Tag => idle(format!("nothing carries the tag `{word}`"), "add it to the `tags` of a kind"),
            WordType::Signal => idle(format!("nothing sends the signal `{word}`"), "send it with the effect `Signal`"),
            WordType::Group => idle(format!("nothing is in the group `{word}`"), "add it to some `groups`"),
        };
        // A word of a pack that this one does not require would be no help.
        let in_sight = |other: &Use| content.names.sees(&span.source().pack, &other.span.source().pack);
        let known = declarations.values().filter(|(sort, other)| *sort == word_type && in_sight(other));
        let others =
            content.names.variables_at(span).map(|(name, ..)| name).chain(signatures().iter().map(|it| it.name));
        problems.push(problem.suggesting(
            word,
            known.map(|(_, other)| spellings[other.index].as_str()).chain(others.filter(|_| is_bare)),
        ));
    }
}
