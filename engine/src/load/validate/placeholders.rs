//! Names in braces in texts.

use crate::{
    Content, Diagnostic,
    defs::{DefType, WordType, control_in},
    text::fold,
};

/// The placeholders that are no counters, and so the names that a counter cannot have.
pub(super) const BUILT_IN: [&str; 6] = ["level", "name", "author", "counter", "kind", "amount"];

/// Names in braces, in the texts of modes and levels, that stand for nothing and so would be shown as they are.
pub(in crate::load) fn placeholders(content: &Content, problems: &mut Vec<Diagnostic>) {
    let known = || content.spellings(WordType::Counter).chain(BUILT_IN).chain(["winner", "description", "best"]);
    for mode in [DefType::Mode, DefType::Level].into_iter().flat_map(|def_type| &content.tables[def_type as usize]) {
        let parts = mode.tree.items_of("hud").iter().filter_map(|part| part.field("show"));
        let labels = parts.filter(|show| show.word() == Some("Text")).filter_map(|show| show.items().first());
        let texts = mode.tree.entries_of("texts").iter().map(|entry| &entry.value);
        for node in labels.chain(texts) {
            let names =
                node.text().unwrap_or_default().split('{').skip(1).filter_map(|piece| Some(piece.split_once('}')?.0));
            let names = names.filter(|name| !name.starts_with('=') || content.names.format_at(&node.span) == 1);
            let controls = || content.spellings(WordType::Action).chain(content.spellings(WordType::Axis));
            let names = names
                .filter(|name| control_in(name).is_none_or(|control| controls().all(|known| known != fold(control))));
            for name in names.filter(|name| known().all(|known| known != fold(name))) {
                let problem = Diagnostic::warning(&node.span, format!("`{{{name}}}` stands for nothing"));
                problems.push(if name.starts_with('=') {
                    Diagnostic {
                        needs_format: Some(2),
                        ..problem.with_help("for an expression, raise `format` to 2 in pack.ron")
                    }
                } else {
                    problem
                        .with_help("write the name of a counter, `level`, `name` or `author`")
                        .suggesting(name, known())
                });
            }
        }
    }
}
