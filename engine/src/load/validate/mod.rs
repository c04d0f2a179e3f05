//! Faults that no single field's form can show.

mod assets;
mod grids;
mod idle;
mod placeholders;
mod tags;
mod tunes;
mod words;

pub(super) use self::{assets::assets, placeholders::placeholders, tags::too_many_tags, words::words};
use super::catalog::Sources;
use crate::{
    Diagnostic,
    defs::DefType,
    text::{Node, fold},
};

pub(super) fn definition(def_type: DefType, tree: &Node, sources: &Sources, problems: &mut Vec<Diagnostic>) {
    let lacks_asset = match def_type {
        DefType::Sprite | DefType::Font => sources.asset.is_none(),
        DefType::Sound => sources.asset.is_none() && tree.field("tones").or(tree.field("parts")).is_none(),
        _ => false,
    };
    if lacks_asset {
        let help = format!("put a .{} file of the same name beside it", def_type.asset_extensions().join(" or ."));
        let problem = Diagnostic::error(&tree.head(), format!("the file of this {} is missing", def_type.noun()));
        problems.push(problem.with_help(help));
    }
    for entry in tree.entries_of("counters") {
        if let Some(name) = entry.key.text().filter(|name| placeholders::BUILT_IN.contains(&&*fold(name))) {
            let problem =
                Diagnostic::error(&entry.key.span, format!("in texts, `{{{name}}}` stands for something else"));
            problems.push(problem.with_help("give the counter another name"));
        }
        let bound = |name| entry.value.field(name).and_then(Node::number);
        if bound("max").is_some_and(|max| max < bound("min").unwrap_or(0.0)) {
            let problem = Diagnostic::error(&entry.value.span, "this counter's `max` is below its `min`");
            problems.push(problem.with_help("swap them; without a `min`, that is 0"));
        }
    }
    match def_type {
        DefType::Level => [grids::check, idle::in_level].iter().for_each(|check| check(tree, problems)),
        DefType::Status => idle::in_status(tree, problems),
        DefType::Sound => {
            tree.items_of("parts").iter().for_each(|part| tunes::check(tree, part.items_of("bars"), problems))
        }
        _ => {}
    }
}
