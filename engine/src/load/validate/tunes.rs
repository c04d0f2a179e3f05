//! The bars of a tune.

use crate::{
    Diagnostic,
    defs::{Sound, Stroke},
    limits,
    text::Node,
};

pub(super) fn check(sound: &Node, bars: &[Node], problems: &mut Vec<Diagnostic>) {
    let number = |field, usual| sound.field(field).and_then(Node::number).unwrap_or(usual);
    let usual = Sound::default();
    let bar_seconds = 60.0 * number("beats", usual.beats.0.into()) / number("tempo", usual.tempo.into());
    if let Some(bar) = bars.get((limits::TUNE_SECONDS / bar_seconds + 1e-6) as usize) {
        let message = format!("with this bar the tune is longer than the limit of {} s", limits::TUNE_SECONDS);
        problems.push(Diagnostic::error(&bar.span, message).with_help("it loops, so leave out the repeats"));
    }
    let (most_words, most_notes) = (limits::BAR_WORDS, limits::CHORD_NOTES);
    for (bar, text) in bars.iter().filter_map(|bar| Some((bar, bar.text()?))) {
        if let Some(word) = text.split_whitespace().find(|word| Stroke::parse(word).is_none()) {
            let at = word.as_ptr().addr() - text.as_ptr().addr();
            let problem = Diagnostic::error(
                &bar.span_of_char(at, word.chars().next().unwrap_or_default()),
                format!("`{word}` is no note"),
            );
            problems.push(problem.with_help(format!(
                "write a note as `C4`, `F#3` or `Bb5`, up to {most_notes} joined by `+`, or else `-` or `.`"
            )));
        } else if text.split_whitespace().count() > most_words {
            problems.push(
                Diagnostic::error(&bar.span, format!("this bar has more than the limit of {most_words} words"))
                    .with_help("split it"),
            );
        }
    }
}
