//! Drops in cells that nothing will ever stand in.

use super::{Finding, StartedLevel};
use crate::{
    Diagnostic,
    defs::{Effect, Formation},
};

pub(super) fn check(started: &StartedLevel, findings: &mut Vec<Finding>) {
    let level = started.level;
    let mut idle = level
        .cells(&level.drops)
        .map(|(cell, _)| cell)
        .filter(|&cell| level.kind_at(&level.grid, cell).is_none())
        .peekable();
    let Some(&first) = idle.peek() else { return };
    let grows =
        |effect: &Effect| matches!(effect, Effect::Spawn(pattern) if matches!(pattern.formation, Formation::Neighbors));
    if started.any_effect(&grows) {
        return;
    }
    let row = started.about.tree.field("drops").and_then(|drops| drops.items().get(first.row));
    let place = row
        .and_then(|row| row.text()?.char_indices().nth(first.column).map(|(at, symbol)| row.span_of_char(at, symbol)));
    let diagnostic = Diagnostic::warning(
        &place.unwrap_or_else(|| started.about.tree.head()),
        "nothing stands in this cell to drop this",
    )
    .with_help("the rows of `drops` match those of `grid`; move it, or fill the cell");
    findings.push(Finding { diagnostic, places: idle.map(|cell| started.world.lattice().center(cell)).collect() });
}
