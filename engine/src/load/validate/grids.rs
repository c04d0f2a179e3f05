//! A level's grids and their legend.

use crate::{
    Diagnostic,
    defs::Level,
    limits,
    text::{Node, Value, quote_char},
};

pub(super) fn check(level: &Node, problems: &mut Vec<Diagnostic>) {
    let mut legend = Vec::new();
    for entry in level.entries_of("legend") {
        let symbol = match entry.key.value {
            Value::Char(symbol) => Some(symbol),
            _ => entry.key.text().and_then(|text| text.chars().next()),
        };
        if symbol.is_some_and(Level::is_blank) {
            let problem = Diagnostic::error(&entry.key.span, "this character always stands for an empty cell");
            problems.push(problem.with_help("use another"));
        }
        legend.extend(symbol);
    }
    let layers = level.items_of("layers").iter().map(|layer| layer.field("grid"));
    for row in [level.field("grid"), level.field("drops")].into_iter().chain(layers).flatten().flat_map(Node::items) {
        let text = row.text().unwrap_or_default();
        if text.chars().count() > limits::GRID_SIDE {
            let message = format!("this row is longer than the limit of {} cells", limits::GRID_SIDE);
            problems.push(Diagnostic::error(&row.span, message).with_help("use fewer, larger cells"));
            return;
        }
        if let Some(at) = text.find('\t') {
            let problem =
                Diagnostic::warning(&row.span_of_char(at, '\t'), "a tab is one empty cell, however wide it looks");
            problems.push(problem.with_help("write `.` for each empty cell"));
        }
        for (at, symbol) in text.char_indices() {
            if !Level::is_blank(symbol) && !legend.contains(&symbol) && problems.len() < limits::PROBLEMS_PER_FILE {
                let symbol_text = quote_char(symbol);
                let problem =
                    Diagnostic::error(&row.span_of_char(at, symbol), format!("{symbol_text} is not in the legend"));
                problems
                    .push(problem.with_help(format!("add `{symbol_text}: \"some_kind\"` to `legend`, or write `.`")));
                legend.push(symbol);
            }
        }
    }
}
