//! Finds the names in quotes in an expression, whether or not it checks.

use std::ops::Range;

use super::{
    Signature,
    functions::{Takes, Usage},
    syntax::{Shape, Syntax, parse},
};
use crate::defs::{Namespace, ValueType, WordType};

pub(crate) fn names_in(text: &str, wanted: Option<ValueType>) -> Vec<(Range<usize>, Namespace)> {
    let mut found = Vec::new();
    parse(text).iter().for_each(|syntax| collect(syntax, wanted.and_then(namespace_of), &mut found));
    found
}

/// What a name in quotes means where a value of this type is wanted.
pub(super) fn namespace_of(wanted: ValueType) -> Option<Namespace> {
    match wanted {
        ValueType::Name(namespace) => Some(namespace),
        ValueType::Entities => Some(Namespace::Word(WordType::Tag)),
        _ => None,
    }
}

fn collect(syntax: &Syntax, namespace: Option<Namespace>, found: &mut Vec<(Range<usize>, Namespace)>) {
    let given_by = |takes| if let Takes::Only(wanted) = takes { namespace_of(wanted) } else { namespace };
    for (place, part) in syntax.parts.iter().enumerate() {
        let inner = match syntax.shape {
            Shape::Call => Signature::find(&syntax.name, &[Usage::Call, Usage::Query])
                .and_then(|it| given_by(it.parameters.get(place)?.1)),
            // It is compared with a property.
            Shape::Operator => {
                Signature::find(&syntax.parts[0].name, &[Usage::Property]).and_then(|it| given_by(it.gives))
            }
            _ => namespace,
        };
        collect(part, inner, found);
    }
    found.extend(namespace.filter(|_| syntax.shape == Shape::Quoted).map(|namespace| (syntax.head.clone(), namespace)));
}
