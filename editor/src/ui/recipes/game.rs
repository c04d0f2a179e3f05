//! What can be told of a game from one of its levels.

use std::sync::Arc;

use mortar_engine::{
    Definition,
    defs::{DefType, Id, Kind, Level},
};

use crate::{
    level::is_steered,
    project::{FilePath, Folder, Project, Subject},
};

pub struct Game {
    pub level: Option<Subject>,
    pub mode: Option<Subject>,
    /// The first tag of each kind: the player's, where that can be told, and then of what moves or can be hurt.
    pub tags: Vec<String>,
}

impl Game {
    /// Without a level, that of the pack's first.
    pub fn of(project: &Project, file: Option<&FilePath>) -> Self {
        let content = project.content();
        let first = || project.usable(DefType::Level).find(|level| level.pack() == project.id());
        let about = file.and_then(|file| project.definition(file)).or_else(first);
        let level = about.and_then(|about| content.find::<Level>(&about.id)).map(|level| &content[level]);
        let mut placed = Vec::new();
        if let Some(level) = level {
            placed.extend(content[level.mode].script.things.iter().chain(&level.script.things).map(|thing| thing.kind));
            placed.extend(level.legend.iter().map(|&(_, kind)| kind));
        }
        placed.sort_by_key(|&kind| !is_steered(&content[kind]));
        let is_lively = |&kind: &Id<Kind>| {
            let kind = &content[kind];
            kind.stats.speed > 0.0 || kind.stats.health > 0.0 || !kind.motion.is_empty()
        };
        placed.extend(content.all::<Kind>().filter(|&kind| project.can_see(content.about(kind).pack())));
        placed.sort_by_key(|kind| !is_lively(kind));
        let mut tags = Vec::new();
        for tag in placed.into_iter().filter_map(|kind| content[kind].tags.first()) {
            let tag = content.spelling(*tag).to_owned();
            tags.extend((!tags.contains(&tag)).then_some(tag));
        }
        let mode = level.map(|level| Subject::of(content.about(level.mode)));
        Self { level: about.map(|about| Subject::of(about)), mode, tags }
    }

    /// The named definitions in a folder that the pack has or requires, the nearest first.
    pub fn models(project: &Project, folder: Folder) -> Vec<Arc<Definition>> {
        let mut all = project.nearest_first(folder.def_type);
        all.retain(|it| folder.holds(&it.file.path) && project.can_see(it.pack()) && it.tree.field("name").is_some());
        all
    }

    /// Where something is written that holds for the game: its mode or, if that is another pack's, the level.
    pub fn own_script(&self, project: &Project) -> Option<Subject> {
        [&self.mode, &self.level].into_iter().flatten().find(|subject| subject.pack() == project.id()).cloned()
    }
}
