//! Takes an expression's text apart, to show why it comes to what it does.

use super::{
    functions::{Signature, Usage},
    syntax::{Shape, Syntax, parse},
};

/// What `and` or `or` joins at its top. Without that word there, it is the one clause.
pub(crate) fn clauses<'t>(text: &'t str, joint: &str) -> Vec<&'t str> {
    let mut found = Vec::new();
    visit(text, |syntax| {
        let is_joint = syntax.shape == Shape::Operator && syntax.name == joint;
        found.extend((!is_joint).then(|| &text[syntax.range.clone()]));
        is_joint
    });
    found
}

/// The names and calls in it whose values are worth showing, in reading order.
pub(crate) fn ingredients(text: &str) -> Vec<&str> {
    let mut found = Vec::new();
    visit(text, |syntax| {
        let part = &text[syntax.range.clone()];
        let is_read = match syntax.shape {
            Shape::Name => !["true", "false", "none", "it", "world"].contains(&&*syntax.name),
            Shape::Member | Shape::Call | Shape::Pick => true,
            _ => false,
        };
        if is_read && !found.contains(&part) {
            found.push(part);
        }
        syntax.shape != Shape::Member
            && Signature::find(&syntax.name, &[Usage::Query]).is_none_or(|_| syntax.shape != Shape::Call)
    });
    found
}

/// `goes_into` says of each part whether its own parts are to be visited.
fn visit(text: &str, mut goes_into: impl FnMut(&Syntax) -> bool) {
    let mut open = Vec::from_iter(parse(text));
    while let Some(syntax) = open.pop() {
        if goes_into(&syntax) {
            open.extend(syntax.parts.into_iter().rev());
        }
    }
}
