//! Faults that no single field's form can show.

use super::catalog::Sources;
use crate::{
    Content, Diagnostic,
    defs::{DefType, Level, Namespace, Sound, Stroke, WordType},
    limits,
    schema::{Purpose, Use},
    text::{Node, Value, fold, quote_char},
};

pub(super) fn definition(def_type: DefType, tree: &Node, sources: &Sources, problems: &mut Vec<Diagnostic>) {
    let lacks_asset = match def_type {
        DefType::Sprite | DefType::Font => sources.asset.is_none(),
        DefType::Sound => sources.asset.is_none() && tree.field("tones").or(tree.field("parts")).is_none(),
        _ => false,
    };
    if lacks_asset {
        let help = format!("put a .{} file of the same name beside it", def_type.asset_extensions().join(" or ."));
        let problem = Diagnostic::error(&tree.head(), format!("the file of this {} is missing", def_type.noun()));
        problems.push(problem.with_help(help));
    }
    for entry in tree.entries_of("counters") {
        let bound = |name| entry.value.field(name).and_then(Node::number);
        if bound("max").is_some_and(|max| max < bound("min").unwrap_or(0.0)) {
            let problem = Diagnostic::error(&entry.value.span, "this counter's `max` is below its `min`");
            problems.push(problem.with_help("swap them; without a `min`, that is 0"));
        }
    }
    if def_type == DefType::Level {
        grids(tree, problems);
    }
    tree.items_of("parts").iter().for_each(|part| tune(tree, part.items_of("bars"), problems));
}

fn tune(sound: &Node, bars: &[Node], problems: &mut Vec<Diagnostic>) {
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

fn grids(level: &Node, problems: &mut Vec<Diagnostic>) {
    let mut legend = Vec::new();
    for entry in level.entries_of("legend") {
        let symbol = match entry.key.value {
            Value::Char(symbol) => Some(symbol),
            _ => entry.key.text().and_then(|text| text.chars().next()),
        };
        if symbol.is_some_and(Level::is_blank) {
            let problem = Diagnostic::error(&entry.key.span, "this character always stands for an empty cell");
            problems.push(problem.with_help("use another"));
        }
        legend.extend(symbol);
    }
    let layers = level.items_of("layers").iter().map(|layer| layer.field("grid"));
    for row in [level.field("grid"), level.field("drops")].into_iter().chain(layers).flatten().flat_map(Node::items) {
        let text = row.text().unwrap_or_default();
        if text.chars().count() > limits::GRID_SIDE {
            let message = format!("this row is longer than the limit of {} cells", limits::GRID_SIDE);
            problems.push(Diagnostic::error(&row.span, message).with_help("use fewer, larger cells"));
            return;
        }
        if let Some(at) = text.find('\t') {
            let problem =
                Diagnostic::warning(&row.span_of_char(at, '\t'), "a tab is one empty cell, however wide it looks");
            problems.push(problem.with_help("write `.` for each empty cell"));
        }
        for (at, symbol) in text.char_indices() {
            if !Level::is_blank(symbol) && !legend.contains(&symbol) && problems.len() < limits::PROBLEMS_PER_FILE {
                let symbol_text = quote_char(symbol);
                let problem =
                    Diagnostic::error(&row.span_of_char(at, symbol), format!("{symbol_text} is not in the legend"));
                problems
                    .push(problem.with_help(format!("add `{symbol_text}: \"some_kind\"` to `legend`, or write `.`")));
                legend.push(symbol);
            }
        }
    }
}

/// Names in braces, in the texts of modes, that stand for nothing and so would be shown as they are.
pub(super) fn stand_ins(content: &Content, problems: &mut Vec<Diagnostic>) {
    let known = || content.spellings(WordType::Counter).chain(["level", "name", "author", "counter"]);
    for mode in &content.tables[DefType::Mode as usize] {
        let parts = mode.tree.items_of("hud").iter().filter_map(|part| part.field("show"));
        let labels = parts.filter(|show| show.word() == Some("Text")).filter_map(|show| show.items().first());
        let texts = mode.tree.entries_of("texts").iter().map(|entry| &entry.value);
        for node in labels.chain(texts) {
            let names =
                node.text().unwrap_or_default().split('{').skip(1).filter_map(|piece| Some(piece.split_once('}')?.0));
            let controls = || content.spellings(WordType::Action).chain(content.spellings(WordType::Axis));
            let names = names.filter(|name| {
                name.strip_prefix("key:").is_none_or(|control| controls().all(|known| known != fold(control)))
            });
            for name in names.filter(|name| known().all(|known| known != fold(name))) {
                let problem = Diagnostic::warning(&node.span, format!("`{{{name}}}` stands for nothing"));
                problems.push(
                    problem
                        .with_help("write the name of a counter, `level`, `name` or `author`")
                        .suggesting(name, known()),
                );
            }
        }
    }
}

/// Words that are used but that nothing brings into being, which are nearly always misspelt.
pub(super) fn words<'a>(
    content: &Content,
    uses: impl Iterator<Item = &'a Use> + Clone,
    problems: &mut Vec<Diagnostic>,
) {
    let words = || {
        uses.clone().filter_map(|mention| match mention.namespace {
            Namespace::Word(word_type) => Some((word_type, mention)),
            Namespace::Def(_) => None,
        })
    };
    let mut declared: [Vec<bool>; WordType::COUNT] = Default::default();
    for (word_type, mention) in words() {
        let flags = &mut declared[word_type as usize];
        flags.resize(content.word_count(word_type), false);
        flags[mention.index] |= mention.purpose == Purpose::Declares;
    }
    for (word_type, Use { index, span, .. }) in words().filter(|(t, mention)| !declared[*t as usize][mention.index]) {
        let spellings = content.words.of(word_type);
        let word = &spellings[*index];
        let undeclared = |field| {
            Diagnostic::error(span, format!("unknown {} `{word}`", Namespace::Word(word_type).noun()))
                .with_help(format!("declare it in {field}"))
        };
        let idle = |message: String, help| Diagnostic::warning(span, message).with_help(help);
        let problem = match word_type {
            WordType::Counter => undeclared("the `counters` of a mode or level"),
            WordType::Action => undeclared("the `actions` of a mode"),
            WordType::Axis => undeclared("the `axes` of a mode"),
            WordType::PathName => undeclared("the `paths` of the level"),
            WordType::Tag => idle(format!("nothing carries the tag `{word}`"), "add it to the `tags` of a kind"),
            WordType::Signal => idle(format!("nothing sends the signal `{word}`"), "send it with the effect `Signal`"),
            WordType::Group => idle(format!("nothing is in the group `{word}`"), "add it to some `groups`"),
        };
        let known = spellings.iter().zip(&declared[word_type as usize]).filter(|(_, declared)| **declared);
        problems.push(problem.suggesting(word, known.map(|(spelling, _)| spelling.as_str())));
    }
}
