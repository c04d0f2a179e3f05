//! Names that exist somewhere, but not where this level would look for them.

use super::{Finding, StartedLevel};
use crate::{
    Diagnostic,
    defs::{Action, Counter, Namespace, PathName, Word, WordType},
};

pub(super) fn check(started: &StartedLevel, findings: &mut Vec<Finding>) {
    for mention in &started.about.uses {
        let (found, remedy) = match mention.namespace {
            Namespace::Word(WordType::PathName) => (
                started.level.paths.get(PathName::from_index(mention.index)).is_some(),
                "add it to the level's `paths`",
            ),
            Namespace::Word(WordType::Counter) => (
                started.world.counter_spec(Counter::from_index(mention.index)).is_some(),
                "add it to the level's `counters`",
            ),
            Namespace::Word(WordType::Action) => {
                (started.world.action(Action::from_index(mention.index)).is_some(), "use one of the mode's `actions`")
            }
            _ => continue,
        };
        if !found {
            let message =
                format!("neither this level nor its mode has the {} {}", mention.namespace.noun(), mention.span.text());
            findings.push(Diagnostic::warning(&mention.span, message).with_help(remedy).into());
        }
    }
}
