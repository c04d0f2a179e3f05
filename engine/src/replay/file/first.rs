//! Reads format 1, which has its input in the log, and each file of its packs under `packs/`.

use serde::Deserialize;

use super::{
    Cause, Files,
    log::{self, LOG, Log},
};
use crate::{
    Answer, Input,
    replay::{Tape, excerpt::Excerpt},
    text::Source,
};

/// As wide as it was then, however wide [`Input`] becomes.
#[derive(Default, Deserialize)]
#[serde(rename = "Input", default, deny_unknown_fields)]
pub struct FirstInput {
    actions: u32,
    axes: [i8; 4],
    pointer: Option<[i32; 2]>,
    click: Option<[i32; 2]>,
    answer: Option<Answer>,
}

pub fn read(files: &Files) -> Result<(Log, Tape, Excerpt), Cause> {
    let mut log: Log = log::parse(files.get(LOG)?)?;
    let mut tape = Tape::default();
    for (steps, FirstInput { actions, axes, pointer, click, answer }) in log.inputs.drain(..) {
        let axes = std::array::from_fn(|axis| axes.get(axis).copied().unwrap_or(0));
        tape.add_stretch(steps, Input { actions, axes, pointer, click, answer, choice: None }.into());
    }
    let mut excerpt = Excerpt::new();
    for (name, bytes) in &files.0 {
        if let Some((id, path)) = name.strip_prefix("packs/").and_then(|rest| rest.split_once('/')) {
            excerpt
                .entry(id.to_owned())
                .or_default()
                .insert(path.to_owned(), Source::decode("", "", bytes).text.clone());
        }
    }
    Ok((log, tape, excerpt))
}
