//! Something that the player is to steer, and that cannot move.

use super::{Finding, StartedLevel};
use crate::Diagnostic;

pub(super) fn check(started: &StartedLevel, findings: &mut Vec<Finding>) {
    let controlled = started.world.controlled_entities();
    for stuck in controlled.filter(|it| it.stats().speed == 0.0 && started.content[it.kind()].stats.speed == 0.0) {
        let place = started.content.about(stuck.kind()).place_of("motion");
        findings.push(Diagnostic::warning(&place, "the player cannot move this").with_help("give it a `speed`").into());
    }
}
