//! What could come next in an expression that is half typed.

use std::ops::Range;

use super::{
    Signature,
    functions::{Takes, Usage},
    names::namespace_of,
    signatures,
    syntax::is_name_char,
};
use crate::{
    defs::{DefType, Namespace, ValueType, WordType},
    text::fold,
};

/// One way to go on.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Completion {
    /// What it is listed as.
    pub label: String,
    /// What it means.
    pub doc: &'static str,
    /// The bytes of the expression that it takes the place of.
    pub range: Range<usize>,
    /// What goes there.
    pub text: String,
}

/// For the name that ends at the byte `cursor`, of an expression that is to give `wanted`. `names` lists what the packs have.
pub fn complete(
    text: &str,
    cursor: usize,
    wanted: Option<ValueType>,
    names: impl Fn(Namespace) -> Vec<String>,
) -> Vec<Completion> {
    let before = text.get(..cursor).unwrap_or(text);
    let is_quoted = before.matches('\'').count() % 2 == 1;
    let lead = if is_quoted {
        before.trim_end_matches(|symbol| symbol != '\'')
    } else {
        before.trim_end_matches(is_name_char)
    };
    let (typed, range) = (fold(&before[lead.len()..]), lead.len()..before.len());
    let named = |namespace, doc, closer: &str| -> Vec<_> {
        let completion =
            |label: String| Completion { text: format!("{label}{closer}"), label, doc, range: range.clone() };
        names(namespace).into_iter().map(completion).collect()
    };
    let built_in = |usages: &[Usage]| -> Vec<_> {
        let completion = |it: &Signature| {
            let text = format!("{}{}", it.name, if it.parameters.is_empty() { "" } else { "(" });
            Completion { label: it.example(), doc: it.doc, range: range.clone(), text }
        };
        signatures().iter().filter(|it| usages.contains(&it.usage)).map(completion).collect()
    };
    let variables = || named(Namespace::Word(WordType::Variable), "A variable.", "");
    let mut found = if is_quoted {
        let closer = if text[before.len()..].starts_with('\'') { "" } else { "'" };
        namespace_at(&lead[..lead.len() - 1], wanted).map_or(Vec::new(), |namespace| named(namespace, "", closer))
    } else if lead.ends_with('.') {
        [variables(), built_in(&[Usage::Property])].concat()
    } else {
        let counters = named(Namespace::Word(WordType::Counter), "A counter.", "");
        [variables(), built_in(&[Usage::Property, Usage::Value, Usage::Call, Usage::Query]), counters].concat()
    };
    found.retain(|completion| completion.text.starts_with(&typed));
    found
}

/// What a name in quotes would mean after this much of an expression.
pub(super) fn namespace_at(before: &str, wanted: Option<ValueType>) -> Option<Namespace> {
    if before.trim_end().strip_suffix('=').is_some_and(|rest| rest.trim_end_matches(['=', '!', ' ']).ends_with("kind"))
    {
        return Some(Namespace::Def(DefType::Kind));
    }
    let (mut depth, mut place) = (0, 0);
    for (at, symbol) in before.char_indices().rev() {
        match symbol {
            ')' | ']' => depth += 1,
            '(' | '[' if depth > 0 => depth -= 1,
            ',' if depth == 0 => place += 1,
            '(' | '[' => {
                let name = &before[before[..at].trim_end_matches(is_name_char).len()..at];
                let signature = Signature::find(&fold(name), &[Usage::Call, Usage::Query]);
                if let Some(&(_, Takes::Only(wanted))) = signature.and_then(|it| it.parameters.get(place)) {
                    return namespace_of(wanted);
                }
                place = 0;
            }
            _ => {}
        }
    }
    wanted.and_then(namespace_of)
}
