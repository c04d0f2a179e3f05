//! Runs the engine's lints on the pack's levels, on another thread.

use std::{
    collections::BTreeMap,
    sync::{
        Arc,
        mpsc::{self, Receiver, TryRecvError},
    },
};

use mortar_engine::{
    Content, Definition, Finding,
    defs::{DefType, Level},
    lint_level,
};

use super::Wake;
use crate::project::Project;

#[derive(Default)]
pub struct Findings {
    /// By file: the definition that was looked at, and what was found.
    levels: Results,
    /// The content that `levels` is for, or will be when the job is done.
    content: Option<Arc<Content>>,
    job: Option<Receiver<Results>>,
}

type Results = BTreeMap<String, (Arc<Definition>, Vec<Finding>)>;

impl Findings {
    pub fn all(&self) -> impl Iterator<Item = (&str, &Finding)> {
        self.levels
            .iter()
            .flat_map(|(file, (_, findings))| findings.iter().map(move |finding| (file.as_str(), finding)))
    }

    /// Takes in a finished job, and starts one if the content has changed. Says whether there are new findings.
    pub fn update(&mut self, project: &Project, wake: &Wake) -> bool {
        let mut fresh = false;
        match self.job.as_ref().map(Receiver::try_recv) {
            Some(Err(TryRecvError::Empty)) => return false,
            Some(Ok(results)) => (self.levels, fresh) = (results, true),
            Some(Err(TryRecvError::Disconnected)) | None => {}
        }
        self.job = None;
        let content = project.content().clone();
        if self.content.as_ref().is_some_and(|known| Arc::ptr_eq(known, &content)) {
            return fresh;
        }
        // A level need not be looked at again unless it, or something other than a level, has changed.
        let others = |content: &Content| -> Vec<_> {
            content.definitions().filter(|d| d.def_type != DefType::Level).map(Arc::as_ptr).collect()
        };
        let same_rules = self.content.replace(content.clone()).is_some_and(|known| others(&known) == others(&content));
        let mut known = if same_rules { self.levels.clone() } else { Results::new() };
        let (pack, wake, (sender, results)) = (project.id().to_owned(), wake.clone(), mpsc::channel());
        std::thread::spawn(move || {
            let lint = |level| {
                let about: &Arc<Definition> = content.about(level);
                let kept = known.remove(&about.file.path).filter(|(seen, _)| Arc::ptr_eq(seen, about));
                (about.file.path.clone(), kept.unwrap_or_else(|| (about.clone(), lint_level(&content, level))))
            };
            sender
                .send(content.all::<Level>().filter(|&level| content.about(level).pack() == pack).map(lint).collect())
                .ok();
            wake();
        });
        self.job = Some(results);
        fresh
    }
}
