//! Changes to a file that touch only the bytes they must.

use std::ops::Range;

use super::{
    Node, Source, Value,
    members::{Member, members},
    scan::{Scanner, Token},
};

/// One replacement in a file's text.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Edit {
    range: Range<usize>,
    text: String,
}

impl Edit {
    /// Writes `text` in the place of a value.
    pub fn replace(node: &Node, text: impl Into<String>) -> Self {
        Self { range: node.span.range(), text: text.into() }
    }

    /// Adds items or entries, given as RON, to the end of a list, map or record, laid out like those already there.
    pub fn append(container: &Node, additions: &[String]) -> Self {
        let additions = &additions.iter().map(|addition| with_line_breaks_escaped(addition)).collect::<Vec<_>>();
        let source = &container.span.source().text;
        let closer = container.span.range().end - 1;
        let Some(Member { range: Range { start, end }, comma, .. }) = members(container).pop() else {
            return Self::fill(container, additions);
        };
        let gap = &source[end..closer];
        let Some(line_end) = gap.rfind('\n').filter(|&at| gap[at..].trim().is_empty()) else {
            let text = additions.iter().map(|addition| format!(", {}", on_one_line(addition))).collect();
            return Self { range: end..end, text };
        };
        // New lines go just above the closing bracket, so that a comment stays beside its entry.
        let comma = if comma.is_some() { "" } else { "," };
        let lines = lines(additions, indent_of(source, start), source);
        Self { range: end..end + line_end + 1, text: format!("{comma}{}{lines}", &gap[..=line_end]) }
    }

    /// Takes an item or entry, by its place, out of a list, map or record, with its line if it has one to itself.
    /// Comments stay.
    pub fn remove(container: &Node, index: usize) -> Self {
        let source = &container.span.source().text;
        let Member { range: Range { start, end }, comma, .. } = members(container).swap_remove(index);
        let (between, after) = comma.map_or(("", end), |at| (&source[end..at], at + 1));
        let kept = between.trim_start().to_owned();
        let (before, rest) =
            (source[..start].trim_end_matches([' ', '\t']), source[after..].trim_start_matches([' ', '\t']));
        let line_break = ["\n", "\r\n"].into_iter().find(|line_break| rest.starts_with(line_break));
        let range = match line_break.filter(|_| before.ends_with('\n') && kept.is_empty()) {
            Some(line_break) => before.len()..source.len() - rest.len() + line_break.len(),
            // The last on a line takes the comma before it along.
            None if comma.is_none() && index > 0 && before.ends_with(',') => before.len() - 1..end,
            None => start..source.len() - rest.len(),
        };
        Self { range, text: kept }
    }

    /// Moves an item of a list to another place in it. Where each has lines of its own, its comments go along.
    pub fn reorder(list: &Node, from: usize, to: usize) -> Self {
        let (source, members) = (&list.span.source().text, members(list));
        let blocks: Option<Vec<_>> = members.iter().map(|member| whole_lines(source, member)).collect();
        let places = blocks.unwrap_or_else(|| members.into_iter().map(|member| member.range).collect());
        let places = &places[from.min(to)..=from.max(to)];
        let mut texts: Vec<_> = places.iter().map(|place| &source[place.clone()]).collect();
        if from < to {
            texts.rotate_left(1)
        } else {
            texts.rotate_right(1)
        }
        let gaps = places.windows(2).map(|pair| &source[pair[0].end..pair[1].start]).chain([""]);
        let text = texts.into_iter().zip(gaps).flat_map(|(text, gap)| [text, gap]).collect();
        Self { range: places[0].start..places[places.len() - 1].end, text }
    }

    /// The bytes that it replaces, and what it puts there.
    pub fn into_parts(self) -> (Range<usize>, String) {
        (self.range, self.text)
    }

