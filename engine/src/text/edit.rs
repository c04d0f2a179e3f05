//! Changes to a file that touch only the bytes they must.

use std::ops::Range;

use super::{Node, Span};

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
        let source = &container.span.source().text;
        let closer = container.span.range().end - 1;
        let last = match container.entries().last() {
            Some(entry) => Some((&entry.key.span, &entry.value.span)),
            None => container.items().last().map(|item| (&item.span, &item.span)),
        };
        let Some((last_start, last_end)) = last else { return Self::fill(container, additions) };
        let end = last_end.range().end;
        let gap = &source[end..closer];
        let Some(line_end) = gap.rfind('\n').filter(|&at| gap[at..].trim().is_empty()) else {
            let text = additions.iter().map(|addition| format!(", {}", addition.replace('\n', ""))).collect();
            return Self { range: end..end, text };
        };
        // New lines go just above the closing bracket, so that a comment stays beside its entry.
        let comma = if without_comments(gap).contains(',') { "" } else { "," };
        let lines = lines(additions, indent_of(last_start), source);
        Self { range: end..end + line_end + 1, text: format!("{comma}{}{lines}", &gap[..=line_end]) }
    }

    fn fill(empty: &Node, additions: &[String]) -> Self {
        let source = &empty.span.source().text;
        let closer = empty.span.range().end - 1;
        let start = source[..closer].trim_end().len();
        let indent = indent_of(&empty.span);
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

fn lines(additions: &[String], indent: &str, source: &str) -> String {
    let newline = newline_of(source);
    let line_break = format!("{newline}{indent}");
    additions.iter().map(|addition| format!("{indent}{},{newline}", addition.replace('\n', &line_break))).collect()
}

fn newline_of(source: &str) -> &'static str {
    if source.contains("\r\n") { "\r\n" } else { "\n" }
}

fn indent_of(span: &Span) -> &str {
    let line = &span.source().text[span.line_start()..];
    &line[..line.len() - line.trim_start_matches([' ', '\t']).len()]
}

/// `gap` holds only white space, comments and at most one comma.
fn without_comments(gap: &str) -> String {
    let (mut kept, mut depth, mut rest) = (String::new(), 0, gap);
    while let Some(first) = rest.chars().next() {
        let length = match rest.as_bytes() {
            [b'/', b'/', ..] if depth == 0 => rest.find('\n').unwrap_or(rest.len()),
            [b'/', b'*', ..] | [b'*', b'/', ..] => {
                depth += if first == '/' { 1 } else { -1 };
                2
            }
            _ => {
                kept.extend((depth == 0).then_some(first));
                first.len_utf8()
            }
        };
        rest = &rest[length..];
    }
    kept
}

/// Writes text as a RON string, whatever it contains.
pub fn quote(text: &str) -> String {
    ron::to_string(text).expect("any text can be written")
}

/// Writes a character as a RON character.
pub fn quote_char(character: char) -> String {
    format!("{character:?}")
}
