//! Where the input of the run on the screen comes from, and whether it counts.

use mortar_engine::{Event, Input, Playback, Recorder, Replay, Run};

pub(super) enum Session {
    /// A person plays, for a score and a replay.
    Recorded(Recorder),
    /// A person plays on after the content has changed under them, for neither.
    Altered(Run),
    /// A replay, which is kept so that it can be watched again.
    Replayed(Box<Playback>, Replay),
}

impl Session {
    pub fn run(&self) -> &Run {
        match self {
            Self::Recorded(recorder) => recorder.run(),
            Self::Altered(run) => run,
            Self::Replayed(playback, _) => playback.run(),
        }
    }

    /// `None` once a replay has run out.
    pub fn step(&mut self, input: Input) -> Option<&[Event]> {
        match self {
            Self::Recorded(recorder) => Some(recorder.step(input)),
            Self::Altered(run) => Some(run.step(input)),
            Self::Replayed(playback, _) => playback.step(),
        }
    }
}
