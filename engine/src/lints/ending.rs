//! A level that is over at once, or that cannot end.

use super::{
    Finding, StartedLevel,
    bounds::{self, Conflict},
};
use crate::{Definition, Diagnostic, Input, Outcome, defs::Condition};

pub(super) fn check(started: &StartedLevel, findings: &mut Vec<Finding>) {
    let (win, lose) = (started.conditions(Outcome::Won), started.conditions(Outcome::Lost));
    let mut warn = |about: &Definition, field, message: &str, help: &str| {
        findings.push(Diagnostic::warning(&about.place_of(field), message).with_help(help).into());
    };
    let level = started.about;
    let winner = if started.level.script.win.is_empty() { started.content.about(started.level.mode) } else { level };
    let mut world = started.world.clone();
    world.step(Input::default());
    match world.outcome() {
        Some(Outcome::Won) => {
            warn(level, "win", "this level is won as soon as it starts", "add something to clear, or change `win`")
        }
        Some(Outcome::Lost) => {
            warn(level, "lose", "this level is lost as soon as it starts", "check `lose` and the counters' `start`")
        }
        None if win.is_empty() && lose.is_empty() => {
            warn(level, "mode", "this level has no way to end", "give it or its mode a `win` or a `lose`");
        }
        None => {}
    }
    match bounds::conflict(started.content, win, |counter| world.counter_spec(counter).map(bounds::range_of)) {
        Some(Conflict::OutOfRange(_)) => {
            warn(
                winner,
                "win",
                "this level cannot be won: it asks for more than a counter's `max`, or for less than its `min`",
                "change that, or what is asked for",
            );
        }
        Some(Conflict::EachOther) => {
            warn(winner, "win", "this level cannot be won: its conditions exclude each other", "join them with `or`")
        }
        None => {}
    }
    let endless = started.level.spawners.iter().position(|spawner| spawner.times.is_none() && spawner.until.is_empty());
    if let Some(index) = endless.filter(|_| win.iter().any(|condition| matches!(condition, Condition::SpawnersDone))) {
        let place = started
            .about
            .tree
            .field("spawners")
            .map_or_else(|| started.about.tree.head(), |list| list.items()[index].head());
        let problem =
            Diagnostic::warning(&place, "this level cannot be won: it waits for a spawner that never finishes");
        findings.push(problem.with_help("give the spawner `times` or `until`").into());
    }
}
