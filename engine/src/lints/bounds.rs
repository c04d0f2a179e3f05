//! Finds conditions that can never hold together, by the bounds that they set on one number.

use std::ops::RangeInclusive;

use crate::{
    Content,
    defs::{Condition, Counter, CounterSpec, Variable},
    expression::{Function, Term},
    limits,
};

pub(super) enum Conflict {
    EachOther,
    OutOfRange(Counter),
}

#[derive(Clone, Copy, PartialEq)]
enum Quantity {
    Counter(Counter),
    Variable(Variable),
    Property(Function),
}

type Bound = (Quantity, RangeInclusive<f64>);

/// The values that it can be read as.
pub(super) fn range_of(spec: &CounterSpec) -> RangeInclusive<f64> {
    let most_shares = if spec.per_player { limits::PLAYERS as f64 } else { 1.0 };
    let max = spec.max.map_or(f64::INFINITY, |max| max.0);
    spec.min.0.min(spec.min.0 * most_shares)..=max.max(max * most_shares)
}

pub(super) fn conflict(
    content: &Content,
    conditions: &[Condition],
    range: impl Fn(Counter) -> Option<RangeInclusive<f64>>,
) -> Option<Conflict> {
    let mut bounds = Vec::new();
    for condition in conditions {
        match *condition {
            Condition::AtLeast(counter, least) => bounds.push((Quantity::Counter(counter), least.0..=f64::INFINITY)),
            Condition::AtMost(counter, most) => bounds.push((Quantity::Counter(counter), f64::NEG_INFINITY..=most.0)),
            Condition::Holds(expression) => collect(&content.program(expression).root, &mut bounds),
            _ => {}
        }
    }
    let are_apart = |a: &RangeInclusive<f64>, b: &RangeInclusive<f64>| a.end() < b.start() || b.end() < a.start();
    bounds.iter().find_map(|(quantity, own)| match *quantity {
        _ if bounds.iter().any(|(other, theirs)| other == quantity && are_apart(own, theirs)) => {
            Some(Conflict::EachOther)
        }
        Quantity::Counter(counter) if are_apart(own, &range(counter)?) => Some(Conflict::OutOfRange(counter)),
        _ => None,
    })
}

fn collect(term: &Term, bounds: &mut Vec<Bound>) {
    match term {
        Term::Call(Function::And, parts) => parts.iter().for_each(|part| collect(part, bounds)),
        Term::Call(comparison, parts) => bounds.extend(bound(*comparison, parts)),
        _ => {}
    }
}

fn bound(comparison: Function, parts: &[Term]) -> Option<Bound> {
    let [read, limit] = parts else { return None };
    let quantity = match *read {
        Term::Counter(counter) => Quantity::Counter(counter),
        Term::Variable(variable, _) => Quantity::Variable(variable),
        Term::Own(property) => Quantity::Property(property),
        _ => return None,
    };
    let limit = constant(limit)?;
    let range = match comparison {
        Function::Less => f64::NEG_INFINITY..=limit.next_down(),
        Function::AtMost => f64::NEG_INFINITY..=limit,
        Function::Equal => limit..=limit,
        Function::AtLeast => limit..=f64::INFINITY,
        Function::More => limit.next_up()..=f64::INFINITY,
        _ => return None,
    };
    Some((quantity, range))
}

fn constant(term: &Term) -> Option<f64> {
    match term {
        Term::Constant(value) => Some(value.x),
        Term::Call(Function::Negate, inner) => Some(-constant(&inner[0])?),
        _ => None,
    }
}
