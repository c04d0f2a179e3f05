//! A further game in a pack.

use mortar_engine::{
    defs::{DefType, Level},
    text::quote,
};
use mortar_game::packs::{Template, pack_from};

use super::define;
use crate::project::{Place, Project, Subject, stem_of};

/// Copies a template's mode, with its first level and all that those use. Returns that level.
pub fn mode_from(project: &mut Project, template: &Template, name: &str) -> Option<Subject> {
    let is_wanted = |def_type| ![DefType::Campaign, DefType::Test].contains(&def_type);
    let copies = project.adopt(&pack_from(template, template.name), is_wanted, &stem_of(name));
    let level = copies.iter().find(|copy| copy.def_type == DefType::Level)?.clone();
    match copies.iter().find(|copy| copy.def_type == DefType::Mode) {
        Some(mode) => {
            let file = project.file_for(mode);
            project.set(&file, &Place::field("name"), &quote(name));
            if !project.is_taken(DefType::Mode, &stem_of(name)) {
                project.rename(mode, &stem_of(name));
            }
        }
        // The template plays a shipped mode as it is.
        None => {
            let content = project.content().clone();
            let like =
                project.reference(DefType::Mode, &content.about(content[content.find::<Level>(&level.id)?].mode).id);
            let mode = define(project, "modes", name, &[format!("like: {like}"), format!("name: {}", quote(name))]);
            let file = project.file_for(&level);
            project.set(&file, &Place::field("mode"), &quote(mode.name()));
        }
    }
    Some(level)
}
