//! Slow work, done without holding up the interface.

use std::sync::{
    Arc, OnceLock,
    atomic::{AtomicBool, Ordering},
    mpsc::{self, Receiver, TryRecvError},
};

use rayon::{ThreadPool, ThreadPoolBuilder};
use thread_priority::{ThreadPriority, set_current_thread_priority};

/// Wakes the window from another thread.
pub type Wake = Arc<dyn Fn() + Send + Sync>;

/// Dropping it asks the work to stop.
pub struct Task<T> {
    results: Receiver<T>,
    is_wanted: Arc<AtomicBool>,
    pub is_done: bool,
}

/// The work's end of a [`Task`].
pub struct Outbox<T> {
    results: mpsc::Sender<T>,
    is_wanted: Arc<AtomicBool>,
}

impl<T: Send + 'static> Task<T> {
    pub fn start(wake: &Wake, work: impl FnOnce(&Outbox<T>) + Send + 'static) -> Self {
        let ((sender, results), is_wanted, wake) = (mpsc::channel(), Arc::new(AtomicBool::new(true)), wake.clone());
        let outbox = Outbox { results: sender, is_wanted: is_wanted.clone() };
        std::thread::spawn(move || {
            work(&outbox);
            drop(outbox);
            wake();
        });
        Self { results, is_wanted, is_done: false }
    }

    /// What has been sent since the last time.
    pub fn news(&mut self) -> Vec<T> {
        let mut next =
            || self.results.try_recv().inspect_err(|it| self.is_done = *it == TryRecvError::Disconnected).ok();
        std::iter::from_fn(&mut next).collect()
    }
}

impl<T> Drop for Task<T> {
    fn drop(&mut self) {
        self.is_wanted.store(false, Ordering::Relaxed);
    }
}

impl<T> Outbox<T> {
    pub fn send(&self, result: T) {
        self.results.send(result).ok();
    }

    pub fn is_wanted(&self) -> bool {
        self.is_wanted.load(Ordering::Relaxed)
    }
}

/// On one thread for each core, at the lowest priority, so that the interface never waits for it.
pub fn on_all_cores<T: Send>(work: impl FnOnce() -> T + Send) -> T {
    static POOL: OnceLock<Option<ThreadPool>> = OnceLock::new();
    // Where the system refuses, the threads merely compete with the interface.
    let step_back = |_| drop(set_current_thread_priority(ThreadPriority::Min));
    match POOL.get_or_init(|| ThreadPoolBuilder::new().start_handler(step_back).build().ok()) {
        Some(pool) => pool.install(work),
        None => work(),
    }
}
