//! A level's counter, thing or rule that has the name of one of its mode's, as if it could merge with that.

use super::{Finding, StartedLevel};
use crate::{Diagnostic, text::Node};

pub(super) fn check(started: &StartedLevel, findings: &mut Vec<Finding>) {
    let mode = &started.content.about(started.level.mode).tree;
    for (counter, own) in started.level.script.counters.iter() {
        if !own.carries && started.world.mode().script.counters.get(*counter).is_some_and(|usual| usual.carries) {
            let message =
                format!("`{}` ends with this level, though its mode carries it on", started.content.spelling(*counter));
            let help = "a level's counter takes the place of the mode's, whole; add `carries: true`";
            findings.push(Diagnostic::warning(&started.about.place_of("counters"), message).with_help(help).into());
        }
    }
    for list in ["things", "rules"] {
        for own in names(&started.about.tree, list) {
            if let Some(theirs) = names(mode, list).find(|theirs| theirs.text() == own.text()) {
                let problem =
                    Diagnostic::warning(&own.span, format!("this is added beside the mode's {own}, not in its place"))
                        .with_related(&theirs.span, "the mode's")
                        .with_help("rename it or, to change the mode's, make a mode that is `like` this one");
                findings.push(problem.into());
            }
        }
    }
}

fn names<'t>(tree: &'t Node, list: &str) -> impl Iterator<Item = &'t Node> {
    tree.items_of(list).iter().filter_map(|item| item.field("name")).filter(|name| name.text() != Some(""))
}
