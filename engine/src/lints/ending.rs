//! A level that is over at once, or that cannot end.

use super::{Finding, Scene};
use crate::{Diagnostic, Input, Outcome, defs::Condition};

pub(super) fn check(scene: &Scene, findings: &mut Vec<Finding>) {
    let (win, lose) = (scene.conditions(Outcome::Won), scene.conditions(Outcome::Lost));
    let mut warn = |field, message: &str, help: &str| {
        findings.push(Diagnostic::warning(&scene.about.place_of(field), message).with_help(help).into());
    };
    let mut world = scene.world.clone();
    world.step(Input::default());
    match world.outcome() {
        Some(Outcome::Won) => {
            warn("win", "this level is won as soon as it starts", "add something to clear, or change `win`")
        }
        Some(Outcome::Lost) => {
            warn("lose", "this level is lost as soon as it starts", "check `lose` and the counters' `start`")
        }
        None if win.is_empty() && lose.is_empty() => {
            warn("mode", "this level has no way to end", "give it or its mode a `win` or a `lose`");
        }
        None => {}
    }
    let is_out_of_reach = |condition: &Condition| match *condition {
        Condition::AtLeast(counter, least) => {
            world.counter_spec(counter).and_then(|spec| spec.max).is_some_and(|max| max < least)
        }
        _ => false,
    };
    if win.iter().any(is_out_of_reach) {
        warn("win", "this level cannot be won: it asks for more than a counter's `max`", "raise that, or ask for less");
    }
    let endless = scene.level.spawners.iter().position(|spawner| spawner.times.is_none() && spawner.until.is_empty());
    if let Some(index) = endless.filter(|_| win.iter().any(|condition| matches!(condition, Condition::SpawnersDone))) {
        let place = scene
            .about
            .tree
            .field("spawners")
            .map_or_else(|| scene.about.tree.head(), |list| list.items()[index].head());
        let problem =
            Diagnostic::warning(&place, "this level cannot be won: it waits for a spawner that never finishes");
        findings.push(problem.with_help("give the spawner `times` or `until`").into());
    }
}
