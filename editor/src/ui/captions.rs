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
    if project.is_unsaved(file) { " •" } else { "" }
}
