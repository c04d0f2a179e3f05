//! What things are called on the screen.

use mortar_engine::{Content, Diagnostic, defs::Kind};

/// `unless_on` and `NoneLeft` as `Unless on` and `None left`.
pub fn title(name: &str) -> String {
    let mut title = String::new();
    for c in name.chars() {
        match c {
            _ if title.is_empty() => title.extend(c.to_uppercase()),
            '_' => title.push(' '),
            _ if c.is_uppercase() => title.extend([' '].into_iter().chain(c.to_lowercase())),
            _ => title.push(c),
        }
    }
    title
}

/// What a kind is called, by its id.
pub fn kind_label(content: &Content, id: &str) -> String {
    content
        .find::<Kind>(id)
        .map(|kind| content[kind].name.as_str())
        .filter(|name| !name.is_empty())
        .unwrap_or(id)
        .to_owned()
}

/// What is wrong and what to do, without where.
pub fn in_a_line(problem: &Diagnostic) -> String {
    problem.help.as_ref().map_or(problem.message.clone(), |help| format!("{}: {help}", problem.message))
}
