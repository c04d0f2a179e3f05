//! Warnings about levels that load but would not play as meant. Each lint is one file.

mod controls;
mod drops;
mod ending;
mod namesakes;
mod outside;
mod overruns;
mod references;
mod sealed;

use std::sync::Arc;

use glam::Vec2;

use crate::{
    Content, Definition, Diagnostic, Outcome, World,
    defs::{Cell, Condition, Effect, Id, Level},
    text::Span,
};

/// A problem with a level, and the places in its field that it is about.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Finding {
    /// The problem, at its place in a file.
    pub diagnostic: Diagnostic,
    /// The centres of the entities concerned.
    pub places: Vec<Vec2>,
}

const LINTS: [fn(&Scene, &mut Vec<Finding>); 8] = [
    overruns::check,
    controls::check,
    drops::check,
    ending::check,
    namesakes::check,
    outside::check,
    references::check,
    sealed::check,
];

/// Lays a level out and looks for what would spoil it.
pub fn lint_level(content: &Arc<Content>, level: Id<Level>) -> Vec<Finding> {
    let scene = Scene {
        content,
        level: &content[level],
        about: content.about(level),
        world: World::new(content.clone(), level, 0),
    };
    let mut findings = Vec::new();
    LINTS.iter().for_each(|lint| lint(&scene, &mut findings));
    findings
}

/// A level as it starts.
struct Scene<'a> {
    content: &'a Content,
    level: &'a Level,
    about: &'a Definition,
    world: World,
}

impl Scene<'_> {
    fn conditions(&self, outcome: Outcome) -> &[Condition] {
        self.level.ending(self.world.mode(), outcome)
    }

    /// Whether any rule of a kind that is in the level at its start has such an effect, however deep.
    fn any_effect(&self, wanted: &impl Fn(&Effect) -> bool) -> bool {
        fn within(effects: &[Effect], wanted: &impl Fn(&Effect) -> bool) -> bool {
            effects.iter().any(|effect| {
                wanted(effect.word()) || (0..2).filter_map(|n| effect.branch(n)).any(|list| within(list, wanted))
            })
        }
        self.world
            .entities()
            .any(|entity| self.content[entity.kind()].rules.iter().any(|rule| within(&rule.then, wanted)))
    }

    /// Where the level's file puts something at this place in the field.
    fn source_of(&self, place: Vec2) -> Span {
        let tree = &self.about.tree;
        let thing = self.level.script.things.iter().position(|thing| thing.at.0 == place);
        let placed = thing.and_then(|index| Some(tree.field("things")?.items().get(index)?.span.clone()));
        let in_grid = |Cell { row, column }| {
            let layers = tree.items_of("layers").iter().filter_map(|layer| layer.field("grid"));
            tree.field("grid").into_iter().chain(layers).find_map(|grid| {
                let row = grid.items().get(row)?;
                let (at, symbol) =
                    row.text()?.char_indices().nth(column).filter(|(_, symbol)| !Level::is_blank(*symbol))?;
                Some(row.span_of_char(at, symbol))
            })
        };
        placed.or_else(|| in_grid(self.world.lattice().cell_at(place)?)).unwrap_or_else(|| tree.head())
    }
}

impl From<Diagnostic> for Finding {
    fn from(diagnostic: Diagnostic) -> Self {
        Self { diagnostic, places: Vec::new() }
    }
}
