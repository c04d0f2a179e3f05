//! What new files start out as.

use std::sync::Arc;

use mortar_engine::{
    Definition,
    defs::{DefType, Id, Level, Mode},
    schema::Form,
    text::quote,
};

use super::slot::defaults::required_fields;
use crate::{
    picture::Placeholder,
    project::{Folder, Project},
};

/// Whether one of this type is any good without a parent, a mode or a file from elsewhere.
pub fn can_start_empty(def_type: DefType) -> bool {
    ![DefType::Level, DefType::Campaign, DefType::Font].contains(&def_type)
}

/// Adds a definition that is `like` another or, without one, has only what it needs. Returns its file.
pub fn create(project: &mut Project, folder: Folder, name: &str, like: Option<&str>) -> String {
    let def_type = folder.def_type;
    if def_type == DefType::Sprite {
        let sprite = Placeholder::Block.create(project, name, Placeholder::COLOUR);
        return project.file_for(&sprite);
    }
    let has_name = matches!(Form::of(def_type).present(), Form::Record(record) if record.field("name").is_some());
    let mut fields: Vec<_> = like.map(|id| format!("like: {}", project.reference(def_type, id))).into_iter().collect();
    fields.extend(has_name.then(|| format!("name: {}", quote(name))));
    match def_type {
        _ if like.is_some() => {}
        DefType::Kind => {
            let sprite = Placeholder::Block.create(project, name, Placeholder::COLOUR);
            fields.push(format!("look: (sprite: {})", quote(sprite.name())));
        }
        DefType::Cue => fields.push(format!("text: {}", quote(name))),
        DefType::Sound => fields.push("tones: [\n        (wave: Square, pitch: 660),\n    ]".to_owned()),
        DefType::Campaign => {
            let own = project.usable(DefType::Level).filter(|level| level.pack() == project.id());
            let levels: String = own.map(|level| format!("        {},\n", quote(level.name()))).collect();
            fields.push(format!("levels: [\n{levels}    ]"));
        }
        DefType::Test => {
            let own = project.usable(DefType::Level).find(|level| level.pack() == project.id());
            let scene = own.map(|level| format!("level: {}", quote(level.name())));
            let mode = project.usable(DefType::Mode).next().map(|mode| mode.id.clone());
            fields.extend(scene.or_else(|| Some(format!("mode: {}", project.reference(DefType::Mode, &mode?)))));
            fields.push("steps: [\n        Wait(1),\n        Expect(\"time >= 1\"),\n    ]".to_owned());
        }
        _ => fields.extend(required_fields(project, def_type)),
    }
    let fields: String = fields.iter().map(|field| format!("    {field},\n")).collect();
    project.create(folder, name, &format!("{}(\n{fields})\n", def_type.name()))
}

/// An empty level with every row written out, so that painting a cell changes one line. Returns its file.
pub fn create_level(project: &mut Project, name: &str, mode: &str) -> String {
    let content = project.content();
    let lattice = content.find::<Mode>(mode).map(|mode| content[mode].lattice).unwrap_or_default();
    let rows = format!("        \"{}\",\n", ".".repeat(lattice.columns.0 as usize)).repeat(lattice.rows.0 as usize);
    let (title, mode) = (quote(name), project.reference(DefType::Mode, mode));
    let text = format!(
        "Level(\n    name: {title},\n    mode: {mode},\n    legend: {{\n    }},\n    grid: [\n{rows}    ],\n)\n"
    );
    project.create(Folder::usual(DefType::Level), name, &text)
}

/// A level that shows what those of a mode are like: one of the pack's own if it has any.
pub fn model_level(project: &Project, mode: &str) -> Option<Arc<Definition>> {
    let content = project.content();
    let is_of_it = |level: Id<Level>| content.about(content[level].mode).id == mode && !content[level].template;
    project.nearest_first(DefType::Level).into_iter().find(|level| content.find(&level.id).is_some_and(is_of_it))
}

pub struct Parent {
    pub definition: Arc<Definition>,
    pub heirs: usize,
}

/// What a new definition in a folder can be `like`: the most inherited from first.
pub fn parents(project: &Project, folder: Folder) -> Vec<Parent> {
    let content = project.content();
    let heirs = |parent: &Definition| {
        content
            .definitions()
            .filter(|heir| content.parent(heir).is_some_and(|found| std::ptr::eq(&**found, parent)))
            .count()
    };
    let mut parents: Vec<_> =
        project.usable_in(folder).map(|found| Parent { definition: found.clone(), heirs: heirs(found) }).collect();
    parents.sort_by_cached_key(|parent| (!project.can_see(parent.definition.pack()), std::cmp::Reverse(parent.heirs)));
    parents
}

/// The modes that a level can be made in, each with its name: those that have one, the nearest first.
pub fn modes(project: &Project) -> Vec<(String, String)> {
    let (content, all) = (project.content(), project.nearest_first(DefType::Mode));
    let named =
        all.iter().filter_map(|about| Some((about.id.clone(), content[content.find::<Mode>(&about.id)?].name.clone())));
    named.filter(|(_, name)| !name.is_empty()).collect()
}
