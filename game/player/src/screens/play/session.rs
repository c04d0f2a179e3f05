//! Where the input of the run on the screen comes from, and whether it counts.

use mortar_engine::{Event, Inputs, Playback, Recorder, Run, Tracing};

use super::transport::Transport;

pub(in crate::screens) enum Session {
    /// A person plays, for a score and a replay.
    Recorded(Box<Recorder>),
    /// A person plays on after the content has changed under them, for neither.
    Altered(Box<Run>),
    Replayed(Box<Playback>, Transport),
}

impl Session {
    pub fn run(&self) -> &Run {
        match self {
            Self::Recorded(recorder) => recorder.run(),
            Self::Altered(run) => run,
            Self::Replayed(playback, _) => playback.run(),
        }
    }

    /// A replay is traced by `mortar replay`, in a pass of its own, since it can be wound back and forth.
    pub fn trace(&mut self, tracing: Tracing) {
        match self {
            Self::Recorded(recorder) => recorder.trace(Some(tracing)),
            Self::Altered(run) => run.trace(Some(tracing)),
            Self::Replayed(..) => {}
        }
    }

    /// A replay takes its own input, while it has any left.
    pub fn step(&mut self, inputs: Inputs) -> &[Event] {
        match self {
            Self::Recorded(recorder) => recorder.step_all(inputs),
            Self::Altered(run) => run.step_all(inputs),
            Self::Replayed(playback, _) => playback.step().unwrap_or_default(),
        }
    }
}
