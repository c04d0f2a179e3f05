//! The player starts no thread of its own.

/// Runs slow work: on another thread where there are threads, and else at once or between frames.
pub type Spawn = fn(Box<dyn FnOnce() + Send>);
