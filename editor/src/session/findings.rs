//! Runs the engine's lints on the pack, on another thread.

use std::{collections::BTreeMap, sync::Arc};

use mortar_engine::{
    Content, Definition, Diagnostic, Finding,
    defs::{DefType, Level},
    lint_level, lint_pack,
};

use super::task::{Task, Wake};
use crate::project::Project;

#[derive(Default)]
pub struct Findings {
    levels: OfLevels,
    /// What is not about one level.
    pub of_pack: Vec<Diagnostic>,
    /// The content that those are for, or will be when the task is done.
    content: Option<Arc<Content>>,
    task: Option<Task<(OfLevels, Vec<Diagnostic>)>>,
}

/// By file: the definition that was looked at, and what was found.
type OfLevels = BTreeMap<String, (Arc<Definition>, Vec<Finding>)>;

impl Findings {
    pub fn of_levels(&self) -> impl Iterator<Item = (&str, &Finding)> {
        self.levels
            .iter()
            .flat_map(|(file, (_, findings))| findings.iter().map(move |finding| (file.as_str(), finding)))
    }

    pub fn count(&self) -> usize {
        self.of_levels().count() + self.of_pack.len()
    }

    /// Takes in a finished task, and starts one if the content has changed. Says whether there are new findings.
    pub fn update(&mut self, project: &Project, wake: &Wake) -> bool {
        let found = self.task.as_mut().and_then(|task| task.news().pop());
        let is_fresh = found.map(|found| (self.levels, self.of_pack) = found).is_some();
        self.task.take_if(|task| is_fresh || task.is_done);
        let content = project.content().clone();
        if self.task.is_some() || self.content.as_ref().is_some_and(|known| Arc::ptr_eq(known, &content)) {
            return is_fresh;
        }
        // A level need not be looked at again unless it, or something other than a level, has changed.
        let others = |content: &Content| -> Vec<_> {
            content.definitions().filter(|d| d.def_type != DefType::Level).map(Arc::as_ptr).collect()
        };
        let same_rules = self.content.replace(content.clone()).is_some_and(|known| others(&known) == others(&content));
        let mut known = if same_rules { self.levels.clone() } else { OfLevels::new() };
        // What a broken file would have brought about is missing, and must not be blamed on the others.
        let (pack, is_whole) = (project.id().to_owned(), !project.diagnostics().iter().any(Diagnostic::is_error));
        self.task = Some(Task::start(wake, move |outbox| {
            let lint = |level| {
                let about: &Arc<Definition> = content.about(level);
                let kept = known.remove(&about.file.path).filter(|(seen, _)| Arc::ptr_eq(seen, about));
                (about.file.path.clone(), kept.unwrap_or_else(|| (about.clone(), lint_level(&content, level))))
            };
            let levels = content.all::<Level>().filter(|&level| content.about(level).pack() == pack);
            outbox.send((levels.map(lint).collect(), if is_whole { lint_pack(&content, &pack) } else { Vec::new() }));
        }));
        is_fresh
    }
}
