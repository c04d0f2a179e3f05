//! Says what was found where something else was expected.

use crate::{
    Diagnostic,
    schema::Form,
    text::{Node, Span, Value, quote},
};

/// Two numbers with nothing but a comma between them, as in `Chance(0,15)`.
pub fn split_decimal(items: &[Node]) -> Option<Span> {
    let is_split = |pair: &&[Node]| {
        pair.iter().all(|item| item.number().is_some()) && pair[0].span.range().end + 1 == pair[1].span.range().start
    };
    // Someone who puts no space after any comma has said nothing by it.
    let [pair] = items.windows(2).filter(is_split).collect::<Vec<_>>()[..] else { return None };
    Some(Span::new(pair[0].span.source(), pair[0].span.range().start..pair[1].span.range().end))
}

pub fn values(count: usize) -> String {
    if count == 1 { "1 value".to_owned() } else { format!("{count} values") }
}

pub fn mismatch(node: &Node, form: &Form) -> Diagnostic {
    let found = match &node.value {
        Value::List(_) => "a list".to_owned(),
        Value::Map(_) => "a map".to_owned(),
        Value::Record(..) => "fields in `( )`".to_owned(),
        _ => format!("`{node}`"),
    };
    let problem = Diagnostic::error(&node.span, format!("expected {}, found {found}", describe(form)));
    match (form, &node.value) {
        (Form::Text | Form::Name(_), Value::Word(_) | Value::Number(_)) => {
            problem.with_help(format!("put it in quotes: {}", quote(node.span.text())))
        }
        (Form::Number(_) | Form::Between(_) | Form::Bool, Value::Text(_)) => {
            problem.with_help("write it without quotes")
        }
        (Form::Between(_), Value::Foreign) => problem.with_help("write a range as `(least, most)`"),
        (Form::Number(number) | Form::Between(number), _) => {
            problem.with_help(format!("use a number from {}", number.range()))
        }
        (Form::List { .. }, _) => problem.with_help("put the items in `[ ]`, even a single one"),
        (Form::Choice(choice), _) => {
            problem.suggesting(node.text().unwrap_or_default(), choice.variants.iter().map(|v| v.name.as_str()))
        }
        _ => problem,
    }
}

pub fn describe(form: &Form) -> String {
    match form.present() {
        Form::Bool => "`true` or `false`".into(),
        Form::Number(_) | Form::Between(_) => "a number".into(),
        Form::Text => "text in quotes".into(),
        Form::Expression(_) => "an expression in quotes".into(),
        Form::Literal => "a number, `true`, `false`, `(x, y)` or `None`".into(),
        Form::Char => "one character, like 'x'".into(),
        Form::Color => "a colour like \"#ff8800\"".into(),
        Form::Version => "a version like \"1.0.0\"".into(),
        Form::VersionRange => "versions like \"1.2\", \">=1.0, <3\" or \"*\"".into(),
        Form::Name(namespace) => format!("the name of some {}", namespace.noun()),
        Form::List { .. } => "a list in `[ ]`".into(),
        Form::Table { .. } => "a map in `{ }`".into(),
        Form::Tuple(forms) => format!("{} in `( )`", values(forms.len())),
        Form::Choice(choice) => format!("a word like `{}`", choice.variants[0].name),
        Form::Record(_) | Form::Optional(_) | Form::Named(_) => "fields in `( )`".into(),
    }
}
