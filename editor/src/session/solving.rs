//! "Can this be won?": the solver searches a level in the background.

use std::{
    collections::BTreeMap,
    sync::{Arc, Mutex, PoisonError},
    time::{Duration, Instant},
};

use mortar_engine::{Content, Setup, SolveProgress, SolveReport, solve};

use super::{
    lab::fingerprint,
    task::{Task, Wake, on_all_cores},
};

pub struct Solving {
    /// By the level's id.
    pub answers: BTreeMap<String, Answer>,
    pub job: Option<SolverJob>,
    /// How long a search may take.
    pub seconds: u64,
    pub shows_route: bool,
}

pub struct Answer {
    pub fingerprint: u64,
    pub search: SolveReport,
}

pub struct SolverJob {
    pub started: Instant,
    state: Arc<Mutex<JobState>>,
    task: Task<(String, Answer)>,
}

#[derive(Clone, Copy)]
pub struct JobState {
    pub progress: SolveProgress,
    pub limit: Duration,
}

impl Default for Solving {
    fn default() -> Self {
        Self { answers: BTreeMap::new(), job: None, seconds: 60, shows_route: true }
    }
}

impl Solving {
    pub fn start(&mut self, content: &Arc<Content>, setup: Setup, wake: &Wake) {
        let state = JobState { progress: SolveProgress::default(), limit: Duration::from_secs(self.seconds) };
        let (state, started, content) = (Arc::new(Mutex::new(state)), Instant::now(), content.clone());
        let shared = state.clone();
        let task = Task::start(wake, move |outbox| {
            let goes_on = |progress| {
                let mut state = shared.lock().unwrap_or_else(PoisonError::into_inner);
                state.progress = progress;
                outbox.is_wanted() && started.elapsed() < state.limit
            };
            let (search, level) = (on_all_cores(|| solve(&content, &setup, goes_on)), setup.levels[0]);
            outbox
                .send((content.about(level).id.clone(), Answer { fingerprint: fingerprint(&content, level), search }));
        });
        (self.job, self.shows_route) = (Some(SolverJob { started, state, task }), true);
    }

    /// Says whether a search has ended.
    pub fn poll(&mut self) -> bool {
        self.answers.extend(self.job.iter_mut().flat_map(|job| job.task.news()));
        self.job.take_if(|job| job.task.is_done).is_some()
    }
}

impl SolverJob {
    pub fn state(&self) -> JobState {
        *self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// It still reports how far it got.
    pub fn stop(&self) {
        self.state.lock().unwrap_or_else(PoisonError::into_inner).limit = Duration::ZERO;
    }
}
