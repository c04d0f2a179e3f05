//! Fields that would be ignored where they stand.

use crate::{
    Diagnostic,
    text::{Node, Value},
};

pub(super) fn in_status(status: &Node, problems: &mut Vec<Diagnostic>) {
    const SHARED: [&str; 9] =
        ["affects", "carries", "gains", "durations", "order_pay", "order_pace", "prices", "overlay", "music"];
    if status.field("personal").is_some_and(|personal| matches!(personal.value, Value::Bool(true))) {
        for (field, value) in SHARED.into_iter().filter_map(|field| Some((field, status.field(field)?))) {
            let problem = Diagnostic::warning(&value.span, format!("`{field}` does nothing in a personal status"));
            problems.push(problem.with_help("remove it, or remove `personal` so that the world holds the status"));
        }
    }
}

pub(super) fn in_level(level: &Node, problems: &mut Vec<Diagnostic>) {
    let once =
        level.items_of("spawners").iter().filter(|spawner| spawner.field("times").or(spawner.field("cap")).is_none());
    for every in once.filter_map(|spawner| spawner.field("every")) {
        let problem = Diagnostic::warning(&every.span, "`every` does nothing, since this spawns only once");
        problems.push(problem.with_help("add `times:` and a number, or `times: None` for no end"));
    }
}
