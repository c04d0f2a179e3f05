//! What files and definitions are called in tabs and lists.

use crate::project::{FilePath, Project, Subject};

/// What a definition is called in lists: the name in it, or else that of its file.
pub fn title_of(project: &Project, subject: &Subject) -> String {
    let definition = subject.find(project.content());
    let given = definition.and_then(|definition| definition.tree.field("name")?.text());
    given.filter(|name| !name.is_empty()).unwrap_or(subject.name()).to_owned()
}

pub fn name_of(project: &Project, file: &FilePath) -> String {
    let own = || file.rsplit('/').next().unwrap_or(file).to_owned();
    project.subject(file).map_or_else(own, |subject| title_of(project, &subject))
}

pub fn unsaved_mark(project: &Project, file: &FilePath) -> &'static str {
    if project.is_unsaved(file) || project.own_asset(file).is_some_and(|asset| project.is_unsaved(asset)) {
        " •"
    } else {
        ""
    }
}

/// The same, with what sort of thing it is if another of the files has that name too.
pub fn distinct_name_of(project: &Project, file: &FilePath, among: &[String]) -> String {
    let name = name_of(project, file);
    let namesakes = among.iter().filter(|other| *other != file && name_of(project, other).eq_ignore_ascii_case(&name));
    let types: Vec<_> = namesakes.map(|other| project.subject(other).map(|subject| subject.def_type)).collect();
    match project.subject(file) {
        Some(subject) if types.contains(&Some(subject.def_type)) => format!("{name} ({})", subject.id),
        Some(subject) if !types.is_empty() => format!("{name} ({})", subject.def_type.noun()),
        _ => name,
    }
}
