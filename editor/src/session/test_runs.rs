//! Runs the pack's tests in the background.

use std::collections::BTreeMap;

use mortar_engine::{
    TestReport,
    defs::{Id, Test},
    run_test,
};

use super::task::{Task, Wake};
use crate::project::Project;

#[derive(Default)]
pub struct TestRuns {
    /// By file.
    pub reports: BTreeMap<String, TestReport>,
    /// The project's revision when they were started.
    pub revision: u64,
    task: Option<Task<(String, TestReport)>>,
}

impl TestRuns {
    /// Those of the open pack that load.
    pub fn tests_of(project: &Project) -> Vec<Id<Test>> {
        let content = project.content();
        content.all().filter(|&test| content.about(test).pack() == project.id()).collect()
    }

    pub fn start(&mut self, project: &Project, wake: &Wake) {
        let (content, tests) = (project.content().clone(), Self::tests_of(project));
        let task = Task::start(wake, move |outbox| {
            for test in tests.into_iter().take_while(|_| outbox.is_wanted()) {
                outbox.send((content.about(test).file.path.clone(), run_test(&content, test)));
            }
        });
        *self = Self { reports: BTreeMap::new(), revision: project.revision(), task: Some(task) };
    }

    pub fn is_running(&self) -> bool {
        self.task.is_some()
    }

    /// Says whether the last has ended.
    pub fn poll(&mut self) -> bool {
        self.reports.extend(self.task.iter_mut().flat_map(Task::news));
        self.task.take_if(|task| task.is_done).is_some()
    }
}
