//! `--trace`, which several commands have.

use std::io::Write;

use mortar_engine::{Playback, Replay, RuleFilter, Tracing};

#[derive(clap::Args)]
pub struct Trace {
    /// Log rules as they run or fail to. Filters, with commas between: a rule's name, a kind, a tag, `world`, a file, or
    /// FILE:LINE. With `log`, only what `Log` writes and how the level ends
    #[arg(long, value_name = "FILTER", num_args = 0.., require_equals = true, value_delimiter = ',')]
    trace: Option<Vec<String>>,
}

impl Trace {
    pub fn tracing(&self) -> Option<Tracing> {
        let filters = self.trace.as_ref()?;
        let named = filters.iter().filter(|filter| *filter != "log").map(|filter| RuleFilter::from(&**filter));
        Some(named.chain(filters.is_empty().then_some(RuleFilter::All)).collect())
    }

    /// Plays to the end, and logs that if it was asked for.
    pub fn play(&self, replay: Replay) -> Playback {
        let mut playback = replay.play_traced(self.tracing());
        while self.trace.is_some()
            && let Some(count) = playback.step().map(<[_]>::len)
        {
            let world = playback.run().world();
            world.events()[..count].iter().filter_map(|event| world.trace_line(event)).for_each(|line| write(&line));
        }
        playback.finished()
    }

    /// The same under a heading, for a replay that is made only to be traced.
    pub fn show(&self, heading: &str, replay: impl FnOnce() -> Replay) {
        if self.trace.is_some() {
            write(&mortar_engine::text::printable(heading));
            self.play(replay());
        }
    }
}

/// A reader that has gone away is no reason to stop a game.
pub fn write(line: &str) {
    std::io::stderr().write_all(format!("{line}\n").as_bytes()).ok();
}
