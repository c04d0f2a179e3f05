//! A level that runs into a limit as it is laid out.

use super::{Finding, StartedLevel};
use crate::Event;

pub(super) fn check(started: &StartedLevel, findings: &mut Vec<Finding>) {
    for event in started.world.events() {
        if let Event::Overrun(problem) | Event::Fault(problem) = event {
            findings.push((**problem).clone().into());
        }
    }
}
