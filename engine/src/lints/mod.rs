//! Warnings about content that loads but would not play as meant. Each lint is one file.

mod bounds;
mod controls;
mod drops;
mod ending;
mod idle_fields;
mod idle_rules;
mod movers;
mod namesakes;
mod outside;
mod overruns;
mod references;
mod sealed;
mod survey;

use std::sync::Arc;

use glam::Vec2;

use self::survey::Survey;
use crate::{
    Content, Definition, Diagnostic, Outcome, World,
    defs::{Cell, Condition, Effect, Id, Level, Lint},
    text::{Node, Span},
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

type Check = fn(&StartedLevel, &mut Vec<Finding>);

const LINTS: [(Lint, Check); 8] = [
    (Lint::Overruns, overruns::check),
    (Lint::Controls, controls::check),
    (Lint::Drops, drops::check),
    (Lint::Ending, ending::check),
    (Lint::Namesakes, namesakes::check),
    (Lint::Outside, outside::check),
    (Lint::References, references::check),
    (Lint::Sealed, sealed::check),
];

/// Looks through a pack's definitions for rules and fields that can do nothing, in it or in any pack that builds on it.
pub fn lint_pack(content: &Content, pack: &str) -> Vec<Diagnostic> {
    let survey = Survey::of(content, pack);
    let sorts = [(Lint::IdleRules, idle_rules::check(&survey)), (Lint::IdleFields, idle_fields::check(&survey))];
    let mut found = Vec::new();
    for (lint, suspicions) in sorts {
        found.extend(survey.confirmed(lint, suspicions).map(|problem| allowable(problem, lint)));
    }
    crate::text::diagnostic::arrange(&mut found);
    found
}

fn allowable(problem: Diagnostic, lint: Lint) -> Diagnostic {
    let help = problem.help.as_ref().map_or(String::new(), |help| format!("{help}; "));
    problem.with_help(format!("{help}if it is meant, add `allow: [{lint:?}]`"))
}

/// Lays a level out and looks for what would spoil it.
pub fn lint_level(content: &Arc<Content>, level: Id<Level>) -> Vec<Finding> {
    let started = StartedLevel {
        content,
        level: &content[level],
        about: content.about(level),
        world: World::new(content.clone(), level, 0),
    };
    let mut findings = Vec::new();
    let is_allowed =
        |lint| [&started.level.script, &started.world.mode().script].iter().any(|it| it.allow.contains(lint));
    for (lint, check) in LINTS.iter().filter(|(lint, _)| !is_allowed(lint)) {
        let mut found = Vec::new();
        check(&started, &mut found);
        findings.extend(found.into_iter().map(|it| Finding { diagnostic: allowable(it.diagnostic, *lint), ..it }));
    }
    findings
}

/// A level as it starts.
struct StartedLevel<'a> {
    content: &'a Content,
    level: &'a Level,
    about: &'a Definition,
    world: World,
}

impl StartedLevel<'_> {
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

    /// The placement, of the level or of its mode, that is at a place.
    fn thing_at(&self, place: Vec2) -> Option<&Node> {
        let mode = self.content.about(self.level.mode);
        let scripts = [(&self.level.script, self.about), (&self.world.mode().script, &**mode)];
        let mut things =
            scripts.into_iter().flat_map(|(script, about)| script.things.iter().zip(about.tree.items_of("things")));
        things.find(|(thing, _)| thing.at.0 == place).map(|(_, node)| node)
    }

    /// Where the level's file, or its mode's, puts something at this place in the field.
    fn source_of(&self, place: Vec2) -> Span {
        let tree = &self.about.tree;
        let placed = self.thing_at(place).map(|thing| thing.span.clone());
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
