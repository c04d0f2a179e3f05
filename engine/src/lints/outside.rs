//! Things that stand still outside the field, where nobody can see or reach them.

use glam::Vec2;

use super::{Finding, StartedLevel};
use crate::Diagnostic;

pub(super) fn check(started: &StartedLevel, findings: &mut Vec<Finding>) {
    let field = started.world.field();
    let is_outside = |place: &Vec2| place.cmplt(Vec2::ZERO).any() || place.cmpgt(field).any();
    let places: Vec<_> =
        started.world.entities().filter(|e| !e.moves()).map(|e| e.position()).filter(is_outside).collect();
    let Some(&first) = places.first() else { return };
    let name = started.thing_at(first).and_then(|thing| thing.field("name").or(thing.field("kind"))?.text());
    let name = name.map_or("this".to_owned(), |name| format!("`{name}`"));
    let subject = if places.len() == 1 {
        format!("{name} stands")
    } else {
        format!("{name} and {} more stand", places.len() - 1)
    };
    let diagnostic = Diagnostic::warning(&started.source_of(first), format!("{subject} outside the field"))
        .with_help(format!("the field is {} × {} px; move it inside, or remove it", field.x, field.y));
    findings.push(Finding { diagnostic, places });
}