    fn fill(empty: &Node, additions: &[String]) -> Self {
        let source = &empty.span.source().text;
        let closer = empty.span.range().end - 1;
        if let [only] = additions
            && only.len() < 60
            && !only.contains('\n')
            && empty.span.range().len() == 2
            && !(matches!(empty.value, Value::List(_)) && only.starts_with('('))
        {
            return Self { range: closer..closer, text: only.clone() };
        }
        let start = source[..closer].trim_end().len();
        let indent = indent_of(source, empty.span.range().start);
        let lines = lines(additions, &format!("{indent}    "), source);
        Self { range: start..closer, text: format!("{}{lines}{indent}", newline_of(source)) }
    }

    /// Applies edits, none of which may overlap another, to the text that they were made for.
    pub fn apply_all(mut edits: Vec<Edit>, text: &str) -> String {
        edits.sort_by_key(|edit| edit.range.start);
        let mut text = text.to_owned();
        for edit in edits.into_iter().rev() {
            text.replace_range(edit.range, &edit.text);
        }
        text
    }
}

/// The lines of an item that shares none, with its comma and the comments above and beside it.
fn whole_lines(source: &str, Member { range: item, gap_start, .. }: &Member) -> Option<Range<usize>> {
    // A line that looks like a comment may end a longer one, or be ended early by a carriage return.
    let is_comment = |line: &str| line.starts_with("//") && !line.contains("*/") && !line.contains('\r');
    let mut above = source[*gap_start..item.start].trim_end_matches([' ', '\t']).strip_suffix('\n')?;
    let rest = source[item.end..].split_once('\n')?.0;
    let beside = rest.trim_start().strip_prefix(',')?.trim();
    while let Some((earlier, _)) = above.rsplit_once('\n').filter(|(_, line)| is_comment(line.trim())) {
        above = earlier;
    }
    (beside.is_empty() || is_comment(beside)).then_some(gap_start + above.len() + 1..item.end + rest.len() + 1)
}

/// The same RON with no line break within quotes, so that its lines can be joined or indented.
fn with_line_breaks_escaped(ron: &str) -> String {
    let source = Source::new("", "", ron);
    let mut scanner = Scanner::new(&source);
    let tokens = std::iter::repeat_with(|| scanner.next()).take_while(|(token, _)| !matches!(token, Token::End));
    let edits =
        tokens.filter(|(_, range)| ron[range.clone()].contains('\n')).filter_map(|(token, range)| match token {
            Token::Leaf(Value::Text(text)) => Some(Edit { range, text: quote(&text) }),
            Token::Leaf(Value::Char(character)) => Some(Edit { range, text: quote_char(character) }),
            Token::Leaf(Value::Number(byte)) => Some(Edit { range, text: byte.to_string() }),
            _ => None,
        });
    Edit::apply_all(edits.collect(), ron)
}

fn on_one_line(text: &str) -> String {
    text.lines().map(str::trim).fold(String::new(), |line, next| match line.strip_suffix(',') {
        Some(bare) if next.starts_with([')', ']', '}']) => format!("{bare}{next}"),
        Some(_) => format!("{line} {next}"),
        None => line + next,
    })
}

fn lines(additions: &[String], indent: &str, source: &str) -> String {
    let newline = newline_of(source);
    let line_break = format!("{newline}{indent}");
    additions.iter().map(|addition| format!("{indent}{},{newline}", addition.replace('\n', &line_break))).collect()
}

pub(crate) fn newline_of(source: &str) -> &'static str {
    if source.contains("\r\n") { "\r\n" } else { "\n" }
}

fn indent_of(source: &str, at: usize) -> &str {
    let line = &source[source[..at].rfind('\n').map_or(0, |line_end| line_end + 1)..];
    &line[..line.len() - line.trim_start_matches([' ', '\t']).len()]
}

/// Writes text as a RON string, whatever it contains.
pub fn quote(text: &str) -> String {
    ron::to_string(text).expect("any text can be written")
}

/// Writes a character as a RON character.
pub fn quote_char(character: char) -> String {
    format!("{character:?}")
}
