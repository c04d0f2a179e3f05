//! Tells which rules concern only the entity that they run on.

use super::{MoveMode, Scenario, Traits};
use crate::defs::{Condition, Effect, Expression, Rule, Target, Trigger};

/// Whether a rule runs at fixed times, reads no other entity, and sets only its own variables or a velocity that is
/// its own already.
pub fn is_self_contained(rule: &Rule, scenario: Scenario, traits: &Traits) -> bool {
    matches!(rule.on, Trigger::Every(_))
        && rule.computed.is_empty()
        && traits.kind.is_some()
        && all_contained(&rule.when, &rule.then, scenario, traits)
}

fn all_contained(conditions: &[Condition], effects: &[Effect], scenario: Scenario, traits: &Traits) -> bool {
    let content = scenario.content;
    let reads_itself = |expression: Expression| content.program(expression).reads_only_itself;
    let is_own = |target, expression| match (target, traits.kind) {
        (Target::Variable(name), Some(kind)) => {
            content[kind].vars.get(name).is_some_and(|start| start.value_type() == content.program(expression).gives)
        }
        (Target::Velocity | Target::Vx | Target::Vy, _) => traits.move_mode == MoveMode::Free,
        _ => false,
    };
    conditions.iter().all(|condition| matches!(*condition, Condition::Holds(expression) if reads_itself(expression)))
        && effects.iter().all(|effect| match *effect {
            Effect::Let(target, expression) => is_own(target, expression) && reads_itself(expression),
            Effect::If { ref when, ref then, ref otherwise } => {
                all_contained(when, then, scenario, traits) && all_contained(&[], otherwise, scenario, traits)
            }
            _ => false,
        })
}
